"""`solve sheet`."""

import os
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from solver.commands import seats
from solver.commands.game_command import GameCommand
from solver.commands.options import choice, language_option
from solver.commands.output import FORMATS, Output, tell
from solver.commands.question import Question
from solver.errors import InputError, LimitError
from solver.output.language import LANGUAGES
from solver.rules import Position, Rules, arguments, limits
from solver.sheet.language import sheet_language

if TYPE_CHECKING:
    from solver.sheet.cached import Worded
    from solver.sheet.findings import Findings, SheetRequest
    from solver.sheet.formats import SheetAnswer
    from solver.whole_game.ways import Way


def sheets(
    question: Question, *, card: bool = False, against: str | None = None
) -> dict[str, "SheetAnswer"]:
    """By language."""
    from solver.sheet import cached
    from solver.sheet.formats import SheetAnswer
    from solver.whole_game.cache import key_of

    request = _request(question, card, against)
    # A payoff's or a keep table's file may have changed under the same name, so its content counts.
    key = key_of(
        "sheet", question, question.goal, card, against, request.friends, bool(find_spec("numba"))
    )
    worded = cached.load(key) if question.cached else None
    if not worded:
        worded = _worded(_findings(request), card)
        if question.cached:
            cached.store(key, worded)
    copies = question.position.players if question.table_only and question.position else None
    return {code: SheetAnswer(*worded[code], copies) for code in LANGUAGES}


def _worded(found: "Findings", card: bool) -> "Worded":
    from solver.sheet import sections
    from solver.sheet.data import sheet_document

    lay_out = sections.card if card else sections.full_sheet
    languages = {code: sheet_language(code) for code in LANGUAGES}
    return {
        code: (lay_out(found, say), sheet_document(found, say, card))
        for code, say in languages.items()
    }


def _request(question: Question, card: bool, against: str | None) -> "SheetRequest":
    from solver.commands.waiting import waiting
    from solver.sheet.findings import SheetRequest
    from solver.whole_game.ways import REPLY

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
    own = question.rules.sheet()
    start = own.table(question.position)
    friends = _friends(question, placed, against)
    asked = question
    if placed and friends:
        places = range(placed.players)
        asked = replace(
            question, ways=tuple(REPLY if n == placed.mover else friends for n in places)
        )
    return SheetRequest(
        question.rules,
        card,
        placed,
        starts=(start, *question.others),
        friends=friends,
        asked=asked,
        table=replace(question, position=start),
        odds=Question(question.rules, position=own.start, cached=question.cached, estimate=False),
        exact=question.exact,
        estimate=bool(question.estimate),
        cached=question.cached,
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
    table = replace(question, position=rules.sheet().table(question.position))
    return replace(table, seats=(way,)).described().ways[0]


def _check_against(name: str, rules: Rules) -> None:
    """A sheet takes other ways than a seat does, so it has its own refusal."""
    from solver.sheet.friends import TO_WIN, picks_victims
    from solver.simulation.seats import Seat, way_names
    from solver.whole_game.ways import HABITS

    named = [way for way in way_names(rules) if way != seats.REPLY]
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


def _findings(request: "SheetRequest") -> "Findings":
    from solver.sheet.findings import add_whole_games, find_keeps

    found = find_keeps(request)
    if not request.card or find_spec("numba"):
        add_whole_games(found, request)
    elif found.turn.objective == request.rules.default_goal():
        tell("Note: whole games need the package numba, so this card covers only the keeps.")
    return found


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
    ]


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
    seats="friends",
    formats={".pdf": "pdf", ".md": "markdown", **FORMATS},
).group("sheet")
