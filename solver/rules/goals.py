"""What a game's turn can be played for, as the game declares it."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal, NamedTuple


class Wording(NamedTuple):
    value_is: str
    headline: str  # with a blank for the value
    unit: Literal["lives", "points", "chance", "payoff"]


class Goal(NamedTuple):
    """An objective as a game declares it. Without a worth, it is played for points."""

    wording: Wording
    worth: Callable[[Any, int], Fraction | int] | None = None  # from the rules and a total
    sense: int = 1
