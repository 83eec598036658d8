"""Everyone's share of a race between independent scores, compiled.

With G(x) the chance that a player ends below x and P(x) that they end on it, player i's share is
Σₓ Pᵢ(x) ∫₀¹ Πⱼ (Gⱼ(x) + t·Pⱼ(x)) dt over the others j. That is because a tie with k others has the
factor tᵏ, whose integral is the share 1 / (k + 1). The integrand is a polynomial, which
Gauss-Legendre quadrature integrates exactly. We take eight final scores x at a time, in lanes.
"""

from typing import NamedTuple

import numpy as np

from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.jit import compiled
from solver.whole_game.floating.lanes import EIGHT, eight_of, load_eight, store_eight, sum_of

_FAR_BELOW = -(1 << 60)  # any score


class Gains(NamedTuple):
    """By seat and by the number of turns, for each gain above the least that they can bring.

    The gains start at minus one turn's spread and run on past the most, so any eight can be read.
    """

    on: Floats  # the chance of just this gain
    under: Floats  # and of a smaller one


def as_gains(sums: Floats, spread: int) -> Gains:
    """`sums` has the chances from a gain of 0 to the most."""
    on = np.pad(sums, [(0, 0), (0, 0), (spread, EIGHT)])
    under = np.zeros_like(on)
    under[..., 1:] = on[..., :-1].cumsum(axis=2)
    return Gains(on, under)


@compiled
def race(
    states: Ints, gains: Gains, least: int, nodes: Floats, weights: Floats, shares: Floats
) -> None:
    """Fill in everyone's share (games, seats, gains) for each gain of the mover, from the least."""
    players, spread = shares.shape[1], shares.shape[2] - 1
    past_the_most = gains.on.shape[2] - EIGHT
    lowest, turns_left = np.empty(players, np.int64), np.empty(players, np.int64)
    # By seat: P and G, and its share if the mover ends under the final score, or on it.
    on, under, if_under, if_on = np.empty((4, players, EIGHT))
    earlier = np.empty((players, EIGHT))  # the product over the seats before each
    sums = np.empty((players, spread + 1, EIGHT))
    for game in range(len(states)):
        # The winning score lies between the highest of the least ends and of the most.
        mover, first, last = states[game, 0], _FAR_BELOW, _FAR_BELOW
        for seat in range(players):
            has_played = (mover - seat) % players <= states[game, 1]  # once this turn is over
            turns_left[seat] = states[game, 2] - (1 if has_played else 0)
            turns = turns_left[seat] + (1 if seat == mover else 0)
            lowest[seat] = states[game, 3 + seat] + least * turns
            first = max(first, lowest[seat])
            last = max(last, lowest[seat] + spread * turns)

        sums.fill(0)
        for final in range(first, last + 1, EIGHT):
            for seat in range(players):
                cell = seat, turns_left[seat], min(spread + final - lowest[seat], past_the_most)
                store_eight(on, (seat, 0), load_eight(gains.on, cell))
                store_eight(under, (seat, 0), load_eight(gains.under, cell))
                store_eight(if_under, (seat, 0), 0)
                store_eight(if_on, (seat, 0), 0)

            # The mover's factor depends on this turn's gain, so it is left out for now.
            store_eight(on, (mover, 0), 0)
            store_eight(under, (mover, 0), 1)
            for node in range(len(nodes)):
                t, later = nodes[node], eight_of(1)
                product = later * weights[node]
                for seat in range(players):
                    own = seat, 0
                    store_eight(earlier, own, product)
                    product = product * (load_eight(under, own) + load_eight(on, own) * t)
                store_eight(if_on, (mover, 0), load_eight(if_on, (mover, 0)) + product)
                for seat in range(players - 1, -1, -1):
                    own = seat, 0
                    share = load_eight(on, own) * load_eight(earlier, own) * later
                    store_eight(if_under, own, load_eight(if_under, own) + share)
                    store_eight(if_on, own, load_eight(if_on, own) + share * t)
                    later = later * (load_eight(under, own) + load_eight(on, own) * t)

            for gain in range(spread + 1):
                needed = min(spread + final - lowest[mover] - gain, past_the_most)
                ends_on = load_eight(gains.on, (mover, turns_left[mover], needed))
                ends_under = load_eight(gains.under, (mover, turns_left[mover], needed))
                for seat in range(players):
                    share = load_eight(if_under, (seat, 0)) * ends_under
                    share = share + load_eight(if_on, (seat, 0)) * ends_on
                    store_eight(sums, (seat, gain, 0), load_eight(sums, (seat, gain, 0)) + share)

        for seat in range(players):
            for gain in range(spread + 1):
                shares[game, seat, gain] = sum_of(load_eight(sums, (seat, gain, 0)))
