"""What `solve advise` prints."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from solver.output import text
from solver.output.answer import Answer
from solver.output.data import Cell, Document, Table, heading, num
from solver.output.language import Language
from solver.output.numbers import Number, bound, percent
from solver.output.text import Lines
from solver.report.accuracy import accuracy, accuracy_fields, mixing
from solver.report.parts import ReportRules
from solver.report.turn_report import title_lines
from solver.report.words import in_force
from solver.rules.dice import Dice, spell
from solver.turn.solution import Turn
from solver.whole_game.accuracy import WIDE

if TYPE_CHECKING:
    from solver.whole_game.solution import GameSolution


class _Option(NamedTuple):
    words: str
    fields: dict[str, Cell]  # that name it in JSON and CSV
    value: Number
    loss: Number
    weight: Number | None


class _Ranking(Answer):
    """Options, best first. The subclasses say what was asked."""

    kind: str  # "keep" or "choice"
    situation: tuple[str, int]  # its phrase in `[advice]`, and the number in that
    roll: Dice = ()
    asked: Document
    options: Sequence[_Option]
    scope = ""

    def __init__(
        self, rules: ReportRules, turn: Turn[Any], game: "GameSolution[Any] | None", say: Language
    ) -> None:
        self.rules = rules
        self.turn, self.game, self.say = turn, game, say

    def text(self) -> str:
        turn, say = self.turn, self.say
        names = [self.kind, "value", "loss", "weight"][: 3 + turn.mixed]
        rows = [
            [
                o.words,
                say.figure(turn.notation.value(o.value)),
                say.figure(turn.notation.loss(o.loss)) if o.loss else say("advice.best"),
                say.figure(percent(o.weight or 0)),
            ][: len(names)]
            for o in self.options
        ]
        phrase, number = self.situation
        verdict = say(f"advice.{phrase}", number, roll=spell(self.roll), verdict=self._verdict())
        value_is = say("advice.value_is", what=say(f"value.{turn.objective}"), scope=self.scope)
        rules, sureness = self._translated() if "accuracy" in say.words else self._as_in_reports()
        return text.page(
            rules,
            text.headline(verdict),
            text.columns([say(f"advice.{name}") for name in names], rows, "<>>>"[: len(names)]),
            text.paragraph(value_is) + sureness,
        )

    def _as_in_reports(self) -> tuple[Lines, Lines]:
        """The rules and the position, and how sure the values are."""
        if not self.game:
            return title_lines(self.rules, self.turn), []
        rules = in_force(self.turn.rules, whole_game=True)
        position = text.paragraph(self.game.position.in_words())
        return rules + position, mixing(self.turn) + accuracy(self.game)

    def _translated(self) -> tuple[Lines, Lines]:
        from solver.report.heading import heading_words

        say, game = self.say, self.game
        title, rules = heading_words(
            self.rules, self.turn.objective, game.position if game else None, say
        )
        notes = [say("accuracy.mixed")] * self.turn.mixed
        if game and game.estimated:
            notes += [say("accuracy.estimate"), say("accuracy.rough") * bool(game.values.caveat)]
        elif game and game.accuracy.kind != "exact":
            kind, size = game.accuracy
            notes += [say(f"accuracy.{kind}", say.figure(bound(size)))]
            notes += [say("accuracy.wide")] * (kind == "gap" and size > WIDE)
        return [text.bold(title), *text.paragraph(rules)], text.paragraph(*notes)

    def _verdict(self) -> str:
        say = self.say
        played = [f"{o.words} ({say.figure(percent(o.weight))})" for o in self.options if o.weight]
        if len(played) > 1:
            return f" {say.words['or']} ".join(played) + "."
        others = [option.words for option in self.options[1:] if not option.loss]
        tied = say("advice.tied", others=", ".join(others[:3]) + (", …" if others[3:] else "."))
        return f"{self.options[0].words}." + f" {tied}" * bool(others)

    def document(self) -> Document:
        document = heading(self.turn.rules) | {"objective": self.turn.objective}
        if self.game:
            document |= {"position": self.game.position.as_fields(), **accuracy_fields(self.game)}
        listed = [
            {**option.fields, "value": num(option.value), "loss": num(option.loss)}
            | ({} if option.weight is None else {"weight": option.weight})
            for option in self.options
        ]
        return document | self.asked | {f"{self.kind}s": listed}

    def table(self) -> Table:
        header = [*self.options[0].fields, "value", "loss", *["weight"] * self.turn.mixed]
        rows = [
            (*o.fields.values(), o.value, o.loss, o.weight)[: len(header)] for o in self.options
        ]
        return Table(header, rows)


class KeepAdvice(_Ranking):
    kind = "keep"

    def __init__(
        self,
        rules: ReportRules,
        turn: Turn[Any],
        game: "GameSolution[Any] | None",
        roll: Dice,
        banked: int | None,
        say: Language,
    ) -> None:
        super().__init__(rules, turn, game, say)
        self.options = [
            _Option(
                spell(advice.keep), {"keep": advice.keep}, advice.value, advice.loss, advice.weight
            )
            for advice in turn.advise(roll, banked)
        ]
        if len(roll) == turn.rules.dice:
            banked = 0
        if banked is None:
            self.scope = say("advice.in_hand", len(roll))
        self.roll, self.situation = roll, ("banked" if banked else "roll", banked or 0)
        self.asked = {"roll": roll, "banked": banked}


class TotalAdvice(_Ranking):
    kind = "choice"

    def __init__(
        self, rules: ReportRules, game: "GameSolution[Any]", total: int, say: Language
    ) -> None:
        super().__init__(rules, game.turn, game, say)
        self.options = [
            _Option(
                say(f"advice.{advice.choice}", advice.victim or ""),
                {"choice": advice.choice, "victim": advice.victim},
                advice.value,
                advice.loss,
                advice.weight,
            )
            for advice in game.choices(total)
        ]
        self.situation, self.asked = ("total", total), {"total": total}
        self.scope = say("advice.you")
