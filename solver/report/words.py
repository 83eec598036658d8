"""What a report needs a game to say. Each game's folder has its own in `report.py`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar

from solver.output import text
from solver.output.data import Document
from solver.output.language import Language
from solver.output.numbers import Number
from solver.rules import Rules
from solver.turn.solution import Turn

if TYPE_CHECKING:
    from solver.whole_game.solution import GameSolution


class Words(ABC):
    table: ClassVar[tuple[str, str]]  # the headings of their standing and of their chances
    verdict: ClassVar[str]  # on the mover, with a blank for the chance
    tells_length: ClassVar[bool] = False  # whether the length of a game is worth reporting

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @abstractmethod
    def title(self, say: Language) -> str: ...

    @abstractmethod
    def in_force(self, say: Language) -> list[str]:
        """A phrase for each rule of this game's own."""

    @abstractmethod
    def standing(self, position: Any, say: Language) -> str: ...

    @abstractmethod
    def compared(self, turn: Turn[Fraction]) -> str:
        """What else the value of one turn is worth setting beside."""

    @abstractmethod
    def fields(self, turn: Turn[Any]) -> Document:
        """What the JSON says of a turn, beside its value and distribution."""

    @abstractmethod
    def simple_play(self) -> list[tuple[str, str, dict[int, Fraction]]]:
        """Ways to play that ignore the position: a name, words, and the chances of the totals."""

    def summary(self, turn: Turn[Any]) -> str:
        return ""

    def meaning(self, totals: Sequence[int]) -> tuple[str, str]:
        """A note and a colour for these totals in a chart."""
        return "", "cyan"

    def odds(self) -> list[list[str]]:
        """A table of what follows a turn, with its header."""
        return []

    def remark(self, game: "GameSolution[Any]", win: Sequence[Number]) -> str:
        return ""


def in_force(rules: Rules, *, whole_game: bool = False) -> text.Lines:
    """The title, and a sentence on each point where rules differ."""
    sentences = (option.sentence(rules, whole_game) for option in rules.options())
    return [text.bold(rules.title), *text.paragraph(*sentences)]
