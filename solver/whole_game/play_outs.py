"""Everyone's chance when all follow a guide, by playing games out with the luck taken away.

A turn's luck is the guess after it less the mean of the guesses that it could have led to. That
averages 0 whatever the guesses, so a game's result less its luck is an unbiased estimate; and the
better the guesses, the less it varies. Backgammon programs adjust their roll-outs in this way.
"""

from collections.abc import Sequence
from functools import partial
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.errors import StandOffError
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.batch import best_choices, best_play, slot_chances
from solver.whole_game.floating.workers import workers
from solver.whole_game.guide import Guide
from solver.whole_game.progress import Progress

AIM, _FINE = 0.003, 0.0005  # for the half-width of the interval; the second where it is cheap

_Z = 1.96
_BLOCK, _BLOCKS = 256, 4  # games played side by side, and blocks between looks at the interval
_CHEAP, _WORK = 3.0, 100.0  # seconds of one core, as the guide counts them
_TURN, _STEP = 8e-6, 3e-4  # of those: a turn without its guesses, and a step of a block
_TRIAL = 8  # games that only show how long one takes; the least in a block
_LONGEST = 20_000  # turns of one game


class PlayedOut(NamedTuple):
    win: Floats
    within: Floats  # one number: the largest half-width of a seat's 95% interval


def turn(guide: Guide, states: Ints) -> tuple[Floats, Floats]:
    """The chance of each slot under the guide's advice, and the guesses after each."""
    after = guide.after(states)
    worths, choices = best_choices(guide.outcomes, after[np.arange(len(states)), :, states[:, 0]])
    chances = best_play(guide.rules, worths).chances
    return slot_chances(guide.outcomes, chances, choices, after.shape[1]), after


def lots(bits: np.random.PCG64, count: int) -> Floats:
    """From 0 to 1, out of the generator's raw output, which is the same everywhere."""
    return np.asarray(bits.random_raw(count) >> np.uint64(11)) * 2.0**-53


def move_on(
    guide: Guide, states: Ints, chances: Floats, after: Floats, drawn: Floats
) -> tuple[Ints, NDArray[np.bool_], Floats]:
    """The states that the lots `drawn` lead to, which games are over, and what each adds."""
    sums = chances.cumsum(axis=1)
    slots = (sums <= drawn[:, None] * sums[:, -1:]).sum(axis=1)
    states, over = guide.advance(states, slots)
    guessed = after[np.arange(len(slots)), slots]
    return states, over, np.einsum("gs,gsp->gp", chances, after) - guessed * ~over[:, None]


def half_width(games: Floats) -> float:
    """Of the 95% interval for the mean of these results; the widest, if they have columns."""
    # What no game showed can still happen about once in that many.
    return max(_Z * float(games.std(axis=0, ddof=1).max()) / sqrt(len(games)), 1 / len(games))


def play_out(
    guide: Guide,
    state: list[int],
    seed: Sequence[int],
    progress: Progress,
    threads: int | None = None,
) -> PlayedOut:
    """Games are added until the interval is narrow enough or the work is spent."""
    results: list[Floats] = []
    spent = 0.0
    with workers(threads) as pool:
        each = _block(guide, state, _TRIAL, [*seed, 2**32])[1] / _TRIAL
        size = int(min(max(_WORK / 4 / _BLOCKS / each, _TRIAL), _BLOCK))
        while True:
            seeds = [[*seed, len(results) + block] for block in range(_BLOCKS)]
            for some, work in pool.map(partial(_block, guide, state, size), seeds):
                results.append(some)
                spent += work
            games = np.vstack(results)
            within = half_width(games)
            enough = min((AIM / within) ** 2, max(spent / _CHEAP, (_FINE / within) ** 2))
            progress(done := min(max(enough, spent / _WORK), 1))
            if done == 1:
                # A hopeless seat's mean can stray below 0, where its true chance cannot be.
                win = games.mean(axis=0).clip(0)
                return PlayedOut(win / win.sum(), np.array([within]))


def _block(guide: Guide, state: list[int], games: int, seed: list[int]) -> tuple[Floats, float]:
    bits = np.random.PCG64(np.random.SeedSequence(seed))
    states, playing = np.tile(state, (games, 1)), np.arange(games)
    results, work = np.zeros((games, guide.players)), 0.0
    for _ in range(_LONGEST):
        chances, after = turn(guide, states)
        work += guide.work(states) + _TURN * len(states) + _STEP
        states, over, added = move_on(guide, states, chances, after, lots(bits, len(states)))
        results[playing] += added
        states, playing = states[~over], playing[~over]
        if not len(playing):
            return results, work
    raise StandOffError
