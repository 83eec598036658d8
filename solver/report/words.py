"""What reports and advice need a game to say. Each game's folder has its own in `report.py`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from solver.output.data import Document
from solver.output.language import Language
from solver.output.numbers import Number
from solver.rules import Rules
from solver.rules.base import Choice
from solver.turn.solution import Turn

if TYPE_CHECKING:  # the report on one turn needs none of these, and must start fast
    from solver.report.prospects import Distribution, Prospects
    from solver.whole_game.solution import GameSolution

Colour = Literal[
    "red", "yellow", "green", "cyan"
]  # of a total: bad, neither, good, or just a score


class Words(ABC):
    """Wherever there is a `game`, this speaks of that position; without one, of any turn."""

    tells_length: ClassVar[bool] = False  # whether the length of a game is worth reporting

    def __init__(self, rules: Rules, game: "GameSolution[Any] | None") -> None:
        self.rules = rules
        self.game = game

    # The rules and the position.

    @abstractmethod
    def title(self, say: Language) -> str:
        """Of a sheet."""

    @abstractmethod
    def report_title(self, say: Language) -> str: ...

    def targets(self, say: Language) -> list[str]:
        """Phrases for the rules that a report has in its title, beside the dice."""
        return []

    @abstractmethod
    def in_force(self, say: Language) -> list[str]:
        """A phrase for each other rule of this game's own."""

    def notes(self, say: Language) -> list[str]:
        """Sentences that a report adds to the rules."""
        return []

    def notes_on_one_turn(self, say: Language) -> list[str]:
        """More of them, where there is no position."""
        return []

    def idle_flags(self) -> list[str]:
        """The flags in force that change nothing within one turn."""
        idle = [option for option in self.rules.options() if option.between_turns]
        flags = [flag for one in idle for flag in one.spelt(getattr(self.rules, one.name))]
        return [flag for flag in flags if flag in self.rules.spelt()]

    @abstractmethod
    def standing(self, position: Any, say: Language, *, opening: bool = False) -> str:
        """With `opening`, the position stands for all those that the opening die may call."""

    # The report.

    @abstractmethod
    def compared(self, turn: Turn[Fraction], say: Language) -> str:
        """What else the value of one turn is worth setting beside."""

    @abstractmethod
    def fields(self, turn: Turn[Any]) -> Document:
        """What the JSON says of a turn, beside its value and distribution."""

    @abstractmethod
    def simple_play(self) -> dict[str, str]:
        """Ways to play that ignore the position: by the report's name for each, the seat's."""

    def summary(self, turn: Turn[Any], say: Language) -> str:
        return ""

    def meaning(self, totals: Sequence[int], say: Language) -> tuple[str, Colour]:
        """A note and a colour for these totals in a chart."""
        return "", "cyan"

    def fatal_totals(self) -> list[int]:
        """Those that put the mover out. A chart gives them one row."""
        return []

    def own_totals(self) -> list[range]:
        """Each run of totals that a table has given a rule. A chart keeps it apart if it can."""
        return []

    def out(self) -> list[Number] | None:
        """Each player's chance of being out when this turn ends, in a game where one can be."""
        return None

    def odds(self, say: Language) -> list[list[str]]:
        """A table of what follows a turn, with its header."""
        return []

    def remark(self, win: Sequence[Number], say: Language, *, opening: bool) -> str:
        return ""

    def map_of_lives(self) -> list[int]:
        """In a duel over lives, those that a map of win chances shows."""
        return []

    # Advice.

    @abstractmethod
    def prospects(self, distribution: "Distribution", say: Language) -> "Prospects":
        """What follows a keep that makes the totals with these chances."""

    @abstractmethod
    def prospects_of_hand(self, distribution: "Distribution") -> "Prospects":
        """The same with the bank unknown, from the chances of the points still to come."""

    def prospects_of_choice(self, total: int, choice: Choice, say: Language) -> "Prospects":
        raise NotImplementedError  # `check_has_choice` has refused a game without choices
