"""What a game's turn can be played for, as the game declares it."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal, NamedTuple

Unit = Literal["lives", "points", "chance", "payoff"]


class Goal(NamedTuple):
    """An objective as a game declares it. Without a worth, it is played for points.

    Its words are under its name in `report/languages/`.
    """

    unit: Unit
    worth: Callable[[Any, int], Fraction | int] | None = None  # from the rules and a total
    sense: int = 1
