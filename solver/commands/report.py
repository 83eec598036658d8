"""`solve tricet` and `solve threes`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from solver.commands.estimate_first import show_estimate_first
from solver.commands.game_command import GameCommand
from solver.commands.options import language_option
from solver.commands.output import WITH_PICTURES, Output
from solver.commands.question import Question
from solver.errors import InputError
from solver.games.game import Game
from solver.output.language import Language
from solver.report.language import report_language
from solver.report.turn_report import TurnReport
from solver.rules import Position
from solver.rules.base import checked_position

if TYPE_CHECKING:  # slow to import, and one turn needs neither
    from solver.report.game_report import GameReport
    from solver.whole_game.solution import GameSolution


def report(question: Question, language: str = "en") -> "TurnReport | GameReport":
    say = report_language(language)
    if question.position is None:
        return TurnReport(question.rules, question.turn(), question.options, say)
    return _game_report(question, question.games(), say)


def _fair_report(question: Question, language: str) -> "GameReport":
    if question.payoff_file or question.objective not in (None, "win"):
        raise InputError("--fair is about a whole game, so it takes no other objective")
    given = checked_position(question.rules, question.position)
    game = question.fair_game()
    levelled = replace(question, position=game.position)
    games = levelled.games() if question.exact else [game]
    return _game_report(levelled, games, report_language(language), fair_from=given)


def _game_report(
    question: Question,
    games: "list[GameSolution[Any]]",
    say: Language,
    fair_from: Position | None = None,
) -> "GameReport":
    from solver.report.game_report import GameReport
    from solver.report.seats import ReplyGain
    from solver.whole_game.ways import REPLY, like_the_others

    # Only floating point gives the length of a game, and the other side figures come with it.
    exact_duel = question.exact and question.rules.words().tells_length
    side = [replace(question, exact=False).game()] if exact_duel else games
    gain = None
    if REPLY in question.ways:
        estimate = games[0].estimated or question.estimate
        alike = replace(
            question, ways=like_the_others(question.ways), exact=False, estimate=estimate
        )
        gain = ReplyGain(games, alike.games())
    options = _options_for_advice(question)
    return GameReport(question.rules, games, side, options, say, fair_from=fair_from, gain=gain)


def _options_for_advice(question: Question) -> str | None:
    """Advice is for a mover who replies, so there is none while another player does."""
    from solver.whole_game.ways import REPLY

    if not (question.ways and question.position):
        return question.options
    ways = list(question.ways)
    ways[question.position.mover] = REPLY
    return replace(question, ways=tuple(ways)).options if ways.count(REPLY) == 1 else None


def _run(question: Question, output: Output, lang: str, fair: bool = False) -> None:
    question = question.described()

    def answer(asked: Question) -> "TurnReport | GameReport":
        return _fair_report(asked, lang) if fair else report(asked, lang)

    if format := output.picture_format():
        from solver.report.picture import picture

        output.draw(picture(answer(question), format))
    elif fair:  # it never starts a long solve
        output.show(answer(question))
    else:
        show_estimate_first(question, output, answer)


def _options(game: type[Game]) -> list[click.Parameter]:
    if not game.has_fair_start:
        return [language_option()]
    help = "Add starting lives until the seats are level, and report that position."
    return [click.Option(["--fair"], is_flag=True, help=help), language_option()]


COMMAND = GameCommand(
    _run,
    help="Solve {game}: its value, odds and best play.",
    examples={
        "tricet": [
            "solve tricet --target 30",
            "solve tricet --miss stop --objective reach --format json",
            "solve tricet --variant rychlejsi --target 15",
            "solve tricet --lives 30 --exact",
            "solve tricet --players 4 --fair",
            "solve tricet --players 4 --against obvious",
            "solve tricet --lives 12,7 -o chart.png",
            "solve třicet --lang cs",
            "solve tricet --lives 12,7,30 --variant spite",
        ],
        "threes": [
            "solve threes",
            "solve threes --high --free-threes",
            "solve threes --players 3 --rounds die",
            "solve threes --scores 7,5,0 --seat 3",
        ],
    },
    options=_options,
    formats=WITH_PICTURES,
    opening=True,
    seats="described",
)
