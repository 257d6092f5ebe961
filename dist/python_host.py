"""Runs one Python agent for Greenroom. This script only passes messages; all rules are in the Node process.

The messages are those of protocol.ts, one line of JSON each, in birpc's envelope.
"""

from __future__ import annotations

import dataclasses
import datetime
import decimal
import enum
import importlib
import importlib.util
import inspect
import json
import os
import sys
import threading
import traceback
import uuid
from collections.abc import Awaitable, Callable
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import asyncio

OLDEST_PYTHON = 0x030A0000
SHOWN_FRAMES = 5


def as_json(value: Any) -> Any:
    """Converts the values that agents commonly return. Other types raise an error, since a repr is not an answer."""
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, (datetime.date, datetime.time)):
        return value.isoformat()
    if isinstance(value, (decimal.Decimal, uuid.UUID, Path)):
        return str(value)
    if isinstance(value, (set, frozenset)):
        return list(value)
    raise TypeError(f"a {type(value).__name__} cannot be sent. Use text, or lists and dicts of plain values.")


def encode(value: Any) -> str:
    text = json.dumps(value, default=as_json)
    # JSON has no NaN or Infinity. They become null, as they do in JavaScript.
    return json.dumps(json.loads(text, parse_constant=lambda _: None))


def describe(error: BaseException) -> str:
    """The error, then the last frames in the user's own files. A library's frames say little about what to fix."""
    lines = ["".join(traceback.format_exception_only(type(error), error)).strip()]
    if error.__cause__:
        lines.append(f"Caused by {type(error.__cause__).__name__}: {error.__cause__}")
    if isinstance(error, ModuleNotFoundError):
        lines.append(f"Install it for this interpreter: {sys.executable}")
    not_own = (__file__, "<", os.path.dirname(os.__file__))
    frames = traceback.extract_tb(error.__traceback__)
    own = [one for one in frames if not one.filename.startswith(not_own) and "-packages" not in one.filename]
    for frame in own[-SHOWN_FRAMES:]:
        lines.append(f"  {os.path.relpath(frame.filename)}:{frame.lineno} in {frame.name}: {frame.line}")
    return "\n".join(lines)


def import_file(file: Path) -> ModuleType:
    """Imports a file of a package by its dotted name, so that its relative imports work."""
    top = file.parent
    while (top / "__init__.py").exists() and top.name.isidentifier():
        top = top.parent
    if top == file.parent and b"\nfrom ." in b"\n" + file.read_bytes():
        # A relative import means that the file is in a package, even without an __init__.py.
        top = top.parent
    # This replaces the host's own folder. A package's own modules come last, where they cannot hide a library.
    sys.path[0] = str(top)
    sys.path += [str(file.parent), os.getcwd()]
    if top != file.parent:
        parts = file.relative_to(top).with_suffix("").parts
        return importlib.import_module(".".join(part for part in parts if part != "__init__"))
    spec = importlib.util.spec_from_file_location(file.stem, file)
    if spec is None or spec.loader is None:
        raise ImportError(f"{file.name} is not a Python module.")
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(file.stem, module)
    spec.loader.exec_module(module)
    return module


class ToolError(Exception):
    """The tool call failed when it was recorded, or has no recorded result."""


class Host:
    def __init__(self) -> None:
        # The agent's own reads and prints, and those of its child processes, must not touch the messages.
        self.incoming = os.fdopen(os.dup(0), encoding="utf-8")
        self.outgoing = os.fdopen(os.dup(1), "w", encoding="utf-8")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        self.lock = threading.Lock()
        self.answering = False
        self.loop: asyncio.AbstractEventLoop | None = None
        self.agent: Callable[..., Any]

    def serve(self) -> None:
        methods: dict[str, Callable[..., Any]] = {"load": self.load, "reply": self.reply}
        while line := self.incoming.readline():
            asked = json.loads(line)
            try:
                answer = encode({"t": "s", "i": asked["i"], "r": {"value": methods[asked["m"]](*asked["a"])}})
            except BaseException as error:
                answer = encode({"t": "s", "i": asked["i"], "r": {"error": describe(error)}})
            with self.lock:
                self.answering = False
                self.send(answer)

    def send(self, line: str) -> None:
        self.outgoing.write(f"\n{line}\n")
        self.outgoing.flush()

    def ask(self, method: str, *arguments: Any) -> Any:
        # The lock is needed because frameworks call tools from several threads.
        with self.lock:
            if not self.answering:
                raise ToolError("tool() was called while the agent had no request to answer.")
            self.send(encode({"t": "q", "i": "tool", "m": method, "a": arguments}))
            return json.loads(self.incoming.readline()).get("r")

    def load(self, file: str, name: str) -> None:
        agent = getattr(import_file(Path(file)), name, None)
        if not callable(agent):
            raise AttributeError(f'{Path(file).name} has no function "{name}". Add it, or name another as FILE:NAME.')
        self.agent = agent

    def reply(self, request: dict[str, Any]) -> dict[str, Any]:
        self.answering = True
        takes_tool = "tool" in inspect.signature(self.agent).parameters
        sent = self.agent(request, tool=self.tool) if takes_tool else self.agent(request)
        return {"sent": self.wait_for(sent) if inspect.isawaitable(sent) else sent, "takesTool": takes_tool}

    def wait_for(self, work: Awaitable[Any]) -> Any:
        import asyncio

        # All turns share one event loop, because a model client's connections are tied to the loop that opened them.
        self.loop = self.loop or asyncio.new_event_loop()
        asyncio.set_event_loop(self.loop)
        return self.loop.run_until_complete(work)

    def tool(self, name: str, arguments: Any = None, live: Callable[[Any], Any] | None = None) -> Any:
        """Returns the call's recorded result, or `live(arguments)`. In an `async def`, await it."""
        arguments = {} if arguments is None else arguments
        is_async = sys._getframe(1).f_code.co_flags & (inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR)
        if is_async or inspect.iscoroutinefunction(live):
            return self.call_async(name, arguments, live)
        answer = self.ask("answerTool", name, arguments, live is not None)
        if live is None or "live" not in answer:
            return self.recorded(answer)
        try:
            return self.ran(answer, live(arguments))
        except Exception as error:
            self.ask("toolRan", answer["live"], {"error": str(error)})
            raise

    async def call_async(self, name: str, arguments: Any, live: Callable[[Any], Any] | None) -> Any:
        answer = self.ask("answerTool", name, arguments, live is not None)
        if live is None or "live" not in answer:
            return self.recorded(answer)
        try:
            result = live(arguments)
            return self.ran(answer, await result if inspect.isawaitable(result) else result)
        except Exception as error:
            self.ask("toolRan", answer["live"], {"error": str(error)})
            raise

    def ran(self, answer: dict[str, Any], result: Any) -> Any:
        self.ask("toolRan", answer["live"], {"value": result})
        return result

    @staticmethod
    def recorded(answer: dict[str, Any]) -> Any:
        if "error" in answer:
            raise ToolError(answer["error"])
        return answer.get("value")


if __name__ == "__main__":
    if sys.hexversion < OLDEST_PYTHON:
        sys.exit(f"Python agents need Python 3.10 or later, and {sys.executable} is {sys.version.split()[0]}.")
    Host().serve()
    # Threads that the agent left running would keep the process alive.
    os._exit(0)
