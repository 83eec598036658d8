"""The test vectors of Třicet. A case that the rules do not let show what it names is left out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from math import ceil
from typing import Any, Self

from solver.errors import InputError
from solver.games.tricet.effects import ME
from solver.games.tricet.own_totals import OwnTotals
from solver.games.tricet.position import STARTING_LIVES, TricetPosition
from solver.games.tricet.referee import TricetReferee
from solver.games.tricet.rules import HEAL, MISSES, TricetRules
from solver.rules.base import Choice
from solver.rules.dice import FACES
from solver.verify.vectors import Vector


class TricetVector(Vector):
    referee: TricetReferee

    @property
    def hits(self) -> int:
        return self.referee.steal.hits if self.referee.effect.steal_number else 0

    @property
    def blow(self) -> int:
        """The lives that its turn takes, loses or gains, before any limit."""
        return abs(self.referee.effect.change(self.hits))

    def changed(self, seat: int) -> int:
        """How the lives of a player, from 0, have changed."""
        return self.referee.standing[seat] - self.start.standing[seat]

    def overkills(self, *seats: int) -> bool:
        """Whether these players are out, with damage to spare."""
        spare = self.blow - sum(self.start.standing[seat] for seat in seats)
        return spare > 0 and all(map(self.referee.is_out, seats))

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
    yield from _previous_victim(rules, full)
    yield from _own_totals(rules, full)


def usual_excesses(rules: TricetRules) -> dict[int, int]:
    """For each total that `--on` leaves alone, how far it is past the target, or short of it."""
    own = {total for one in rules.own_totals for total in one.totals}
    effects = {total: rules.effect(total) for total in rules.totals if total not in own}
    return {total: effect.steal_number or effect.swing() for total, effect in effects.items()}


def _case(
    name: str,
    rules: TricetRules | None,
    lives: Sequence[int],
    *,
    excess: int,
    hits: Sequence[int] = (),
    choice: Choice | None = None,
    totals: Sequence[int] | None = None,
    only_if: Callable[[TricetVector], object] = lambda case: True,
) -> Iterator[Vector]:
    """One turn, and a steal with so many `hits` in each roll; or nothing, if the rules have none.

    The turn ends with one of `totals`: that nearest to this excess, on the same side of the target.
    """
    if rules is None:
        return
    excesses = usual_excesses(rules)
    possible = [total for total in excesses if totals is None or total in totals]
    same_side = [total for total in possible if _sign(excesses[total]) == _sign(excess)]
    if not same_side:
        return
    total = min(reversed(same_side), key=lambda total: abs(excesses[total] - excess))
    if hits and not rules.effect(total).steal_number:
        return
    start = TricetPosition([min(own, rules.heal_cap or own) for own in lives])
    case = TricetVector(name, rules, start).turn(total, choice).steal(*hits)
    if only_if(case):
        yield case


def _turns_and_steals(rules: TricetRules, full: int) -> Iterator[Vector]:
    case, dice = partial(_case, rules=rules, lives=(full, full)), rules.dice
    yield from case("exactly the target", excess=0, totals=[rules.target])
    yield from case("short of the target", excess=-6)
    yield from case("a steal with two hits", excess=4, hits=[2], only_if=lambda one: one.hits == 2)
    yield from case("no hit", excess=2, hits=[0])
    if dice > 1:
        yield from case("all hit, over two rolls", excess=3, hits=[dice - 1, 1, 1])
    if rules.all_hit == "repeat":
        yield from case("a restart", excess=1, hits=[dice, 1])
        yield from case("a double restart", excess=1, hits=[dice, dice, 1])
    else:
        yield from case("no restart", excess=1, hits=[dice])
    for miss in MISSES if dice > 1 else ():
        name = f"hits after a miss, under {miss}"
        yield from case(name, rules=replace(rules, miss=miss), excess=2, hits=[1, 0, dice])


def _eliminations(rules: TricetRules, full: int) -> Iterator[Vector]:
    def is_out(seat: int) -> Callable[[TricetVector], bool]:
        return lambda case: case.referee.is_out(seat)

    yield from _case(
        "an elimination, with damage to spare",
        rules,
        (full, 3),
        excess=5,
        hits=[2],
        only_if=lambda case: case.overkills(1),
    )
    yield from _case(
        "the roller loses the last life", rules, (2, full), excess=-2, only_if=is_out(0)
    )
    yield from _case(
        "a player who is out is skipped",
        rules,
        (full, 4, full),
        excess=6,
        hits=[2],
        only_if=lambda case: case.referee.mover == 2 and case.referee.phase == "turn",
    )
    yield from _case(
        "steal number 1 takes every life",
        rules,
        (full, full),
        excess=1,
        hits=[rules.dice] * ceil(full / rules.dice),
        only_if=lambda case: case.referee.steal.number == 1 and case.referee.is_out(1),
    )


def _variants(rules: TricetRules, full: int) -> Iterator[Vector]:
    lives, dice = (full, full), rules.dice
    yield from _case(
        "an excess above 6 is taken directly",
        _changed(rules, target=6 * dice if rules.played_low else dice, low_target=None),
        lives,
        excess=7,
        only_if=lambda case: case.blow > 6 and not case.referee.effect.steal_number,
    )
    yield from _case("slower takes the excess", _with(rules, "slower"), lives, excess=5)
    faster = _with(rules, "faster", target=2 * dice, low_target=None)
    yield from _case("faster loses what is over the target", faster, lives, excess=-3)
    yield from _case("faster steals with what is under it", faster, lives, excess=2, hits=[2])
    spite, third = _with(rules, "spite", victim="next"), Choice("steal", 2)
    yield from _case("spite picks the victim", spite, [full] * 3, excess=3, hits=[2], choice=third)


def _two_targets(given: TricetRules, full: int) -> Iterator[Vector]:
    rules: TricetRules | None = given
    if not given.low_target:
        variants = set(given.variants) - {"faster"}
        rules = _changed(given, variants=variants, target=5 * given.dice, low_target=2 * given.dice)
    if not rules or not (low := rules.low_target):
        return
    midway = (low + rules.target + 1) // 2
    case = partial(_case, rules=rules, lives=(full, full), totals=range(midway))
    yield from case("exactly the low target", excess=0)
    yield from case("between the targets, the nearer counts", excess=-3)
    yield from case("under the low target steals", excess=3, hits=[2] if rules.steals else [])


def _spill(rules: TricetRules, full: int) -> Iterator[Vector]:
    case = partial(_case, rules=replace(rules, spill=True), excess=5, hits=[2])
    yield from case(
        "damage spills to the next player",
        rules=replace(rules, spill=True, victim="next"),
        lives=(full, 3, full),
        only_if=lambda one: one.overkills(1),
    )
    yield from case(
        "damage never spills to the roller",
        lives=(full, 1, 1),
        only_if=lambda one: one.overkills(1, 2),
    )


def _healing(given: TricetRules, full: int) -> Iterator[Vector]:
    rules = replace(given, variants=(*given.variants, "healing"))
    cap = rules.heal_cap or full
    case = partial(_case, rules=rules, excess=3, hits=[2] if rules.steals else [], choice=HEAL)
    yield from case("healing", lives=(max(cap // 3, 1), cap), only_if=lambda one: one.changed(0))
    yield from case(
        "the healing cap",
        lives=(max(cap - 1, 1), cap),
        only_if=lambda one: one.blow > one.changed(0),
    )


def _previous_victim(given: TricetRules, full: int) -> Iterator[Vector]:
    rules = replace(given, victim="previous", variants=set(given.variants) - {"spite"})
    case = partial(_case, excess=5, hits=[2] if rules.steals else [])
    yield from case("the previous player is hit", rules, [full] * 3)
    yield from case(
        "damage spills backwards from the previous player",
        replace(rules, spill=True),
        (full, full, full, 1),
        only_if=lambda one: one.overkills(3),
    )


def _own_totals(rules: TricetRules, full: int) -> Iterator[Vector]:
    """Each of the table's own rules; or if it has none, one of each kind."""
    for own in rules.own_totals:
        yield from _own_rule(rules, own, full)
    for who, lives in () if rules.on else (("others", -2), ("previous", -2), ("me", 2)):
        own = OwnTotals(rules.target, rules.target, who, lives)
        if with_it := _changed(rules, on=[str(own)]):
            yield from _own_rule(with_it, own, full)


def _own_rule(rules: TricetRules, own: OwnTotals, full: int) -> Iterator[Vector]:
    def case(name: str, *lives: int) -> TricetVector:
        return TricetVector(f"on {own}{name}", rules, TricetPosition(lives)).turn(own.lowest)

    if own.lives <= 0:
        yield case("", full, full, full, full)
    elif rules.heal_cap:  # as always, where lives can rise
        if full > 1:
            yield case("", 1, full, full, full)
        yield case(", a gain stops at the cap", max(rules.heal_cap - own.lives + 1, 1), full)
    if own.effect.who != ME:
        yield case(", only those hit go out", 1, 1, 1, 1)


def _changed(rules: TricetRules, **changes: Any) -> TricetRules | None:
    """None if, with the table's own totals, that would leave no way to lose a life."""
    try:
        return replace(rules, **changes)
    except InputError:
        return None


def _with(rules: TricetRules, variant: str, **changes: Any) -> TricetRules | None:
    return _changed(rules, variants=(*rules.variants, variant), **changes)


def _sign(number: int) -> int:
    return max(-1, min(number, 1))
