"""Whether a sample's mean, of the totals or of their worths, is one that a play can have.

By Chernoff's bound, the mean of n turns passes (log E[exp(t·worth)] + rate) / t with chance at most
exp(−n·rate). That holds for every *tilt* t > 0, so we take the best of several.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import exp, log
from typing import NamedTuple

from solver.output.numbers import decimal
from solver.verify.best_plays import BestPlays
from solver.verify.setting import Setting
from solver.verify.verdict import Fault, Verdict

Chances = Mapping[int, Fraction] | Mapping[int, float]  # by outcome
Worths = Mapping[int, Fraction]

_TILTS = [1.1**power for power in range(-65, 100)]  # for worths that are spread over 1
_ROUNDING = Fraction(1, 10**10)  # of the same


class Mean(NamedTuple):
    seen: Fraction
    expected: Fraction
    low: Fraction  # the least that passes
    high: Fraction

    @property
    def holds(self) -> bool:
        return self.low <= self.seen <= self.high


def judge_mean(
    counts: Counter[int],
    worths: Worths,
    chances: Chances,
    false_alarms: float,
    plays: BestPlays | None = None,
) -> Mean:
    """Against these chances; with `plays`, against those of any best play."""
    rate = log(2 / false_alarms) / counts.total()
    low, high = (
        side * _limit({n: side * worth for n, worth in worths.items()}, chances, rate, plays)
        for side in (-1, 1)
    )
    seen = Fraction(sum(worths[n] * times for n, times in counts.items()), counts.total())
    expected = Fraction(sum(worths[n] * Fraction(chance) for n, chance in chances.items()))
    return Mean(seen, expected, low, high)


def report_worth(verdict: Verdict, mean: Mean, setting: Setting) -> None:
    if not mean.holds:
        words = (
            f"Played for {verdict.objective}, these turns are worth {decimal(mean.seen)} on "
            f"average, and {setting.play} {decimal(mean.expected)}. With this many, any mean from "
            f"{decimal(mean.low)} to {decimal(mean.high)} passes."
        )
        verdict.add(Fault("count", "the value", words))


def _limit(worths: Worths, chances: Chances, rate: float, plays: BestPlays | None) -> Fraction:
    """The highest mean that passes."""
    reached: Chances = plays.mixed_chances if plays else chances
    possible = [worths[n] for n, chance in reached.items() if chance]
    top, spread = max(possible), max(possible) - min(possible)
    if not spread:
        return top
    # Worths count from the top, and none beyond it can occur, so nothing overflows.
    scaled = {n: float((min(worth, top) - top) / spread) for n, worth in worths.items()}
    shares = {n: float(chance) for n, chance in chances.items()}

    def our_mean(worth: Callable[[int], float]) -> float:
        return sum(share * worth(n) for n, share in shares.items())

    def limit(tilt: float, mean_of: Callable[[Callable[[int], float]], float] = our_mean) -> float:
        moment = mean_of(lambda n: exp(tilt * scaled[n]))
        return (log(moment) + rate) / tilt if moment else 0

    best = min(_TILTS, key=limit)
    if plays:  # each tilt is a solve, so we try only a few
        lowest = min(limit(tilt, plays.highest_mean) for tilt in (best / 2, best, best * 2))
    else:
        lowest = limit(best)
    return min(top + spread * (Fraction(lowest) + _ROUNDING), top)
