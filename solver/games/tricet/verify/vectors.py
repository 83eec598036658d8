"""The test vectors of Třicet."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from solver.games.tricet.position import STARTING_LIVES, TricetPosition
from solver.games.tricet.referee import TricetReferee
from solver.games.tricet.rules import HEAL, MISSES, TricetRules
from solver.rules.base import Choice
from solver.rules.dice import FACES
from solver.verify.vectors import Vector


class _Vector(Vector):
    referee: TricetReferee

    def steal(self, *hits: int) -> Self:
        """Steal rolls with so many hits each, and then with none until the chain ends."""
        referee, script = self.referee, iter(hits)
        while referee.phase == "steal":
            number, found = referee.steal.number, min(next(script, 0), referee.hand)
            others = [face for face in FACES if face != number]
            roll = tuple(
                sorted([number] * found + [others[n % 5] for n in range(referee.hand - found)])
            )
            self.roll(roll, referee.steal.keep_from(roll))
        return self


def cases(rules: TricetRules) -> Iterator[Vector]:
    full, every = min(STARTING_LIVES, rules.heal_cap or STARTING_LIVES), rules.dice

    def case(
        name: str,
        excess: int,
        *hits: int,
        lives: tuple[int, ...] = (full, full),
        under: TricetRules = rules,
        choice: Choice | None = None,
        among: range | None = None,
    ) -> Iterator[Vector]:
        """The feasible excess nearest to this one, on the same side of the target."""
        totals = [t for t in under.totals if _sign(under.excess(t)) == _sign(excess)]
        if totals := [total for total in totals if among is None or total in among]:
            total = min(reversed(totals), key=lambda total: abs(under.excess(total) - excess))
            if not hits or under.has_steal_round(under.excess(total)):
                start = TricetPosition([min(n, under.heal_cap or n) for n in lives])
                yield _Vector(name, under, start).turn(total, choice).steal(*hits)

    def plus(variant: str) -> TricetRules:
        return replace(rules, variants=(*rules.variants, variant))

    yield from case("exactly the target", 0)
    yield from case("short of the target", -6)
    yield from case("a steal with two hits", 4, 2)
    yield from case("no hit", 2, 0)
    yield from case("all hit, over two rolls", 3, every - 1, 1, 1)
    yield from case("a restart", 1, every, 1)
    yield from case("a double restart", 1, every, every, 1)
    for miss in MISSES:
        yield from case(
            f"hits after a miss, under {miss}", 2, 1, 0, every, under=replace(rules, miss=miss)
        )
    yield from case("an elimination, with damage to spare", 5, 2, lives=(full, 3))
    yield from case("the roller loses the last life", -2, lives=(2, full))
    yield from case("a player who is out is skipped", 6, 2, lives=(full, 4, full))
    yield from case("steal number 1 takes every life", 1, *[every] * -(-full // every))
    far = replace(rules, target=6 * every if rules.played_low else every, low_target=None)
    yield from case("an excess above 6 is taken directly", 7, under=far) if every > 1 else ()
    yield from case("slower takes the excess", 5, under=plus("slower"))
    low = replace(rules, variants=(*rules.variants, "faster"), target=2 * every, low_target=None)
    yield from case("faster loses what is over the target", -3, under=low)
    yield from case("faster steals with what is under it", 2, 2, under=low)
    yield from case(
        "spite picks the victim",
        3,
        2,
        lives=(full,) * 3,
        under=plus("spite"),
        choice=Choice("steal", 2),
    )
    both = replace(
        rules, variants=set(rules.variants) - {"faster"}, target=5 * every, low_target=2 * every
    )
    both = rules if rules.low_target else both
    lower = range(((both.low_target or 0) + both.target + 1) // 2)  # the totals nearer to it
    yield from case("exactly the low target", 0, under=both, among=lower)
    yield from case("between the targets, the nearer counts", -3, under=both, among=lower)
    yield from case("under the low target steals", 3, *[2] * both.steals, under=both, among=lower)
    spilling = replace(rules, spill=True)
    yield from case("damage spills to the next player", 5, 2, lives=(full, 3, full), under=spilling)
    yield from case("damage never spills to the roller", 5, 2, lives=(full, 1, 1), under=spilling)
    healing, heal = plus("healing"), HEAL
    cap = healing.heal_cap or full
    hits = [2] * rules.steals
    yield from case("healing", 3, *hits, lives=(max(cap // 3, 1), cap), under=healing, choice=heal)
    yield from case(
        "the healing cap", 3, *hits, lives=(max(cap - 1, 1), cap), under=healing, choice=heal
    )


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
