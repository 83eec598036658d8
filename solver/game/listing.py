"""The win chances of every position, as rows for `solve table --of positions`."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from solver.game.graph import OUT, WholeGame
from solver.game.threes import Step, ThreesGame
from solver.game.tricet import TricetGame
from solver.rules.positions import Position, ThreesPosition, TricetPosition

Row = tuple[Any, ...]
Vectors = Callable[[int], list[Any]]  # the chances in a position, by column


def listing(game: WholeGame, start: Position, vectors: Vectors) -> tuple[list[str], Iterator[Row]]:
    """The column names and the rows. `game` may be larger than what follows from `start`."""
    if isinstance(game, TricetGame) and isinstance(start, TricetPosition):
        return ["lives", "win"], _by_lives(game, start, vectors)
    assert isinstance(game, ThreesGame) and isinstance(start, ThreesPosition)
    own = ThreesGame(game.rules, start)
    if start.rounds == 1:
        return ["to_beat", "shared_by", "to_come", "win"], _by_score_to_beat(game, own, vectors)
    return ["rounds", "seat", "scores", "win"], _by_scores(game, own, vectors)


def _by_lives(game: TricetGame, start: TricetPosition, vectors: Vectors) -> Iterator[Row]:
    each = range(1, max(start.lives) + 1)
    for others in product(each, repeat=start.players - 1):
        first = game.number(TricetPosition((*others, 1)))
        assert first is not None
        for last in each:
            yield (*others, last), tuple(vectors(first + last - 1)[: start.players])


def _by_score_to_beat(game: ThreesGame, own: ThreesGame, vectors: Vectors) -> Iterator[Row]:
    best = max if game.rules.mode == "high" else min
    for position in _positions(own):
        done = position.scores[: position.seat - 1]
        # Those to come have not played, so the last seat's score anchors all the others.
        to_beat = best(done) - position.scores[-1] + own.start.scores[-1] if done else None
        shared_by = done.count(best(done)) if done else 0
        yield to_beat, shared_by, game.players - position.seat, _vector(game, position, vectors)[0]


def _by_scores(game: ThreesGame, own: ThreesGame, vectors: Vectors) -> Iterator[Row]:
    for position in _positions(own):
        vector = _vector(game, position, vectors)
        win = tuple(0 * vector[0] if c == OUT else vector[c] for c in game.by_player(position))
        yield position.rounds, position.seat, position.scores, win


def _vector(game: ThreesGame, position: ThreesPosition, vectors: Vectors) -> list[Any]:
    place = game.number(position)
    assert place is not None
    return vectors(place)


def _positions(game: ThreesGame) -> Iterator[ThreesPosition]:
    for step in game.steps[:-1]:
        sides = [side[:: game.rules.turn.direction] for side in step.box]
        if step.has_leaders:
            sides[1] = step.box[1]
        for coordinates in product(*sides):
            yield _example(step, list(coordinates), game.rules.turn.direction)


def _example(step: Step, leads: list[int], sign: int) -> ThreesPosition:
    """One position with these coordinates: the lowest score is 0, and leaders sit first."""
    if step.has_leaders:
        best, shared = leads[:2]
        leads[:2] = [best] * shared + [best - 1] * (step.seat - shared)
    scores = [sign * lead for lead in (*leads, 0)]
    lowest = min(scores)
    return ThreesPosition([s - lowest for s in scores], seat=step.seat + 1, rounds=step.rounds)
