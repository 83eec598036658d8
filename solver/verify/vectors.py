"""Scripted games for another project's tests. The referee supplies every expected result."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations_with_replacement

from solver.rules import Rules, Threes, Tricet
from solver.rules.dice import FACES, Dice
from solver.rules.positions import Position, ThreesPosition, TricetPosition
from solver.rules.referee import Referee, TricetReferee, referee_for
from solver.rules.tricet import MISSES, STARTING_LIVES, Choice


@dataclass
class Vector:
    """One case. Each method plays on and returns it."""

    name: str
    rules: Rules
    start: Position
    steps: list[dict[str, object]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.referee: Referee = referee_for(self.rules, self.start)

    def roll(self, roll: Dice, keep: Dice, choice: Choice | None = None) -> "Vector":
        referee = self.referee
        step: dict[str, object] = {"player": referee.mover + 1, "roll": roll, "keep": keep}
        self.steps.append(step)
        step["legal"] = not referee.objection(roll, keep)
        if step["legal"]:
            referee.play(roll, keep)
            if isinstance(referee, TricetReferee) and referee.phase == "choice":
                choice = choice or referee.choices[0]
                victim = referee.alive[choice.player] + 1 if choice.player else None
                if referee.choices[1:]:
                    step |= {"choice": choice.action, "victim": victim}
                referee.choose(choice)
            step["then"] = self.state
        return self

    def turn(self, total: int, choice: Choice | None = None) -> "Vector":
        """A turn that makes this total, one face at a time."""
        rules = self.rules.turn
        every = combinations_with_replacement(FACES, rules.dice)
        dice = max((roll for roll in every if rules.score(roll) == total), key=min)
        while dice:
            face = 3 if 3 in dice else dice[-1]
            self.roll(dice, (face,) * dice.count(face), choice)
            dice = tuple(die for die in dice if die != face)
        return self

    def steal(self, *hits: int) -> "Vector":
        """Steal rolls with so many hits each, and then with none until the chain ends."""
        referee, script = self.referee, iter(hits)
        while isinstance(referee, TricetReferee) and referee.phase == "steal":
            number, found = referee.steal.number, min(next(script, 0), referee.hand)
            others = [face for face in FACES if face != number]
            roll = tuple(
                sorted([number] * found + [others[n % 5] for n in range(referee.hand - found)])
            )
            self.roll(roll, referee.steal.keep_from(roll))
        return self

    @property
    def state(self) -> dict[str, object]:
        referee = self.referee
        over = referee.phase == "over"
        return {
            "phase": referee.phase,
            "player": None if over else referee.mover + 1,
            "dice": 0 if over else referee.hand,
            "lives" if isinstance(self.rules, Tricet) else "scores": list(referee.standing),
            "winners": [seat + 1 for seat in referee.winners],
        }


def vectors(rules: Rules) -> list[Vector]:
    """A case for each rule and edge that can occur under these rules, and for each variant."""
    cases = list(_tricet(rules) if isinstance(rules, Tricet) else _threes(rules))
    start, sixes = cases[0].start, (6,) * rules.dice
    cases.append(Vector("keeping nothing is illegal", rules, start).roll(sixes, ()))
    cases.append(
        Vector("keeping a die that was not rolled is illegal", rules, start).roll(sixes, (5,))
    )
    if rules.dice > 2:
        mixed = (4, 5, *sixes[2:])
        cases.append(Vector("keeping two faces at once", rules, start).roll(mixed, (4, 5)))
        cases.append(Vector("keeping only some dice of a face", rules, start).roll(sixes, (6,)))
    return cases


def _tricet(rules: Tricet) -> Iterator[Vector]:
    full, every = min(STARTING_LIVES, rules.heal_cap or STARTING_LIVES), rules.dice

    def case(
        name: str,
        excess: int,
        *hits: int,
        lives: tuple[int, ...] = (full, full),
        under: Tricet = rules,
        choice: Choice | None = None,
    ) -> Iterator[Vector]:
        """The feasible excess nearest to this one, on the same side of the target."""
        totals = [t for t in range(every, 6 * every + 1) if _sign(under.excess(t)) == _sign(excess)]
        if totals:
            total = min(totals, key=lambda total: abs(under.excess(total) - excess))
            if not hits or under.has_steal_round(under.excess(total)):
                start = TricetPosition([min(n, under.heal_cap or n) for n in lives])
                yield Vector(name, under, start).turn(total, choice).steal(*hits)

    def plus(variant: str) -> Tricet:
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
    far = replace(rules, target=6 * every if "faster" in rules.variants else every)
    yield from case("an excess above 6 is taken directly", 7, under=far) if every > 1 else ()
    yield from case("slower takes the excess", 5, under=plus("slower"))
    low = replace(plus("faster"), target=2 * every)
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
    healing, heal = plus("healing"), Choice("heal", 0)
    cap = healing.heal_cap or full
    hits = [2] * ("slower" not in rules.variants)
    yield from case("healing", 3, *hits, lives=(max(cap // 3, 1), cap), under=healing, choice=heal)
    yield from case(
        "the healing cap", 3, *hits, lives=(max(cap - 1, 1), cap), under=healing, choice=heal
    )


def _threes(rules: Threes) -> Iterator[Vector]:
    two, dice = ThreesPosition(), rules.dice
    low, high = dice, 6 * dice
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


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
