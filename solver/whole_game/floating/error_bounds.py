"""How far floating-point results can be from the truth."""

from functools import lru_cache

import numpy as np

from solver.errors import StandOffError
from solver.rules import Rules
from solver.rules.table import keep_table
from solver.whole_game.arrays import Floats
from solver.whole_game.floating.batch import Batch, as_arrays
from solver.whole_game.floating.policy_iteration import WORST_ERROR
from solver.whole_game.floating.stage_matrix import Mapper
from solver.whole_game.graph import Graph, Outcomes
from solver.whole_game.values import TIE

_ROUNDING = 2.0**-53  # the largest relative error of one operation
_SWEEPS = 200


@lru_cache(maxsize=16)
def turn_error(rules: Rules, outcomes: Outcomes) -> float:
    """A bound on how far a computed reply's value is from the true one, given the same successors.

    Every sum is of terms between 0 and 1 with weights that total 1, so each addition is off by at
    most one rounding, and by no more than the term that it adds. Each decision can also give up
    two ties: that is the most by which ranking with a tolerance can misplace a state.
    """
    matrix = as_arrays(outcomes).matrix
    # By total and choice, how far each addition of its sum can be off.
    additions = np.split(np.minimum(matrix.chances, _ROUNDING), matrix.term_starts[1:-1])
    payoff = max(float(row.sum()) for row in additions) + 8 * _ROUNDING
    operations = sum(len(hand.moves) + 2 for hand in keep_table(rules.turn).hands.values())
    ties = 2 * (rules.dice - 1) + max(map(len, outcomes.chances)) - 1  # one die is no decision
    return payoff + operations * _ROUNDING + ties * (TIE + _ROUNDING)


def error_bound(game: Graph, values: Floats, residual: float) -> float:
    """A bound on the error of a game with one value, whose values are off by `residual` a turn."""
    if game.seats:
        return (residual + _described_rounding(game)) * float(game.most_turns())
    drift = _drift(game, values)
    return (residual + drift) * float(game.most_turns()) + drift


def confirmed_bound(batches: list[Batch], values: Floats, each: Mapper, residual: float) -> float:
    """The same bound for a duel that has no useful `most_turns`. The batches hold all of it.

    If no mover can reach `high` against an opponent who is held to `low`, and each can pass `low`
    against `high`, then the true chances lie between the two. We propose bounds that allow the
    residual for every turn left, and widen them until one sweep confirms that.
    """
    game = batches[0].game
    positions = np.concatenate([batch.positions for batch in batches])
    rounding = turn_error(game.rules, game.outcomes(int(positions[0])))
    drift = _drift(game, values)
    slack = 2 * (residual + drift)
    table = values.copy()

    def replies(opponents: Floats) -> Floats:
        """Each mover's best chance, if these are the movers' chances in the next position."""
        table[positions, 1] = 1 - opponents
        found = each(lambda batch: batch.reply(batch.worths(table)[0]).value, batches)
        return np.concatenate(list(found))

    own, _, turns = values[positions].T
    high, low = np.minimum(own + slack * turns, 1), np.maximum(own - slack * turns, 0)
    for _ in range(_SWEEPS):
        above = np.minimum(replies(low) + rounding, 1)
        below = np.maximum(replies(high) - rounding, 0)
        if (above <= high).all() and (below >= low).all():
            error = max((high - own).max(), (own - low).max()) + drift
            if error <= WORST_ERROR:
                return float(error)
            break
        high = np.where(above > high, np.minimum(above + slack, 1), high)
        low = np.where(below < low, np.maximum(below - slack, 0), low)
    raise StandOffError


def confirmed_bound_of_a_reply(
    batches: list[Batch], values: Floats, each: Mapper, residual: float
) -> float:
    """The same among described players.

    For the play that was found, the residual adds up over that play's turns. It remains to show
    that no other reply does much better. We propose upper bounds, and raise them until no turn,
    described or best, leads from the bounds after it to more than the bound before it.
    """
    game = batches[0].game
    rounding = _described_rounding(game) + max(
        turn_error(game.rules, game.outcomes(int(batch.positions[0]))) for batch in batches
    )
    slack = 2 * (residual + rounding)
    high = np.minimum(values + slack * values[:, -1:], 1)
    described = {batch: batch.as_described() for batch in batches if batch.way}

    def reached(batch: Batch) -> Floats:
        """By position, every player's column; or where the mover replies, only theirs."""
        if batch.way is None:
            return batch.reply(batch.worths(high)[0]).value[:, None]
        return batch.follow_round(high, described[batch])[:, :-1]

    for _ in range(_SWEEPS):
        holds = True
        for batch, found in zip(batches, list(each(reached, batches)), strict=True):
            bounds = high[batch.positions, : found.shape[1]]
            above = np.minimum(found + rounding, 1)
            holds &= bool((above <= bounds).all())
            raised = np.where(above > bounds, np.minimum(above + slack, 1), bounds)
            high[batch.positions, : found.shape[1]] = raised
        if holds:
            error = max((high - values)[:, :-1].max(), slack * values[:, -1].max())
            if error <= WORST_ERROR:
                return float(error)
            break
    raise StandOffError


def _described_rounding(game: Graph) -> float:
    """A described turn is one sum over all the slots, whose chances are sums over the totals."""
    slots = as_arrays(game.outcomes(game.size - 1)).matrix.slots
    return (2 * len(slots) + 8) * _ROUNDING


def _drift(game: Graph, values: Floats) -> float:
    """How far rounding has moved the two players' chances from summing to 1."""
    sums = values[:, 0] + values[:, 1]
    sums[list(game.finished())] = 1
    return float(abs(sums - 1).max()) + 2 * _ROUNDING
