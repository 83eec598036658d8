"""The test vectors of Threes Away."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from solver.games.threes.position import ThreesPosition
from solver.games.threes.rules import ThreesRules
from solver.verify.vectors import Step, Vector


def cases(rules: ThreesRules) -> Iterator[Vector]:
    def turns(name: str, *totals: int, players: int = 2, rounds: int = 1, **changes: Any) -> Vector:
        """A game of whole turns with these totals, under the rules with these changes."""
        start = ThreesPosition([0] * players, rounds=rounds)
        case = Vector(name, replace(rules, **changes), start)
        for total in totals:
            case.turn(total)
        return case

    low = rules.dice
    high = rules.sixes - 1 if rules.moon else rules.sixes
    good, bad = (high, low) if rules.mode == "high" else (low, high)

    yield turns("a 3 scores nothing", 0)
    if rules.dice == 5 and rules.keep == "any":
        example = turns("the rule text's example").roll((2, 3, 4, 5, 6), (2, 3))
        yield example.roll((1, 3, 6), (1, 3)).roll((6,), (6,))
    threes = (3,) * (rules.dice - 1)
    if threes and rules.free_threes:
        yield turns("a free 3 left behind").roll((1, *threes), (1,))
    elif threes:
        yield turns("a forced 3 left behind").roll((1, *threes), (1,))
        yield turns("a forced 3 is enough to keep").roll((1, *threes), threes).roll((4,), (4,))
    yield turns("the better total wins", low, high)
    yield turns("a tie shares the win", low, low, ties="share")
    yield turns("a tie of two among three", high, low, good, players=3)
    yield turns("rounds add up", 0, low, high, low, rounds=2)

    wins, scores = (replace(rules, mode="low", moon=moon) for moon in ("win", "score"))
    yield Vector("the moon wins at once", wins, ThreesPosition([9, 0], rounds=2)).turn(rules.sixes)
    two = ThreesPosition()
    yield Vector("the moon scores minus its points", scores, two).turn(rules.sixes).turn(0)
    yield Vector("one short of the moon", scores, two).turn(rules.sixes - 1)

    yield turns("a play-off settles a tie", low, low, bad, good, ties="replay")
    yield turns("a second tie is played off too", low, low, high, high, good, bad, ties="replay")
    name = "only those tied are in the play-off"
    yield turns(name, good, bad, good, bad, good, players=3, ties="replay")
    name = "one who is not in the play-off may not roll"
    outsider = Step(player=1, roll=(3,) * rules.dice, keep=(3,) * rules.dice)
    yield turns(name, bad, good, good, players=3, ties="replay").step(outsider)

    rotating = partial(turns, rounds=3, starter="rotates")
    yield rotating("the next seat starts the next round", low, high, 0, low, players=3)
    yield rotating("the start comes round again", low, high, 0, low, high, 0)
    yield rotating("the last starter may not start again", low, high, 0, players=3).step(outsider)
