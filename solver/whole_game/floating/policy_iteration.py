"""Solve a stage in which any position can lead to any other, as healing makes it.

This is policy iteration: the values of everyone's play solve one linear system, and movers then
shift towards their best replies. Shifting only part of the way calms all but a few *restless* ones,
whose best reply keeps switching. Each of those keeps a list of its replies. We measure how its play
moves the values, and solve the small game among the lists for a mix.
"""

from dataclasses import dataclass
from math import log

import numpy as np

from solver.errors import StandOffError
from solver.whole_game.arrays import Floats, Ints
from solver.whole_game.floating.batch import Batch, Settled
from solver.whole_game.floating.bicgstab import FixedPoint, fixed_point
from solver.whole_game.floating.lemke import balanced_weights
from solver.whole_game.floating.stage_matrix import Mapper, StageMatrix
from solver.whole_game.mixed_play import MixedPolicy
from solver.whole_game.progress import Progress
from solver.whole_game.values import TIE

WORST_ERROR = 1e-6  # values that may be further off than this are not given

_GOAL_WITH_ONE_VALUE, _GOAL = 1e-13, 1e-9  # for the gap
_ROUNDING = 4e-15  # a residual that rounding explains

# The bounds on work.
_ROUNDS = 200
_PATIENCE = 40  # rounds with restless movers in which the gap may fail to halve
_PRODUCTS, _PRODUCTS_A_SOLVE = 30_000, 1_500  # of a matrix, in the linear solver
_NEW_RESTLESS, _MOST_RESTLESS = 8, 250  # in one round, and in all
_IDLE_REPLIES = 6  # that a restless mover keeps listed although they have no weight


def is_trustworthy(turns: Floats, residual: float = 0.0) -> bool:
    """Of values with so many turns left on average, over all of which a residual can add up."""
    return bool(turns.min() > 0 and (residual + TIE) * turns.max() < WORST_ERROR)


class _BatchPlay:
    """How the movers of one batch play at present, and how they would best reply to that."""

    def __init__(self, batch: Batch, values: Floats) -> None:
        self.batch = batch
        self.switches = np.zeros(len(batch.positions), int)  # of the best reply, lately
        # (positions, slots): the chance of each
        self.replies: Floats = batch.as_described() if batch.way else np.zeros(1)
        self.gains: Floats = np.zeros(1)
        self.reply(values)
        self.present = self.replies.copy()

    def reply(self, values: Floats) -> None:
        if self.batch.way:
            return
        payoffs, choices = self.batch.payoffs(values)
        chances, best = self.batch.reply(payoffs[..., 0])
        before, self.replies = self.replies, self.batch.slot_chances(chances, choices)
        self.switches += (self.replies != before).any(axis=1)
        self.worths, self.choices = payoffs[..., 0].copy(), choices  # that give the replies
        self.gains = best - values[self.batch.positions, 0]


@dataclass
class _ListedReply:
    slots: Floats  # the chance of each
    worths: Floats  # these two give it, as in `MixedPolicy`
    choices: Ints
    weight: float


@dataclass
class _Restless:
    play: _BatchPlay
    row: int
    replies: list[_ListedReply]
    # For each rival: what a gain of 1 for them here adds to the values of the whole stage.
    influences: list[Floats]

    @property
    def position(self) -> int:
        return int(self.play.batch.positions[self.row])

    def list_latest_reply(self) -> None:
        idle = [id(reply) for reply in self.replies if not reply.weight]
        self.replies = [reply for reply in self.replies if id(reply) not in idle[:-_IDLE_REPLIES]]
        latest = self.play.replies[self.row]
        if not any((reply.slots == latest).all() for reply in self.replies):
            weight = 0.0 if self.replies else 1.0
            worths, choices = self.play.worths[self.row].copy(), self.play.choices[self.row].copy()
            self.replies.append(_ListedReply(latest.copy(), worths, choices, weight))


