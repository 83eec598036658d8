"""`solve vectors`."""

from solver.commands.game_command import GameCommand
from solver.commands.output import Output
from solver.commands.question import Question
from solver.games.game import Game
from solver.output.data import as_json


def vectors_json(rules: Game) -> str:
    from solver.verify import checks
    from solver.verify.verdict_report import vectors_document

    return "".join(as_json(vectors_document(rules, checks.vectors(rules.checks()))))


def _run(question: Question, output: Output) -> None:
    output.write(vectors_json(question.rules))


vectors = GameCommand(
    _run,
    help="""Write test vectors for another implementation.

    Scripted dice and keeps for {game}, with the result that each must have.""",
    examples={
        "tricet": ["solve vectors tricet --miss stop -o vectors.json"],
        "threes": ["solve vectors threes -o vectors.json"],
    },
    formats={".json": "json"},
    default_format="json",
    objectives=False,
    positions=False,
).group("vectors")
