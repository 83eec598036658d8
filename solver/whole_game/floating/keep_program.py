"""The table of keeps, compiled into a straight-line program for the kernel.

The best move from a roll is the best of keeping it all and the best moves from the roll less one
die, wherever the smaller roll's moves are all still legal. So a few comparisons a roll are enough,
and they are the same whatever the worths.

Mostly, with dice still to roll, better points banked make a better state. Then of each number of
dice only the best need be tried, and a shorter program does that.
"""

from collections.abc import Callable, Iterable, Sized
from functools import cache
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.rules.dice import Dice, rolls
from solver.rules.table import KeepTable, keep_table
from solver.rules.turn import TurnRules
from solver.whole_game.arrays import Indices

FAN_IN = 4

Rows = list[tuple[int, ...]]


class Comparisons(NamedTuple):
    """They work on *registers*, of which the first hold a state's moves."""

    step_starts: Indices  # by hand size
    steps: Indices  # (steps, FAN_IN): registers whose maximum fills the next register
    roll_starts: Indices  # by hand size
    rolls: Indices  # (rolls, FAN_IN + 1): registers whose maximum is its best move, and its ways


class KeepProgram(NamedTuple):
    """Each `…_starts` array marks where the rows for a hand size, or for a state, begin."""

    merits: NDArray[np.float64]  # of the final totals
    direction: int  # 1 where more points are better, -1 where fewer are
    layer_starts: Indices  # by hand size: the states
    edge_starts: Indices  # by state: its moves in `edges`
    edges: Indices  # the state that a move leads to
    of_all_keeps: Comparisons
    of_best_dice: Comparisons


@cache
def keep_program(rules: TurnRules) -> KeepProgram:
    table = keep_table(rules)
    hands = [_HandCompiler(table, dice) for dice in table.hands]
    return KeepProgram(
        merits=np.array(table.merits, float),
        direction=rules.direction,
        layer_starts=_starts(table.layers),
        edge_starts=_starts(table.successors),
        edges=_end_to_end(table.successors),
        of_all_keeps=_joined([hand.compiled(hand.all_keeps) for hand in hands]),
        of_best_dice=_joined([hand.compiled(hand.best_dice) for hand in hands]),
    )


def _starts(parts: Iterable[Sized]) -> Indices:
    return np.cumsum([0, *map(len, parts)]).astype(np.uint32)


def _end_to_end(parts: Iterable[Iterable[object]]) -> Indices:
    return np.array([row for part in parts for row in part], np.uint32)


def _joined(hands: list[tuple[Rows, Rows]]) -> Comparisons:
    steps, by_roll = zip(([], []), *hands, strict=True)  # from a hand of no dice
    return Comparisons(
        _starts(steps),
        _end_to_end(steps).reshape(-1, FAN_IN),
        _starts(by_roll),
        _end_to_end(by_roll),
    )


class _HandCompiler:
    def __init__(self, table: KeepTable, dice: int) -> None:
        self._dice, self._direction = dice, table.rules.direction
        self._moves, self._legal = table.hands[dice].moves, _legal_moves(table, dice)
        self._steps: dict[tuple[int, ...], int] = {}  # from each one's inputs to its register
        self._registers: dict[int, int] = {}  # by the set of moves that each has compared

    def compiled(self, inputs_for: Callable[[Dice], list[int]]) -> tuple[Rows, Rows]:
        """The steps, and a row for each roll, that take the best of each roll's inputs."""
        self._steps, self._registers = {}, {}
        by_roll = [
            (*self._narrowed(inputs_for(roll)), ways) for roll, ways in rolls(self._dice).items()
        ]
        return list(self._steps), by_roll

    def all_keeps(self, roll: Dice) -> list[int]:
        """Registers that cover the roll's moves: greedily its parts', and then single moves.

        The roll 2 5 has three: those of the rolls 2 and 5, and that of the move which keeps both.
        """
        legal = self._legal
        less_one_die = dict.fromkeys(roll[:n] + roll[n + 1 :] for n in range(len(roll)))
        usable = [part for part in less_one_die if not legal[part] & ~legal[roll]]
        inputs, missing = [], legal[roll]
        while usable:
            part = max(usable, key=lambda part: (legal[part] & missing).bit_count())
            if not legal[part] & missing:
                break
            if legal[part] not in self._registers:
                self._registers[legal[part]] = self._register(self.all_keeps(part))
            inputs.append(self._registers[legal[part]])
            missing &= ~legal[part]
        return inputs + _members(missing)

    def best_dice(self, roll: Dice) -> list[int]:
        """For each number of dice that the roll lets one keep, the move with the best points."""
        worst_first = _members(self._legal[roll])[:: self._direction]  # moves go by size and points
        return sorted({self._moves[move].kept: move for move in worst_first}.values())

    def _register(self, inputs: list[int]) -> int:
        """One that holds the maximum of these."""
        if len(inputs) == 1:
            return inputs[0]
        step = self._narrowed(inputs)
        return self._steps.setdefault(step, len(self._moves) + len(self._steps))

    def _narrowed(self, inputs: list[int]) -> tuple[int, ...]:
        """Just `FAN_IN` registers with the same maximum. If there are too few, some repeat."""
        if len(inputs) > FAN_IN:
            inputs = [self._register(inputs[: 1 - FAN_IN]), *inputs[1 - FAN_IN :]]
        return tuple((inputs * FAN_IN)[:FAN_IN])


def _members(moves: int) -> list[int]:
    return [move for move in range(moves.bit_length()) if moves >> move & 1]


def _legal_moves(table: KeepTable, dice: int) -> dict[Dice, int]:
    """For each roll of up to so many dice, a bit for each of this hand's moves that it allows."""
    place = {(move.kept, move.points): n for n, move in enumerate(table.hands[dice].moves)}
    legal: dict[Dice, int] = {(): 0}
    for size in range(1, dice + 1):
        # The table has a set of rolls for each move, so we transpose a matrix of bits.
        hand = table.hands[size]
        width = ceil(len(hand.rolls) / 8)
        by_move = np.zeros((len(place), width), np.uint8)
        for move in hand.moves:
            as_bytes = move.rolls.to_bytes(width, "little")
            by_move[place[move.kept, move.points]] = np.frombuffer(as_bytes, np.uint8)
        bits = np.unpackbits(by_move, axis=1, bitorder="little")
        by_roll = np.packbits(bits.T, axis=1, bitorder="little")
        for roll, row in zip(hand.rolls, by_roll, strict=False):
            legal[roll] = int.from_bytes(row.tobytes(), "little")
    return legal
