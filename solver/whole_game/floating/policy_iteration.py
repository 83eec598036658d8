"""Solve a stage in which any position can lead to any other, as healing makes it.

This is policy iteration: the values of everyone's play solve one linear system, and movers then
shift towards their best replies. Shifting only part of the way calms all but a few *restless* ones.
Each of those keeps a list of its replies; we measure how its play moves the values, and solve the
small game among the lists for a mix.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from math import log
from typing import Any

import numpy as np

from solver.errors import StandOffError
from solver.whole_game.arrays import Floats
from solver.whole_game.floating.batch import Batch, Settled
from solver.whole_game.floating.bicgstab import FixedPoint, fixed_point
from solver.whole_game.floating.lemke import balanced_weights
from solver.whole_game.progress import Progress
from solver.whole_game.values import TIE

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]  # like map, on threads

WORST_ERROR = 1e-6  # values that may be further off than this are not given

_ROUNDS = 200
_PATIENCE = 40  # rounds with restless movers in which the gap may fail to halve
_NEW_RESTLESS, _MOST_RESTLESS, _IDLE_POLICIES = 8, 250, 6
_PRODUCTS, _PRODUCTS_A_SOLVE = 30_000, 1_500  # the bound on the linear solver's work
_ROUNDING = 4e-15  # a residual that rounding explains
_GOAL_FOR_TWO, _GOAL = 1e-13, 1e-9


@dataclass
class _Policy:
    moves: Floats  # the chance of each slot
    recipe: Floats  # the worths and choices that give it
    weight: float = 0.0


class _Play:
    """How the movers of one batch play at present."""

    def __init__(self, batch: Batch, values: Floats) -> None:
        self.batch = batch
        self.switches = np.zeros(len(batch.positions), int)  # of the best reply, lately
        self.replies: Floats = np.zeros(1)
        self.reply(values)
        self.moves = self.replies.copy()

    def reply(self, values: Floats) -> None:
        payoffs, choices = self.batch.payoffs(values)
        chances, best = self.batch.reply(payoffs[..., 0])
        before, self.replies = self.replies, self.batch.slot_chances(chances, choices)
        self.switches += (self.replies != before).any(axis=1)
        self.recipes = np.hstack([payoffs[..., 0], choices])
        self.gains = best - values[self.batch.positions, 0]


@dataclass
class _Restless:
    play: _Play
    row: int
    policies: list[_Policy]
    echoes: list[Floats]  # what a gain here for each rival adds to the values of the whole stage

    @property
    def position(self) -> int:
        return int(self.play.batch.positions[self.row])


class PolicyIteration:
    def __init__(self, batches: list[Batch], values: Floats, each: Mapper) -> None:
        self._values, self._each, self._game = values, each, batches[0].game
        self._positions = np.concatenate([batch.positions for batch in batches])
        self._alive = int((batches[0].arrays.seatings[0][:-1] >= 0).sum())
        self.goal = _GOAL_FOR_TWO if self._alive == 2 else _GOAL
        values[self._positions, : self._alive] = 1 / self._alive
        self._plays: list[_Play] = list(each(lambda batch: _Play(batch, values), batches))
        self._restless: list[_Restless] = []
        self._scratch = np.zeros_like(values)
        self._budget = self._allowed = _PRODUCTS // (6 if self._alive == 2 else 1)
        # The more options a mover has, the wilder the swings, and the gentler each shift must be.
        options = int(np.diff(batches[0].arrays.matrix.choice_starts).max())
        self._step, self._calm_rounds = (0.65, 18) if options < 3 else (0.27, 80)

    def solve(self, progress: Progress) -> Settled:
        """Fill in the values, with the smallest gap that bounded work reaches."""
        best, kept, gap, idle = Settled(np.inf, []), self._values[self._positions], 1.0, 0
        for round in range(_ROUNDS):
            residual = self._evaluate(max(gap * 1e-4, _ROUNDING))
            list(self._each(lambda play: play.reply(self._values), self._plays))
            gap = max(residual, *(float(abs(play.gains).max()) for play in self._plays))
            turns = self._values[self._positions, -1]
            idle = idle + 1 if round > self._calm_rounds and gap > best.gap / 2 else 0
            # A residual can add up over all the turns that are left.
            if gap < best.gap and turns.min() > 0 and (residual + TIE) * turns.max() < WORST_ERROR:
                best, kept = Settled(gap, self._mixes()), self._values[self._positions]
            closeness = log(min(max(best.gap, self.goal), 1), self.goal)
            progress(max(round / _ROUNDS, 1 - self._budget / self._allowed, closeness))
            if best.gap <= self.goal or self._budget <= 0 or idle > _PATIENCE:
                break
            if round >= self._calm_rounds:
                self._find_restless(gap)
                self._mix_restless()
            self._shift(round)
        if best.gap > (WORST_ERROR if self._alive == 2 else 1):
            raise StandOffError
        self._values[self._positions] = kept
        return best

    def _shift(self, round: int) -> None:
        # Two players' replies seldom circle, so they first try whole steps.
        step = 1 if self._alive == 2 and round < self._calm_rounds else self._step
        for play in self._plays:
            play.moves = (1 - step) * play.moves + step * play.replies
            if round < self._calm_rounds * 3 // 4:
                play.switches[:] = 0
        for mover in self._restless:
            mover.play.moves[mover.row] = sum(p.weight * p.moves for p in mover.policies)

    def _find_restless(self, gap: float) -> None:
        """Take on those who keep switching and sway their rivals most, whatever they gain."""
        known = {(mover.play, mover.row) for mover in self._restless}
        candidates = []
        for play in self._plays:
            sway = abs(play.batch.follow(self._values, play.replies - play.moves)[:, :-1]).max(
                axis=1
            )
            for row in np.nonzero((play.switches >= 2) & (sway > gap))[0].tolist():
                if (play, row) not in known:
                    candidates.append((sway[row], play, row))
        candidates.sort(key=lambda candidate: -candidate[0])
        for _, play, row in candidates[: min(_NEW_RESTLESS, _MOST_RESTLESS - len(known))]:
            echoes = []
            for column in range(1, self._alive):
                source = np.zeros((len(self._positions), self._values.shape[1]))
                source[self._positions == play.batch.positions[row], column] = 1
                echoes.append(self._linear(source, source, 1e-4).point)
            self._restless.append(_Restless(play, row, [], echoes))

    def _mix_restless(self) -> None:
        """Add each restless mover's reply to its list, and weigh the lists anew."""
        if not self._restless:
            return
        for mover in self._restless:
            idle = [id(policy) for policy in mover.policies if not policy.weight]
            mover.policies = [p for p in mover.policies if id(p) not in idle[:-_IDLE_POLICIES]]
            reply = mover.play.replies[mover.row]
            if not any((policy.moves == reply).all() for policy in mover.policies):
                recipe = mover.play.recipes[mover.row].copy()
                mover.policies.append(_Policy(reply.copy(), recipe, float(not mover.policies)))
        listed = [(mover, policy) for mover in self._restless for policy in mover.policies]
        batch = Batch(self._game, owners := np.array([mover.position for mover, _ in listed]))
        shifts = np.array([policy.moves - mover.play.moves[mover.row] for mover, policy in listed])
        changes = batch.follow(self._values, shifts)
        slopes = np.zeros((len(listed), len(listed)))
        for mover in self._restless:
            own = owners == mover.position
            for column, echo in enumerate(mover.echoes, 1):
                self._scratch[self._positions] = echo
                felt = batch.follow(self._scratch, shifts)[:, 0]
                slopes[:, own] += np.outer(felt, changes[own, column])
        if (weights := balanced_weights(changes[:, 0], slopes, owners)) is not None:
            for (_, policy), weight in zip(listed, weights, strict=True):
                policy.weight = float(weight)
        else:
            self._budget -= self._allowed // 5  # too many are restless for this method to calm

    def _mixes(self) -> list[Floats]:
        return [
            np.hstack([mover.position, policy.weight, policy.recipe])
            for mover in self._restless
            for policy in mover.policies
            if 0 < policy.weight < 1
        ]

    def _evaluate(self, tolerance: float) -> float:
        """Set the values to those of the present play, and return the residual."""
        start = self._values[self._positions]
        known = self._after_a_turn(self._values, np.zeros_like(start))
        known[:, -1] += 1
        found = self._linear(known, start, tolerance)
        found.point[:, :-1] = found.point[:, :-1].clip(0, 1)
        self._values[self._positions] = found.point
        return found.residual

    def _linear(self, known: Floats, start: Floats, tolerance: float) -> FixedPoint:
        product = partial(self._after_a_turn, self._scratch)
        found = fixed_point(product, known, start, tolerance, min(self._budget, _PRODUCTS_A_SOLVE))
        self._budget -= found.products
        return found

    def _after_a_turn(self, table: Floats, inside: Floats) -> Floats:
        table[self._positions] = inside
        means = self._each(lambda play: play.batch.follow(table, play.moves), self._plays)
        return np.vstack(list(means))