class PolicyIteration:
    def __init__(self, batches: list[Batch], values: Floats, each: Mapper) -> None:
        self._batches, self._values, self._each = batches, values, each
        self._positions = np.concatenate([batch.positions for batch in batches])
        arrays = batches[0].arrays
        self._alive = int((arrays.seatings[0][:-1] >= 0).sum())
        # With two players, or with only one who thinks, the game has one value and no mixed play.
        self._one_value = self._alive == 2 or bool(batches[0].game.seats)
        self._goal = _GOAL_WITH_ONE_VALUE if self._one_value else _GOAL
        self._allowed = _PRODUCTS // 6 if self._one_value else _PRODUCTS
        self._budget = self._allowed
        # The more options a mover has, the wilder the swings, and the gentler each shift must be.
        options = int(np.diff(arrays.matrix.choice_starts).max())
        self._step, self._calm_rounds = (0.65, 18) if options < 3 else (0.27, 80)

        values[self._positions, : self._alive] = 1 / self._alive
        self._plays: list[_BatchPlay] = list(each(lambda batch: _BatchPlay(batch, values), batches))
        self._thinking = [play for play in self._plays if not play.batch.way]
        self._restless: list[_Restless] = []

    def solve(self, progress: Progress) -> Settled:
        """Fill in the values, with the smallest gap that bounded work reaches."""
        best, best_values = Settled(np.inf, []), self._values[self._positions]
        gap, stalled_rounds = 1.0, 0
        for round in range(_ROUNDS):
            matrix = StageMatrix(self._batches, [play.present for play in self._plays], self._each)
            residual = self._evaluate(matrix, tolerance=max(gap * 1e-4, _ROUNDING))
            list(self._each(lambda play: play.reply(self._values), self._plays))
            gap = max(residual, *(float(abs(play.gains).max()) for play in self._plays))

            stalled = round > self._calm_rounds and gap > best.gap / 2
            stalled_rounds = stalled_rounds + 1 if stalled else 0
            if gap < best.gap and is_trustworthy(self._values[self._positions, -1], residual):
                best, best_values = Settled(gap, self._mixes()), self._values[self._positions]
            closeness = log(min(max(best.gap, self._goal), 1), self._goal)
            progress(max(round / _ROUNDS, 1 - self._budget / self._allowed, closeness))
            if best.gap <= self._goal or self._budget <= 0 or stalled_rounds > _PATIENCE:
                break

            if round >= self._calm_rounds:
                self._find_restless(matrix, gap)
                self._mix_restless()
            self._shift(round)
        if best.gap > (WORST_ERROR if self._one_value else 1):
            raise StandOffError
        self._values[self._positions] = best_values
        return best

    def _shift(self, round: int) -> None:
        # With one value replies seldom circle, so they first try whole steps.
        step = 1 if self._one_value and round < self._calm_rounds else self._step
        for play in self._thinking:
            play.present = (1 - step) * play.present + step * play.replies
            if round < self._calm_rounds * 3 // 4:
                play.switches[:] = 0
        for mover in self._restless:
            mover.play.present[mover.row] = sum(one.weight * one.slots for one in mover.replies)

    def _find_restless(self, matrix: StageMatrix, gap: float) -> None:
        """Take on those who keep switching and sway their rivals most, whatever they gain."""
        known = {(mover.play, mover.row) for mover in self._restless}
        candidates = []
        for play in self._thinking:
            effects = play.batch.follow(self._values, play.replies - play.present)
            sway = abs(effects[:, :-1]).max(axis=1)
            for row in np.nonzero((play.switches >= 2) & (sway > gap))[0].tolist():
                if (play, row) not in known:
                    candidates.append((sway[row], play, row))
        candidates.sort(key=lambda candidate: -candidate[0])
        room = min(_NEW_RESTLESS, _MOST_RESTLESS - len(known))
        for _, play, row in candidates[:room]:
            influences = []
            for rival in range(1, self._alive):
                gain = np.zeros((len(self._positions), self._values.shape[1]))
                gain[self._positions == play.batch.positions[row], rival] = 1
                influences.append(self._linear(matrix, gain, gain, 1e-4).point)
            self._restless.append(_Restless(play, row, [], influences))

    def _mix_restless(self) -> None:
        """Add each restless mover's reply to its list, and weigh the lists anew."""
        if not self._restless:
            return
        for mover in self._restless:
            mover.list_latest_reply()
        listed = [(mover, reply) for mover in self._restless for reply in mover.replies]
        owners = np.array([mover.position for mover, _ in listed])
        batch = Batch(self._batches[0].game, owners)
        shifts = np.array([reply.slots - mover.play.present[mover.row] for mover, reply in listed])
        changes = batch.follow(self._values, shifts)  # to everyone, if that reply were played

        # slopes[i, j] is what reply i gains its owner for each unit of weight on reply j.
        slopes, table = np.zeros((len(listed), len(listed))), np.zeros_like(self._values)
        for mover in self._restless:
            own = owners == mover.position
            for rival, influence in enumerate(mover.influences, 1):
                table[self._positions] = influence
                felt = batch.follow(table, shifts)[:, 0]
                slopes[:, own] += np.outer(felt, changes[own, rival])

        weights = balanced_weights(changes[:, 0], slopes, owners)
        if weights is None:
            self._budget -= self._allowed // 5  # too many are restless for this method to calm
            return
        for (_, reply), weight in zip(listed, weights, strict=True):
            reply.weight = float(weight)

    def _mixes(self) -> list[MixedPolicy]:
        return [
            MixedPolicy(mover.position, reply.weight, reply.worths, reply.choices)
            for mover in self._restless
            for reply in mover.replies
            if 0 < reply.weight < 1
        ]

    def _evaluate(self, matrix: StageMatrix, tolerance: float) -> float:
        """Set the values to those of the present play, and return the residual."""
        start = self._values[self._positions]
        self._values[self._positions] = 0  # to leave just what comes from outside the stage
        outside = self._each(
            lambda play: play.batch.follow(self._values, play.present), self._plays
        )
        known = np.vstack(list(outside))
        known[:, -1] += 1  # this turn, in the count of those left
        found = self._linear(matrix, known, start, tolerance)
        found.point[:, :-1] = found.point[:, :-1].clip(0, 1)
        self._values[self._positions] = found.point
        return found.residual

    def _linear(
        self, matrix: StageMatrix, known: Floats, start: Floats, tolerance: float
    ) -> FixedPoint:
        budget = min(self._budget, _PRODUCTS_A_SOLVE)
        found = fixed_point(matrix.times, known, start, tolerance, budget)
        self._budget -= found.products
        return found
