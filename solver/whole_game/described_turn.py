"""The turn of a mover who is described, and so takes no advice."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property
from typing import Any, NoReturn

from solver.errors import InputError
from solver.rules import Rules
from solver.rules.table import State
from solver.turn.objectives import Objective
from solver.turn.solution import Turn
from solver.whole_game.ways import Way


def no_advice(way: Way) -> NoReturn:
    raise InputError(
        "advice, or a table of keeps, is for the player who replies, but the one to move plays "
        f"{way.name}: make that seat reply, as --against does"
    )


class DescribedTurn(Turn[Any]):
    """It has its `worths`, `distribution` and `value`. The rest is advice, and is refused."""

    def __init__(
        self, rules: Rules, goal: Objective, divide: Callable[[int, int], Any], way: Way
    ) -> None:
        super().__init__(rules, goal, divide)
        self._way = way

    @cached_property
    def distribution(self) -> dict[int, Any]:
        return {total: self._number(chance) for total, chance in self._way.distribution.items()}

    @cached_property
    def value(self) -> Any:
        worths = self.goal.worths
        mean = sum(chance * worths[total] for total, chance in self._way.distribution.items())
        return self._number(Fraction(mean) / self.goal.denominator)

    @cached_property
    def values(self) -> dict[State, Any]:
        no_advice(self._way)

    @cached_property
    def reach(self) -> dict[State, Any]:
        no_advice(self._way)

    def distribution_from(self, state: tuple[int, int]) -> NoReturn:
        no_advice(self._way)

    def advise(self, roll: str | Iterable[int], banked: int | None = None) -> NoReturn:
        no_advice(self._way)

    def keep(self, roll: str | Iterable[int], banked: int | None = None) -> NoReturn:
        no_advice(self._way)

    def rows(self) -> NoReturn:
        no_advice(self._way)

    def _number(self, fraction: Fraction) -> Any:
        return self._divide(fraction.numerator, fraction.denominator)
