"""`solve tricet` and `solve threes`."""

from dataclasses import replace

from solver.commands.games import GameCommand
from solver.commands.output import Output
from solver.commands.question import Question
from solver.present.answer import Answer
from solver.present.report import TurnReport
from solver.rules import Tricet


def report(question: Question) -> Answer:
    if question.position is None:
        return TurnReport(question.turn(), question.options)

    from solver.present.game_report import GameReport

    # An exact duel takes seconds, and its side figures are not worth four more.
    exact_duel = question.exact and isinstance(question.rules, Tricet)
    games = question.games()
    side = [replace(question, exact=False).game()] if exact_duel else games
    return GameReport(games, side, question.options)


def _run(question: Question, output: Output) -> None:
    output.show(report(question))


_COMMAND = GameCommand(
    _run,
    help="Solve {game}: its value, odds and best play.",
    examples={
        "tricet": [
            "solve tricet --target 30",
            "solve tricet --miss stop --objective reach --format json",
            "solve tricet --variant rychlejsi --target 15",
            "solve tricet --lives 30 --exact",
            "solve tricet --lives 12,7,30 --variant spite",
        ],
        "threes": [
            "solve threes",
            "solve threes --high --free-threes",
            "solve threes --players 3 --rounds die",
            "solve threes --scores 7,5,0 --seat 3",
        ],
    },
    opening=True,
)
tricet = _COMMAND.for_game("tricet")
threes = _COMMAND.for_game("threes")
