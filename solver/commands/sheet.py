"""`solve sheet`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from solver.commands import seats
from solver.commands.game_command import GameCommand
from solver.commands.inputs import Input
from solver.commands.options import choice, language_option
from solver.commands.output import FORMATS, Output, tell
from solver.commands.question import Question
from solver.errors import InputError, LimitError
from solver.output.language import LANGUAGES
from solver.rules import Position, Rules, arguments, limits
from solver.rules.options import Fields

if TYPE_CHECKING:
    from solver.sheet.formats import SheetAnswer
    from solver.sheet.request import SheetRequest
    from solver.whole_game.ways import Way


def sheets(
    question: Question, *, card: bool = False, against: str | None = None
) -> dict[str, "SheetAnswer"]:
    """By language."""
    from solver.sheet.cached import worded_sheet
    from solver.sheet.formats import SheetAnswer

    request = _request(question, card, against)
    if request.lacks_whole_games:
        tell("Note: whole games need the package numba, so this card covers only the keeps.")
    worded = worded_sheet(request)
    copies = question.position.players if question.table_only and question.position else None
    return {code: SheetAnswer(*worded[code], copies) for code in LANGUAGES}


def _request(question: Question, card: bool, against: str | None) -> "SheetRequest":
    from solver.commands.waiting import waiting
    from solver.sheet.request import SheetRequest

    if question.rules.dice > limits.GAME_DICE:
        raise LimitError(
            f"the limit for a sheet is {limits.GAME_DICE} dice, as more would not fit the page; "
            "`solve table` has the whole strategy"
        )
    if question.position:
        arguments.count("players", question.position.players, 2, limits.PLAYERS)
    placed = None if question.table_only else question.position
    if placed and question.others:
        raise InputError("--rounds die names no one turn to play for the win: give a number")
    friends = _friends(question, placed, against)
    friends_key: object = friends.name if friends else None
    if friends and seats.keep_tables(question.rules, [friends.name]):
        friends_key = friends.name, friends.key  # a file may have changed under the same name
    return SheetRequest(
        question.rules,
        question.goal,
        card,
        placed,
        starts=(question.rules.sheet().table(question.position), *question.others),
        friends=friends,
        friends_key=friends_key,
        exact=question.exact,
        estimate=bool(question.estimate),
        cached=question.cached,
        solves=question,
        waiting=waiting,
    )


def _friends(question: Question, placed: Position | None, against: str | None) -> "Way | None":
    from solver.sheet.friends import TO_WIN, ordinary

    rules = question.rules
    if question.payoff_file or question.objective not in (None, "win", rules.default_goal()):
        if against is not None:
            other = "--payoff" if question.payoff_file else f"--objective {question.objective}"
            raise InputError(f"--against is about a whole game, and {other} about one turn")
        return None
    if against is None:
        against = TO_WIN if placed else ordinary(rules)
    if against == TO_WIN:
        return None
    way = seats.one_way(against)
    _check_against(way, rules)
    table = question.at(rules.sheet().table(question.position))
    return replace(table, seats=(way,)).described().ways[0]


def _check_against(name: str, rules: Rules) -> None:
    """A sheet takes other ways than a seat does, so it has its own refusal."""
    from solver.sheet.friends import TO_WIN, picks_victims
    from solver.simulation.seats import Seat, way_names
    from solver.whole_game.ways import HABITS, REPLY

    named = [way for way in way_names(rules) if way != REPLY.name]
    way = Seat.called(name).way
    if way in named or Path(way).suffix or os.path.isfile(way):  # noqa: PTH113
        return
    words = (
        f"for a sheet, --against takes {TO_WIN} (perfect play), {', '.join(named)} "
        f"or the file of a keep table, not {name!r}"
    )
    if picks_victims(rules):
        endings = ", ".join(f":{habit}" for habit in HABITS)
        words += f"; all but {TO_WIN} may end in one of {endings}"
    raise InputError(words)


def _run(
    question: Question,
    output: Output,
    lang: str,
    paper: str | None,
    card: bool,
    friends: str | None,
) -> None:
    if output.format == "pdf" and not output.path:
        raise InputError("a PDF needs a file: give -o sheet.pdf")
    if paper and output.format != "pdf":
        raise InputError("--paper is only for a PDF: give -o sheet.pdf")
    if output.format == "csv":
        from solver.sheet.data import short_rules_table
        from solver.sheet.findings import find_keeps

        output.write(short_rules_table(find_keeps(_request(question, card, friends))).as_csv())
        return
    sheet = sheets(question, card=card, against=friends)[lang]
    output.write(
        sheet.pdf(paper or "a4") if output.format == "pdf" else sheet.render(output.format)
    )


def _options(game: type[Rules]) -> list[click.Parameter]:
    return [
        click.Option(
            ["--card"], is_flag=True, help="Just a few lines; in a PDF, cards to cut out."
        ),
        language_option(),
        choice("--paper", ("a4", "letter"), "For a PDF. Default: a4."),
        seats.friends_option(),
    ]


def _friends_table(rules: Rules, values: Fields) -> list[Input]:
    against = values["friends"]
    return (
        [] if against is None else seats.keep_tables(rules, [seats.one_way(against)], "--against")
    )


sheet = GameCommand(
    _run,
    help="""Make a one-page cheat sheet, or cards.

    Short rules for what to keep in {game}, what to change to win, a grid for the best keep of one
    turn, and the odds at a table of --players. What to change is found for the players of
    --against. With a position, it is for that turn, played to win.
    As CSV, it is the short rules written out as a table of keeps.""",
    examples={
        "tricet": [
            "solve sheet tricet --lang cs --miss stop -o tahak.pdf",
            "solve sheet tricet --card --players 5 -o cards.pdf",
            "solve sheet tricet --variant spite --players 4 --against obvious:leader",
            "solve sheet tricet --lives 1,1",
        ],
        "threes": [
            "solve sheet threes --high --players 4 --paper letter -o sheet.pdf",
            "solve sheet threes --players 3 --rounds die",
            "solve sheet threes --scores 7,0 --seat 2",
        ],
    },
    options=_options,
    opening=True,
    sizes=True,
    reads=_friends_table,
    formats={".pdf": "pdf", ".md": "markdown", **FORMATS},
).group("sheet")
