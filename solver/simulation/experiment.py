"""What real dice did, beside the exact chances, for the library."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from solver.output.numbers import percent, plural
from solver.output.view import Shown, View
from solver.rules import arguments, limits
from solver.simulation.dice_stream import DiceStream
from solver.simulation.samples import FALSE_ALARMS, Sample


class Row(NamedTuple):
    """One outcome, or several neighbours that are too rare to test apart."""

    outcome: str  # such as "30", "6-14" or "19+"
    seen: int
    share: float
    chance: Fraction
    low: float  # the counts put the true chance between these
    high: float


@dataclass(frozen=True, repr=False)
class Experiment(Shown):
    of: str  # what was counted: "total" or "hits"
    trials: int
    seed: int
    counts: dict[int, int]  # of each outcome that came up
    rows: list[Row]
    holds: bool  # whether the exact chances, and their running sums, all lie in their intervals

    def _view(self) -> View:
        verdict = "agree" if self.holds else "DO NOT agree"
        rows = [
            (
                row.outcome,
                f"{row.seen:,}",
                *(percent(p, 3) for p in (row.share, row.chance, row.low, row.high)),
            )
            for row in self.rows
        ]
        trials = f"{plural(self.trials, 'trial')} with seed {self.seed}"
        return View(
            f"Experiment: {trials} {verdict} with the exact chances",
            (self.of.title(), "Seen", "Share", "Exact", "Interval from", "to"),
            rows,
            align=">" * 6,
            notes=[f"Right chances miss an interval at most once in {1 / FALSE_ALARMS:,.0f} runs."],
        )


def experiment(
    name: str, trials: object, seed: object, play: Callable[[DiceStream, int], Sample]
) -> Experiment:
    """`name` is that of the caller's argument for the number of trials."""
    count, drawn = arguments.count(name, trials, 1, limits.GAMES), arguments.seed(seed)
    sample = play(DiceStream(drawn), count)
    fit = sample.test(FALSE_ALARMS)
    rows = [
        Row(cell.label, cell.count, cell.count / count, Fraction(cell.chance), cell.low, cell.high)
        for cell in fit.cells
    ]
    return Experiment(sample.of, count, drawn, dict(sorted(sample.counts.items())), rows, fit.holds)
