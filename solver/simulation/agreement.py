"""Whether refereed games turn out as the solver says.

As in `fit.py`, each chance and each running sum of chances is tested by Chernoff's bound. That
also holds for a shared place, which counts as a part of a game.
"""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

from solver.output.numbers import Number
from solver.simulation.fit import divergence
from solver.simulation.match import Simulation
from solver.simulation.samples import FALSE_ALARMS
from solver.whole_game.outcomes import Figure, GameOutcomes


class Cell(NamedTuple):
    of: str  # these two are as in `Figure`
    seat: int | None
    label: str  # such as "7", "≤7" or "36+"
    share: float  # of the games
    expected: Number


class Agreement(NamedTuple):
    misfits: list[Cell]  # from the furthest off


def agreement(played: Simulation, solved: GameOutcomes) -> Agreement:
    pairs = zip(played.outcomes.figures(), solved.figures(), strict=True)
    cells = [cell for seen, expected in pairs for cell in _cells(seen, expected)]
    threshold = log(2 * len(cells) / FALSE_ALARMS)

    def surprise(cell: Cell) -> float:
        """Against the nearest chance that the solver's error allows."""
        error, share = solved.error or 0, min(cell.share, 1)
        chance = min(max(share, cell.expected - error), cell.expected + error)
        return 0 if abs(share - chance) < 1e-12 else played.games * divergence(share, float(chance))

    misfits = [cell for cell in cells if surprise(cell) > threshold]
    return Agreement(sorted(misfits, key=surprise, reverse=True))


def _cells(seen: Figure, expected: Figure) -> Iterator[Cell]:
    of, seat, chances = expected
    open_end = max(chances) if of == "turns" else None
    shares: dict[int, float] = {}
    for outcome, share in seen.chances.items():
        pooled = outcome if open_end is None else min(outcome, open_end)
        shares[pooled] = shares.get(pooled, 0) + float(share)

    outcomes = sorted({*shares, *chances})
    share_so_far: float = 0
    chance_so_far: Number = 0
    for outcome in outcomes:
        share, chance = shares.get(outcome, 0), chances.get(outcome, 0)
        yield Cell(of, seat, f"{outcome}+" if outcome == open_end else str(outcome), share, chance)
        share_so_far, chance_so_far = share_so_far + share, chance_so_far + chance
        if outcome in outcomes[1:-2]:  # the other sums only repeat a cell
            yield Cell(of, seat, f"≤{outcome}", share_so_far, chance_so_far)
