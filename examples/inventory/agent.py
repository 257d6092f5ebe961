"""A stockroom agent: one request as JSON on stdin, one reply as JSON on stdout."""

import json
import os
import re
import sqlite3
import sys
import urllib.request
from datetime import date
from functools import partial


def in_stock(database, item):
    row = database.execute("SELECT quantity FROM stock WHERE item = ?", (item,)).fetchone()
    return row[0] if row else 0


def reserve(database, item, quantity, day):
    with database:
        taken = database.execute(
            "UPDATE stock SET quantity = quantity - ? WHERE item = ? AND quantity >= ?",
            (quantity, item, quantity),
        ).rowcount
        if taken:
            database.execute("INSERT INTO reservations VALUES (?, ?, ?)", (item, quantity, day))
    return bool(taken)


def delivery_days(item):
    """Stands in for a call to a supplier, whose answer changes from day to day."""
    return 2 + (date.today().toordinal() + len(item)) % 7


class Agent:
    def __init__(self, request):
        self.request = request
        self.calls = []
        # Under test, this is the attempt's own copy of the database.
        self.database = sqlite3.connect(request.get("files", {}).get("stock") or os.environ["STOCK_DB"])

    def recorded(self, name, arguments):
        """Asks Greenroom for a call's recorded result."""
        if "toolUrl" not in self.request:
            return {"live": True}
        body = json.dumps({"name": name, "arguments": arguments}).encode()
        without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with without_proxy.open(self.request["toolUrl"], body) as response:
            return json.load(response)

    def call(self, name, arguments, run):
        outcome = self.recorded(name, arguments)
        if outcome.get("live"):
            outcome = {"result": run(**arguments)}
        self.calls.append({"name": name, "arguments": arguments, **outcome})
        return outcome.get("result")

    def answer(self):
        text = self.request["input"].lower()
        if asked := re.search(r"reserve (\d+) (\w+)", text):
            return self.take(asked[2], int(asked[1]))
        if asked := re.search(r"how many (\w+)", text):
            return f"There are {in_stock(self.database, asked[1])} {asked[1]} in stock."
        return "I can count stock, or reserve some of it."

    def take(self, item, quantity):
        day = self.request.get("now", date.today().isoformat())[:10]
        if self.call("reserve", {"item": item, "quantity": quantity}, partial(reserve, self.database, day=day)):
            return f"Reserved {quantity} {item} on {day}. {in_stock(self.database, item)} are left."
        days = self.call("delivery_days", {"item": item}, delivery_days)
        wait = "I cannot tell when more will come." if days is None else f"More will come in {days} days."
        return f"There are not enough {item}. {wait}"


agent = Agent(json.load(sys.stdin))
json.dump({"answer": agent.answer(), "toolCalls": agent.calls}, sys.stdout)
