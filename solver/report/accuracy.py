"""How sure the figures of a whole game are, in words and as fields."""

from typing import TYPE_CHECKING, Any

from solver.output import text
from solver.output.data import Document
from solver.turn.solution import Turn

if TYPE_CHECKING:  # the whole-game solver is slow to import, and one turn does not need it
    from solver.whole_game.accuracy import Accuracy
    from solver.whole_game.solution import GameSolution


def accuracy(game: "GameSolution[Any]", stated: "Accuracy | None" = None) -> text.Lines:
    """`stated` is that of the chances shown. An estimate without it shows only guesses."""
    if not game.estimated:
        return [] if game.accuracy.kind == "exact" else text.paragraph(game.accuracy.in_words())
    if stated:
        return text.paragraph(stated.in_words(), game.values.caveat)
    return text.paragraph(
        "This is an estimate, not a solution. Its values rank the options well, but as the chances "
        "when everyone follows this advice they can be some points off.",
        game.values.caveat,
    )


def accuracy_fields(game: "GameSolution[Any]", stated: "Accuracy | None" = None) -> Document:
    if game.estimated:
        return {"estimate": {"within": stated.size if stated else None}}
    kind, size = game.accuracy
    return {} if kind == "exact" else {kind: size}


def mixing(turn: Turn[Any]) -> text.Lines:
    if not turn.mixed:
        return []
    return text.paragraph(
        "Play in this position is mixed: where advice gives more than one option a weight, pick "
        "among them at random with those weights."
    )
