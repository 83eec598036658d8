"""The equilibrium of a cycle in which best replies circle.

A policy is worth a + z·x to its mover, where x is their chance if nothing changes. The best replies
are the upper edge of those lines, so only neighbours in order of z are ever mixed, at the x where
their lines cross. We keep a short list of policies for each mover and find an equilibrium among
them by trying every *support*: each mover plays one policy or mixes two neighbours. A finite game
always has one. Any better reply then joins its list, until there is none.
"""

from bisect import insort
from typing import NamedTuple

import numpy as np

from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.batch import Batch
from solver.whole_game.floating.cycle_values import means
from solver.whole_game.floating.supports import best_support
from solver.whole_game.values import TIE

_ROUNDS = 100


class _PolicyLine(NamedTuple):
    """A policy, as the line a + z·x."""

    stay: float  # z
    away: list[float]  # a, for every column
    worths: Floats  # to which it is the best reply


class Equilibrium:
    """Of one cycle, as far as it has been found."""

    def __init__(self, values: Floats, movers: int) -> None:
        self.values = values  # (places, columns)
        self.gap = 0.0
        # By mover, each policy that is played: its weight, and the worths that it replies to.
        self.play: list[list[tuple[float, Floats]]] = []
        self._lists: list[list[_PolicyLine]] = [[] for _ in range(movers)]

    def take(
        self, if_unchanged: list[float], best: list[float], replies: list[_PolicyLine]
    ) -> bool:
        """Add the replies that are better than any so far, and say whether there were some."""
        grown = False
        for x, value, reply, policies in zip(
            if_unchanged, best, replies, self._lists, strict=False
        ):
            if all(value > (p.away[0] + p.stay * x) * (1 + TIE) for p in policies):
                insort(policies, reply, key=lambda policy: policy.stay)
                grown = True
        return grown

    def solve(self, if_unchanged: Floats, seats: Ints) -> None:
        """The equilibrium with each mover held to their list."""
        lengths = [len(policies) for policies in self._lists]
        # The arrays are rectangular, so a short list repeats its last policy.
        padded = [one + [one[-1]] * (max(lengths) - len(one)) for one in self._lists]
        away = np.array([[policy.away for policy in policies] for policies in padded])
        stay = np.array([[policy.stay for policy in policies] for policies in padded])
        support, weights = best_support(
            away, stay, np.array(lengths), if_unchanged, seats, self.values
        )
        self.play = []
        for policies, place, weight in zip(self._lists, support // 2, weights, strict=True):
            pair = zip((1 - weight, weight), policies[place : place + 2], strict=False)
            self.play.append([(float(share), policy.worths) for share, policy in pair if share])


def equilibria(
    batch: Batch, rows: Ints, payoffs: Floats, values: Floats, seats: Ints
) -> list[Equilibrium]:
    """Solve the cycles in these rows of the batch side by side, starting from their values."""
    # A position that comes round twice, as when lives are level, is played alike both times.
    found = [Equilibrium(values[one], len(set(one.tolist()))) for one in batch.positions[rows]]
    stay, places = batch.arrays.stay, rows.shape[1]
    unsettled = list(range(len(rows)))
    for round in range(_ROUNDS + 1):
        if not unsettled:
            break
        open_rows = rows[unsettled].ravel()
        present = np.array([found[cycle].values for cycle in unsettled])
        # Each mover's x is their own column in the next place of the cycle.
        if_unchanged = np.roll(present[..., seats[0]], -1, axis=1)
        worths = payoffs[open_rows, :, 0] + stay * if_unchanged.reshape(-1, 1)
        chances, best = batch.reply(worths)
        best = best.reshape(-1, places)
        stays, away = np.einsum("pt,t->p", chances, stay), means(chances, payoffs[open_rows])
        replies = list(map(_PolicyLine, stays.tolist(), away.tolist(), worths))
        gaps = abs(best - present[..., 0]).max(axis=1)

        improving = []
        for n, cycle in enumerate(unsettled):
            found[cycle].gap = float(gaps[n])
            if round == _ROUNDS:  # the last round only measures the gap
                continue
            own = replies[n * places : (n + 1) * places]
            if found[cycle].take(if_unchanged[n].tolist(), best[n].tolist(), own):
                found[cycle].solve(if_unchanged[n], seats)
                improving.append(cycle)
        unsettled = improving
    return found
