"""`solve table`."""

from solver.commands.games import GameCommand
from solver.commands.output import Output
from solver.commands.question import Question, choice
from solver.present.answer import Answer
from solver.present.tables import strategy


def export(question: Question, of: str) -> Answer:
    return strategy(question.turn(), of)


def _run(question: Question, output: Output, of: str | None) -> None:
    output.show(export(question, of or "keeps"))


_OF = "The best keep for every roll (the default), or the value before rolling."

table = GameCommand(
    _run,
    help="""Export a whole strategy.

    Covers every state of a turn of {game} that legal play can reach.""",
    examples={
        "tricet": ["solve table tricet -o keeps.csv", "solve table tricet --of values"],
        "threes": ["solve table threes --high -o keeps.json"],
    },
    options=lambda game: [choice("--of", ("keeps", "values"), _OF)],
    default_format="csv",
).group("table")
