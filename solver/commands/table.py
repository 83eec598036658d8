"""`solve table`."""

from dataclasses import replace

from solver.commands.game_command import GameCommand
from solver.commands.options import choice
from solver.commands.output import Output, tell
from solver.commands.question import Question
from solver.errors import InputError
from solver.output.answer import Answer
from solver.report.tables import positions, strategy
from solver.rules.base import checked_position


def export(question: Question, of: str) -> Answer:
    if of == "positions":
        if question.position is None and (question.objective or question.payoff_file):
            raise InputError("--of positions holds win chances, so it takes no other objective")
        if question.estimate:
            raise InputError("--of positions needs a solved game, so it excludes --estimate")
        start = checked_position(question.rules, question.position)
        game = replace(question, position=start.listed, estimate=False).game()
        return positions(question.rules, game.at(start))
    if question.position is None:
        return strategy(question.rules, question.turn(), None, of)
    question.check_takes_advice()
    game = question.game()
    if game.turn.mixed and of == "keeps":
        tell(
            "Note: play here is mixed. The table has the likelier policy; advise gives the weights."
        )
    if game.estimated:
        tell("Note: this table is an estimate, not a solution; its values are guesses.")
    return strategy(question.rules, game.turn, game, of)


def _run(question: Question, output: Output, of: str | None) -> None:
    output.show(export(question.described(), of or "keeps"))


_OF = "The best keep for every roll (the default), the value before rolling, or win chances."

table = GameCommand(
    _run,
    help="""Export a whole strategy.

    Covers every state of a turn of {game} that legal play can reach.""",
    examples={
        "tricet": [
            "solve table tricet -o keeps.csv",
            "solve table tricet --of values",
            "solve table tricet --of positions --lives 30",
        ],
        "threes": [
            "solve table threes --high -o keeps.json",
            "solve table threes --of positions --players 4",
        ],
    },
    options=lambda game: [choice("--of", ("keeps", "values", "positions"), _OF)],
    default_format="csv",
    seats="described",
).group("table")
