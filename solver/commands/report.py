"""`solve tricet` and `solve threes`."""

from dataclasses import replace

from solver.commands.game_command import GameCommand
from solver.commands.output import Output
from solver.commands.question import Question
from solver.output.answer import Answer
from solver.report.turn_report import TurnReport


def report(question: Question) -> Answer:
    if question.position is None:
        return TurnReport(question.rules, question.turn(), question.options)

    from solver.report.game_report import GameReport

    # Only floating point gives the length of a game, and the other side figures come with it.
    exact_duel = question.exact and question.rules.words().tells_length
    games = question.games()
    side = [replace(question, exact=False).game()] if exact_duel else games
    return GameReport(question.rules, games, side, question.options)


def _run(question: Question, output: Output) -> None:
    output.show(report(question))


COMMAND = GameCommand(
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
