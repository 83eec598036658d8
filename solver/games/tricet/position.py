"""Where a game of Třicet stands."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from solver.rules import Position, arguments, limits
from solver.rules.options import Flag

STARTING_LIVES = 30

_LIVES = "Lives in turn order from the mover, such as 12,7,30; one number is everyone's."


@dataclass(frozen=True, init=False)
class TricetPosition(Position):
    """Everyone's lives, in turn order from the player to move."""

    column: ClassVar = "lives"
    place: ClassVar = "player"
    fresh: ClassVar = STARTING_LIVES
    flags: ClassVar = (Flag("--lives", _LIVES, "text", "N,…"),)

    lives: tuple[int, ...]

    def __init__(self, lives: Iterable[int] = (STARTING_LIVES, STARTING_LIVES)) -> None:
        vars(self)["lives"] = arguments.one_each("lives", lives, 1, limits.LIVES)

    @property
    def listed(self) -> Self:
        return type(self)([max(self.lives)] * self.players)

    @classmethod
    def read(cls, listed: list[int], given: Mapping[str, Any]) -> list[Self]:
        return [cls(listed * given.get("players", 2) if len(listed) == 1 else listed)]

    def spelt(self) -> list[str]:
        return [f"--lives {','.join(map(str, self.lives))}"]

    def in_words(self, opening: bool = False) -> str:
        return f"Lives, from the player to move: {', '.join(map(str, self.lives))}."
