"""How even the seats are, for `--fair` and the sheet. A game's own folder has the search."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from solver.output.language import Language
from solver.rules import Position
from solver.whole_game.solution import GameSolution

GameFrom = Callable[[Position], GameSolution[Any]]  # solves or estimates the game from a position


def furthest_from_even(win: Sequence[Any]) -> Any:
    """For chances of 0.28, 0.22, 0.25 and 0.25, it is 0.03."""
    return max(abs(chance - Fraction(1, len(win))) for chance in win)


def fair_words(game: GameSolution[Any], given: Position, say: Language) -> str:
    """`game` is from the start that the search chose in place of `given`."""
    players = game.position.players
    lives = say.listed([str(lives) for lives in game.position.standing])
    if game.estimated and game.position == given:
        return say("game.fair_as_given", lives=lives)
    furthest = furthest_from_even(game.win) + (game.accuracy.doubt if game.estimated else 0)
    return say(
        "game.fair_estimated" if game.estimated else "game.fair",
        say.margin(furthest),
        lives=lives,
        even=say.percent(Fraction(1, players), 0 if 100 % players == 0 else 1),
    )
