"""How sure the figures of a whole game are, in words and as fields."""

from typing import TYPE_CHECKING, Any

from solver.output import text
from solver.output.data import Document
from solver.output.language import Language
from solver.report.language import report_language

if TYPE_CHECKING:  # the whole-game solver is slow to import, and one turn does not need it
    from solver.whole_game.accuracy import Accuracy
    from solver.whole_game.solution import GameSolution


def accuracy_words(game: "GameSolution[Any]", stated: "Accuracy | None", say: Language) -> str:
    """`stated` is that of the chances shown. An estimate without it shows only guesses."""
    caveat = game.roughness.caveat
    if not game.estimated:
        return "" if game.accuracy.kind == "exact" else game.accuracy.in_words(say, caveat)
    if stated:
        return stated.in_words(say, caveat)
    guesses = say("accuracy.guesses")
    return f"{guesses} {say(f'accuracy.{caveat}')}" if caveat else guesses


def accuracy(game: "GameSolution[Any]", stated: "Accuracy | None" = None) -> text.Lines:
    """The same as a paragraph of English."""
    return text.paragraph(accuracy_words(game, stated, report_language()))


def accuracy_fields(game: "GameSolution[Any]", stated: "Accuracy | None" = None) -> Document:
    if game.estimated:
        within = stated.size if stated else None
        return {"estimate": {"within": within, "from_solved": game.from_solved}}
    kind, size, _ = game.accuracy
    return {} if kind == "exact" else {kind: size}
