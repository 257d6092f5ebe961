import { execFileSync } from 'node:child_process';
import { ask } from '../support/projects.mjs';
import { repository } from '../support/repository.mjs';

const anyAnswer = (id = 'a') => ask(id, id, { assert: ['notEmpty'] });

function pythonAgent(source, cases = [anyAnswer()], settings = {}, files = {}) {
  return repository({
    '.gitignore': '.venv\n__pycache__\n',
    'bot/greenroom.agent.yaml': { python: 'agent.py', confirm: false, ...settings },
    'bot/agent.py': source,
    'bot/evals/main.yaml': { cases },
    ...files,
  });
}

async function answerOf(repo) {
  const { cases, output } = await repo.run();
  return cases.a?.error ?? cases.a?.turns[0].answer ?? output;
}

test('a function gets the request, and its prints, reads and child processes do no harm', async () => {
  const source = `import os, subprocess, sys
print('{"t": "s"}', end="")
def reply(request):
    print("thinking", flush=True)
    os.write(1, b"raw")
    subprocess.run(["cat"])
    return {"answer": [sys.stdin.read(), len(request["messages"]), request["input"], request["params"]], "usage": {"inputTokens": 3, "outputTokens": 4}}`;
  const turns = [{ user: 'one' }, { user: 'два\u2028😀', assert: ['isJson'] }];
  const { cases } = await pythonAgent(source, [{ id: 'a', params: { n: 1 }, turns }]).run();

  const { answer, usage, toolCalls } = cases.a.attempts[0].turns[1];
  expect([JSON.parse(answer), usage, toolCalls]).toEqual([
    ['', 3, 'два\u2028😀', { n: 1 }],
    { inputTokens: 3, outputTokens: 4 },
    undefined,
  ]);
});

test('an async function of another name, in a package, keeps one event loop and does not hide a library', async () => {
  const source = `import asyncio, statistics
from .words import WORD
loops = set()
async def talk(request):
    loops.add(asyncio.get_running_loop())
    return f"{WORD} {len(loops)} {statistics.mean([1, 3])}"`;
  const files = { 'bot/__init__.py': '', 'bot/words.py': 'WORD = "hi"', 'bot/statistics.py': '' };
  const cases = [{ id: 'a', turns: [{ user: 'one' }, { user: 'two', assert: [{ equals: 'hi 1 2' }] }] }];

  expect((await pythonAgent(source, cases, { python: 'agent.py:talk' }, files).run()).cases.a.status).toBe('passed');
});

test("it runs in the project's virtual environment", async () => {
  const repo = pythonAgent('import shutil, sys\ndef reply(request): return [sys.prefix, shutil.which("python")]');
  execFileSync('python3', ['-m', 'venv', '--without-pip', repo.path('.venv')]);

  expect(JSON.parse(await answerOf(repo))).toEqual([repo.path('.venv'), repo.path('.venv/bin/python')]);
});

