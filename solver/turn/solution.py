"""A solved turn, as people ask about it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Generic

from solver.errors import InputError
from solver.output.view import Shown, View, chart_of_totals
from solver.rules import Rules, arguments
from solver.rules.dice import Dice, as_dice, count_dice
from solver.rules.table import Keep, State, keep_table
from solver.turn.advice import Advice, AdviceList, N
from solver.turn.notation import Notation
from solver.turn.objectives import Objective, Payoff, objective_for
from solver.turn.plan import Plan, tied

_FEW = 12  # keeps, which are worked out one at a time


@dataclass(frozen=True)
class KeepRow(Generic[N]):
    """One row of a strategy table."""

    dice: int
    banked: int
    roll: Dice
    keep: Dice
    value: N


class Turn(Shown, Generic[N]):
    """The best play for one turn. `solve_turn` makes one."""

    mixed = False  # whether the best play picks at random, as it can with three players or more
    estimated = False  # whether the worths are guesses, in a game that is not solved

    def __init__(
        self,
        rules: Rules,
        goal: Objective,
        divide: Callable[[int, int], N],
        tolerance: Fraction = Fraction(0),
    ) -> None:
        self.rules = rules
        self.objective = goal.name
        self.goal = goal
        self._divide: Callable[[int, int], N] = divide
        self._tolerance = tolerance
        self._table = keep_table(rules.turn)
        common = lcm(*(worth.denominator for worth in goal.worths.values()))
        self._scale = goal.denominator * common * self._table.denominator
        numerators = [w.numerator * (common // w.denominator) for w in goal.worths.values()]
        self._plan = Plan(self._table, [goal.sense * worth for worth in numerators], tolerance)
        self.played = self._plan  # the plan that `keep` and `rows` follow
        self._keeps: dict[int, dict[Dice, Keep]] = {}
        self._asked = 0

    def __repr__(self) -> str:
        return f"<Turn of {self.rules.game} for {self.objective}: {float(self.value):.6g}>"

    def _view(self) -> View:
        headline = (
            f"{self.rules.title}. A turn for {self.objective}: {self.notation.value(self.value)}"
        )
        if self.mixed:
            headline += ", with mixed play"
        return chart_of_totals(headline, self.distribution)

    @property
    def notation(self) -> Notation:
        return Notation(self.goal.unit == "chance", self.estimated)

    @cached_property
    def value(self) -> N:
        """The value of the objective before the first roll."""
        return self._value(len(self._table.states) - 1)

    @cached_property
    def worths(self) -> dict[int, N]:
        """What each final total is worth."""
        return {total: self._value(state) for state, total in enumerate(self._table.totals)}

    @cached_property
    def values(self) -> dict[State, N]:
        """The value before rolling in every state that legal play can reach."""
        return {self._table.states[state]: self._value(state) for state in self._in_playing_order()}

    @cached_property
    def reach(self) -> dict[State, N]:
        """The chance that the turn passes through each state, the final ones included."""
        return {
            state: self._divide(ways, self._table.denominator)
            for state, ways in zip(self._table.states, self._plan.reach, strict=True)
        }

    @cached_property
    def distribution(self) -> dict[int, N]:
        """The chance of each final total."""
        return {total: self.reach[State(0, total)] for total in self._table.totals}

    def distribution_from(self, state: tuple[int, int]) -> dict[int, N]:
        """The chance of each final total, if play is best from this state on.

        After keeping 6 6 from six dice, the state is `State(dice=4, banked=12)`.
        """
        reach = self._plan.reach_from(self._number_of(state))
        totals = enumerate(self._table.totals)  # they are the first states
        return {total: self._divide(reach[n], self._table.denominator) for n, total in totals}

    def advise(self, roll: str | Iterable[int], banked: int | None = None) -> list[Advice[N]]:
        """Every legal keep from a roll, best first.

        `banked` may be left out for a first roll, and where it cannot change the advice; the
        values then count only the dice still in hand.
        """
        dice = as_dice(roll, "roll")
        state = self._state(dice, banked)
        unknown = self._table.states[state].banked if banked is None else 0
        bit = 1 << self._table.hands[len(dice)].rolls.index(dice)
        keeps = [keep for keep in self._plan.ranked_keeps(state) if keep.rolls & bit]
        values = [self._plan.values[self._table.successors[state][keep.move]] for keep in keeps]
        best = values[0]
        return AdviceList(
            Advice(
                keep.dice,
                self._divide(self.goal.sense * value - unknown * self._scale, self._scale),
                self._divide(
                    0 if tied(best, value, self._tolerance) else best - value, self._scale
                ),
            )
            for keep, value in zip(keeps, values, strict=True)
        )

    def keep(self, roll: str | Iterable[int], banked: int | None = None) -> Dice:
        """The best keep, with ties settled by the tie rules. This method is a policy."""
        dice = as_dice(roll, "roll")
        state = self._state(dice, banked)
        # A turn in a simulated game is asked about a roll or two, and a policy about them all.
        self._asked += 1
        if self._asked <= _FEW:
            return self.played.keep(state, dice).dice
        return self._keeps_in(state)[dice].dice

    def rows(self) -> Iterator[KeepRow[N]]:
        """The best keep for every roll in every state that legal play can reach."""
        values = [self._value(state) for state in range(len(self._table.states))]
        for state in self._in_playing_order():
            dice, banked = self._table.states[state]
            after = self._table.successors[state]
            for roll, keep in sorted(self._keeps_in(state).items()):
                yield KeepRow(dice, banked, roll, keep.dice, values[after[keep.move]])

    @cached_property
    def all_values(self) -> dict[State, N]:
        """`values`, with the final totals too."""
        return {state: self._value(number) for number, state in enumerate(self._table.states)}

    def _number_of(self, state: object) -> int:
        pair = arguments.listing("state", state, "the dice to roll and the points banked")
        if len(pair) != 2:
            raise InputError(f"state must be the dice to roll and the points banked, not {state!r}")
        dice = arguments.whole("the dice of a state", pair[0])
        banked = arguments.points("banked", pair[1])
        if (dice, banked) not in self._table.number:
            raise InputError(f"no turn comes to {count_dice(dice)} to roll with {banked} banked")
        return self._table.number[dice, banked]

    def _value(self, state: int) -> N:
        return self._divide(self.goal.sense * self._plan.values[state], self._scale)

    def _in_playing_order(self) -> list[int]:
        """The states with dice to roll, the most first."""
        return [state for layer in reversed(self._table.layers[1:]) for state in layer]

    def _keeps_in(self, state: int) -> dict[Dice, Keep]:
        if state not in self._keeps:
            self._keeps[state] = self.played.keeps(state)
        return self._keeps[state]

    def _state(self, roll: Dice, banked: int | None) -> int:
        if roll and type(banked) is int and (len(roll), banked) in self._table.number:
            return self._table.number[len(roll), banked]
        return state_of(self.rules, roll, banked, needs_banked=not self.goal.ignores_banked)


def state_of(rules: Rules, roll: Dice, banked: int | None, *, needs_banked: bool) -> int:
    """The number of the state in which this roll was made, or why there is none."""
    table, aside = keep_table(rules.turn), rules.dice - len(roll)
    if aside < 0 or not roll:
        raise InputError(f"a roll has 1 to {count_dice(rules.dice)}, not {len(roll)}")
    layer = table.layers[len(roll)]
    if banked is None:
        if aside and needs_banked:
            raise InputError(
                f"with {count_dice(aside)} set aside, the advice depends on their points: "
                "say what is banked (--kept or --banked)"
            )
        return layer[0]
    banked = arguments.points("banked", banked)
    if (len(roll), banked) not in table.number:
        sums = [table.states[state].banked for state in layer]
        possible = f"{sums[0]} to {sums[-1]}" if aside else "0"
        if gaps := [str(n) for n in range(sums[0], sums[-1]) if n not in sums]:
            possible += f", but never {', '.join(gaps)}"
        raise InputError(
            f"{banked!r} cannot be banked with {count_dice(aside)} set aside: the sum is {possible}"
        )
    return table.number[len(roll), banked]


def solve_turn(rules: Rules, objective: str | Payoff | None = None) -> Turn[Fraction]:
    """Solve one turn exactly, for a named objective or for a worth of each total."""
    return Turn(rules, objective_for(rules, objective), Fraction)
