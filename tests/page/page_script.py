"""Questions to the page's script, which `ask.js` answers in Node.js."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="there is no node on the PATH")
ASK = Path(__file__).with_name("ask.js")


def ask(question, about):
    answer = subprocess.run(
        ["node", ASK, question], input=json.dumps(about).encode(), capture_output=True, timeout=300
    )
    assert not answer.stderr, answer.stderr.decode()
    return json.loads(answer.stdout)


def form(game, rules, **start):
    """The set-up form for rules and a start as the JSON formats write them."""
    fields = {"game": game} | rules | dict.fromkeys(rules.get("variants", ()), True)
    fields |= {"one_face": rules.get("keep") == "one-face"}
    fields |= {"no_restart": rules.get("all_hit") == "end", "rounds": start.get("rounds")}
    for name in {"lives", "scores"} & set(start):
        fields |= {f"{name}{row}": n for row, n in enumerate(start[name], 1)}
        fields["players"] = len(start[name])
    return {name: "on" if value is True else str(value) for name, value in fields.items() if value}
