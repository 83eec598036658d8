"""Outcomes from random games, where they are not solved. No clock decides how many are played."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from solver.errors import StandOffError
from solver.output.numbers import Number
from solver.whole_game.accuracy import Z
from solver.whole_game.outcomes import GameOutcomes
from solver.whole_game.tally import Record, Tally

LONGEST = 20_000  # turns of one game, after which it is cut short
MOST_CUT_SHORT = 1 / 4  # of the games; with more, the game is a stand-off

_FIRST = 256  # games that show how many are needed, and how long one takes
_SPARE = 1.02  # a few more than seem needed mostly spare another batch
_WORK = 60.0  # seconds of one core, as the games count them
_FITTINGS = 200


class Batch(NamedTuple):
    record: Record
    work: float  # roughly its seconds


Play = Callable[[int, int], Batch]  # from how many games to play, and the number of the batch


def sampled(tally: Tally, play: Play, aim: float, played: Batch | None = None) -> GameOutcomes:
    """Games are added to those `played` until the aim is met or the work is spent."""
    batches = [played or play(_FIRST, 0)]
    allowed = _WORK
    while True:
        record = Record.joined([batch.record for batch in batches])
        if (~record.over).mean() > MOST_CUT_SHORT:
            raise StandOffError
        outcomes, games = tally.counted(record), len(record.turns)
        within = widest_half_width(outcomes, games)
        needed = ceil(_SPARE * games * (within / aim) ** 2) - games
        last = batches[-1]
        affordable = int(allowed / last.work * len(last.record.turns))
        if within <= aim or affordable < min(needed, _FIRST):
            # A game that was cut short could have ended in any way.
            return replace(outcomes, within=within + float((~record.over).mean()))
        batches.append(play(min(needed, affordable), len(batches)))
        allowed -= batches[-1].work


def widest_half_width(outcomes: GameOutcomes, games: int) -> float:
    """Of the 95% intervals for shares of so many games."""
    # The rule of three: what n games never showed may still have a chance of up to 3 / n.
    return max(Z * sqrt(outcomes.largest_variance / games), 3 / games)


def with_first_places(outcomes: GameOutcomes, win: Sequence[Number], doubt: float) -> GameOutcomes:
    """With `win`, which is surer than any sample and off by `doubt`, as the first places.

    The other places are scaled until each player and each place adds up to 1 again. That is
    iterative proportional fitting, and it only takes chance variation out.
    """
    if outcomes.places is None:
        return outcomes
    first, rest = np.array(win, float), np.array(outcomes.places)[:, 1:]
    rest[~rest.any(axis=1)] = 1 / rest.size  # of one who won every game in the sample
    for _ in range(_FITTINGS):
        rest /= rest.sum(axis=0).clip(1e-300)
        rest *= ((1 - first).clip(0) / rest.sum(axis=1).clip(1e-300))[:, None]
    places = np.column_stack([first, rest]).tolist()
    return replace(outcomes, places=places, within=max(outcomes.within or 0, doubt))
