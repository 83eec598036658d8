"""Random games, played as a solved table plays them."""

from typing import Any

import numpy as np

from solver.rules import Position
from solver.whole_game.draws import drawn_slots, seed_of, uniform_draws
from solver.whole_game.forward import alike_groups
from solver.whole_game.graph import OUT
from solver.whole_game.sampling import LONGEST, Batch
from solver.whole_game.tables import ValueTable
from solver.whole_game.tally import Record, Tally

_TURN, _STEP = 1e-5, 1e-3  # seconds for one game's turn, and for moving a batch on by a turn


def play_from_a_table(
    table: ValueTable[Any], start: Position, tally: Tally, games: int, batch: int
) -> Batch:
    graph, finished = table.graph, table.graph.finished()
    ties = [position for position, shares in finished.items() if max(shares) < 1]
    bits = np.random.PCG64(np.random.SeedSequence([seed_of(start), batch]))
    record, work = Record.blank(games, start.players), 0.0
    playing, positions = np.arange(games), np.full(games, table.place(start))
    columns = np.tile(graph.by_player(start), (games, 1))  # of each player, in each game
    for turn in range(LONGEST):
        draws, slots = uniform_draws(bits, len(playing)), np.empty_like(playing)
        distinct, rows = np.unique(positions, return_inverse=True)
        for group in alike_groups(graph, distinct):
            moves = table.moves(distinct[group])
            (theirs,) = np.nonzero((group.start <= rows) & (rows < group.stop))
            own_rows = rows[theirs] - group.start
            slots[theirs] = drawn_slots(np.asarray(moves.chances, float)[own_rows], draws[theirs])
            positions[theirs] = moves.following[own_rows, slots[theirs]]
            # With one more entry at the end, which is where OUT points.
            seatings = graph.outcomes(int(distinct[group.start])).seatings
            reseated = np.array([[*seating, OUT] for seating in seatings])
            taken = moves.seatings[own_rows, slots[theirs]]
            columns[theirs] = reseated[taken[:, None], columns[theirs]]

        over = np.isin(positions, list(finished))
        marks = tally.marks_of_a_turn(turn, slots, columns != OUT)
        record.add_turn(playing, marks, over, np.isin(positions, ties))
        work += _TURN * len(playing) + _STEP
        playing, positions, columns = playing[~over], positions[~over], columns[~over]
        if not len(playing):
            break
    return Batch(record, work)
