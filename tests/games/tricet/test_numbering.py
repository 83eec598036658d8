from itertools import combinations, product

import numpy as np
import pytest

from solver import Tricet, TricetPosition, solve_game
from solver.games.tricet.whole_game.numbering import Numbering


def plainly(start):
    """Any of the seats, from any of them on, with any lives up to their own."""
    turns = [start[n:] + start[:n] for n in range(len(start))]
    seats = {some for t in turns for k in range(len(t)) for some in combinations(t, k + 1)}
    found = {lives for some in seats for lives in product(*(range(1, n + 1) for n in some))}
    return sorted(found, key=lambda lives: (len(lives), lives))


@pytest.mark.parametrize(
    "start", [(3, 3, 3), (7, 2), (5, 1, 3, 2), (2, 4, 2, 4), (1, 3, 1, 2, 2, 4)]
)
def test_the_numbers_are_those_of_the_positions_that_can_follow(start):
    numbering, every = Numbering(start), plainly(start)
    assert numbering.first[-1] == len(every)
    for alive in range(2, len(start) + 1):
        numbers = np.arange(*numbering.first[alive : alive + 2])
        lives = numbering.lives(numbers)
        assert list(zip(*lives, strict=True)) == [every[n] for n in numbers]
        assert (numbering.number(lives) == numbers).all()
        cycles = [set(row) for stage in numbering.cycles(alive) for row in stage.tolist()]
        assert sorted(n for cycle in cycles for n in cycle) == numbers.tolist()
        wide = product(range(1, max(start) + 2), repeat=min(alive, 4))
        assert all((one in numbering) == (one in every) for one in wide)


def test_uneven_lives_get_the_answer_that_the_whole_table_gives():
    rules, start = Tricet(dice=3, variants="spite"), TricetPosition([2, 7, 1, 4])
    small, whole = (solve_game(rules, one, cache=False) for one in (start, start.listed))
    assert small.values.graph.size < whole.values.graph.size / 5
    assert small.win == pytest.approx(whole.at(start).win, abs=1e-13)


def test_a_small_game_at_a_large_table_is_solved(solve):
    assert solve.json("tricet --lives 30,2,2,2,2,2")["gap"] < 1e-9
