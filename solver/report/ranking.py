"""Options, best first, as `solve advise` prints them. `advice.py` says what the options are."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from solver.output import text
from solver.output.answer import Answer
from solver.output.data import Cell, Document, Table, heading, num
from solver.output.language import Language, capitalised
from solver.output.numbers import Number, about
from solver.output.text import Lines
from solver.report.accuracy import accuracy_fields, accuracy_words
from solver.report.heading import as_lines, house_rules, report_heading
from solver.report.parts import ReportRules
from solver.report.prospects import Prospect, Prospects, Telling
from solver.report.seats import seat_fields, who_plays_how
from solver.turn.notation import GUESS
from solver.turn.solution import Turn

if TYPE_CHECKING:  # slow to import, and advice for one turn does not need it
    from solver.whole_game.solution import GameSolution

_SHOWN = 5  # options, unless all are asked for
_MOST_SAVED = 3  # rows of a table or chart, where house rules need the room
_TIES_NAMED = 3
_SCREEN = 23  # lines, which leaves one of a terminal's 24 for the prompt
_VISIBLE_ERROR = 5e-5  # half of the last digit in "72.24%"


@dataclass(frozen=True)
class RankedOption:
    words: str
    fields: dict[str, Cell]  # that name it in JSON and CSV
    value: Number
    loss: Number
    weight: Number | None


class Ranking(Answer):
    kind: ClassVar[str]  # "keep" or "choice"
    options: Sequence[RankedOption]

    def __init__(
        self,
        rules: ReportRules,
        turn: Turn[Any],
        game: "GameSolution[Any] | None",
        say: Language,
        show_all: bool,
    ) -> None:
        self.rules = rules
        self.turn = turn
        self.game = game
        self.say = say
        self.words = rules.words(game)
        self._show_all = show_all

    @abstractmethod
    def answer(self, verdict: str) -> str:
        """The question and the verdict as one sentence."""

    @abstractmethod
    def asked(self) -> Document: ...

    @abstractmethod
    def prospects(self, option: RankedOption) -> Prospects: ...

    @abstractmethod
    def why(self) -> str:
        """A sentence that sets the best option against another."""

    @abstractmethod
    def scope(self) -> str:
        """Whose figures these are, if that needs saying."""

    def option_fields(self, option: RankedOption) -> Document:
        """What JSON says follows an option."""
        return self.prospects(option).fields or {}

    def details(self, saved: int = 0) -> list[Lines]:
        """What comes under the answer, in so many rows fewer than usual."""
        shown = self.options if self._show_all else self.options[: _SHOWN - saved]
        notes = [self._on_the_value(), self.prospects(self.options[0]).legend, self.scope()]
        if len(shown) < len(self.options):
            notes.append(self.say("advice.more", len(self.options) - len(shown)))
        return [self.option_table(shown), text.paragraph(*notes, self.sureness())]

    def text(self) -> str:
        position = self.game.position if self.game else None
        title, rules, *standing = report_heading(
            self.rules, self.turn.objective, position, self.say
        )
        standing += who_plays_how(self.game, self.say)
        answer = text.headline(self.answer(self._verdict())) + text.paragraph(self.why())
        page = text.page(as_lines([title, rules, *standing]), answer, *self.details())
        # To fit the screen, the usual rules go first, and then the last rows.
        brief = [title, " ".join(house_rules(self.rules, self.say) + standing)]
        for saved in range(_MOST_SAVED + 1):
            if self._show_all or page.count("\n") <= _SCREEN:
                break
            page = text.page(as_lines(brief), answer, *self.details(saved))
        return page

    def document(self) -> Document:
        document = heading(self.rules) | {"objective": self.turn.objective}
        if self.game:
            document |= {"position": self.game.position.as_fields(), **accuracy_fields(self.game)}
            document |= seat_fields(self.game)
        listed = []
        for option in self.options:
            fields: Document = {**option.fields, "value": num(option.value)}
            fields["loss"] = num(option.loss)
            if option.weight is not None:
                fields["weight"] = option.weight
            listed.append(fields | self.option_fields(option))
        return document | self.asked() | {f"{self.kind}s": listed}

    def table(self) -> Table:
        header = [*self.options[0].fields, "value", "loss"]
        rows = [[*option.fields.values(), option.value, option.loss] for option in self.options]
        if self.turn.mixed:
            header.append("weight")
            for row, option in zip(rows, self.options, strict=True):
                row.append(option.weight)
        return Table(header, rows)

    def runner_up(self) -> RankedOption | None:
        """The best option that is worse than the first; if none is, the second."""
        others = self.options[1:]
        worse = [option for option in others if option.loss]
        return next(iter(worse or others), None)

    def cost_clause(self, rival: RankedOption) -> str:
        if not rival.loss:
            return self.say("why.as_good")
        if self._is_close(rival):
            return self.say("why.about_equal")
        amount = self.say(f"unit.{self.turn.goal.unit}", self._loss(rival.loss))
        return self.say("why.costs", amount)

    def why_by_value(self, rival: RankedOption, in_words: str) -> str:
        """The reason where no prospect speaks for the best option: the objective itself."""
        say, cost = self.say, self.cost_clause(rival)
        ours, theirs = self._value(self.options[0].value), self._value(rival.value)
        if ours == theirs or not rival.loss:
            return capitalised(say("why.cost_alone", rival=in_words, cost=cost))
        follows = say(f"then.{self.turn.objective}", ours)
        return say("why.keeps", follows=follows, rival=in_words, figures=theirs, cost=cost)

    def clause(self, telling: Telling, more_places: int = 0) -> str:
        return self.say(f"why.{telling.phrase}", **self.told(telling, more_places))

    def told(self, telling: Telling, more_places: int) -> dict[str, Any]:
        return {name: self.figure(one, more_places) for name, one in telling.figures.items()}

    def figure(self, prospect: Prospect, more_places: int = 0) -> str:
        if prospect.is_chance:
            return self.say.percent(prospect.value, more_places)
        return self.say.fixed(prospect.value, 2 + more_places)

    def option_table(self, options: Sequence[RankedOption]) -> Lines:
        say = self.say
        by_option = [self.prospects(option).figures for option in options]
        names = list(dict.fromkeys(name for figures in by_option for name in figures))
        header = [
            say(f"advice.{self.kind}"),
            say("advice.win" if self.turn.objective == "win" else "advice.value"),
            say("advice.loss"),
            say("advice.weight"),
            *(say(f"prospect.{name}") for name in names),
        ]
        rows = [
            [
                option.words,
                "" if self._value_is_a_prospect() else self._value(option.value),
                self._cost(option),
                "" if option.weight is None else say.percent(option.weight),
                *(self.figure(figures[name]) if name in figures else "" for name in names),
            ]
            for option, figures in zip(options, by_option, strict=True)
        ]
        return text.filled_columns(header, rows, "<" + ">" * (len(header) - 1))

    def sureness(self) -> str:
        """Floating point is mentioned only if its error could show in the digits printed."""
        notes = [self.say("report.mixed")] if self.turn.mixed else []
        if self.game and (self.game.estimated or self.game.accuracy.size >= _VISIBLE_ERROR):
            notes.append(accuracy_words(self.game, None, self.say))
        return " ".join(notes)

    def _verdict(self) -> str:
        say = self.say
        played = [option for option in self.options if option.weight]
        if len(played) > 1:
            weighed = [f"{option.words} ({say.percent(option.weight or 0)})" for option in played]
            return say.listed(weighed, "or") + "."
        best, *others = self.options
        tied = [option.words for option in others if not option.loss or self._is_close(option)]
        if not tied:
            return f"{best.words}."
        ending = ", …" if len(tied) > _TIES_NAMED else "."
        phrase = "advice.close" if any(map(self._is_close, others)) else "advice.tied"
        return f"{best.words}. {say(phrase, others=', '.join(tied[:_TIES_NAMED]) + ending)}"

    def _is_close(self, option: RankedOption) -> bool:
        """Whether it trails by too little for an estimate to tell that it is worse."""
        if not self.game:
            return False
        if self.kind == "keep":
            return 0 < option.loss <= self.game.roughness.close_keeps
        return 0 < option.loss <= self.game.values.close_choices(self.game.position)

    def _cost(self, option: RankedOption) -> str:
        if self._is_close(option):
            return self.say("advice.about_equal")
        return self._loss(option.loss) if option.loss else self.say("advice.best")

    def _value_is_a_prospect(self) -> bool:
        """If so, its column would be there twice."""
        figures = self.prospects(self.options[0]).figures
        return len(figures) == 1 and self.turn.goal.unit == "points"

    def _on_the_value(self) -> str:
        if self._value_is_a_prospect():
            return ""
        if self.turn.objective == "win":
            return self.say("advice.win_is")
        return self.say("advice.value_is", what=self.say(f"value.{self.turn.objective}"))

    def _value(self, value: Number) -> str:
        if self.turn.estimated:
            return self.say.figure(about(value, GUESS, in_percent=True))
        if self.turn.goal.unit == "chance":
            return self.say.percent(value, 2)
        return self._amount(value)

    def _amount(self, number: Number) -> str:
        """Two decimals, or four where two would show nothing."""
        return self.say.decimal(number, 4 if number and -0.005 < number < 0.005 else 2)

    def _loss(self, loss: Number) -> str:
        """A chance is in percentage points."""
        if self.turn.goal.unit != "chance":
            return self._amount(loss)
        return self.say.points(loss, 1 if self.turn.estimated else 2)
