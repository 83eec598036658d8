"""What reports and advice say of Třicet."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING, Any

from solver.games.tricet import total_words
from solver.games.tricet.effects import OTHERS
from solver.games.tricet.position import STARTING_LIVES, TricetPosition
from solver.games.tricet.rules import MISSES, TricetRules
from solver.games.tricet.steal import mean_swing, steal_odds, swing, swings
from solver.games.tricet.variants import WITH_CHOICES
from solver.output.data import Document, num
from solver.output.language import Language, capitalised
from solver.output.numbers import Number, percent
from solver.report.prospects import (
    Distribution,
    Prospect,
    Prospects,
    Telling,
    good_and_bad,
    mean_prospects,
    named_chances,
)
from solver.report.words import Colour, Words
from solver.rules.base import Choice
from solver.turn.solution import Turn, solve_turn

if TYPE_CHECKING:  # it needs numpy, and one turn does not
    from solver.games.tricet.turn_ends import TurnEnds

_CHAIN_SHOWN = 30
_MAP_SIDE = 30  # squares, at most


class TricetWords(Words):
    rules: TricetRules
    tells_length = True

    def title(self, say: Language) -> str:
        return say("title.tricet")

    def report_title(self, say: Language) -> str:
        (target,) = self.targets(say)
        return say("title.tricet_report", dice=say("rules.dice", self.rules.dice), target=target)

    def targets(self, say: Language) -> list[str]:
        if self.rules.low_target:
            return [say("rules.targets", self.rules.target, low=self.rules.low_target)]
        return [say("rules.target", self.rules.target)]

    def in_force(self, say: Language) -> list[str]:
        rules = self.rules
        names = list(rules.variants)
        if rules.steals:
            names += [rules.miss, rules.all_hit]
        if rules.steals and rules.charge_excess:
            names.append("charge_excess")
        if rules.steals and rules.takes_directly:
            names.append("direct")
        if rules.victim != "next":
            names.append(f"victim_{rules.victim}")
        if rules.spill:
            names.append(f"spill_{rules.victim}")
        phrases = [say(f"rules.{name}", rules.heal_cap or "") for name in names]
        if rules.low_target:
            phrases.insert(0, say("rules.low_target", rules.low_target))
        if rules.on:
            phrases.append(total_words.own_totals_in_force(rules, say))
        return phrases

    def notes(self, say: Language) -> list[str]:
        rules = self.rules
        notes = []
        if rules.played_low and rules.target == 2 * rules.dice and not rules.on:
            notes.append(say("note.mirror", rules.target, usual=5 * rules.dice))
        usual_steal = rules.miss == "discard" and rules.all_hit == "repeat"
        if not rules.steals and (rules.charge_excess or not usual_steal):
            notes.append(say("note.no_steal"))
        return notes

    def notes_on_one_turn(self, say: Language) -> list[str]:
        hits_all = any(self.rules.effect(total).who == OTHERS for total in self.rules.totals)
        apply = {"note.counted_once": hits_all, "note.gain_counts": self._gains}
        return [say(note) for note, applies in apply.items() if applies]

    def idle_flags(self) -> list[str]:
        variants = [name for name in WITH_CHOICES if name in self.rules.variants]
        return [f"--variant {name}" for name in variants] + super().idle_flags()

    def standing(self, position: TricetPosition, say: Language, *, opening: bool = False) -> str:
        if len(set(position.lives)) > 1:
            return say("position.lives", lives=", ".join(map(str, position.lives)))
        each = say("position.each", position.lives[0])
        return say("position.level", position.players, lives=each)

    def compared(self, turn: Turn[Fraction], say: Language) -> str:
        if not self.rules.steal_totals():
            return ""
        if turn.objective != "margin":
            return say("tricet.same_for_any_miss")

        def clause(phrase: str, miss: Any) -> str:
            value = say.decimal(solve_turn(replace(self.rules, miss=miss)).value)
            return say(phrase, value, does=say(f"tricet.miss_{miss}"), miss=miss)

        first, second = (miss for miss in MISSES if miss != self.rules.miss)
        return say(
            "tricet.other_misses",
            first=clause("tricet.miss_first", first),
            second=clause("tricet.miss_second", second),
        )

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
        fraction_or_float = type(turn.value)
        fields["swing"] = {
            f"{lives}+" if lives == STARTING_LIVES else str(lives): num(fraction_or_float(chance))
            for lives, chance in swing(self.rules, turn.distribution).items()
        }
        out = self.out()
        if out:
            fields["out"] = list(map(num, out))
        return fields

    def simple_play(self) -> dict[str, str]:
        return {"margin": "margin", "sum": "sum"}

    def summary(self, turn: Turn[Any], say: Language) -> str:
        chances = total_words.result_chances(self._results, turn.distribution)
        shown = {result: say.figure(percent(chance)) for result, chance in chances.items()}
        return capitalised(say("tricet.summary", results=total_words.results_in_words(shown, say)))

    def meaning(self, totals: Sequence[int], say: Language) -> tuple[str, Colour]:
        if set(totals) <= set(self.fatal_totals()):
            return say("tricet.goes_out"), "red"
        return total_words.meaning(self.rules, totals, say)

    def own_totals(self) -> list[range]:
        return [own.totals for own in self.rules.own_totals]

    def fatal_totals(self) -> list[int]:
        if not self.game:
            return []
        losing = [total for total in self.rules.totals if self.rules.effect(total).own_loss]
        return [total for total in losing if self._ends.after_total(total).out[0] == 1]

    def out(self) -> list[Number] | None:
        return self._ends.after_totals(self.game.turn.distribution).out if self.game else None

    def odds(self, say: Language) -> list[list[str]]:
        totals = self.rules.steal_totals()
        if not totals:
            return []
        header = [say("tricet.steal_number"), *map(str, totals)]
        if self.game:
            chances = [self._ends.after_total(total).any_victim_out for total in totals.values()]
            return [header, [say("tricet.puts_out"), *(say.percent(p, 2) for p in chances)]]

        means = [say.decimal(mean_swing(self.rules, total), 2) for total in totals.values()]
        rows = [header, [say("tricet.mean_taken"), *means]]
        for lives in (10, STARTING_LIVES):
            chances = [swings(self.rules, total, lives).get(lives, 0) for total in totals.values()]
            rows.append([say("tricet.takes", lives), *(say.figure(percent(p)) for p in chances)])
        return rows

    def map_of_lives(self) -> list[int]:
        if not self.game or self.game.position.players != 2:
            return []
        asked = self.game.position.standing
        step = ceil(max(asked) / _MAP_SIDE)
        return sorted({*range(step, max(asked) + 1, step), *asked})

    def prospects(self, distribution: Distribution, say: Language) -> Prospects:
        chances = total_words.result_chances(self._results, distribution)
        figures = {result: Prospect(chance) for result, chance in chances.items()}
        good = [result for result in total_words.GOOD_RESULTS if result in figures]
        # With several good results, a clause on one would hide what the other keep is good for.
        tellings = [good_and_bad(f"{good[0]}s", figures, good[0], "lose")] if len(good) == 1 else []
        legend = [say("legend.hit")] if "hit" in figures else []
        by_total = [(p, self._mean_swings[total]) for total, p in distribution.items() if p]
        if not self.game:
            taken = sum(chance * lives for chance, lives in by_total if lives > 0)
            lost = sum(chance * -lives for chance, lives in by_total if lives < 0)
            tellings.append(_lives("lives_or_gains" if self._gains else "lives", taken, lost))
            return Prospects(figures, tellings, " ".join(legend))
        end = self._ends.after_totals(distribution)
        own = self.game.position.standing[0]
        lost = sum(chance * min(-lives, own) for chance, lives in by_total if lives < 0)
        figures |= named_chances(("go_out", "put_out"), [end.out[0], end.any_victim_out])
        tellings.append(_lives("lives", end.taken, lost))
        tellings.append(good_and_bad("outs", figures, "put_out", "go_out"))
        legend.append(say("legend.outs"))
        return Prospects(figures, tellings, " ".join(legend), {"out": list(map(num, end.out))})

    def prospects_of_hand(self, distribution: Distribution) -> Prospects:
        return mean_prospects("total", distribution, self.rules.turn.direction)

    def prospects_of_choice(self, total: int, choice: Choice, say: Language) -> Prospects:
        end = self._ends.after_choice(total, choice)
        if choice.action == "heal":
            figures = {"healed": Prospect(end.healed, is_chance=False)}
        else:
            figures = {"taken": Prospect(end.taken, is_chance=False)}
            figures["put_out"] = Prospect(end.any_victim_out)
        tellings = [Telling(choice.action, figures, {})]
        return Prospects(figures, tellings, say("legend.choice"), {"out": list(map(num, end.out))})

    @property
    def _gains(self) -> bool:
        return "gain" in self._results.values()

    @cached_property
    def _results(self) -> dict[int, total_words.Result]:
        return total_words.results(self.rules)

    @cached_property
    def _mean_swings(self) -> dict[int, Fraction]:
        return {total: mean_swing(self.rules, total) for total in self.rules.totals}

    @cached_property
    def _ends(self) -> "TurnEnds":
        from solver.games.tricet.turn_ends import TurnEnds

        assert self.game is not None
        return TurnEnds(self.rules, self.game)


def _lives(phrase: str, taken: Number, lost: Number) -> Telling:
    """The means whose difference is the objective `margin`, so that they decide where it does."""
    good, bad = Prospect(taken, is_chance=False), Prospect(lost, is_chance=False)
    return Telling(phrase, {"taken": good}, {"lost": bad})
