"""`solve tricet` and `solve threes`."""

from dataclasses import replace

from solver.commands.estimate_first import show_without_waiting
from solver.commands.game_command import GameCommand
from solver.commands.options import language_option
from solver.commands.output import Output
from solver.commands.question import Question
from solver.output.answer import Answer
from solver.report.language import report_language
from solver.report.turn_report import TurnReport


def report(question: Question, language: str = "en") -> Answer:
    say = report_language(language)
    if question.position is None:
        return TurnReport(question.rules, question.turn(), question.options, say)

    from solver.report.game_report import GameReport

    # Only floating point gives the length of a game, and the other side figures come with it.
    exact_duel = question.exact and question.rules.words().tells_length
    games = question.games()
    side = [replace(question, exact=False).game()] if exact_duel else games
    return GameReport(question.rules, games, side, question.options, say)


def _run(question: Question, output: Output, lang: str) -> None:
    show_without_waiting(question, output, lambda asked: report(asked, lang))


COMMAND = GameCommand(
    _run,
    help="Solve {game}: its value, odds and best play.",
    examples={
        "tricet": [
            "solve tricet --target 30",
            "solve tricet --miss stop --objective reach --format json",
            "solve tricet --variant rychlejsi --target 15",
            "solve tricet --lives 30 --exact",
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
    options=lambda game: [language_option()],
    opening=True,
)
