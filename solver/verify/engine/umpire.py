"""An *umpire* says in which rule an engine differs, and which differences are harmless.

Each game's folder has its own in `umpire.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from solver.rules.options import Fields
from solver.rules.referee import PlayableRules
from solver.verify.vectors import Step

ILLEGAL_STEP = "illegal-step"


class Umpire(ABC):
    # Each rule by its name in JSON and for `--allow`, with its words.
    RULES: ClassVar[Mapping[str, str]] = {
        "start": "the start",
        ILLEGAL_STEP: "an illegal step accepted",
        "legal-step": "a legal step refused",
        "whose-turn": "whose turn it is",
        "dice": "how many dice are rolled",
        "game-end": "the end of the game",
        "winner": "who wins",
        "fields": "the form of an answer",
    }

    def __init__(self, rules: PlayableRules) -> None:
        self.rules = rules

    @abstractmethod
    def other_states(self, referee: Any) -> Iterator[tuple[Fields, str]]:
        """States that are as right as the referee's, each with a note.

        `referee` is a copy, which is moved on to any state that lies ahead of it.
        """

    @abstractmethod
    def own_rule_broken(
        self, referee: Any, before: Fields, ours: Fields, theirs: Fields
    ) -> str | None:
        """As `rule_broken`, among the rules of this game alone."""

    def rule_if_not_at_first(self, before: Fields, ours: Fields, theirs: Fields) -> str | None:
        """The rule to blame instead, unless the turn differs alike as the first of a game."""
        return None

    def facts(self, referee: Any, step: Step) -> str:
        """What a reader would have to add up to follow a fault. The step is not yet taken."""
        if referee.phase == "turn" and len(step.keep) == len(step.roll):
            return f"The turn's total is {referee.banked + self.rules.turn.score(step.keep)}."
        return ""

    def rule_broken(self, referee: Any, before: Fields, ours: Fields, theirs: Fields) -> str:
        """After a legal step. Of several wrong fields, the one that explains the others counts."""
        column = self.rules.position.column
        if not ours.keys() <= theirs.keys() or not _is_like(ours[column], theirs[column]):
            return "fields"
        if theirs["phase"] not in ("turn", "steal", "over"):
            return "fields"
        if rule := self.own_rule_broken(referee, before, ours, theirs):
            return rule
        if ours["phase"] != theirs["phase"]:
            return "game-end"
        if ours["player"] != theirs["player"]:
            return "game-end" if ours["phase"] == "over" else "whose-turn"
        if ours["dice"] != theirs["dice"]:
            return "game-end" if ours["phase"] == "over" else "dice"
        return "winner"


def _is_like(ours: list[int], theirs: object) -> bool:
    """Whether it is a list of as many numbers."""
    if not isinstance(theirs, list) or len(theirs) != len(ours):
        return False
    return all(isinstance(number, int | float) for number in theirs)
