"""The certificate of the duel, and its checker as one file to hand out."""

import inspect
import json
import re
from dataclasses import asdict
from typing import Any

from solver.evidence import certificate, check_duel
from solver.games.tricet.game import Tricet
from solver.games.tricet.position import TricetPosition
from solver.whole_game.solution import solve_game_exactly

DENOMINATOR = 10**12

# Bounds of one width would fail by rounding alone. These narrow as lives are lost, and a turn
# loses some on average however it is played, which leaves each inequality room.
_MARGIN_A_LIFE = 2


def duel_certificate(rules: Tricet, lives: int) -> dict[str, Any]:
    """Bounds around the exact chances, so that every machine writes the same file."""
    game = solve_game_exactly(rules, TricetPosition([lives, lives]), cache=False)
    span = range(1, lives + 1)
    chances = [
        [round(game.at(TricetPosition([a, b])).value * DENOMINATOR) for b in span] for a in span
    ]

    def bounds(side: int) -> list[list[int]]:
        def bound(a: int, b: int) -> int:
            return min(max(chances[a - 1][b - 1] + side * _MARGIN_A_LIFE * (a + b), 0), DENOMINATOR)

        return [[bound(a, b) for b in span] for a in span]

    heading = {"format": 1, "rules": json.loads(json.dumps(asdict(rules)))}
    return heading | {"denominator": DENOMINATOR, "lower": bounds(-1), "upper": bounds(1)}


def corner(whole: dict[str, Any], lives: int) -> dict[str, Any]:
    """Lives only fall, so the positions up to so many are a certificate of their own."""
    return whole | {side: [r[:lives] for r in whole[side][:lives]] for side in ("lower", "upper")}


def checker_source() -> str:
    """`check_duel.py`, with what it shares with the turn's checker written into it."""
    own, other = inspect.getsource(check_duel), inspect.getsource(certificate)
    # The import from the other file parts this one's head from its body.
    head, borrowed, body = re.split(rf"\nfrom {certificate.__name__} import \(([^)]*)\)\n", own)
    names = re.findall(r"\w+", borrowed)
    shared = "\n\n".join(inspect.getsource(getattr(certificate, name)) for name in names)
    docstring_and_plain_imports = head[: head.index("\nfrom ") + 1]
    from_imports = _imports_used(head + other, shared + body)
    return f"{docstring_and_plain_imports}{from_imports}\n\n{shared}{body}"


def _imports_used(source: str, code: str) -> str:
    """The source's `from … import …` lines, with only the names that the code uses."""
    used: dict[str, set[str]] = {}
    for module, names in re.findall(r"^from (\S+) import (.*)", source, re.MULTILINE):
        for name in names.split(", "):
            if re.search(rf"\b{name}\b", code):
                used.setdefault(module, set()).add(name)
    return "".join(f"from {m} import {', '.join(sorted(used[m]))}\n" for m in sorted(used))