test.each([
  [
    'import json\ndef parse(text):\n    return json.loads(text)\ndef reply(request):\n    return parse("{")',
    /^The agent threw: .*JSONDecodeError.*\n {2}agent\.py:5 in reply: .*\n {2}agent\.py:3 in parse: return json\.loads\(text\)$/,
  ],
  [
    'import absent',
    /could not be loaded: ModuleNotFoundError.*\nInstall it for this interpreter: \/.*\n {2}agent\.py:1/,
  ],
  ['def reply(:', /agent\.py", line 1[\s\S]*SyntaxError/],
  ['def answer(request): pass', /has no function "reply"/],
  ['def reply(request): pass', /gave no answer/],
  ['def reply(request): yield "a"', /a generator cannot be sent/],
  ['def reply(request): return {"answer": ValueError("down")}', /a ValueError cannot be sent/],
  ['import sys\ndef reply(request): sys.exit(2)', /SystemExit: 2\n {2}agent\.py:2/],
  ['import os\ndef reply(request):\n    print("last words")\n    os._exit(3)', /exited with code 3.*\nlast words/],
])('%j is an error that says where and why', async (source, message) => {
  expect(await answerOf(pythonAgent(source))).toMatch(message);
});

test('dataclasses, dates and decimals are sent as JSON', async () => {
  const source = `import dataclasses, datetime, decimal
@dataclasses.dataclass
class Refund:
    day: datetime.date
    amount: decimal.Decimal
def reply(request): return Refund(datetime.date(2027, 1, 2), decimal.Decimal("1.10"))`;

  expect(JSON.parse(await answerOf(pythonAgent(source)))).toEqual({ day: '2027-01-02', amount: '1.10' });
});

test('NaN is sent as null, and a package needs no __init__.py', async () => {
  const source = 'from .words import WORD\ndef reply(request): return [WORD, float("nan")]';

  expect(JSON.parse(await answerOf(pythonAgent(source, undefined, {}, { 'bot/words.py': 'WORD = "NaN"' })))).toEqual([
    'NaN',
    null,
  ]);
});

test('a hang costs its own case', async () => {
  const source = 'def reply(request):\n    while request["input"] == "a": pass\n    return "ok"';
  const { cases } = await pythonAgent(source, [anyAnswer('a'), anyAnswer('b')], { timeout: 3 }).run();

  expect([cases.a.error, cases.b.status]).toEqual([expect.stringContaining('timed out'), 'passed']);
});

describe.each([
  [
    'on threads',
    `from concurrent.futures import ThreadPoolExecutor
def reply(request, tool):
    def call(name):
        try: return tool(name, {"id": 1}, lambda arguments: 10 // (arguments["id"] - (name == "broken")))
        except Exception as error: return str(error)
    with ThreadPoolExecutor() as pool: return list(pool.map(call, request["input"].split()))`,
  ],
  [
    'in an async function',
    `import asyncio
async def reply(request, tool):
    async def call(name):
        async def live(arguments): return 10 // (arguments["id"] - (name == "broken"))
        try: return await tool(name, {"id": 1}, live)
        except Exception as error: return str(error)
    return await asyncio.gather(*map(call, request["input"].split()))`,
  ],
])('tool, %s,', (_, source) => {
  test('answers from the snapshot, runs what may run live, and reports every call', async () => {
    const snapshot = { tools: [{ name: 'recorded', arguments: { id: 1 }, result: 'old' }], live: ['live', 'broken'] };
    const cases = [ask('a', 'recorded live broken other', { assert: ['isJson'] }, { snapshot })];
    const [{ answer, toolCalls }] = (await pythonAgent(source, cases).run()).cases.a.attempts[0].turns;

    expect(JSON.parse(answer)).toEqual([
      'old',
      10,
      expect.stringContaining('zero'),
      expect.stringContaining('No result is recorded'),
    ]);
    expect(toolCalls.toSorted((a, b) => a.name.localeCompare(b.name))).toMatchObject([
      { name: 'broken', source: 'live', error: expect.stringContaining('zero') },
      { name: 'live', source: 'live', result: 10 },
      { name: 'other', source: 'missing' },
      { name: 'recorded', source: 'snapshot', result: 'old' },
    ]);
  });
});

test('init writes a starter that runs', async () => {
  const repo = repository({});
  await repo.greenroom(['init', '--python', '', '--no-judge']);

  expect((await repo.run()).cases.greeting.status).toBe('passed');
});

test('init gives a function that takes text the text, from the folder of its project', async () => {
  const repo = repository({
    'requirements.txt': '',
    'rules.txt': 'You asked',
    'app/chat.py': 'async def chat(question: str):\n    return f"{open(\'rules.txt\').read()} {question}"',
  });
  await repo.greenroom(['init', '--python', 'app/chat.py:chat', '--no-judge']);

  expect((await repo.run()).cases.greeting.turns[0].answer).toBe('You asked Hello! What can you help me with?');
});
