"""Everyone's share of a race between independent scores, compiled.

With G(x) the chance that a player ends below x and P(x) that they end on it, player i's share is
Σₓ Pᵢ(x) ∫₀¹ Πⱼ (Gⱼ(x) + t·Pⱼ(x)) dt over the others j. That is because a tie with k others has the
factor tᵏ, whose integral is the share 1 / (k + 1). The integrand is a polynomial, which
Gauss-Legendre quadrature integrates exactly.
"""

import numpy as np

from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.jit import compiled

_FAR_BELOW = -(1 << 60)  # any score


@compiled
def race(
    states: Ints, sums: Floats, least: int, nodes: Floats, weights: Floats, shares: Floats
) -> None:
    """Add everyone's share (games, seats, gains) for each gain of the mover, from the least.

    `sums` has, by seat and by the number of turns, the chance of each gain above the least.
    """
    players, spread, width = shares.shape[1], shares.shape[2] - 1, sums.shape[2]
    below = np.zeros((players, sums.shape[1], width + 1))  # the chance of a smaller gain
    for seat in range(players):
        for turns in range(sums.shape[1]):
            for gain in range(width):
                below[seat, turns, gain + 1] = below[seat, turns, gain] + sums[seat, turns, gain]
    lowest, turns_left = np.empty(players, np.int64), np.empty(players, np.int64)
    on, under = np.empty(players), np.empty(players)  # P and G at one final score, by seat
    own_on, own_under = np.empty(spread + 1), np.empty(spread + 1)  # the mover's, by gain
    if_under, if_on = np.empty(players), np.empty(players)  # a seat's share, by the mover's end
    earlier = np.empty(players + 1)  # the product over the seats before each
    for game in range(len(states)):
        # The winning score lies between the highest of the least ends and of the most.
        mover, first, last = states[game, 0], _FAR_BELOW, _FAR_BELOW
        for seat in range(players):
            has_played = (mover - seat) % players <= states[
                game, 1
            ]  # in this round, after this turn
            turns_left[seat] = states[game, 2] - (1 if has_played else 0)
            turns = turns_left[seat] + (1 if seat == mover else 0)
            lowest[seat] = states[game, 3 + seat] + least * turns
            first = max(first, lowest[seat])
            last = max(last, lowest[seat] + spread * turns)

        for final in range(first, last + 1):
            for seat in range(players):
                needed = min(final - lowest[seat], width)
                on[seat] = sums[seat, turns_left[seat], needed] if needed < width else 0.0
                under[seat] = below[seat, turns_left[seat], needed]
                if_under[seat] = if_on[seat] = 0.0

            # The mover's factor depends on this turn's gain, so it is left out for now.
            on[mover], under[mover], movers_share = 0.0, 1.0, 0.0
            for node in range(len(nodes)):
                t, earlier[0], later = nodes[node], weights[node], 1.0
                for seat in range(players):
                    earlier[seat + 1] = earlier[seat] * (under[seat] + t * on[seat])
                movers_share += float(earlier[players])
                for seat in range(players - 1, -1, -1):
                    share = on[seat] * earlier[seat] * later
                    if_under[seat] += share
                    if_on[seat] += share * t
                    later *= under[seat] + t * on[seat]
            if_on[mover] = movers_share

            for gain in range(spread + 1):
                needed = min(final - lowest[mover] - gain, width)
                own_on[gain] = (
                    sums[mover, turns_left[mover], needed] if 0 <= needed < width else 0.0
                )
                own_under[gain] = below[mover, turns_left[mover], needed] if needed >= 0 else 0.0
            for seat in range(players):
                for gain in range(spread + 1):
                    shares[game, seat, gain] += (
                        if_under[seat] * own_under[gain] + if_on[seat] * own_on[gain]
                    )
