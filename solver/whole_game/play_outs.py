"""Everyone's chance when all follow a guide, by playing games out with the luck taken away.

A turn's luck is the guess after it less the mean of the guesses that it could have led to. That
averages 0 whatever the guesses, so a game's result less its luck is an unbiased estimate; and the
better the guesses, the less it varies. Backgammon programs adjust their roll-outs in this way.

A *state* here is a position as the guide encodes it: a row of numbers, led by the mover's seat.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from solver.errors import StandOffError
from solver.whole_game.accuracy import Z
from solver.whole_game.arrays import Floats, Ints, Mask
from solver.whole_game.draws import drawn_slots, uniform_draws
from solver.whole_game.floating.batch import best_choices, best_play, described_slots, slot_chances
from solver.whole_game.floating.jit import compiled
from solver.whole_game.floating.workers import workers
from solver.whole_game.guide import Guide
from solver.whole_game.progress import Progress
from solver.whole_game.sampling import LONGEST, MOST_CUT_SHORT, Batch
from solver.whole_game.tally import Record
from solver.whole_game.ways import Way

AIM, _FINE = 0.003, 0.0005  # for the half-width of the interval; the second where it is cheap

_BLOCK, _BLOCKS = 256, 4  # games played side by side, and blocks between looks at the interval
_RECORDED_BLOCK = 1024  # games played side by side for their record alone
_CHEAP, _WORK = 3.0, 100.0  # seconds of one core, as the guide counts them
_TURN = 8e-6  # seconds for one game's turn, besides its guesses
_STEP = 3e-4  # seconds for moving a block on by a turn, however few its games
_TRIAL = 8  # games that only show how long one takes; the least in a block


class PlayedOut(NamedTuple):
    win: Floats
    within: Floats  # one number: the largest half-width of a seat's 95% interval
    work: Floats  # one number
    record: Record


class PlayedBlock(NamedTuple):
    results: Floats  # (games, seats), each less its luck
    work: float
    record: Record


class PlayedTurn(NamedTuple):
    """One turn of each game that is still going on."""

    games: Ints
    states: Ints
    chances: Floats  # these two are as `turn` gives them
    after: Floats
    slots: Ints  # as they were drawn
    following: Ints  # the next states
    over: Mask

    def added(self) -> Floats:
        """(games, seats): what the turn adds to the results, which is minus its luck.

        That is the mean guess, less the guess after it. A game's last turn adds the result too.
        That equals the guess after it, so the two cancel and only the mean guess is left.
        """
        guessed = self.after[np.arange(len(self.slots)), self.slots]
        return mean_guess(self.chances, self.after) - np.where(self.over[:, None], 0, guessed)


def turn(
    guide: Guide, states: Ints, described: Iterable[tuple[Way, Mask]] | None = None
) -> tuple[Floats, Floats]:
    """The chance of each slot, and the guesses after each.

    Movers follow the guide's advice, except in the games that are `described` with a way. By
    default those are the games in which one of the guide's own described seats is to move.
    """
    after = guide.after(states)
    chances, advised = _described_chances(guide, states, described, after.shape[1])
    (games_advised,) = np.nonzero(advised)
    if len(games_advised):
        movers_own = after[games_advised, :, states[games_advised, 0]]
        worths, choices = best_choices(guide.outcomes, movers_own)
        totals = best_play(guide.rules, worths).chances
        chances[games_advised] = slot_chances(guide.outcomes, totals, choices, after.shape[1])
    return chances, after


def _described_chances(
    guide: Guide, states: Ints, described: Iterable[tuple[Way, Mask]] | None, slots: int
) -> tuple[Floats, Mask]:
    """The chance of each slot where the mover is described, and which games that leaves open."""
    chances, advised = np.empty((len(states), slots)), np.ones(len(states), bool)
    for way, games in _described_movers(guide, states) if described is None else described:
        if games.any():
            views = guide.views(states[games])
            chances[games] = described_slots(guide.rules, guide.outcomes, way, views, slots)
            advised &= ~games
    return chances, advised


def _described_movers(guide: Guide, states: Ints) -> Iterator[tuple[Way, Mask]]:
    for way in dict.fromkeys(guide.seats):
        if not way.replies:
            yield way, np.array([seat is way for seat in guide.seats])[states[:, 0]]


@compiled
def mean_guess(chances: Floats, after: Floats) -> Floats:
    """(games, seats), from the two arrays that `turn` gives."""
    means = np.zeros((len(after), after.shape[2]))
    for game in range(len(after)):
        for seat in range(after.shape[2]):
            mean = 0.0
            for slot in range(after.shape[1]):
                mean += chances[game, slot] * after[game, slot, seat]
            means[game, seat] = mean
    return means


def played_turns(
    guide: Guide,
    states: Ints,
    turn_in: Callable[[Ints], tuple[Floats, Floats]],
    draws_for: Callable[[Ints], Floats],
    longest: int,
) -> Iterator[PlayedTurn]:
    """A game from each state, side by side, until all are over or so many turns have passed.

    `turn_in` is like `turn`. `draws_for` gives a uniform draw for each of some games.
    """
    games = np.arange(len(states))
    for _ in range(longest):
        chances, after = turn_in(states)
        slots = drawn_slots(chances, draws_for(games))
        following, over = guide.advance(states, slots)
        yield PlayedTurn(games, states, chances, after, slots, following, over)
        states, games = following[~over], games[~over]
        if not len(games):
            return


def normal_half_width(games: Floats) -> float:
    """Of the 95% interval for the mean of these figures; the widest, if they have columns."""
    return Z * float(games.std(axis=0, ddof=1).max()) / sqrt(len(games))


def half_width(games: Floats) -> float:
    """The same for shares of the win."""
    # The rule of three: what n games never showed may still have a chance of up to 3 / n.
    return max(normal_half_width(games), 3 / len(games))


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
            work = sum(block.work for block in blocks)
            done = _share_done(within, work)
            progress(done)
    record = Record.joined([block.record for block in blocks])
    # The guess for a game that was cut short could be wholly wrong.
    within += float((~record.over).mean())
    # A hopeless seat's mean can stray below 0, where its true chance cannot be.
    win = games.mean(axis=0).clip(0)
    return PlayedOut(win / win.sum(), np.array([within]), np.array([work]), record)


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
    """One game from each state. Of a game that is cut short, the guess stands for the result."""
    results, work = np.zeros((len(states), guide.players)), 0.0
    record = Record.blank(len(states), guide.players)
    for played in _recorded_turns(guide, states, partial(turn, guide), seed, record):
        results[played.games] += played.added()
        work += guide.work(played.states) + _TURN * len(played.games) + _STEP
    cut_short = ~played.over
    if cut_short.sum() > MOST_CUT_SHORT * len(states):
        raise StandOffError
    if cut_short.any():
        results[played.games[cut_short]] += mean_guess(*turn(guide, played.following[cut_short]))
    return PlayedBlock(results, work, record)


def play_more(guide: Guide, state: list[int], seed: Sequence[int], games: int) -> Batch:
    """Games for their record alone, so that only a mover who takes advice needs any guesses."""
    sizes = [len(part) for part in np.array_split(range(games), ceil(games / _RECORDED_BLOCK))]
    starts = [np.tile(state, (size, 1)) for size in sizes]
    seeds = [[*seed, block] for block in range(len(sizes))]
    with workers() as pool:
        blocks = list(pool.map(partial(_record_block, guide), starts, seeds))
    return Batch(Record.joined([one.record for one in blocks]), sum(one.work for one in blocks))


def _record_block(guide: Guide, states: Ints, seed: list[int]) -> Batch:
    record, work = Record.blank(len(states), guide.players), 0.0
    slot_count = guide.after(states[:1]).shape[1]

    def without_guesses(states: Ints) -> tuple[Floats, Floats]:
        nonlocal work
        chances, advised = _described_chances(guide, states, None, slot_count)
        if advised.any():
            chances[advised], _ = turn(guide, states[advised], described=())
            work += guide.work(states[advised])
        return chances, np.empty(0)

    for played in _recorded_turns(guide, states, without_guesses, seed, record):
        work += _TURN * len(played.games) + _STEP
    return Batch(record, work)


def _recorded_turns(
    guide: Guide,
    states: Ints,
    turn_in: Callable[[Ints], tuple[Floats, Floats]],
    seed: list[int],
    record: Record,
) -> Iterator[PlayedTurn]:
    bits = np.random.PCG64(np.random.SeedSequence(seed))

    def draws_for(games: Ints) -> Floats:
        return uniform_draws(bits, len(games))

    for played in played_turns(guide, states, turn_in, draws_for, LONGEST):
        marks = guide.marks(played.states, played.following)
        tied = guide.tied(played.following, played.slots) if played.over.any() else played.over
        record.add_turn(played.games, marks, played.over, tied)
        yield played
