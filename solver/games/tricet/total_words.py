"""What each total of Třicet does, in words. It all comes from the rules' table of effects."""

from collections.abc import Sequence
from typing import Literal, get_args

from solver.games.tricet.effects import ME, Effect
from solver.games.tricet.own_totals import WHO, OwnTotals
from solver.games.tricet.rules import TricetRules
from solver.output.language import Language
from solver.output.numbers import Number
from solver.report.prospects import Distribution, chances_by_kind
from solver.report.words import Colour

# Past the target the roller steals, or takes in a game with no steal round. Only a total of the
# table's own can hit an opponent in any other way, or gain lives.
Result = Literal["lose", "stand", "steal", "take", "hit", "gain"]
GOOD_RESULTS: tuple[Result, ...] = ("steal", "take", "hit", "gain")

_COLOURS: dict[str, Colour] = {"lose": "red", "stand": "yellow"}  # the rest are green
_ROLES = {who: name for name, who in WHO.items()}
_FEWEST_WITH_TWO_VICTIMS = 3  # players; at a smaller table, spite leaves nothing to choose


def results(rules: TricetRules) -> dict[int, Result]:
    past_the_target: Result = "steal" if rules.steal_totals() else "take"
    return {
        total: past_the_target if rules.offers_a_choice(total) else _fixed(rules.effect(total))
        for total in rules.totals
    }


def _fixed(effect: Effect) -> Result:
    """The result of a total that leaves nothing to choose."""
    if effect.who != ME:
        return "hit"
    if effect.lives > 0:
        return "gain"
    return "lose" if effect.own_loss else "stand"


def result_chances(by_total: dict[int, Result], distribution: Distribution) -> dict[str, Number]:
    """Of losing, and of each other result that some total has."""
    possible = [one for one in get_args(Result) if one == "lose" or one in by_total.values()]
    return dict(zip(possible, chances_by_kind(distribution, by_total, possible), strict=True))


def results_in_words(shown: dict[str, str], say: Language) -> str:
    """Such as "lose lives in 33% of turns, stand in 10% and steal in 57%"."""
    return say.listed([say(f"result.{result}", chance) for result, chance in shown.items()])


def meaning(rules: TricetRules, totals: Sequence[int], say: Language) -> tuple[str, Colour]:
    """A note that is true of all these totals, and its colour."""
    phrases, amounts = zip(*(_note(rules, total) for total in totals), strict=True)
    if set(phrases) == {"steal", "take"}:
        return say("tricet.steal_or_take"), "green"
    colours = {_COLOURS.get(phrase, "green") for phrase in phrases}
    colour = colours.pop() if len(colours) == 1 else "yellow"
    if len(set(phrases)) > 1:
        return say("tricet.various"), colour
    or_more = "_more" if len(set(amounts)) > 1 else ""
    return say(f"tricet.{phrases[0]}{or_more}", min(amounts)), colour


def _note(rules: TricetRules, total: int) -> tuple[str, int]:
    """Its phrase in `[tricet]`, and the number that goes in it."""
    effect = rules.effect(total)
    if effect.steal_number:
        return "steal", effect.steal_number
    if rules.offers_a_choice(total):
        return "take", -effect.lives
    result = _fixed(effect)
    return f"hit_{_ROLES[effect.who]}" if result == "hit" else result, abs(effect.lives)


def own_totals_in_force(rules: TricetRules, say: Language) -> str:
    """The table's own totals in words, with the other rules that do not apply to them."""
    replaced = [total for own in rules.own_totals for total in own.totals]
    exceptions = []
    if len(rules.choices(_FEWEST_WITH_TWO_VICTIMS)) > 1 and any(map(rules.passes_target, replaced)):
        exceptions.append(say("own.no_choice"))
    if rules.spill and any(rules.effect(total).who != ME for total in replaced):
        exceptions.append(say("own.no_spill"))
    listed = say.listed([_own_rule(rules, own, say) for own in rules.own_totals])
    if exceptions:
        return say("own.rules_but", rules=listed, exceptions=say.listed(exceptions))
    return say("own.rules", rules=listed)


def _own_rule(rules: TricetRules, own: OwnTotals, say: Language) -> str:
    phrase, amount = _note(rules, own.lowest)
    totals = f"{own.lowest}–{own.highest}" if own.highest > own.lowest else own.lowest
    return say(f"own.{phrase}", totals=totals, lives=say("own.lives", amount), cap=rules.heal_cap)
