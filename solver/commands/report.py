"""`solve tricet` and `solve threes`."""

from solver.commands.games import GameCommand
from solver.commands.output import Output
from solver.commands.question import Question
from solver.present.answer import Answer
from solver.present.report import TurnReport


def report(question: Question) -> Answer:
    return TurnReport(question.turn(), question.options)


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
        ],
        "threes": ["solve threes", "solve threes --high --free-threes"],
    },
)
tricet = _COMMAND.for_game("tricet")
threes = _COMMAND.for_game("threes")
