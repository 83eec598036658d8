"""Questions to the page's script, which `ask.js` answers in Node.js."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from solver.games.tricet.own_totals import parsed

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="there is no node on the PATH")
ASK = Path(__file__).with_name("ask.js")


def ask(question, about):
    answer = subprocess.run(
        ["node", ASK, question], input=json.dumps(about).encode(), capture_output=True, timeout=300
    )
    assert not answer.stderr, answer.stderr.decode()
    return json.loads(answer.stdout)


def own_totals(texts):
    """The form's rows for rules such as `30:others:-1`."""
    fields = {"on": len(texts)}
    for row, (lowest, highest, who, lives) in enumerate(map(parsed, texts), 1):
        what = "nothing" if not lives else "gain" if lives > 0 else "lose" if who == "me" else who
        parts = {"from": lowest, "to": highest, "what": what, "lives": abs(lives)}
        fields |= {f"on{row}_{part}": value for part, value in parts.items()}
    return fields


def form(game, rules, **start):
    """The set-up form for rules and a start as the JSON formats write them."""
    fields = {"game": game} | rules | dict.fromkeys(rules.get("variants", ()), True)
    fields |= {"one_face": rules.get("keep") == "one-face"} | own_totals(rules.get("on", ()))
    fields |= {"no_restart": rules.get("all_hit") == "end", "rounds": start.get("rounds")}
    for name in {"lives", "scores"} & set(start):
        fields |= {f"{name}{row}": n for row, n in enumerate(start[name], 1)}
        fields["players"] = len(start[name])
    return {name: "on" if value is True else str(value) for name, value in fields.items() if value}
