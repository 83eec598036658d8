"""The table of keeps, compiled into a straight-line program for the kernel.

The best move from a roll is the best of keeping it all and the best moves from the roll less one
die, wherever the smaller roll's moves are all still legal. So a few comparisons a roll are enough,
and they are the same whatever the worths.
"""

from functools import cache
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
    """The steps for one hand size, whose first registers hold its moves, and each roll's result."""
    place = {move[:2]: n for n, move in enumerate(table.hands[dice].moves)}
    legal: dict[Dice, int] = {(): 0}  # for this hand's rolls and their parts: a bit for each move
    for hand in (table.hands[size] for size in range(1, dice + 1)):
        size = -(-len(hand.rolls) // 8)
        sets = np.zeros((len(place), size), np.uint8)
        for move in hand.moves:
            sets[place[move[:2]]] = np.frombuffer(move.rolls.to_bytes(size, "little"), np.uint8)
        by_roll = np.packbits(np.unpackbits(sets, 1, bitorder="little").T, 1, bitorder="little")
        for roll, bits in zip(hand.rolls, by_roll, strict=False):
            legal[roll] = int.from_bytes(bits.tobytes(), "little")
    registers = {1 << move: move for move in place.values()}  # by the moves that each has compared
    steps: list[list[int]] = []

    def register(roll: Dice) -> int:
        wanted = missing = legal[roll]
        if wanted not in registers:
            parts = dict.fromkeys(roll[:n] + roll[n + 1 :] for n in range(len(roll)))
            usable = [part for part in parts if not legal[part] & ~wanted]
            inputs = []
            while usable:
                part = max(usable, key=lambda part: (legal[part] & missing).bit_count())
                if not legal[part] & missing:
                    break
                inputs.append(register(part))
                missing &= ~legal[part]
            inputs += [move for move in range(missing.bit_length()) if missing >> move & 1]
            while len(inputs) > 1:
                steps.append((inputs * FAN_IN)[:FAN_IN])
                inputs[:FAN_IN] = [len(place) + len(steps) - 1]
            registers[wanted] = inputs[0]
        return registers[wanted]

    return steps, [(register(roll), ways) for roll, ways in rolls(dice).items()]
