"""The rules of Třicet and their options."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar, Literal

from solver.errors import InputError
from solver.games.tricet.position import STARTING_LIVES, TricetPosition
from solver.games.tricet.variants import Variants
from solver.rules import limits
from solver.rules.base import Choice
from solver.rules.dice import FACES, count_dice
from solver.rules.options import OneOf, Switch, WholeNumber, keep_option
from solver.rules.referee import PlayableRules
from solver.rules.turn import KeepRule, TurnRules

Miss = Literal["discard", "stop", "reroll"]

HIT_THE_NEXT = Choice("steal", 1)
HEAL = Choice("heal", 0)

MISSES: tuple[Miss, ...] = ("discard", "stop", "reroll")


@dataclass(frozen=True, kw_only=True)
class TricetRules(PlayableRules):
    """The options and what follows from them. `game.py` adds the rest, and is what users see."""

    game: ClassVar = "tricet"
    name: ClassVar = "Třicet"
    position: ClassVar = TricetPosition
    usual_choice: ClassVar = HIT_THE_NEXT

    dice: int = WholeNumber(
        "Number of dice, 1 to 12 (default 6).", default=6, most=limits.TURN_DICE
    ).field()
    target: int = WholeNumber(
        "Total to reach (default 5 a die; 2 a die if faster).",
        usual=lambda rules: (2 if rules.played_low else 5) * rules.dice,
        possible=lambda rules: rules.totals,
    ).field()
    miss: Miss = OneOf(
        MISSES,
        "A steal roll with no hit sets a die aside (discard, the default), "
        "ends the round (stop) or sets nothing aside (reroll).",
    ).field()
    variants: Collection[str] = Variants().field()
    heal_cap: int | None = WholeNumber(
        "Most lives that healing can reach (default 30).",
        most=limits.LIVES,
        usual=lambda rules: STARTING_LIVES if "healing" in rules.variants else None,
    ).field()
    charge_excess: bool = Switch("Take the excess as well as the hits.").field()
    all_hit: Literal["repeat", "end"] = OneOf(
        ("repeat", "end"), "When all dice hit, steal again (the default) or end."
    ).field()
    keep: KeepRule = keep_option()
    low_target: int | None = WholeNumber(
        "A second target: a total under it steals too.",
        likely=lambda rules: (None, 7 * rules.dice - rules.target),  # the mirror of the target
        possible=lambda rules: range(rules.dice, rules.target),
    ).field()
    spill: bool = Switch(
        "Damage beyond a victim's last life goes on to the next player.",
        between_turns=True,
    ).field()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.target not in self.totals:
            raise InputError(
                f"target {self.target} cannot be made with {count_dice(self.dice)}: "
                f"choose {self.dice} to {6 * self.dice}"
            )
        if self.heal_cap and "healing" not in self.variants:
            raise InputError("a heal cap needs the variant healing")
        if self.low_target is not None and self.played_low:
            raise InputError("a low target cannot go with the variant faster, which is played low")
        if self.low_target is not None and not self.dice <= self.low_target < self.target:
            raise InputError(
                f"the low target must be at least {self.dice} and under the target {self.target}, "
                f"not {self.low_target}"
            )

    @property
    def turn(self) -> TurnRules:
        direction = -1 if self.played_low else 1
        return TurnRules(self.dice, FACES, direction, one_face=self.keep == "one-face")

    @property
    def title(self) -> str:
        return ", ".join([f"Třicet: {count_dice(self.dice)}, {self.targets}", *self.variants])

    @property
    def targets(self) -> str:
        low = self.low_target
        return f"targets {low} and {self.target}" if low else f"target {self.target}"

    @property
    def totals(self) -> range:
        return range(self.dice, 6 * self.dice + 1)

    @property
    def played_low(self) -> bool:
        return "faster" in self.variants

    @property
    def steals(self) -> bool:
        """Whether the game has steal rounds."""
        return "slower" not in self.variants

    @property
    def reaches_past_six(self) -> bool:
        """Whether an excess can be more than any die shows."""
        return max(map(self.excess, self.totals)) > 6

    @property
    def worst_loss(self) -> int:
        return -min(map(self.excess, self.totals))

    def excess(self, total: int) -> int:
        """How far a total is past a target; if negative, the lives that the roller loses."""
        if self.played_low:
            return self.target - total
        if self.low_target:
            return max(total - self.target, self.low_target - total)
        return total - self.target

    def has_steal_round(self, excess: int) -> bool:
        """Whether this excess is a steal number; any other is taken directly."""
        return self.steals and excess in FACES

    def steal_totals(self) -> dict[int, int]:
        """A total that gives each steal number that can occur."""
        totals = {self.excess(total): total for total in self.totals}
        return {n: totals[n] for n in FACES if n in totals and self.steals}

    def lives_taken(self, steal_number: int, hits: int) -> int:
        taken = steal_number * hits
        return taken + steal_number if self.charge_excess else taken

    def choices(self, players: int) -> list[Choice]:
        victims = range(1, players if "spite" in self.variants else 2)
        heal = [HEAL] if self.heal_cap else []
        return [Choice("steal", victim) for victim in victims] + heal

    def check_has_choice(self, total: int) -> None:
        if total not in self.totals:
            raise InputError(f"the dice make {self.dice} to {6 * self.dice}, not {total!r}")
        if self.excess(total) <= 0:
            raise InputError(f"{total} does not pass the {self.targets}: nothing to choose")

    def check_position(self, position: TricetPosition) -> None:
        if self.heal_cap and (most := max(position.lives)) > self.heal_cap:
            raise InputError(f"{most} lives are above the heal cap of {self.heal_cap}")
