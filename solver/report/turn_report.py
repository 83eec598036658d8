"""The report on one turn: what `solve tricet` and `solve threes` print."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from solver.output import text
from solver.output.answer import Answer
from solver.output.data import Document, Table, heading, num, nums
from solver.output.numbers import decimal, percent
from solver.output.text import Lines
from solver.report.lessons import lessons
from solver.report.parts import ReportRules
from solver.report.words import in_force
from solver.rules import Rules, limits
from solver.rules.dice import spell
from solver.turn.advice import N
from solver.turn.solution import Turn


class TurnReport(Answer):
    def __init__(self, rules: ReportRules, turn: Turn[Fraction], options: str) -> None:
        """`options` repeat the question in the commands that the report suggests."""
        self.rules = rules
        self.turn = turn
        self.options = options

    def text(self) -> str:
        turn, rules = self.turn, self.rules
        value = text.headline(turn.goal.wording.headline.format(turn.notation.value(turn.value)))
        value += text.exactly(turn.value)
        if turn.objective == "payoff":  # it replaces whatever the game makes of a total
            body = [value, self._signs() + text.chart(turn.distribution, self._pays)]
        else:
            compared = text.paragraph(rules.words().compared(turn))
            body = [value + compared, outcomes(rules, turn), odds(rules)]
        steps = next_steps(rules, self.options, self.options)
        return text.page(title_lines(rules, turn), *body, how_to_play(turn), steps)

    def _signs(self) -> Lines:
        chances = {"negative": Fraction(0), "zero": Fraction(0), "positive": Fraction(0)}
        for total, chance in self.turn.distribution.items():
            worth = self.turn.worths[total]
            chances["negative" if worth < 0 else "positive" if worth else "zero"] += chance
        below, level, above = map(percent, chances.values())
        return text.paragraph(
            f"The payoff is negative in {below} of turns, zero in {level} and positive in {above}."
        )

    def _pays(self, totals: Sequence[int]) -> tuple[str, str]:
        worths = [self.turn.worths[total] for total in totals]
        least, most = min(worths), max(worths)
        ends = (decimal(n, 0 if n.denominator == 1 else 4) for n in sorted({least, most}))
        return (
            f"pays {' to '.join(ends)}",
            "red" if most < 0 else "green" if least > 0 else "yellow",
        )

    def document(self) -> Document:
        return heading(self.turn.rules) | turn_fields(self.rules, self.turn)

    def table(self) -> Table:
        return Table(["total", "probability"], self.turn.distribution.items())


def title_lines(rules: ReportRules, turn: Turn[Any]) -> Lines:
    """The rules in force for one turn."""
    if turn.objective != "payoff":
        return in_force(turn.rules)
    from solver.report.heading import heading_words
    from solver.report.language import report_language

    title, words = heading_words(rules, turn.objective, None, report_language("en"))
    return [text.bold(title), *text.paragraph(words)]


def turn_fields(rules: ReportRules, turn: Turn[N]) -> Document:
    """The fields of a report that describe the mover's turn."""
    return {
        "objective": turn.objective,
        "value": num(turn.value),
        "distribution": nums(turn.distribution),
        **rules.words().fields(turn),
    }


def outcomes(rules: ReportRules, turn: Turn[N]) -> Lines:
    words = rules.words()
    return text.paragraph(words.summary(turn)) + text.chart(turn.distribution, words.meaning)


def odds(rules: ReportRules) -> Lines:
    table = rules.words().odds()
    return text.labelled(table[0], table[1:]) if table else []


def how_to_play(turn: Turn[N]) -> Lines:
    rows = [
        [
            spell(lesson.roll),
            str(lesson.banked),
            spell(lesson.keep),
            spell(lesson.tempting or ()),
            turn.notation.loss(lesson.cost) if lesson.tempting else "",
        ]
        for lesson in lessons(turn)
    ]
    width = 5 if any(row[3] for row in rows) else 3
    header = ["If you roll", "Banked", "Keep", "Not", "It costs"][:width]
    return text.columns(header, [row[:width] for row in rows], "<><<>"[:width])


def next_steps(rules: Rules, options: str, sheet_options: str) -> Lines:
    game, roll = rules.game, "655321426314"[: rules.dice]
    steps = [
        (f"solve advise {game} {roll} {options}", "what to keep from your roll"),
        (f"solve table {game} {options} -o keeps.csv", "the whole strategy"),
    ]
    if rules.dice <= limits.GAME_DICE:
        steps.append((f"solve sheet {game} {sheet_options} -o sheet.pdf", "a cheat sheet to print"))
    commands = [" ".join(command.split()) for command, _ in steps]
    width = max(map(len, commands))
    lines = [f"  {c:<{width}}  # {why}" for c, (_, why) in zip(commands, steps, strict=True)]
    fits = max(map(len, lines)) <= text.WIDTH
    return [text.bold("Next"), *(lines if fits else [f"  {command}" for command in commands])]
