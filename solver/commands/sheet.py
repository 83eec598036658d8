"""`solve sheet`."""

from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import click

from solver.commands.game_command import GameCommand
from solver.commands.options import choice, language_option
from solver.commands.output import FORMATS, Output, tell
from solver.commands.question import Question
from solver.errors import InputError, LimitError, StandOffError
from solver.output.language import LANGUAGES
from solver.rules import Rules, arguments, limits
from solver.sheet.language import sheet_language

if TYPE_CHECKING:
    from solver.sheet.cached import Worded
    from solver.sheet.formats import SheetAnswer
    from solver.sheet.sections import Findings
    from solver.whole_game.solution import GameSolution

_PATIENCE = 15  # seconds; a game that needs more is estimated


def sheets(question: Question, *, card: bool = False) -> dict[str, "SheetAnswer"]:
    """By language."""
    from solver.sheet import cached
    from solver.sheet.formats import SheetAnswer
    from solver.whole_game.cache import key_of

    # The goal has a payoff file's worths, which may have changed under the same name.
    key = key_of("sheet", question, question.goal, card, bool(find_spec("numba")))
    worded = cached.load(key) if question.cached else None
    if not worded:
        worded = _worded(findings(question, card=card), card)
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


def findings(question: Question, *, card: bool, keeps_only: bool = False) -> "Findings":
    from solver.sheet.habit_search import find_habits
    from solver.sheet.sections import Findings

    if question.rules.dice > limits.GAME_DICE:
        raise LimitError(
            f"the limit for a sheet is {limits.GAME_DICE} dice, as more would not fit the page; "
            "`solve table` has the whole strategy"
        )
    if question.position:
        arguments.count("players", question.position.players, 2, limits.PLAYERS)
    placed = question.position is not None and not question.table_only
    if placed and question.others:
        raise InputError("--rounds die names no one turn to play for the win: give a number")
    game = question.game(_patience(question), chances=not card) if placed else None
    turn = game.turn if game else question.turn()
    habits = find_habits(turn, card=card)
    found = Findings(question.rules, turn, habits, game, seats=[game] if game else [])
    if not (placed or keeps_only) and turn.objective != "payoff":
        if card:
            _add_the_cards_games(found, question)
        else:
            _add_the_table(found, question)
    return found


def _patience(question: Question) -> float | None:
    """Fractions are not estimated, so they are waited for."""
    return None if question.exact or (question.position and question.position.small) else _PATIENCE


def _add_the_table(found: "Findings", question: Question) -> None:
    from solver.commands.waiting import waiting

    own = question.rules.sheet()
    try:
        chart = Question(question.rules, position=own.start, cached=question.cached, estimate=False)
        found.chart = chart.game()
    except LimitError as error:  # or a heal cap past the limit; the sheet says so
        found.endless = isinstance(error, StandOffError)
    if found.endless or found.turn.objective != question.rules.default_goal():
        return
    start = own.table(question.position)
    table = replace(question, position=start)
    try:
        found.fair = _fair_game(table)
        usual_solve = not (table.exact or table.estimate or table.others)
        if usual_solve and found.chart and table.position == own.start:
            found.seats = [found.chart]
        elif usual_solve and found.fair and not found.fair.estimated:
            found.seats = [found.fair.at(start)]  # the search has solved it on the way
        else:
            found.seats = table.games(_patience(table))
        with waiting("Searching") as progress:
            found.boxes = own.boxes(found.habits, start, question.cached, progress)
    except StandOffError:
        found.endless = True


def _fair_game(table: Question) -> "GameSolution[Any] | None":
    if not table.rules.has_fair_start:
        return None
    try:
        return table.fair_game()
    except StandOffError:
        raise
    except InputError:  # a heal cap leaves no room for more lives
        return None


def _add_the_cards_games(found: "Findings", question: Question) -> None:
    from solver.commands.waiting import waiting

    if found.turn.objective != question.rules.default_goal():
        return
    if find_spec("numba") is None:
        tell("Note: whole games need the package numba, so this card covers only the keeps.")
        return
    own = question.rules.sheet()
    try:
        with waiting("Searching") as progress:
            play = own.card(found.habits, own.table(question.position), question.cached, progress)
    except StandOffError:
        found.endless = True
        return
    found.card_wins = play.wins
    found.boxes = [play.box] if play.box else []


def _run(question: Question, output: Output, lang: str, paper: str | None, card: bool) -> None:
    if output.format == "pdf" and not output.path:
        raise InputError("a PDF needs a file: give -o sheet.pdf")
    if paper and output.format != "pdf":
        raise InputError("--paper is only for a PDF: give -o sheet.pdf")
    if output.format == "csv":
        from solver.sheet.data import short_rules_table

        output.write(short_rules_table(findings(question, card=card, keeps_only=True)).as_csv())
        return
    sheet = sheets(question, card=card)[lang]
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
    turn, and the odds at a table of --players. With a position, it is for that turn, played to
    win. As CSV, it is the short rules written out as a table of keeps.""",
    examples={
        "tricet": [
            "solve sheet tricet --lang cs --miss stop -o tahak.pdf",
            "solve sheet tricet --card --players 5 -o cards.pdf",
            "solve sheet tricet --variant spite --players 4",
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
    formats={".pdf": "pdf", ".md": "markdown", **FORMATS},
).group("sheet")
