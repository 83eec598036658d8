"""The test vectors of Třicet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from math import ceil
from typing import Self

from solver.games.tricet.position import STARTING_LIVES, TricetPosition
from solver.games.tricet.referee import TricetReferee
from solver.games.tricet.rules import HEAL, MISSES, TricetRules
from solver.rules.base import Choice
from solver.rules.dice import FACES
from solver.verify.vectors import Vector


class TricetVector(Vector):
    referee: TricetReferee

    def steal(self, *hits: int) -> Self:
        """Steal rolls with so many hits each, and then with none until the chain ends."""
        referee, script = self.referee, iter(hits)
        while referee.phase == "steal":
            number = referee.steal.number
            found = min(next(script, 0), referee.hand)
            other_faces = cycle(face for face in FACES if face != number)
            blanks = islice(other_faces, referee.hand - found)
            roll = tuple(sorted([*[number] * found, *blanks]))
            self.roll(roll, referee.steal.keep_from(roll))
        return self


def cases(rules: TricetRules) -> Iterator[Vector]:
    full = min(STARTING_LIVES, rules.heal_cap or STARTING_LIVES)
    yield from _turns_and_steals(rules, full)
    yield from _eliminations(rules, full)
    yield from _variants(rules, full)
    yield from _two_targets(rules, full)
    yield from _spill(rules, full)
    yield from _healing(rules, full)


def _case(
    name: str,
    rules: TricetRules,
    lives: Sequence[int],
    *,
    excess: int,
    hits: Sequence[int] = (),
    choice: Choice | None = None,
    totals: Sequence[int] | None = None,
) -> Iterator[Vector]:
    """One turn, and a steal with so many `hits` in each roll; or nothing, if the rules have none.

    The turn ends with one of `totals`: that nearest to this excess, on the same side of the target.
    """
    possible = [total for total in rules.totals if totals is None or total in totals]
    same_side = [total for total in possible if _sign(rules.effect(total).size) == _sign(excess)]
    if not same_side:
        return
    total = min(reversed(same_side), key=lambda total: abs(rules.effect(total).size - excess))
    if hits and not rules.effect(total).steal_number:
        return
    start = TricetPosition([min(own, rules.heal_cap or own) for own in lives])
    yield TricetVector(name, rules, start).turn(total, choice).steal(*hits)


def _turns_and_steals(rules: TricetRules, full: int) -> Iterator[Vector]:
    lives, dice = (full, full), rules.dice
    yield from _case("exactly the target", rules, lives, excess=0)
    yield from _case("short of the target", rules, lives, excess=-6)
    yield from _case("a steal with two hits", rules, lives, excess=4, hits=[2])
    yield from _case("no hit", rules, lives, excess=2, hits=[0])
    yield from _case("all hit, over two rolls", rules, lives, excess=3, hits=[dice - 1, 1, 1])
    yield from _case("a restart", rules, lives, excess=1, hits=[dice, 1])
    yield from _case("a double restart", rules, lives, excess=1, hits=[dice, dice, 1])
    for miss in MISSES:
        name = f"hits after a miss, under {miss}"
        yield from _case(name, replace(rules, miss=miss), lives, excess=2, hits=[1, 0, dice])


def _eliminations(rules: TricetRules, full: int) -> Iterator[Vector]:
    yield from _case("an elimination, with damage to spare", rules, (full, 3), excess=5, hits=[2])
    yield from _case("the roller loses the last life", rules, (2, full), excess=-2)
    yield from _case("a player who is out is skipped", rules, (full, 4, full), excess=6, hits=[2])
    restarts = [rules.dice] * ceil(full / rules.dice)
    yield from _case(
        "steal number 1 takes every life", rules, (full, full), excess=1, hits=restarts
    )


def _variants(rules: TricetRules, full: int) -> Iterator[Vector]:
    lives, dice = (full, full), rules.dice
    if dice > 1:
        easiest = replace(rules, target=6 * dice if rules.played_low else dice, low_target=None)
        yield from _case("an excess above 6 is taken directly", easiest, lives, excess=7)
    yield from _case("slower takes the excess", _with(rules, "slower"), lives, excess=5)
    faster = replace(rules, variants=(*rules.variants, "faster"), target=2 * dice, low_target=None)
    yield from _case("faster loses what is over the target", faster, lives, excess=-3)
    yield from _case("faster steals with what is under it", faster, lives, excess=2, hits=[2])
    spite, third = _with(rules, "spite"), Choice("steal", 2)
    yield from _case("spite picks the victim", spite, [full] * 3, excess=3, hits=[2], choice=third)


def _two_targets(rules: TricetRules, full: int) -> Iterator[Vector]:
    if not rules.low_target:
        variants = set(rules.variants) - {"faster"}
        rules = replace(rules, variants=variants, target=5 * rules.dice, low_target=2 * rules.dice)
    midway = ((rules.low_target or 0) + rules.target + 1) // 2
    case = partial(_case, rules=rules, lives=(full, full), totals=range(midway))
    yield from case("exactly the low target", excess=0)
    yield from case("between the targets, the nearer counts", excess=-3)
    yield from case("under the low target steals", excess=3, hits=[2] if rules.steals else [])


def _spill(rules: TricetRules, full: int) -> Iterator[Vector]:
    case = partial(_case, rules=replace(rules, spill=True), excess=5, hits=[2])
    yield from case("damage spills to the next player", lives=(full, 3, full))
    yield from case("damage never spills to the roller", lives=(full, 1, 1))


def _healing(rules: TricetRules, full: int) -> Iterator[Vector]:
    rules = _with(rules, "healing")
    cap = rules.heal_cap or full
    case = partial(_case, rules=rules, excess=3, hits=[2] if rules.steals else [], choice=HEAL)
    yield from case("healing", lives=(max(cap // 3, 1), cap))
    yield from case("the healing cap", lives=(max(cap - 1, 1), cap))


def _with(rules: TricetRules, variant: str) -> TricetRules:
    return replace(rules, variants=(*rules.variants, variant))


def _sign(number: int) -> int:
    return max(-1, min(number, 1))
