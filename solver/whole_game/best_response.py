"""The graph of a game among described players. Solving it gives the best response to them.

At most one player thinks, so the game has one value and needs no mixed play. But players differ,
so a position must say who sits where. Each position of the game appears once for each *line-up*.
"""

from bisect import bisect_right
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from solver.rules import Position, limits
from solver.whole_game.arrays import Ints
from solver.whole_game.graph import OUT, GameGraph, Graph, Outcomes, Row, Stage, Successors, Vectors
from solver.whole_game.ways import LineUps, Seats, Way, from_the_mover


@dataclass(frozen=True)
class _Block:
    """Our copies of some of the game's positions. The copies of each stand side by side."""

    originals: range
    line_ups: LineUps
    first: int  # the number of the first copy

    @property
    def copies(self) -> range:
        return range(self.first, self.first + len(self.originals) * len(self.line_ups))

    def parts(self, positions: Ints) -> tuple[Ints, Ints]:
        """Each one's original and line-up."""
        places, line_ups = np.divmod(positions - self.first, len(self.line_ups))
        return places + self.originals.start, line_ups


class BestResponse(Graph):
    def __init__(self, game: GameGraph, seats: Seats) -> None:
        """`seats` are those of the game's start."""
        self.rules, self.players, self.seats = game.rules, game.players, seats
        self._game = game
        self._asked = seats  # of the positions that `number` is asked about
        self._blocks: list[_Block] = []
        self.size = game.size
        if game.size <= limits.POSITIONS:  # or else it is refused, and may be too large to count
            self.size = 0
            for originals in game.blocks():
                line_ups = LineUps(seats, game.line_ups(originals.start))
                self._blocks.append(_Block(originals, line_ups, self.size))
                self.size = self._blocks[-1].copies.stop
        self._next_line_ups: dict[int, Ints] = {}  # by a block's first number

    def seated(self, seats: Seats) -> "BestResponse":
        other = copy(self)
        other._asked = seats  # noqa: SLF001 (our own copy)
        return other

    def number(self, position: Position) -> int | None:
        original = self._game.number(position)
        if original is None:
            return None
        block = self._block_of_original(original)
        line_up = block.line_ups.number(from_the_mover(self._asked, position.mover))
        if line_up is None:
            return None
        return block.first + block.originals.index(original) * len(block.line_ups) + line_up

    def by_player(self, position: Position) -> list[int]:
        return self._game.by_player(position)

    def finished(self) -> dict[int, list[Fraction]]:
        return {
            int(self._first_copy[original]) + line_up: shares
            for original, shares in self._game.finished().items()
            for line_up in range(len(self._block_of_original(original).line_ups))
        }

    def stages(self) -> Iterator[Stage]:
        for originals, joined in self._game.stages():
            if not originals.size:
                continue
            block = self._block_of_original(int(originals[0, 0]))
            # Round a cycle the turn only passes on, which is the first of the seatings.
            line_ups = [np.arange(len(block.line_ups))]
            for _ in range(1, originals.shape[1]):
                line_ups.append(self._following(block)[line_ups[-1], 0])
            copies = self._first_copy[originals][:, None, :] + np.column_stack(line_ups)
            cycles = copies.reshape(-1, originals.shape[1]).astype(np.int64)
            # With lives such as 4,4,4, a cycle is listed from each of its places; one is kept.
            yield Stage(cycles[cycles[:, 0] == cycles.min(axis=1)], joined)

    def outcomes(self, position: int) -> Outcomes:
        return self._game.outcomes(self._block_of(position).originals.start)

    def successors(self, positions: Ints) -> Successors:
        block = self._block_of(int(positions[0]))
        originals, line_ups = block.parts(positions)
        distinct, rows = np.unique(originals, return_inverse=True)
        following, seatings = self._game.successors(distinct)
        copies, seatings = self._first_copy.take(following)[rows], seatings[rows]
        next_line_ups = self._following(block)
        if next_line_ups.any():
            copies += next_line_ups.take(seatings + next_line_ups.shape[1] * line_ups[:, None])
        return Successors(copies, seatings)

    def most_turns(self) -> Fraction:
        return self._game.most_turns()

    def alike(self, position: int) -> range:
        return self._block_of(position).copies

    def way_at(self, position: int) -> Way:
        block = self._block_of(position)
        mover, *_ = block.line_ups.examples[(position - block.first) % len(block.line_ups)]
        return self.seats[mover]

    def by_way(self, positions: Ints) -> list[Ints]:
        block = self._block_of(int(positions[0]))
        keys = [self.seats[mover].key for mover, *_ in block.line_ups.examples]
        kinds = np.array([keys.index(key) for key in keys])[block.parts(positions)[1]]
        return [np.flatnonzero(kinds == kind) for kind in np.unique(kinds)]

    def views(self, positions: Ints) -> Ints:
        originals, _ = self._block_of(int(positions[0])).parts(positions)
        return self._game.views(originals)

    def listing(self, start: Position, vectors: Vectors) -> tuple[list[str], Iterator[Row]]:
        """The game's own table, with the players in every row seated as they are at `start`."""
        number = self.number(start)
        assert number is not None
        line_up = number - self._first_copy[self._game.number(start)]
        return self._game.listing(start, lambda row: vectors(self._first_copy[row] + line_up))

    @cached_property
    def _first_copy(self) -> Ints:
        """By the game's own number for a position."""
        firsts = [np.arange(one.first, one.copies.stop, len(one.line_ups)) for one in self._blocks]
        return np.concatenate(firsts).astype(np.int32)

    def _following(self, block: _Block) -> Ints:
        """(line-ups, seatings): the next line-up, as its own block numbers it."""
        if block.first not in self._next_line_ups:
            seatings = self.outcomes(block.first).seatings
            self._next_line_ups[block.first] = np.array(
                [[self._reseated(one, s) for s in seatings] for one in block.line_ups.examples],
                np.int32,
            )
        return self._next_line_ups[block.first]

    def _reseated(self, line_up: tuple[int, ...], seating: list[int]) -> int:
        staying = sorted(pair for pair in zip(seating, line_up, strict=False) if pair[0] != OUT)
        ways = [self.seats[seat] for _, seat in staying]
        numbers = (block.line_ups.number(ways) for block in self._blocks)
        # Where the position itself says whose turn it is, the only line-up is 0.
        return next((number for number in numbers if number is not None), 0)

    def _block_of(self, position: int) -> _Block:
        return self._blocks[bisect_right(self._blocks, position, key=lambda one: one.first) - 1]

    def _block_of_original(self, original: int) -> _Block:
        return next(block for block in self._blocks if original in block.originals)
