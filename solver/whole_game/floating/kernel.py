"""The compiled turn solver. It trusts its arguments.

`play` solves the same turn for a block of positions at once, one in each *lane*, so that its
arithmetic is vector instructions. No lane depends on another, and nothing is reordered for speed,
so results do not depend on how the work is divided.
"""

import numpy as np
from numpy.typing import NDArray

from solver.whole_game.arrays import Floats, Indices, Mask
from solver.whole_game.floating.jit import compiled
from solver.whole_game.floating.keep_program import KeepProgram
from solver.whole_game.floating.lanes import LANES, convert, first, load, store, where

Shorts = NDArray[np.int16]


@compiled
def play(
    program: KeepProgram, worths: Floats, tie: float, chances: Floats, best: Floats, ranks: Shorts
) -> None:
    """For each row of `worths` (positions, totals), the best play's `chances` and value.

    Unless it is empty, `ranks` gets the rank of each state but the opening one; higher is better.
    """
    layers, edge_starts, edges = program.layer_starts, program.edge_starts, program.edges
    totals, states = layers[1], layers[-1]
    value, mean = (
        np.empty((states, LANES)),
        np.empty((states, LANES)),
    )  # the mean total settles ties
    rough, rank = np.empty((states, LANES), np.int32), np.empty((states, LANES), np.int16)
    reach = np.empty((states, LANES))
    ways = np.empty((len(edges), LANES), np.int32)  # to roll so that each move is played
    played = np.empty(len(edges), np.bool_)  # in any lane; most moves never are, and are skipped
    registers = np.empty((256 + len(program.steps), LANES), np.int16)
    for block in range(0, len(worths), LANES):
        lanes = min(LANES, len(worths) - block)
        for total in range(totals):
            store(mean, total, program.merits[total])
            for lane in range(LANES):  # spare lanes repeat a row
                value[total, lane] = worths[block + min(lane, lanes - 1), total]

        played.fill(False)

        # Up from the final totals: the value of each state.
        for dice in range(1, len(layers) - 1):
            _rank(value, mean, rough, rank, layers[dice - 1], layers[dice], tie)
            steps = program.steps[program.step_starts[dice] : program.step_starts[dice + 1]]
            rolls = program.rolls[program.roll_starts[dice] : program.roll_starts[dice + 1]]
            for state in range(layers[dice], layers[dice + 1]):
                start, end = edge_starts[state], edge_starts[state + 1]
                _count(
                    edges[start:end],
                    rank,
                    steps,
                    rolls,
                    registers,
                    ways[start:end],
                    played[start:end],
                )
                store(value, state, 0)
                values = means = load(value, state)
                for edge in range(start, end):
                    if played[edge]:
                        count = convert(load(ways, edge), value)
                        values = values + load(value, edges[edge]) * count
                        means = means + load(mean, edges[edge]) * count
                store(value, state, values / 6.0**dice)
                store(mean, state, means / 6.0**dice)

        # Down from the opening state: the chance of reaching each.
        reach.fill(0)
        store(reach, states - 1, 1)
        for dice in range(len(layers) - 2, 0, -1):
            for state in range(layers[dice], layers[dice + 1]):
                here = load(reach, state) / 6.0**dice
                for edge in range(edge_starts[state], edge_starts[state + 1]):
                    if played[edge]:
                        more = here * convert(load(ways, edge), reach)
                        store(reach, edges[edge], load(reach, edges[edge]) + more)
        for lane in range(lanes):
            best[block + lane] = value[states - 1, lane]
            for total in range(totals):
                chances[block + lane, total] = reach[total, lane]
            for state in range(ranks.shape[1]):
                ranks[block + lane, state] = rank[state, lane]


@compiled
def _rank(
    value: Floats,
    mean: Floats,
    rough: NDArray[np.int32],
    rank: Shorts,
    start: int,
    end: int,
    tie: float,
) -> None:
    """Add a layer of states. A rank counts the states that are worse: by value, then by mean."""
    near = 1 + int(tie * 2**28)  # short numbers no further apart than this may be tied
    for new in range(start, end):
        # Short numbers in nearly the same order settle most pairs. The bits of a positive float
        # rise with it. Worthless states go below those, by their mean total, which is under 64.
        for lane in range(LANES):
            short = np.float32(value[new, lane]).view(np.int32)
            by_mean = np.int32((mean[new, lane] - 65) * 2.0**22)
            rough[new, lane] = short if value[new, lane] > 0 else by_mean
        store(rank, new, 0)
        own = load(rank, new)
        for old in range(new):
            lead = load(rough, new) - load(rough, old)
            better, worse = lead > near, lead < -near
            if first(better == worse) < LANES:  # some lane is too close to call
                new_value, old_value = load(value, new), load(value, old)
                margin = where(new_value > old_value, new_value, old_value) * tie
                better, worse = new_value - old_value > margin, old_value - new_value > margin
                means = load(mean, new) - load(mean, old)
                tied = better == worse
                better = where(tied, means > 64 * tie, better)
                worse = where(tied, means < -64 * tie, worse)
            own = own + convert(better, rank)
            store(rank, old, load(rank, old) + convert(worse, rank))
        store(rank, new, own)


@compiled
def _count(
    edges: Indices,
    rank: Shorts,
    steps: Indices,
    rolls: Indices,
    registers: Shorts,
    ways: NDArray[np.int32],
    played: Mask,
) -> None:
    """In how many ways each move of one state is played, for those that it marks `played`."""
    # Eight dice have under 256 states and moves, so a rank and a move fit a byte each. Of equal
    # ranks the later move wins, which keeps more dice.
    moves = len(edges)
    for move in range(moves):
        store(registers, move, (load(rank, edges[move]) - 128) * 256 + move)
    for step in range(len(steps)):
        a, b = load(registers, steps[step, 0]), load(registers, steps[step, 1])
        c, d = load(registers, steps[step, 2]), load(registers, steps[step, 3])
        a, c = where(a > b, a, b), where(c > d, c, d)
        store(registers, moves + step, where(a > c, a, c))
    for roll in range(len(rolls)):
        # Lanes hold like positions, so they play few different moves: count one move at a time.
        chosen = load(registers, rolls[roll, 0]) & 255
        waiting, lane = chosen == chosen, np.uint64(0)  # at first, every lane is
        while lane < LANES:
            move = registers[rolls[roll, 0], lane] & 255
            if not played[move]:
                played[move] = True
                store(ways, move, 0)
            playing, so_far = chosen == move, load(ways, move)
            store(ways, move, where(playing, so_far + rolls[roll, 1], so_far))
            waiting = waiting ^ playing
            lane = first(waiting)
