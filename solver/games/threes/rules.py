"""The rules of Threes Away and their options."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from solver.errors import InputError
from solver.games.threes.position import ThreesPosition
from solver.rules import limits
from solver.rules.dice import count_dice
from solver.rules.options import Either, OneOf, Switch, WholeNumber, keep_option
from solver.rules.referee import PlayableRules
from solver.rules.turn import KeepRule, TurnRules

POINTS = (1, 2, 0, 4, 5, 6)


@dataclass(frozen=True, kw_only=True)
class ThreesRules(PlayableRules):
    """The options and what follows from them. `game.py` adds the rest, and is what users see."""

    game: ClassVar = "threes"
    name: ClassVar = "Threes Away"
    position: ClassVar = ThreesPosition

    dice: int = WholeNumber(
        "Number of dice, 1 to 12 (default 5).", default=5, most=limits.TURN_DICE
    ).field()
    mode: Literal["low", "high"] = Either(
        {"low": "The lowest total wins (the default).", "high": "The highest total wins."}
    ).field()
    free_threes: bool = Switch("A 3 need not be kept.").field()
    keep: KeepRule = keep_option()
    moon: Literal["win", "score"] | None = OneOf(
        (None, "win", "score"),
        "In Low, a turn of all 6s wins the game at once, or scores minus its points.",
    ).field()
    ties: Literal["share", "replay"] = OneOf(
        ("share", "replay"),
        "Those tied for the win share it (the default) or play one more round.",
        between_turns=True,
    ).field()
    starter: Literal["fixed", "rotates"] = OneOf(
        ("fixed", "rotates"),
        "The same seat starts every round (the default), or each time the next one.",
        between_turns=True,
    ).field()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.moon and self.mode == "high":
            raise InputError("shooting the moon is a rule of Low: in High, all 6s are best anyway")

    @property
    def turn(self) -> TurnRules:
        return TurnRules(
            self.dice,
            POINTS,
            direction=1 if self.mode == "high" else -1,
            forced=() if self.free_threes else (3,),
            one_face=self.keep == "one-face",
            recounted=((self.sixes, -self.sixes),) if self.moon == "score" else (),
        )

    @property
    def sixes(self) -> int:
        """The total of a turn that shoots the moon, which no other dice make."""
        return 6 * self.dice

    def wins_at_once(self, total: int) -> bool:
        return self.moon == "win" and total == self.sixes

    @property
    def title(self) -> str:
        title = f"Threes Away, {self.mode.title()}: {count_dice(self.dice)}"
        return title if self.starter == "fixed" else f"{title}, starter {self.starter}"

    def check_position(self, position: ThreesPosition) -> None:
        if (lowest := min(position.scores)) < 0 and self.moon != "score":
            raise InputError(f"without --moon score, scores must be at least 0, not {lowest}")
