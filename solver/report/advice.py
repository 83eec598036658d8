"""What `solve advise` answers: what to keep from a roll, or what to do with a total."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from solver.output import text
from solver.output.data import Document, nums
from solver.output.language import Language
from solver.output.pooling import squeezed
from solver.output.text import Lines
from solver.report.paragraphs import meaning_of_totals
from solver.report.parts import ReportRules
from solver.report.prospects import Distribution, Prospects, Telling, payoff_prospects
from solver.report.ranking import RankedOption, Ranking
from solver.report.reasons import reason
from solver.report.words import Colour
from solver.rules.dice import Dice, spell
from solver.rules.table import keep_table, state_after
from solver.turn.solution import Turn, state_of

if TYPE_CHECKING:  # slow to import, and advice for one turn does not need it
    from solver.whole_game.solution import GameSolution

_CHART_ROWS, _CHART_ROWS_OVER_A_NOTE = 9, 6  # so that the answer stays on the screen
_FEWEST_CHART_ROWS = 5  # or losses would share a row with gains
_BAR = 14


class KeepAdvice(Ranking):
    kind = "keep"

    def __init__(
        self,
        rules: ReportRules,
        turn: Turn[Any],
        game: "GameSolution[Any] | None",
        roll: Dice,
        banked: int | None,
        say: Language,
        *,
        show_all: bool = False,
        instead: Dice | None = None,
    ) -> None:
        """`instead` is the keep that the player had in mind."""
        super().__init__(rules, turn, game, say, show_all)
        self._by_keep = {
            one.keep: RankedOption(
                spell(one.keep), {"keep": one.keep}, one.value, one.loss, one.weight
            )
            for one in turn.advise(roll, banked)
        }
        self._keeps = {option.words: keep for keep, option in self._by_keep.items()}
        self.options = list(self._by_keep.values())
        self._roll = roll
        self._banked = 0 if len(roll) == rules.dice else banked
        self._instead = instead
        self._distribution = cache(self._distribution_after)
        self._prospects = cache(self._prospects_after)

    def answer(self, verdict: str) -> str:
        phrase = "advice.banked" if self._banked else "advice.roll"
        return self.say(phrase, self._banked or 0, roll=spell(self._roll), verdict=verdict)

    def asked(self) -> Document:
        asked: Document = {"roll": self._roll, "banked": self._banked}
        if self._instead:
            asked["instead"] = self._instead
        return asked

    def scope(self) -> str:
        return self.say("advice.in_hand", len(self._roll)) if self._banked is None else ""

    def prospects(self, option: RankedOption) -> Prospects:
        return self._prospects(option.words)

    def _prospects_after(self, keep_in_words: str) -> Prospects:
        distribution = self._distribution(keep_in_words)
        if self._banked is None:
            return self.words.prospects_of_hand(distribution)
        if self.turn.objective == "payoff":
            return payoff_prospects(distribution, self.turn.worths)
        return self.words.prospects(distribution, self.say)

    def option_fields(self, option: RankedOption) -> Document:
        distribution = nums(self._distribution(option.words))
        return {"distribution": distribution, **super().option_fields(option)}

    def why(self) -> str:
        say = self.say
        best, rival = self.options[0], self._rival()
        if rival is None:
            return say("why.alone", follows=self.clause(self.prospects(best).tellings[0]))
        in_words = _as_a_change(self._keeps[best.words], self._keeps[rival.words], say)
        found = reason(self._tellings(best), self._tellings(rival))
        if found:
            why = say(
                "why.keeps",
                follows=self.clause(found.ours, found.more_places),
                rival=in_words,
                figures=say.listed(list(self.told(found.theirs, found.more_places).values())),
                cost=self.cost_clause(rival),
            )
        else:
            why = self.why_by_value(rival, in_words)
        if self._instead == self._keeps[best.words]:
            return f"{say('advice.already_best', keep=best.words)} {why}"
        return why

    def details(self, saved: int = 0) -> list[Lines]:
        if not self._instead:
            return super().details(saved)
        rival = self._rival()
        both = [self.options[0], rival] if rival else [self.options[0]]
        return [
            self.option_table(both),
            self._chart(both, saved) + text.paragraph(self.scope(), self.sureness()),
        ]

    def _rival(self) -> RankedOption | None:
        in_mind = self._by_keep[self._instead] if self._instead else None
        return in_mind if in_mind and in_mind != self.options[0] else self.runner_up()

    def _tellings(self, option: RankedOption) -> list[Telling]:
        """None, under an objective such as `reach`, where lives taken would be no reason."""
        objective = self.turn.objective
        if self._banked is None or objective in (self.rules.default_goal(), "win", "payoff"):
            return self.prospects(option).tellings
        return []

    def _distribution_after(self, keep_in_words: str) -> Distribution:
        """Of the final total; with the bank unknown, of the points of the dice in hand."""
        rules = self.rules
        keep = self._keeps[keep_in_words]
        if self._banked is not None:
            after = state_after(rules.turn, self._roll, self._banked, keep)
            return self.turn.distribution_from(after)
        # The bank changes no advice, so any will do, and is then taken off again.
        state = state_of(rules, self._roll, None, needs_banked=False)
        some_bank = keep_table(rules.turn).states[state].banked
        totals = self.turn.distribution_from(state_after(rules.turn, self._roll, some_bank, keep))
        return {total - some_bank: chance for total, chance in totals.items() if chance}

    def _chart(self, options: list[RankedOption], saved: int) -> Lines:
        """The distributions after these keeps, side by side."""
        say = self.say
        meaning = (
            _no_meaning if self._banked is None else meaning_of_totals(self.words, self.turn, say)
        )
        distributions = [self._distribution(option.words) for option in options]
        possible = sorted({total for one in distributions for total in one if one[total]})
        summed = {total: sum(one.get(total, 0) for one in distributions) for total in possible}
        most_rows = _CHART_ROWS_OVER_A_NOTE if self.sureness() else _CHART_ROWS
        most_rows = max(most_rows - saved, _FEWEST_CHART_ROWS)
        fatal, own = self.words.fatal_totals(), self.words.own_totals()
        pools = squeezed(summed, fatal, most_rows, lambda total: meaning([total])[1], own)
        chances = [
            [sum(one.get(total, 0) for total in totals) for one in distributions]
            for _, totals, _ in pools
        ]
        tallest = max(map(max, chances))

        header = [say("report.total"), say("report.result")]
        for option in options:
            header += ["", f"{say('advice.keep')} {option.words}"]
        rows = []
        for (label, totals, _), by_keep in zip(pools, chances, strict=True):
            note, colour = meaning(totals)
            row = [label, note]
            for chance in by_keep:
                row += [say.percent(chance), text.bar(chance / tallest, colour, _BAR)]
            rows.append(row)
        return text.filled_columns(header, rows, "><" + "><" * len(options))


def _no_meaning(totals: Sequence[int]) -> tuple[str, Colour]:
    """Without the bank, the points of the hand say nothing of the result."""
    return "", "cyan"


def _as_a_change(best: Dice, rival: Dice, say: Language) -> str:
    """Against 6 6, the keep 5 6 6 is "keeping the 5 as well", and 6 is "keeping only 6"."""
    added = sorted((Counter(rival) - Counter(best)).elements())
    dropped = Counter(best) - Counter(rival)
    if not added:
        return say("why.only", dice=spell(rival))
    if dropped or set(added) & set(best):
        return say("why.other", dice=spell(rival))
    return say("why.one_as_well" if len(added) == 1 else "why.as_well", dice=spell(tuple(added)))


class TotalAdvice(Ranking):
    kind = "choice"

    def __init__(
        self,
        rules: ReportRules,
        game: "GameSolution[Any]",
        total: int,
        say: Language,
        *,
        show_all: bool = False,
    ) -> None:
        super().__init__(rules, game.turn, game, say, show_all)
        self._total = total
        self._choices = {
            say(f"advice.{one.choice}", one.victim or ""): one for one in game.choices(total)
        }
        self.options = [
            RankedOption(
                words, {"choice": one.choice, "victim": one.victim}, one.value, one.loss, one.weight
            )
            for words, one in self._choices.items()
        ]

    def answer(self, verdict: str) -> str:
        return self.say("advice.total", self._total, verdict=verdict)

    def asked(self) -> Document:
        return {"total": self._total}

    def scope(self) -> str:
        return self.say("advice.you")

    def prospects(self, option: RankedOption) -> Prospects:
        choice = self._choices[option.words].as_choice
        return self.words.prospects_of_choice(self._total, choice, self.say)

    def why(self) -> str:
        say = self.say
        ours, rival = self.prospects(self.options[0]).tellings, self.runner_up()
        if rival is None:
            return say("why.alone", follows=say("why.that", leads_to=self.clause(ours[0])))
        victim = self._choices[rival.words].victim
        in_words = say("why.stealing", victim) if victim else say("why.healing")
        found = reason(ours, self.prospects(rival).tellings)
        if not found:
            return self.why_by_value(rival, in_words)
        return say(
            "why.choices",
            follows=say("why.that", leads_to=self.clause(found.ours, found.more_places)),
            rival=in_words,
            leads_to=self.clause(found.theirs, found.more_places),
            cost=self.cost_clause(rival),
        )
