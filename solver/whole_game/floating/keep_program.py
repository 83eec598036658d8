"""The table of keeps, compiled into a straight-line program for the kernel.

The best move from a roll is the best of keeping it all and the best moves from the roll less one
die, wherever the smaller roll's moves are all still legal. So a few comparisons a roll are enough,
and they are the same whatever the worths.
"""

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


class KeepProgram(NamedTuple):
    """Each `…_starts` array marks where the rows for a hand size, or for a state, begin."""

    merits: NDArray[np.float64]  # of the final totals
    layer_starts: Indices  # by hand size: the states
    edge_starts: Indices  # by state: its moves in `edges`
    edges: Indices  # the state that a move leads to
    step_starts: Indices  # by hand size
    steps: Indices  # (steps, FAN_IN): registers whose maximum fills the next register
    roll_starts: Indices  # by hand size
    rolls: Indices  # (rolls, 2): the register of its best move, and its ways


@cache
def keep_program(rules: TurnRules) -> KeepProgram:
    table = keep_table(rules)
    hands = [_compile_hand(table, dice) for dice in table.hands]

    def starts(lengths: list[int]) -> Indices:
        return np.cumsum([0, *lengths]).astype(np.uint32)

    return KeepProgram(
        merits=np.array(table.merits, float),
        layer_starts=starts([len(layer) for layer in table.layers]),
        edge_starts=starts([len(after) for after in table.successors]),
        edges=np.array([state for after in table.successors for state in after], np.uint32),
        step_starts=starts([0] + [len(steps) for steps, _ in hands]),
        steps=np.array([s for steps, _ in hands for s in steps], np.uint32).reshape(-1, FAN_IN),
        roll_starts=starts([0] + [len(results) for _, results in hands]),
        rolls=np.array([result for _, results in hands for result in results], np.uint32),
    )


def _compile_hand(table: KeepTable, dice: int) -> tuple[list[list[int]], list[tuple[int, int]]]:
    """The steps for one hand size, whose first registers hold its moves, and each roll's result.

    For the roll 2 5, one step takes the best of three registers: those of the rolls 2 and 5, and
    that of the move which keeps both.
    """
    moves, legal = len(table.hands[dice].moves), _legal_moves(table, dice)
    registers = {1 << move: move for move in range(moves)}  # by the moves that each has compared
    steps: list[list[int]] = []

    def register(roll: Dice) -> int:
        if legal[roll] not in registers:
            inputs = inputs_for(roll)
            while len(inputs) > 1:
                steps.append((inputs * FAN_IN)[:FAN_IN])  # a short step repeats its inputs
                inputs[:FAN_IN] = [moves + len(steps) - 1]
            registers[legal[roll]] = inputs[0]
        return registers[legal[roll]]

    def inputs_for(roll: Dice) -> list[int]:
        """Registers that cover the roll's moves: greedily its parts', and then single moves."""
        less_one_die = dict.fromkeys(roll[:n] + roll[n + 1 :] for n in range(len(roll)))
        usable = [part for part in less_one_die if not legal[part] & ~legal[roll]]
        inputs, missing = [], legal[roll]
        while usable:
            part = max(usable, key=lambda part: (legal[part] & missing).bit_count())
            if not legal[part] & missing:
                break
            inputs.append(register(part))
            missing &= ~legal[part]
        return inputs + [move for move in range(missing.bit_length()) if missing >> move & 1]

    return steps, [(register(roll), ways) for roll, ways in rolls(dice).items()]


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
