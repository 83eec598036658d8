"""The compiled turn solver. It trusts its arguments.

`play` solves the same turn for a block of positions at once, one in each *lane*, so that its
arithmetic is vector instructions. No lane depends on another, and nothing is reordered for speed,
so results do not depend on how the work is divided.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.whole_game.arrays import Floats, Indices, Mask
from solver.whole_game.floating.jit import callable_from_loops, compiled, compiled_inner
from solver.whole_game.floating.keep_program import FAN_IN, KeepProgram
from solver.whole_game.floating.lanes import (
    LANES,
    convert,
    empty_rows,
    first,
    lane_of,
    load,
    store,
    where,
)

Shorts = NDArray[np.int16]
Bytes = NDArray[np.uint8]

_MOST_MOVES = 256  # eight dice have fewer, and fewer states, so a move and a rank fit a byte each
_MOST_MEAN = 64  # above any mean total
_ROUGH_STEPS = 32_000  # between a lane's least and most worth, so that a step fits in 16 bits


class Block(NamedTuple):
    """The working figures of one block. Those with a number for each lane are (rows, LANES)."""

    value: Floats  # these five are by state
    mean: Floats  # of the total, which settles ties
    reach: Floats  # the chance of passing through it
    rough: Shorts  # as `_rank` says
    rank: Bytes
    ways: NDArray[np.int32]  # by edge: to roll so that its move is played
    played: Mask  # by edge: in any lane. Most moves never are, and are skipped
    registers: Shorts  # as `_compare` says
    agreed: NDArray[np.int32]  # as `_count` says


def empty_block(program: KeepProgram) -> Block:
    """It can be used again and again, by one thread at a time."""
    states, edges = int(program.layer_starts[-1]), len(program.edges)
    steps = max(len(program.of_all_keeps.steps), len(program.of_best_dice.steps))
    return Block(
        value=empty_rows(states, np.float64),
        mean=empty_rows(states, np.float64),
        reach=empty_rows(states, np.float64),
        rough=empty_rows(states, np.int16),
        rank=empty_rows(states, np.uint8),
        ways=empty_rows(edges, np.int32),
        played=np.empty(edges, np.bool_),
        registers=empty_rows(_MOST_MOVES + steps, np.int16),
        agreed=np.empty(_MOST_MOVES, np.int32),
    )


@compiled
def play(
    program: KeepProgram,
    block: Block,
    worths: Floats,
    tie: float,
    chances: Floats,
    best: Floats,
    ranks: Shorts,
) -> None:
    """For each row of `worths` (positions, totals), the best play's `chances` and value.

    Unless it is empty, `ranks` gets the rank of each state but the opening one; higher is better.
    """
    totals, states = program.layer_starts[1], program.layer_starts[-1]
    value, reach, rank = block.value, block.reach, block.rank
    runs = _runs_of_equal_rows(worths)  # each takes just one lane
    for first_run in range(0, len(runs) - 1, LANES):
        lanes = min(LANES, len(runs) - 1 - first_run)
        for lane in range(LANES):
            row = runs[first_run + min(lane, lanes - 1)]  # spare lanes repeat a row
            for total in range(totals):
                value[total, lane] = worths[row, total]
        _find_values(program, block, tie)
        _find_chances(program, block)
        for lane in range(lanes):
            for row in range(runs[first_run + lane], runs[first_run + lane + 1]):
                best[row] = value[states - 1, lane]
                for total in range(totals):
                    chances[row, total] = reach[total, lane]
                for state in range(ranks.shape[1]):
                    ranks[row, state] = rank[state, lane]


@compiled
def _runs_of_equal_rows(worths: Floats) -> Indices:
    """Where each starts, and the last one ends. A game that is all but decided has long ones."""
    starts, count = np.empty(len(worths) + 1, np.uint32), 0
    for row in range(len(worths)):
        is_new = row == 0
        for total in range(worths.shape[1]):
            if is_new:
                break
            is_new = worths[row, total] != worths[row - 1, total]
        starts[count] = row
        count += is_new
    starts[count] = len(worths)
    return starts[: count + 1]


@compiled_inner
def _find_values(program: KeepProgram, block: Block, tie: float) -> None:
    """Up from the final totals: the value of each state, and the moves that are played there."""
    layers, edge_starts, edges = program.layer_starts, program.edge_starts, program.edges
    value, mean, ways, played = block.value, block.mean, block.ways, block.played
    for total in range(layers[1]):
        store(mean, total, program.merits[total])
    for dice in range(1, len(layers) - 1):
        _rank(block, layers[1], layers[dice - 1], layers[dice], tie)
        in_order = _ranked_by_points(program, block, dice)
        needed = program.of_best_dice if in_order else program.of_all_keeps
        steps = needed.steps[needed.step_starts[dice] : needed.step_starts[dice + 1]]
        rolls = needed.rolls[needed.roll_starts[dice] : needed.roll_starts[dice + 1]]
        for state in range(layers[dice], layers[dice + 1]):
            start, end = edge_starts[state], edge_starts[state + 1]
            _compare(edges[start:end], block.rank, steps, block.registers)
            _count(rolls, block.registers, block.agreed, ways[start:end], played[start:end])
            store(value, state, 0)
            values = means = load(value, state)
            for edge in range(start, end):
                if played[edge]:
                    count = convert(load(ways, edge), value)
                    values = values + load(value, edges[edge]) * count
                    means = means + load(mean, edges[edge]) * count
            store(value, state, values / 6.0**dice)
            store(mean, state, means / 6.0**dice)


@compiled_inner
def _find_chances(program: KeepProgram, block: Block) -> None:
    """Down from the opening state: the chance of reaching each."""
    layers, edge_starts, edges = program.layer_starts, program.edge_starts, program.edges
    reach, ways, played = block.reach, block.ways, block.played
    for state in range(len(reach)):
        store(reach, state, state == len(reach) - 1)
    for dice in range(len(layers) - 2, 0, -1):
        for state in range(layers[dice], layers[dice + 1]):
            here = load(reach, state) / 6.0**dice
            for edge in range(edge_starts[state], edge_starts[state + 1]):
                if played[edge]:
                    more = here * convert(load(ways, edge), reach)
                    store(reach, edges[edge], load(reach, edges[edge]) + more)


@compiled_inner
def _rank(block: Block, totals: int, start: int, end: int, tie: float) -> None:
    """Add a layer of states. A rank counts the states that are worse: by value, then by mean.

    Most pairs are settled by `rough` values, which are whole steps up from the least worth. A step
    is wider than any tie or rounding, so states more than a step apart are surely in that order.
    """
    value, mean, rough, rank = block.value, block.mean, block.rough, block.rank
    least = most = load(value, 0)
    for total in range(totals):
        worth = load(value, total)
        least, most = where(worth < least, worth, least), where(worth > most, worth, most)
    step = (most - least) / _ROUGH_STEPS + most * (64 * tie) + 1e-300
    for new in range(start, end):
        new_value = load(value, new)
        # Worthless states go by their means alone, in steps of 1/128, and below all the others.
        by_mean = (load(mean, new) - (_MOST_MEAN + 1)) * 128
        store(rough, new, convert(where(new_value > 0, (new_value - least) / step, by_mean), rough))
        under, over = load(rough, new) - 1, load(rough, new) + 1
        store(rank, new, 0)
        own = load(rank, new)
        for old in range(new):
            better, worse = under > load(rough, old), over < load(rough, old)
            if first(better == worse) < LANES:  # some lane is too close to call
                old_value = load(value, old)
                margin = where(new_value > old_value, new_value, old_value) * tie
                better, worse = new_value - old_value > margin, old_value - new_value > margin
                means = load(mean, new) - load(mean, old)
                tied = better == worse
                better = where(tied, means > _MOST_MEAN * tie, better)
                worse = where(tied, means < -_MOST_MEAN * tie, worse)
            own = own + convert(better, rank)
            store(rank, old, load(rank, old) + convert(worse, rank))
        store(rank, new, own)


@compiled_inner
def _ranked_by_points(program: KeepProgram, block: Block, dice: int) -> bool:
    """Whether better points rank higher in every lane, with some dice left but fewer than these."""
    rank, signed = block.rank, block.rough  # the second only lends its type
    for left in range(1, dice):
        for state in range(program.layer_starts[left] + 1, program.layer_starts[left + 1]):
            rise = convert(load(rank, state), signed) - convert(load(rank, state - 1), signed)
            if first(rise * program.direction < 1) < LANES:
                return False
    return True


@compiled_inner
def _compare(edges: Indices, rank: Bytes, steps: Indices, registers: Shorts) -> None:
    """Fill the registers for one state. Each has a rank in its high byte, and a move in its low.

    So of equal ranks the later move wins, which keeps more dice.
    """
    moves = len(edges)
    for move in range(moves):
        store(registers, move, (convert(load(rank, edges[move]), registers) - 128) * 256 + move)
    for step in range(len(steps)):
        store(registers, moves + step, _best_of(registers, steps, step))


@compiled_inner
def _count(
    rolls: Indices,
    registers: Shorts,
    agreed: NDArray[np.int32],
    ways: NDArray[np.int32],
    played: Mask,
) -> None:
    """In how many ways each move of one state is played, for those that it marks `played`.

    Lanes hold like positions, so from most rolls they all play the same move. Those ways are added
    up in plain numbers, in `agreed`.
    """
    move: Any
    for move in range(len(played)):
        agreed[move], played[move] = 0, False
    for roll in range(len(rolls)):
        chosen = _best_of(registers, rolls, roll) & 255
        move = np.uint8(lane_of(chosen, 0))
        if first(chosen != move) == LANES:
            agreed[move] += rolls[roll, FAN_IN]
            continue
        waiting, lane = chosen == chosen, np.uint64(0)  # at first, every lane is
        while lane < LANES:
            move = np.uint8(lane_of(chosen, lane))
            if not played[move]:
                played[move] = True
                store(ways, move, 0)
            playing, so_far = chosen == move, load(ways, move)
            store(ways, move, where(playing, so_far + rolls[roll, FAN_IN], so_far))
            waiting = waiting ^ playing
            lane = first(waiting)
    for move in range(len(played)):
        if played[move]:
            store(ways, move, load(ways, move) + agreed[move])
        elif agreed[move]:
            played[move] = True
            store(ways, move, agreed[move])


def _best_of(registers: Shorts, inputs: Indices, row: int) -> Any:
    """In each lane, the maximum of the registers that this row names."""
    a, b = load(registers, inputs[row, 0]), load(registers, inputs[row, 1])
    c, d = load(registers, inputs[row, 2]), load(registers, inputs[row, 3])
    a, c = where(a > b, a, b), where(c > d, c, d)
    return where(a > c, a, c)


callable_from_loops(_best_of)
