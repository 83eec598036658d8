"""The options of Třicet, and the table that they make of what each total does."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar, Literal

from solver.errors import InputError
from solver.games.tricet.effects import ME, NEXT, PICKED, Effect, Effects
from solver.games.tricet.own_totals import WHO, On, OwnTotals, parsed
from solver.games.tricet.position import STARTING_LIVES, TricetPosition
from solver.games.tricet.variants import Variants
from solver.rules import limits
from solver.rules.base import Choice
from solver.rules.dice import FACES, count_dice
from solver.rules.options import OneOf, Switch, WholeNumber, keep_option
from solver.rules.referee import PlayableRules
from solver.rules.turn import KeepRule, TurnRules

Miss = Literal["discard", "stop", "reroll"]

HEAL = Choice("heal", ME)

MISSES: tuple[Miss, ...] = ("discard", "stop", "reroll")


@dataclass(frozen=True, kw_only=True)
class TricetRules(PlayableRules):
    """The options and what follows from them. `game.py` adds the rest, and is what users see."""

    game: ClassVar = "tricet"
    name: ClassVar = "Třicet"
    position: ClassVar = TricetPosition
    has_choices: ClassVar = True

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
        "Most lives that healing or a gain can reach (default 30).",
        most=limits.LIVES,
        usual=lambda rules: STARTING_LIVES if rules.lives_can_rise else None,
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
    victim: Literal["next", "previous"] = OneOf(
        ("next", "previous"),
        "A steal hits the next player (the default) or the previous one.",
        between_turns=True,
    ).field()
    on: Collection[str] = On().field()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.target not in self.totals:
            raise InputError(
                f"target {self.target} cannot be made with {count_dice(self.dice)}: "
                f"choose {self.dice} to {6 * self.dice}"
            )
        if self.heal_cap and not self.lives_can_rise:
            raise InputError(
                "a heal cap needs the variant healing, or a gain such as --on 30:me:+2"
            )
        if self.victim != "next" and "spite" in self.variants:
            raise InputError(
                f"--victim {self.victim} cannot go with the variant spite, where the roller picks"
            )
        if self.low_target is not None and self.played_low:
            raise InputError("a low target cannot go with the variant faster, which is played low")
        if self.low_target is not None and not self.dice <= self.low_target < self.target:
            raise InputError(
                f"the low target must be at least {self.dice} and under the target {self.target}, "
                f"not {self.low_target}"
            )
        for own in self.own_totals:
            if own.lowest not in self.totals or own.highest not in self.totals:
                raise InputError(
                    f"--on {own} names a total that cannot be made with {count_dice(self.dice)}: "
                    f"choose {self.dice} to {6 * self.dice}"
                )
        if self.on and all(self.effect(total).change(hits=1) >= 0 for total in self.totals):
            raise InputError("under these rules no life can be lost, so no game would end")

    @property
    def turn(self) -> TurnRules:
        direction = -1 if self.played_low else 1
        return TurnRules(self.dice, FACES, direction, one_face=self.keep == "one-face")

    @property
    def title(self) -> str:
        parts = [f"Třicet: {count_dice(self.dice)}", self.targets, *self.variants]
        if self.victim != "next":
            parts.append(f"victim {self.victim}")
        return ", ".join([*parts, *(f"on {own}" for own in self.on)])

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
    def may_heal(self) -> bool:
        """Whether the roller may choose to gain lives instead of taking them."""
        return "healing" in self.variants

    @property
    def lives_can_rise(self) -> bool:
        """By healing or by a total's own effect. They then stop at `heal_cap`."""
        return self.may_heal or any(own.lives > 0 for own in self.own_totals)

    @cached_property
    def own_totals(self) -> list[OwnTotals]:
        return list(map(parsed, self.on))

    def passes_target(self, total: int) -> bool:
        return self._excess(total) > 0

    # The table of effects. Whatever needs to know what a total does asks here.

    def effects(self, total: int) -> Effects:
        """A faulty log may have a total that the dice cannot make, which gets the usual ones."""
        return self._table.get(total) or self._usual_effects(total)

    def effect(self, total: int, choice: Choice | None = None) -> Effect:
        """After this choice, or else of the first on offer. Within one turn, all count the same."""
        if choice is None:
            return next(iter(self.effects(total).values()))
        _, lives, per_hit, spills = self.effects(total)[choice.action]
        return Effect(choice.player, lives, per_hit, spills)

    def offers_a_choice(self, total: int) -> bool:
        """Whether the roller now makes one of `choices`, even if there is only one."""
        return None not in self.effects(total)

    def choices(self, players: int) -> list[Choice]:
        return list(_choices(self._victim, self.may_heal, players))

    def steal_totals(self) -> dict[int, int]:
        """A total that gives each steal number that can occur."""
        totals = {self.effect(total).steal_number: total for total in self.totals}
        return {number: totals[number] for number in FACES if number in totals}

    @property
    def takes_directly(self) -> bool:
        """Whether some excess is taken with no steal round: under slower, or one above 6."""
        offering = filter(self.offers_a_choice, self.totals)
        return any(not self.effect(total).steal_number for total in offering)

    @cached_property
    def _table(self) -> dict[int, Effects]:
        table = {total: self._usual_effects(total) for total in self.totals}
        for own in self.own_totals:
            table |= {total: {None: own.effect} for total in own.totals}
        return table

    def _usual_effects(self, total: int) -> Effects:
        excess = self._excess(total)
        if excess <= 0:
            return {None: Effect(ME, excess)}
        at_once, per_hit = excess, 0
        if self.steals and excess in FACES:
            at_once, per_hit = excess if self.charge_excess else 0, excess
        effects: Effects = {"steal": Effect(self._victim, -at_once, -per_hit, self.spill)}
        if self.may_heal:
            effects["heal"] = Effect(ME, at_once, per_hit)
        return effects

    def _excess(self, total: int) -> int:
        """How far a total is past a target; if negative, how far it is short of the nearer."""
        if self.played_low:
            return self.target - total
        if self.low_target:
            return max(total - self.target, self.low_target - total)
        return total - self.target

    @cached_property
    def _victim(self) -> int:
        return PICKED if "spite" in self.variants else WHO[self.victim]

    def check_has_choice(self, total: int) -> None:
        if total not in self.totals:
            raise InputError(f"the dice make {self.dice} to {6 * self.dice}, not {total!r}")
        if not self.passes_target(total):
            raise InputError(f"{total} does not pass the {self.targets}: nothing to choose")
        if not self.offers_a_choice(total):
            raise InputError(f"--on says what {total} does: nothing to choose")

    def check_position(self, position: TricetPosition) -> None:
        if self.heal_cap and (most := max(position.lives)) > self.heal_cap:
            raise InputError(
                f"{most} lives are above the heal cap of {self.heal_cap}: give fewer --lives"
            )


@cache
def _choices(victim: int, may_heal: bool, players: int) -> tuple[Choice, ...]:
    victims = range(NEXT, players) if victim == PICKED else [victim]
    heal = [HEAL] if may_heal else []
    return (*(Choice("steal", one) for one in victims), *heal)
