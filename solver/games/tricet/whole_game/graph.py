"""The positions of Třicet: everyone's lives, from the mover on.

Where lives only fall, positions are solved in order of total lives. A turn may change
nothing, so a position and its rotations make a cycle.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np

from solver.errors import InputError, LimitError
from solver.games.tricet.flow import NO_CHANGE, Flow
from solver.games.tricet.position import STARTING_LIVES, TricetPosition
from solver.games.tricet.rules import TricetRules
from solver.games.tricet.steal import swings
from solver.games.tricet.whole_game.numbering import Numbering
from solver.games.tricet.whole_game.successors import compiled_follow, follow, line_ups, seatings
from solver.rules import arguments, limits
from solver.turn.solution import solve_turn
from solver.whole_game.arrays import Ints
from solver.whole_game.graph import GameGraph, Outcomes, Row, Stage, Successors, Vectors

_EXACT_LIVES = 60
_FOLLOWED_IN_PYTHON = 100  # positions
_HEAL_CAPS = {2: 120, 3: 60}  # by the number of players


class TricetGraph(GameGraph):
    rules: TricetRules
    start: TricetPosition

    def __init__(self, rules: TricetRules, start: TricetPosition) -> None:
        arguments.count("lives", max(start.lives), 1, limits.LIVES)
        self.rules, self.start, self.players = rules, start, start.players
        self._most = [rules.heal_cap or lives for lives in start.lives]  # by seat
        self.lives, self._numbering = max(self._most), Numbering(self._most)
        self.size = self._numbering.size(enough=limits.POSITIONS)
        self._flow = cache(lambda alive: Flow(rules, alive, self.lives))
        self._followed = 0  # positions, so far
        self._outcomes: dict[int, Outcomes] = {}

    def number(self, position: TricetPosition) -> int | None:
        if position.lives not in self._numbering:
            return None
        return int(self._numbering.number(list(np.array(position.lives))))

    def by_player(self, position: TricetPosition) -> list[int]:
        return list(range(position.players))

    def finished(self) -> dict[int, list[Fraction]]:
        won = [Fraction(column == 0) for column in range(self.players)]
        return dict.fromkeys(range(self.lives), won)

    def stages(self) -> Iterator[Stage]:
        for alive in range(2, self.players + 1):
            if self.rules.lives_can_rise:
                positions = np.arange(*self._numbering.first[alive : alive + 2])
                yield Stage(positions[:, None], joined=True)
            else:
                yield from map(Stage, self._numbering.cycles(alive))

    def outcomes(self, position: int) -> Outcomes:
        alive = self._numbering.alive(position)
        if alive not in self._outcomes:
            flow = self._flow(alive)
            # Where lives rise, all the positions are solved together, so no slot is held apart.
            stay = None if self.rules.lives_can_rise else flow.changes.index(NO_CHANGE)
            self._outcomes[alive] = Outcomes(flow.chances, seatings(alive, self.players), stay)
        return self._outcomes[alive]

    def successors(self, positions: Ints) -> Successors:
        lives = self.views(positions)
        flow = self._flow(lives.shape[1])
        shape = (len(positions), len(flow.changes))
        found = Successors(np.empty(shape, np.int32), np.empty(shape, np.int16))
        # Advice from the cache asks about one position, and should not wait for numba to load.
        self._followed += len(positions)
        few = len(positions) == 1 and self._followed <= _FOLLOWED_IN_PYTHON
        run = follow if few else compiled_follow()
        run(lives, flow.slots, self._numbering.tables, *found)
        return found

    def alike(self, position: int) -> range:
        alive = self._numbering.alive(position)
        return range(*self._numbering.first[alive : alive + 2])

    def line_ups(self, position: int) -> Iterator[tuple[int, ...]]:
        return line_ups(self.players, self._numbering.alive(position))

    def views(self, positions: Ints) -> Ints:
        return np.column_stack(self._numbering.lives(positions))

    def most_turns(self) -> Fraction:
        # Wald's identity: each turn removes at least `slowest` lives on average, counting at most
        # `cap` so that the last turn cannot overshoot by more.
        cap = STARTING_LIVES
        removed = {
            total: -sum(min(abs(n), cap) * p for n, p in swings(self.rules, total, cap).items())
            for total in self.rules.totals
        }
        slowest = -solve_turn(self.rules, removed).value
        return (sum(self._most) + cap) / slowest

    def undisputed(self) -> range:
        return range(self._numbering.first[3])

    def check_limits(self, exact: bool) -> None:
        if self.rules.lives_can_rise:
            if exact:
                raise InputError(
                    "a game with healing or gains cannot be solved exactly; "
                    "floating point gives an error bound"
                )
            if self.players not in _HEAL_CAPS:
                raise LimitError(
                    f"with healing or gains, the limit for a solve is {max(_HEAL_CAPS)} players"
                )
            if self.lives > (cap := _HEAL_CAPS[self.players]):
                raise LimitError(f"for {self.players} players the limit on the heal cap is {cap}")
        if exact and (self.players > 2 or self.lives > _EXACT_LIVES):
            raise LimitError(
                f"the limit for an exact solve is two players with {_EXACT_LIVES} lives; "
                "floating point goes further"
            )

    def smaller(self) -> Iterator[tuple[TricetPosition, str]]:
        for lives in range(self.lives, 0, -1):
            yield TricetPosition([lives] * self.players), f"up to {lives} lives each"

    def seconds(self, exact: bool, turn: float) -> float:
        if exact:
            return 1e-3 * turn * (2 + self.lives / 8)
        steal = self._flow(self.players).largest_cap
        once = 14e-6 * turn + 0.06e-6 * steal * self.players
        if not self.rules.lives_can_rise:
            return once
        if self.players == 2:
            return 20 * once
        return 40 * once + 5e-3 * steal / 30

    def working_bytes(self) -> float:
        listing_cycles = self.size / self.lives * (4 * self.players + 64)
        if not self.rules.lives_can_rise:
            return listing_cycles
        slots = self._flow(self.players).largest_cap * (self.players + 1)
        return listing_cycles + self.size * (30 * slots + 8000)

    def listing(self, start: TricetPosition, vectors: Vectors) -> tuple[list[str], Iterator[Row]]:
        def rows() -> Iterator[Row]:
            each = range(1, max(start.lives) + 1)
            for others in product(each, repeat=start.players - 1):
                first = self.number(TricetPosition((*others, 1))) or 0
                for last in each:
                    yield (*others, last), tuple(vectors(first + last - 1)[: start.players])

        return ["lives", "win"], rows()
