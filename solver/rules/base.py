"""What every game's rules and positions offer. Shared code asks these, never which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeVar

from solver.errors import InputError
from solver.rules.goals import Goal
from solver.rules.options import Flag, Option
from solver.rules.turn import TurnRules

Action = Literal["steal", "heal"]


class Choice(NamedTuple):
    """What to do with a finished turn, where the rules leave that to the roller."""

    action: Action
    player: int  # an index into the living players from the roller on: 1 is next, -1 previous


@dataclass(frozen=True, init=False)
class Position(ABC):
    """Where a game stands just before a turn."""

    column: ClassVar[str]  # what the standing is called: lives or scores
    place: ClassVar[str]  # what its players are numbered as: player or seat
    fresh: ClassVar[int]  # everyone's at the start of a game
    flags: ClassVar[tuple[Flag, ...]]

    @abstractmethod
    def __init__(self, standing: Iterable[int] = ()) -> None: ...

    @property
    def standing(self) -> tuple[int, ...]:
        found: tuple[int, ...] = getattr(self, self.column)
        return found

    @property
    def players(self) -> int:
        return len(self.standing)

    @property
    def mover(self) -> int:
        """Who is to move, as a place in the standing."""
        return 0

    @property
    def small(self) -> bool:
        """Whether the game from here is solved in fractions without being asked."""
        return False

    @property
    def listed(self) -> Self:
        """The start from which all the rows of this position's table can follow."""
        return self

    @classmethod
    @abstractmethod
    def read(cls, listed: list[int], given: Mapping[str, Any]) -> list[Self]:
        """From the standing and the other flags: one position, or several equally likely ones."""

    @abstractmethod
    def spelt(self) -> list[str]:
        """The flags that give this position."""

    @abstractmethod
    def in_words(self, opening: bool = False) -> str:
        """With `opening`, it stands for all the equally likely ones."""

    def as_fields(self, opening: bool = False) -> dict[str, object]:
        return asdict(self)


@dataclass(frozen=True, kw_only=True)
class Rules(ABC):
    """Every field is an option, which `options.py` explains."""

    game: ClassVar[str]  # in commands and files, such as tricet
    name: ClassVar[str]
    position: ClassVar[type[Position]]
    has_choices: ClassVar[bool] = False  # whether any option leaves the roller one

    dice: int

    def __post_init__(self) -> None:
        values = vars(self)  # a frozen class can only be filled in from behind
        for option in self.options():
            values[option.name] = option.checked(values[option.name])
        for option in self.options():
            if values[option.name] is None:
                values[option.name] = option.usual(self)

    @classmethod
    @cache
    def options(cls) -> list[Option]:
        for field in fields(cls):
            field.metadata["option"].name = field.name
        return [field.metadata["option"] for field in fields(cls)]

    @classmethod
    @abstractmethod
    def goals(cls) -> dict[str, Goal]:
        """What a turn can be played for, by name. The first is the default."""

    @classmethod
    def default_goal(cls) -> str:
        return next(iter(cls.goals()))

    @property
    @abstractmethod
    def turn(self) -> TurnRules: ...

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def check_position(self, position: Any) -> None:
        """Refuse a position of this game that these rules do not allow."""

    def choices(self, players: int) -> list[Choice]:
        """With so many players in the game.

        The first is the *usual* one: it is made without thought, and of equally good ones.
        """
        return []

    def check_has_choice(self, total: int) -> None:
        raise InputError(f"{self.name} has no choice after the turn")

    def spelt(self) -> list[str]:
        """The flags that give these rules, such as `--miss stop`; defaults are left out."""
        flags = []
        for option in self.options():
            value = getattr(self, option.name)
            if value != option.usual(self):
                flags += option.spelt(value)
        return flags


R = TypeVar("R", bound=Rules)


def checked_rules(rules: R) -> R:
    if not isinstance(rules, Rules):
        raise InputError(f"rules must be those of a game, such as Tricet(), not {rules!r}")
    return rules


def checked_position(rules: Rules, position: Position | None) -> Position:
    """The position, if these rules allow it; for None, the start of a game for two."""
    kind = checked_rules(rules).position
    if position is None:
        position = kind()
    if not isinstance(position, kind):
        raise InputError(
            f"a game of {rules.game} needs a {kind.__name__} as its position, not {position!r}"
        )
    rules.check_position(position)
    return position
