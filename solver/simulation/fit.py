"""Whether counts fit given chances, at a false-alarm rate that holds for any sample size.

If an event has chance p, then its share x of n trials has n·KL(x ‖ p) > t with chance at most
2·exp(−t), by Chernoff's bound. We test each cell and each running sum of cells that way and share
the rate out among them. Unlike the χ² approximation, this is still true far out in the tails.
"""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import inf, log, log1p

_LEAST_EXPECTED = 10  # sparser cells are pooled with their neighbours


@dataclass(frozen=True)
class Group:
    """Neighbouring outcomes that are tested as one: a cell, or a running sum of cells."""

    first: int
    last: int | None  # None where it runs on for ever
    count: int
    chance: Fraction | float
    low: float  # the interval that holds the true chance
    high: float

    @property
    def label(self) -> str:
        if self.last is None:
            return f"{self.first}+"
        return str(self.first) if self.first == self.last else f"{self.first}-{self.last}"

    @property
    def fits(self) -> bool:
        return self.low <= self.chance <= self.high

    @property
    def relative(self) -> float:
        """The furthest that the true chance can be from the given one, as a share of that."""
        return max(self.high / self.chance - 1, 1 - self.low / self.chance)


@dataclass(frozen=True)
class Fit:
    trials: int
    cells: list[Group]
    sums: list[Group]  # from the first cell up to each later one
    threshold: float  # the t above

    def accepted(self, cell: Group) -> tuple[int, int]:
        """The least and the greatest count that would pass in this cell."""
        chance, counts = float(cell.chance), range(self.trials + 1)

        def side(count: int) -> int:
            """-1 if the count is too low, 0 if it passes, and 1 if it is too high."""
            share = count / self.trials
            if self.trials * divergence(share, chance) <= self.threshold:
                return 0
            return 1 if share > chance else -1

        return bisect_left(counts, 0, key=side), bisect_left(counts, 1, key=side) - 1

    @property
    def misfits(self) -> list[Group]:
        return [cell for cell in self.cells + self.sums if not cell.fits]

    @property
    def telling_misfits(self) -> list[Group]:
        """Running sums catch a drift that no single cell shows, but otherwise only repeat it."""
        return [cell for cell in self.cells if not cell.fits] or self.misfits[:1]

    @property
    def holds(self) -> bool:
        return not self.misfits

    @property
    def unseen(self) -> float:
        """The furthest that any cell's true chance can be from the given one."""
        return max(max(cell.high - cell.chance, cell.chance - cell.low) for cell in self.cells)


def fit(
    counts: Mapping[int, int],
    chances: Mapping[int, Fraction] | Mapping[int, float],
    false_alarms: float,
    *,
    open_ended: bool = False,
    pooled: bool = True,
) -> Fit:
    """Test counts by outcome. If `open_ended`, the last outcome stands for itself or more."""
    trials = sum(counts.values())
    outcomes = sorted({*chances, *counts})
    groups: list[list[int]] = []
    # What cannot happen is never pooled: one sighting refutes the claim.
    impossible = [[n] for n in outcomes if counts.get(n) and not chances.get(n)]

    def sparse(group: list[int]) -> bool:
        return pooled and trials * sum(chances[n] for n in group) < _LEAST_EXPECTED

    for outcome in (n for n in outcomes if chances.get(n)):
        if groups and sparse(groups[-1]):
            groups[-1].append(outcome)
        else:
            groups.append([outcome])
    if len(groups) > 1 and sparse(groups[-1]):
        groups[-2:] = [groups[-2] + groups[-1]]
    # The first running sum is a cell, the last is everything, and the one before mirrors a cell.
    running = list(accumulate(groups))[1:-2] if pooled else []
    threshold = log(2 * (len(groups) + len(running)) / false_alarms)

    def cell(group: list[int]) -> Group:
        count = sum(counts.get(n, 0) for n in group)
        chance = sum(chances.get(n, 0) for n in group)
        last = None if open_ended and group[-1] == outcomes[-1] else group[-1]
        low, high = (_edge(count / trials, end, threshold / trials) for end in (0.0, 1.0))
        return Group(group[0], last, count, min(chance, Fraction(1)), low, high)

    cells = list(map(cell, sorted(groups + impossible)))
    return Fit(trials, cells, list(map(cell, running)), threshold)


def _edge(share: float, end: float, threshold: float) -> float:
    """The chance furthest towards `end` that the observed share does not reject."""
    inside = share
    for _ in range(100):
        middle = (inside + end) / 2
        if divergence(share, middle) <= threshold:
            inside = middle
        else:
            end = middle
    if end == 0 and share > 0:  # what was seen is not impossible
        return inside
    return end


def divergence(share: float, chance: float) -> float:
    """Kullback-Leibler, of an observed share from a chance."""
    if chance in (0, 1):
        return 0 if share == chance else inf
    yes = share * log(share / chance) if share else 0
    no = (1 - share) * (log1p(-share) - log1p(-chance)) if share < 1 else 0
    return yes + no
