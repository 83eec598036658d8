"""The outcomes of Třicet: everyone's place, and the length of the game.

A player's *mark* is the number of turns that they survive. Those who go out together share the
places that they take.
"""

from collections.abc import Sequence
from math import prod

import numpy as np

from solver.games.tricet.position import TricetPosition
from solver.games.tricet.rules import TricetRules
from solver.whole_game.arrays import Floats, Ints, Mask
from solver.whole_game.graph import OUT
from solver.whole_game.outcomes import Distribution, GameOutcomes
from solver.whole_game.tally import Course, Record, Tally

_TAIL = 1e-6  # the last length stands for all longer ones, which are rarer than this
_MOST_POSITIONS = 35**3
_MOST_TURNS, _MOST_VISITS = 2000, 400 * 30**3  # the mean length, and that times the positions


class TricetTally(Tally):
    def __init__(self, rules: TricetRules, start: TricetPosition) -> None:
        self._rules = rules
        self._start = start

    def solvable(self, mean_turns: float = 0) -> bool:
        """A position does not say who has gone out. Of three, only the first to go need be seen."""
        positions = prod(self._rules.heal_cap or lives for lives in self._start.lives)
        return (
            self._start.players <= (2 if self._rules.lives_can_rise else 3)
            and positions <= _MOST_POSITIONS
            and mean_turns <= min(_MOST_TURNS, _MOST_VISITS / positions)
        )

    def solved(self, course: Course, win: Sequence[float]) -> GameOutcomes:
        first = np.array(win)
        if self._start.players == 2:
            places = [first, first[::-1]]
        else:
            last = self._last_places(course)
            places = [first, (1 - first - last).clip(0), last]
        return GameOutcomes(places=np.column_stack(places).tolist(), turns=_with_a_tail(course))

    def _last_places(self, course: Course) -> Floats:
        """While all are in, the number of the turn says whose it is."""
        players, start = self._start.players, course.start
        all_in = course.graph.alike(start)
        goes_out = np.array(course.graph.outcomes(start).seatings)[:, :players] == OUT
        share = goes_out / goes_out.sum(axis=1, keepdims=True).clip(1)  # (seatings, columns)
        last = np.zeros(players)
        for positions, moves, visits in course.visited:
            if int(positions[0]) in all_in:
                for seating in np.flatnonzero(goes_out.any(axis=1)).tolist():
                    by_position = np.einsum("ps,ps->p", moves.chances, moves.seatings == seating)
                    for mover, chance in enumerate(visits @ by_position):
                        last += chance * np.roll(share[seating], mover)
        return last

    def marks_of_a_turn(self, turn: int, slots: Ints, still_in: Mask) -> Mask:
        return still_in

    def marks_of_a_game(self, lasted: Ints, standing: Ints) -> Ints:
        return lasted

    def counted(self, record: Record) -> GameOutcomes:
        own, others = record.marks[:, :, None], record.marks[:, None, :]
        ahead = (others > own).sum(axis=2, keepdims=True)
        level = (others == own).sum(axis=2, keepdims=True)  # the player too
        place = np.arange(self._start.players)
        shares = ((ahead <= place) & (place < ahead + level)) / level  # (games, players, places)
        lengths = np.bincount(record.turns)[1:] / len(record.turns)
        return GameOutcomes(shares.mean(axis=0).tolist(), dict(enumerate(lengths.tolist(), 1)))


def _with_a_tail(course: Course) -> Distribution:
    lengths = np.array([*course.lengths, 0.0])
    from_here_on = lengths[::-1].cumsum()[::-1] + course.unfollowed
    cut = int(np.argmax(from_here_on < _TAIL))
    return dict(enumerate([*lengths[:cut].tolist(), float(from_here_on[cut])], 1))
