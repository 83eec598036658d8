"""The pieces of text that the report on a turn and the report on a game share."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from solver.output import text
from solver.output.language import Language
from solver.output.numbers import Number, decimal, digits, percent
from solver.output.pooling import pooled
from solver.output.text import Lines
from solver.report.lessons import lessons
from solver.report.words import Colour, Words
from solver.rules import Rules, limits
from solver.rules.dice import spell
from solver.turn.solution import Turn

Meaning = Callable[[Sequence[int]], tuple[str, Colour]]  # a note and a colour for some totals

_SAMPLE_ROLL = "655321426314"  # as many of these as there are dice


def exactly(number: Number, say: Language) -> Lines:
    """The fraction behind a value, abbreviated only if a part of it would not fit on a line."""
    if not isinstance(number, Fraction):
        return []
    word = say("report.exactly")
    numerator = digits(number.numerator)
    denominator = digits(number.denominator)
    if denominator == "1":
        return text.paragraph(f"{word} {numerator}.")
    one_line = f"{word} {numerator}/{denominator}"
    if len(one_line) <= text.WIDTH:
        return [one_line]
    two_lines = [f"{word} {numerator}", f"{'/':>{len(word)}} {denominator}"]
    if max(map(len, two_lines)) <= text.WIDTH:
        return two_lines
    return [
        f"{word} {numerator[:20]}…{numerator[-10:]}/{denominator[:20]}…{denominator[-10:]}",
        say("report.shortened", say.figure(f"{len(denominator):,}")),
    ]


def meaning_of_totals(words: Words, turn: Turn[Any], say: Language) -> Meaning:
    if turn.objective == "payoff":  # it replaces whatever the game makes of a total
        return partial(_pays, turn, say)
    return partial(words.meaning, say=say)


def _pays(turn: Turn[Any], say: Language, totals: Sequence[int]) -> tuple[str, Colour]:
    def shown(worth: Fraction) -> str:
        return say.figure(decimal(worth, 0 if worth.denominator == 1 else 4))

    least = min(turn.worths[total] for total in totals)
    most = max(turn.worths[total] for total in totals)
    if least == most:
        note = say("report.pays", shown(least))
    else:
        note = say("report.pays_between", least=shown(least), most=shown(most))
    if most < 0:
        return note, "red"
    return note, "green" if least > 0 else "yellow"


def chart_of_totals(words: Words, turn: Turn[Any], say: Language) -> Lines:
    """A bar for each total, with thin tails pooled."""
    meaning = meaning_of_totals(words, turn, say)
    pools = pooled(turn.distribution, words.fatal_totals(), words.own_totals())
    tallest = max(chance for _, _, chance in pools)
    rows = []
    for label, totals, chance in pools:
        note, colour = meaning(totals)
        rows.append([label, say.figure(percent(chance)), note, text.bar(chance / tallest, colour)])
    header = [say("report.total"), say("report.chance"), say("report.result"), ""]
    return text.filled_columns(header, rows, ">><<")


def odds(words: Words, say: Language) -> Lines:
    table = words.odds(say)
    return text.labelled(table[0], table[1:]) if table else []


def how_to_play(turn: Turn[Any], say: Language) -> Lines:
    rows = [
        [
            spell(lesson.roll),
            str(lesson.banked),
            spell(lesson.keep),
            spell(lesson.tempting or ()),
            say.figure(turn.notation.loss(lesson.cost)) if lesson.tempting else "",
        ]
        for lesson in lessons(turn)
    ]
    header = [say(f"report.{name}") for name in ("roll", "banked", "keep", "tempting", "costs")]
    return text.filled_columns(header, rows, "<><<>")


def next_steps(rules: Rules, options: str | None, sheet_options: str, say: Language) -> Lines:
    game = rules.game
    language = "" if say.code == "en" else f"--lang {say.code}"
    steps = {}
    if options is not None:
        steps["advise"] = f"solve advise {game} {_SAMPLE_ROLL[: rules.dice]} {options} {language}"
        steps["table"] = f"solve table {game} {options} -o keeps.csv"
    if rules.dice <= limits.GAME_DICE:
        steps["sheet"] = f"solve sheet {game} {sheet_options} {language} -o sheet.pdf"
    commands = {name: "  " + " ".join(command.split()) for name, command in steps.items()}
    width = max(map(len, commands.values()))
    explained = [
        f"{one:<{width}}  # {say(f'report.next_{name}')}" for name, one in commands.items()
    ]
    fits = max(map(len, explained)) <= text.WIDTH
    return [text.bold(say("report.next")), *(explained if fits else commands.values())]
