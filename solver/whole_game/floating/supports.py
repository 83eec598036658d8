"""The search among supports that `cycle_mixing.py` describes, compiled.

Each mover has a list of policies: `away` is (movers, policies, columns) and `stay` (movers,
policies). A mover's support 2k is policy k alone, and 2k + 1 mixes it with the next.
"""

import numpy as np

from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.cycle_values import go_round
from solver.whole_game.floating.jit import compiled
from solver.whole_game.values import TIE

_NEWTON_STEPS = 12
_NUDGE = 1e-3  # the equations are nearly linear, so a large step keeps rounding out of the slopes
_TRIED, _LISTED = 50_000, 5_000_000  # the bounds on supports, after which the best so far must do


@compiled
def best_support(
    away: Floats, stay: Floats, lengths: Ints, if_unchanged: Floats, seats: Ints, values: Floats
) -> tuple[Ints, Floats]:
    """An equilibrium's support and weights, with its `values` filled in.

    The search widens from the best replies at `if_unchanged`, and takes the fewest mixers first.
    """
    movers, places = len(lengths), len(values)
    centres, support = np.zeros(movers, np.int64), np.zeros(movers, np.int64)
    best, weights, best_weights = np.zeros(movers, np.int64), np.zeros(movers), np.zeros(movers)
    low, high = np.zeros(movers, np.int64), np.zeros(movers, np.int64)
    for mover in range(movers):
        centres[mover] = 2 * _reply(away, stay, mover, if_unchanged[mover])[0]
    least = np.inf  # the most that any mover gains by deviating, at the best support so far
    tried = listed = 0
    for reach in (1, 3, 2 * stay.shape[1]):
        for mixers in range(movers + 1):
            for mover in range(movers):
                support[mover] = low[mover] = max(centres[mover] - reach, 0)
                high[mover] = min(centres[mover] + reach, 2 * lengths[mover] - 2)
            digit = 0
            while digit >= 0 and least > 0 and tried < _TRIED and listed < _LISTED:
                listed, mixing = listed + 1, 0
                for mover in range(movers):
                    mixing += support[mover] % 2
                if mixing == mixers:
                    tried += 1
                    _make_indifferent(away, stay, support, weights, seats, values)
                    gain = -np.inf
                    for mover in range(movers):
                        reply = _reply(away, stay, mover, values[(mover + 1) % places, seats[0]])[1]
                        gain = max(gain, reply - values[mover, 0] * (1 + TIE))
                    if gain < least:
                        least = gain
                        for mover in range(movers):
                            best[mover], best_weights[mover] = support[mover], weights[mover]
                digit = movers - 1  # the next support, as an odometer counts
                while digit >= 0 and support[digit] == high[digit]:
                    support[digit] = low[digit]
                    digit -= 1
                support[digit] += 1
    _values(away, stay, best, best_weights, seats, values)
    return best, best_weights


@compiled
def _reply(away: Floats, stay: Floats, mover: int, if_unchanged: float) -> tuple[int, float]:
    """The best policy of a list, and its value."""
    best, most = 0, -np.inf
    for policy in range(stay.shape[1]):
        value = away[mover, policy, 0] + stay[mover, policy] * if_unchanged
        if value > most:
            best, most = policy, value
    return best, most


@compiled
def _values(
    away: Floats, stay: Floats, support: Ints, weights: Floats, seats: Ints, values: Floats
) -> None:
    """Fill in the values round the cycle when everyone mixes with these weights."""
    mixed_away, mixed_stay = np.empty(values.shape), np.empty(len(values))
    for place in range(len(values)):
        mover = place % len(support)
        low, high, weight = support[mover] // 2, (support[mover] + 1) // 2, weights[mover]
        mixed_stay[place] = stay[mover, low] + weight * (stay[mover, high] - stay[mover, low])
        for column in range(len(seats)):
            rise = away[mover, high, column] - away[mover, low, column]
            mixed_away[place, column] = away[mover, low, column] + weight * rise
    go_round(mixed_away, mixed_stay, seats, values)


@compiled
def _make_indifferent(
    away: Floats, stay: Floats, support: Ints, weights: Floats, seats: Ints, values: Floats
) -> None:
    """By Newton's method, the weights that leave each mixer indifferent, or the nearest."""
    mixers, count, places = np.empty(len(support), np.int64), 0, len(values)
    for mover in range(len(support)):
        weights[mover] = 0.5 if support[mover] % 2 else 0.0
        if support[mover] % 2:
            mixers[count] = mover
            count += 1
    system, if_unchanged = np.empty((count, count + 1)), np.empty(count)  # slopes, then misses
    for _ in range(_NEWTON_STEPS if count else 0):
        _values(away, stay, support, weights, seats, values)
        furthest = 0.0
        for row in range(count):
            mover, low = mixers[row], support[mixers[row]] // 2
            rise = stay[mover, low + 1] - stay[mover, low]
            crossing = (away[mover, low, 0] - away[mover, low + 1, 0]) / (rise if rise > 0 else 1)
            if_unchanged[row] = values[(mover + 1) % places, seats[0]]
            system[row, count] = if_unchanged[row] - crossing
            furthest = max(furthest, abs(system[row, count]))
        if furthest < 1e-15:
            break
        for column in range(count):
            weight = weights[mixers[column]]
            weights[mixers[column]] += _NUDGE
            _values(away, stay, support, weights, seats, values)
            weights[mixers[column]] = weight
            for row in range(count):
                moved = values[(mixers[row] + 1) % places, seats[0]] - if_unchanged[row]
                system[row, column] = moved / _NUDGE
        _eliminate(system)
        stuck = True
        for row in range(count):
            weight = min(max(weights[mixers[row]] - system[row, count], -1.0), 2.0)
            stuck &= weight == weights[mixers[row]]
            weights[mixers[row]] = weight
        if stuck:
            break
    for mover in range(len(support)):
        weights[mover] = min(weights[mover], 1.0) if weights[mover] > 0 else 0.0
    _values(away, stay, support, weights, seats, values)


@compiled
def _eliminate(system: Floats) -> None:
    """Gauss and Jordan: the last column becomes the solution, with 0 for what is not determined."""
    size = len(system)
    for pivot in range(size):
        largest = pivot
        for row in range(pivot, size):
            if abs(system[row, pivot]) > abs(system[largest, pivot]):
                largest = row
        slope = system[largest, pivot]
        for column in range(size + 1):
            scaled = system[largest, column] / slope if slope else 0.0
            system[largest, column] = system[pivot, column]
            system[pivot, column] = scaled
        for row in range(size):
            factor = 0.0 if row == pivot else system[row, pivot]
            for column in range(size + 1):
                system[row, column] -= factor * system[pivot, column]
