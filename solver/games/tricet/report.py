"""What reports say of Třicet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from solver.games.tricet.position import STARTING_LIVES, TricetPosition
from solver.games.tricet.rules import MISSES, TricetRules
from solver.games.tricet.steal import mean_swing, steal_odds, swing, swings
from solver.output.data import Document, num
from solver.output.language import Language
from solver.output.numbers import Number, decimal, percent, uncertain
from solver.report.words import Words
from solver.turn.solution import Turn, solve_turn

_CHAIN_SHOWN = 30


class TricetWords(Words):
    rules: TricetRules
    table = ("Lives", "Wins")
    verdict = "the mover wins with probability {}"
    tells_length = True

    def title(self, say: Language) -> str:
        return say("rules.tricet")

    def in_force(self, say: Language) -> list[str]:
        rules = self.rules
        steal: list[str] = [rules.miss, rules.all_hit]
        steal += ["charge_excess"] * rules.charge_excess + ["direct"] * rules.reaches_past_six
        names = [*rules.variants, *steal * rules.steals]
        if rules.spill:
            names.append("spill")
        phrases = [say(f"rules.{name}", rules.heal_cap or "") for name in names]
        low = [say("rules.low_target", rules.low_target)] if rules.low_target else []
        return [say("rules.target", rules.target), *low, *phrases]

    def standing(self, position: TricetPosition, say: Language) -> str:
        if len(set(position.lives)) == 1:
            return say(
                "position.level", position.players, lives=say("position.each", position.lives[0])
            )
        return say("position.lives", lives=", ".join(map(str, position.lives)))

    def compared(self, turn: Turn[Fraction]) -> str:
        if not self.rules.steal_totals():
            return ""
        if turn.objective != "margin":
            return "This value is the same under every reading of a miss (--miss)."
        others = [replace(self.rules, miss=miss) for miss in MISSES if miss != self.rules.miss]
        values = [f"{decimal(solve_turn(other).value)} (--miss {other.miss})" for other in others]
        return f"With a miss read otherwise: {', '.join(values)}."

    def fields(self, turn: Turn[Any]) -> Document:
        fields: Document = {}
        if self.rules.steals:
            odds = steal_odds(self.rules)
            fields["steal"] = {
                "round": [num(chance) for chance in odds.round],
                "chain": [num(odds.exactly(hits)) for hits in range(_CHAIN_SHOWN)],
                "tail": num(odds.at_least(_CHAIN_SHOWN)),
                "mean": num(odds.mean),
            }
        fields["swing"] = {
            f"{lives}+" if lives == STARTING_LIVES else str(lives): num(type(turn.value)(chance))
            for lives, chance in swing(self.rules, turn.distribution).items()
        }
        return fields

    def simple_play(self) -> list[tuple[str, str, dict[int, Fraction]]]:
        ways = {"margin": "for the turn's margin", "sum": "for the total alone"}
        return [(name, ways[name], solve_turn(self.rules, name).distribution) for name in ways]

    def summary(self, turn: Turn[Any]) -> str:
        lose, stand, steal = map(percent, lose_stand_steal(self.rules, turn.distribution))
        gain = "steal" if self.rules.steal_totals() else "take lives"
        return f"You lose lives in {lose} of turns, stand in {stand} and {gain} in {steal}."

    def meaning(self, totals: Sequence[int]) -> tuple[str, str]:
        least, *_, most = sorted(map(self.rules.excess, [*totals, totals[0]]))
        more = "" if least == most else " or more"
        if most < 0:
            return f"lose {-most}{more}", "red"
        if least <= 0:
            return ("stand" if least == most else "various"), "yellow"
        if not self.rules.has_steal_round(least):
            return f"take {least}{more}", "green"
        return f"steal {least}s{more and ' or better'}", "green"

    def odds(self) -> list[list[str]]:
        if not (totals := self.rules.steal_totals()):
            return []
        means = (decimal(mean_swing(self.rules, total), 2) for total in totals.values())
        rows = [["Steal number", *map(str, totals)], ["Mean lives taken", *means]]
        for lives in (10, STARTING_LIVES):
            chances = [swings(self.rules, total, lives).get(lives, 0) for total in totals.values()]
            rows.append([f"Takes {lives} or more", *map(percent, chances)])
        return rows


def lose_stand_steal(rules: TricetRules, distribution: Mapping[int, Number]) -> list[Number]:
    signs = {total: min(max(rules.excess(total), -1), 1) for total in distribution}
    return uncertain(
        [sum(p for t, p in distribution.items() if signs[t] == sign) for sign in (-1, 0, 1)]
    )
