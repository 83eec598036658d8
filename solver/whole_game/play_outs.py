"""Everyone's chance when all follow a guide, by playing games out with the luck taken away.

A turn's luck is the guess after it less the mean of the guesses that it could have led to. That
averages 0 whatever the guesses, so a game's result less its luck is an unbiased estimate; and the
better the guesses, the less it varies. Backgammon programs adjust their roll-outs in this way.

A *state* here is a position as the guide encodes it: a row of numbers, led by the mover's seat.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import sqrt
from typing import NamedTuple

import numpy as np

from solver.errors import StandOffError
from solver.whole_game.arrays import Floats, Ints, Mask
from solver.whole_game.floating.batch import best_choices, best_play, described_slots, slot_chances
from solver.whole_game.floating.workers import workers
from solver.whole_game.guide import Guide
from solver.whole_game.progress import Progress
from solver.whole_game.ways import Way

AIM, _FINE = 0.003, 0.0005  # for the half-width of the interval; the second where it is cheap

_Z = 1.96  # standard errors on each side of a 95% interval
_BLOCK, _BLOCKS = 256, 4  # games played side by side, and blocks between looks at the interval
_CHEAP, _WORK = 3.0, 100.0  # seconds of one core, as the guide counts them
_TURN = 8e-6  # seconds for one game's turn, besides its guesses
_STEP = 3e-4  # seconds for moving a block on by a turn, however few its games
_TRIAL = 8  # games that only show how long one takes; the least in a block
_LONGEST = 20_000  # turns of one game, after which the guess stands for its result
_MOST_CUT_SHORT = 1 / 4  # of a block's games; with more, the game is a stand-off


class PlayedOut(NamedTuple):
    win: Floats
    within: Floats  # one number: the largest half-width of a seat's 95% interval


class PlayedBlock(NamedTuple):
    results: Floats  # (games, seats), each less its luck
    work: float
    cut_short: int  # games


def turn(
    guide: Guide, states: Ints, described: Iterable[tuple[Way, Mask]] | None = None
) -> tuple[Floats, Floats]:
    """The chance of each slot, and the guesses after each.

    Movers follow the guide's advice, except in the games that are `described` with a way. By
    default those are the games in which one of the guide's own described seats is to move.
    """
    after = guide.after(states)
    chances, advised = np.empty(after.shape[:2]), np.ones(len(states), bool)
    for way, games in _described_movers(guide, states) if described is None else described:
        if games.any():
            views = guide.views(states[games])
            chances[games] = described_slots(
                guide.rules, guide.outcomes, way, views, after.shape[1]
            )
            advised &= ~games
    (games_advised,) = np.nonzero(advised)
    if len(games_advised):
        movers_own = after[games_advised, :, states[games_advised, 0]]
        worths, choices = best_choices(guide.outcomes, movers_own)
        totals = best_play(guide.rules, worths).chances
        chances[games_advised] = slot_chances(guide.outcomes, totals, choices, after.shape[1])
    return chances, after


def _described_movers(guide: Guide, states: Ints) -> Iterator[tuple[Way, Mask]]:
    for way in dict.fromkeys(guide.seats):
        if not way.replies:
            yield way, np.array([seat is way for seat in guide.seats])[states[:, 0]]


def mean_guess(chances: Floats, after: Floats) -> Floats:
    """(games, seats), from the two arrays that `turn` gives."""
    return np.asarray(np.einsum("gs,gsp->gp", chances, after))


def uniform_draws(bits: np.random.PCG64, count: int) -> Floats:
    """From 0 to 1, out of the generator's raw output, which is the same everywhere."""
    return np.asarray(bits.random_raw(count) >> np.uint64(11)) * 2.0**-53


def move_on(
    guide: Guide, states: Ints, chances: Floats, after: Floats, draws: Floats
) -> tuple[Ints, Mask, Floats]:
    """The states that uniform draws lead to, which games are over, and what each turn adds.

    A turn adds minus its luck: the mean guess, less the guess after it. A game's last turn adds the
    result too. That equals the guess after it, so the two cancel and only the mean guess is left.
    """
    running = chances.cumsum(axis=1)
    slots = (running <= draws[:, None] * running[:, -1:]).sum(axis=1)
    states, over = guide.advance(states, slots)
    guessed = after[np.arange(len(slots)), slots]
    return states, over, mean_guess(chances, after) - np.where(over[:, None], 0, guessed)


def half_width(games: Floats) -> float:
    """Of the 95% interval for the mean of these results; the widest, if they have columns."""
    normal = _Z * float(games.std(axis=0, ddof=1).max()) / sqrt(len(games))
    # The rule of three: what n games never showed may still have a chance of up to 3 / n.
    return max(normal, 3 / len(games))


def play_out(
    guide: Guide,
    state: list[int],
    seed: Sequence[int],
    progress: Progress,
    threads: int | None = None,
) -> PlayedOut:
    """Games are added until the interval is narrow enough or the work is spent."""
    blocks: list[PlayedBlock] = []
    with workers(threads) as pool:
        work_a_game = play_block(guide, np.tile(state, (_TRIAL, 1)), [*seed, 2**32]).work / _TRIAL
        affordable = _WORK / 4 / _BLOCKS / work_a_game  # so that there are four looks or more
        size = int(min(max(affordable, _TRIAL), _BLOCK))
        done = 0.0
        while done < 1:
            seeds = [[*seed, len(blocks) + block] for block in range(_BLOCKS)]
            blocks += pool.map(partial(play_block, guide, np.tile(state, (size, 1))), seeds)
            games = np.vstack([block.results for block in blocks])
            within = half_width(games)
            done = _share_done(within, sum(block.work for block in blocks))
            progress(done)
    # The guess for a game that was cut short could be wholly wrong.
    within += sum(block.cut_short for block in blocks) / len(games)
    # A hopeless seat's mean can stray below 0, where its true chance cannot be.
    win = games.mean(axis=0).clip(0)
    return PlayedOut(win / win.sum(), np.array([within]))


def _share_done(within: float, spent: float) -> float:
    """How far the play-outs have come, from 0 to 1. At 1 they stop.

    They stop at `AIM`, but go on towards `_FINE` while that is cheap; and they always stop once the
    work is spent. Four times the games halve the interval, hence the squares.
    """
    to_the_aim = (AIM / within) ** 2
    to_the_finer_aim = max((_FINE / within) ** 2, spent / _CHEAP)
    to_both_aims = min(to_the_aim, to_the_finer_aim)
    return min(max(to_both_aims, spent / _WORK), 1)


def play_block(guide: Guide, states: Ints, seed: list[int]) -> PlayedBlock:
    """One game from each state."""
    bits = np.random.PCG64(np.random.SeedSequence(seed))
    games, playing = len(states), np.arange(len(states))
    results, work = np.zeros((games, guide.players)), 0.0
    for _ in range(_LONGEST):
        chances, after = turn(guide, states)
        work += guide.work(states) + _TURN * len(states) + _STEP
        draws = uniform_draws(bits, len(states))
        states, over, added = move_on(guide, states, chances, after, draws)
        results[playing] += added
        states, playing = states[~over], playing[~over]
        if not len(playing):
            return PlayedBlock(results, work, 0)
    if len(playing) > _MOST_CUT_SHORT * games:
        raise StandOffError
    results[playing] += mean_guess(*turn(guide, states))
    return PlayedBlock(results, work, len(playing))
