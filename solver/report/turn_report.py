"""The report on one turn: what `solve tricet` and `solve threes` print."""

from fractions import Fraction
from typing import Any

from solver.output import text
from solver.output.answer import Answer
from solver.output.data import Document, Table, heading, num, nums
from solver.output.language import Language
from solver.output.numbers import percent
from solver.output.text import Lines
from solver.report import paragraphs
from solver.report.heading import as_lines, report_heading
from solver.report.parts import ReportRules
from solver.report.prospects import chances_by_sign
from solver.report.words import Words
from solver.turn.solution import Turn


class TurnReport(Answer):
    def __init__(
        self, rules: ReportRules, turn: Turn[Fraction], options: str, say: Language
    ) -> None:
        """`options` repeat the question in the commands that the report suggests."""
        self.rules = rules
        self.turn = turn
        self.options = options
        self.say = say
        self.words = rules.words()

    def heading(self) -> list[str]:
        return report_heading(self.rules, self.turn.objective, None, self.say)

    def headline(self) -> str:
        value = self.say.figure(self.turn.notation.value(self.turn.value))
        return self.say(f"headline.{self.turn.objective}", value)

    def text(self) -> str:
        turn, say, words = self.turn, self.say, self.words
        value = text.headline(self.headline()) + paragraphs.exactly(turn.value, say)
        chart = paragraphs.chart_of_totals(words, turn, say)
        if turn.objective == "payoff":  # it replaces whatever the game makes of a total
            body = [value, self._signs() + chart]
        else:
            body = [
                value + text.paragraph(words.compared(turn, say)),
                text.paragraph(words.summary(turn, say)) + chart,
                paragraphs.odds(words, say),
            ]
        return text.page(
            as_lines(self.heading()),
            *body,
            paragraphs.how_to_play(turn, say),
            paragraphs.next_steps(self.rules, self.options, self.options, say),
        )

    def _signs(self) -> Lines:
        chances = chances_by_sign(self.turn.distribution, self.turn.worths)
        negative, zero, positive = (self.say.figure(percent(chance)) for chance in chances)
        return text.paragraph(
            self.say("report.signs", negative=negative, zero=zero, positive=positive)
        )

    def document(self) -> Document:
        return heading(self.rules) | turn_fields(self.words, self.turn)

    def table(self) -> Table:
        return Table(["total", "probability"], self.turn.distribution.items())


def turn_fields(words: Words, turn: Turn[Any]) -> Document:
    """The fields of a report that describe the mover's turn."""
    return {
        "objective": turn.objective,
        "value": num(turn.value),
        "distribution": nums(turn.distribution),
        **words.fields(turn),
    }
