"""The test vectors of Threes Away."""

from collections.abc import Iterator
from dataclasses import replace

from solver.games.threes.position import ThreesPosition
from solver.games.threes.rules import ThreesRules
from solver.verify.vectors import Vector


def cases(rules: ThreesRules) -> Iterator[Vector]:
    two, dice = ThreesPosition(), rules.dice
    low, high = dice, rules.sixes - bool(rules.moon)
    yield Vector("a 3 scores nothing", rules, two).turn(0)
    if dice == 5 and rules.keep == "any":
        example = Vector("the rule text's example", rules, two).roll((2, 3, 4, 5, 6), (2, 3))
        yield example.roll((1, 3, 6), (1, 3)).roll((6,), (6,))
    if dice > 1:
        roll = (1, *[3] * (dice - 1))
        yield Vector("a forced 3 left behind", rules, two).roll(roll, (1,))
        yield (
            Vector("a forced 3 is enough to keep", rules, two).roll(roll, roll[1:]).roll((4,), (4,))
        )
    yield Vector("the better total wins", rules, two).turn(low).turn(high)
    yield Vector("a tie shares the win", rules, two).turn(low).turn(low)
    yield (
        Vector("a tie of two among three", rules, ThreesPosition([0] * 3))
        .turn(high)
        .turn(low)
        .turn(high if rules.mode == "high" else low)
    )
    yield (
        Vector("rounds add up", rules, ThreesPosition(rounds=2))
        .turn(0)
        .turn(low)
        .turn(high)
        .turn(low)
    )

    wins, scores = (replace(rules, mode="low", moon=moon) for moon in ("win", "score"))
    longer = ThreesPosition([9, 0], rounds=2)
    yield Vector("the moon wins at once", wins, longer).turn(rules.sixes)
    yield Vector("the moon scores minus its points", scores, two).turn(rules.sixes).turn(0)
    yield Vector("one short of the moon", scores, two).turn(rules.sixes - 1)
