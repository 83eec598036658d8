import os
import subprocess
import sys
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from solver import Threes, Tricet, TricetPosition, solve_turn
from solver.games.tricet.whole_game.graph import TricetGraph
from solver.rules.table import keep_table
from solver.whole_game.exact import exits_of
from solver.whole_game.floating.batch import best_play
from solver.whole_game.floating.lemke import balanced_weights
from solver.whole_game.floating.stages import solve_floating


@pytest.mark.parametrize(
    "rules",
    [
        Tricet(),
        Tricet(dice=1),
        Tricet(dice=5, keep="one-face", variants="faster"),
        Threes(),
        Threes(mode="high", keep="one-face"),
        Threes(dice=8, free_threes=True),
    ],
    ids=repr,
)
def test_the_kernel_plays_as_the_exact_solver_does(rules):
    totals = keep_table(rules.turn).totals
    random = np.random.default_rng(1)
    # More rows than one block of lanes; those in halves are full of exact ties.
    worths = random.random((70, len(totals)))
    worths[::2] = random.integers(0, 3, (35, len(totals))) / 2
    worths[0] = 0.1
    reply = best_play(rules, worths)
    for row in (0, 1, 2, 3, 4, 6, 68, 69):
        turn = solve_turn(rules, dict(zip(totals, map(Fraction, worths[row]), strict=True)))
        assert reply.value[row] == pytest.approx(turn.value, abs=1e-14)
        assert reply.chances[row] == pytest.approx(list(turn.distribution.values()), rel=1e-13)


@pytest.mark.parametrize("span", [1, 1e-7])
@pytest.mark.parametrize("rising", [True, False])
@pytest.mark.parametrize(
    "rules", [Tricet(), Tricet(dice=4, keep="one-face"), Threes(), Threes(mode="high")], ids=repr
)
def test_so_it_does_where_worths_are_in_order_or_close_or_repeated(rules, rising, span):
    """A whole block must be in order before the kernel tries only the best dice."""
    totals = keep_table(rules.turn).totals
    distinct = np.sort(np.random.default_rng(2).random((3, len(totals))) ** 9, axis=1)
    distinct = 0.9 - 0.9 * span * (distinct[:, ::-1] if rising else distinct)
    repeats = [2, 1, 70]
    reply = best_play(rules, distinct.repeat(repeats, axis=0))
    turns = [
        solve_turn(rules, dict(zip(totals, map(Fraction, row), strict=True))) for row in distinct
    ]
    values = np.repeat([float(turn.value) for turn in turns], repeats)
    assert reply.value == pytest.approx(values, abs=1e-13)
    assert (reply.chances * distinct.repeat(repeats, axis=0)).sum(axis=1) == pytest.approx(
        values, abs=1e-13
    )


@pytest.mark.parametrize(
    ("variants", "lives"),
    [((), (9, 9)), ((), (4, 4, 4)), ("spite", (3, 3, 3, 3)), ((), (2,) * 6), ((), (5, 1, 3))],
)
def test_the_stages_are_the_cycles_that_networkx_finds_in_a_valid_order(variants, lives):
    game = TricetGraph(Tricet(variants=variants), TricetPosition(lives))
    links = exits_of(game)
    graph = nx.DiGraph((q, p) for p, (after, _) in links.items() for q in after if q in links)
    stages = [[set(row) for row in stage.cycles.tolist()] for stage in game.stages()]
    found = nx.strongly_connected_components(graph)
    assert sorted(map(sorted, found)) == sorted(sorted(row) for rows in stages for row in rows)
    place = {p: n for n, rows in enumerate(stages) for row in rows for p in row}
    cycles = nx.condensation(graph).graph["mapping"]
    assert all(place[a] < place[b] or cycles[a] == cycles[b] for a, b in graph.edges)


@pytest.mark.parametrize(
    ("rules", "lives"), [(Tricet(), 14), (Tricet(variants="healing", heal_cap=7), 7)]
)
def test_any_number_of_threads_gives_the_same_bits(rules, lives):
    game = TricetGraph(rules, TricetPosition([lives] * 3))
    one, many = (solve_floating(game, lambda done: None, threads) for threads in (1, 5))
    assert all(
        (a == b).all() for a, b in zip(one.arrays.values(), many.arrays.values(), strict=True)
    )


@pytest.mark.slow
def test_every_processors_number_of_lanes_gives_the_same_bits(tmp_path):
    def played(lanes):
        program = f"""
import numpy, solver, solver.whole_game.floating.lanes as lanes
lanes.LANES = {lanes}
from solver.whole_game.floating.batch import best_play
worths = numpy.random.default_rng(1).integers(0, 9, (150, 31)) / 9
print([figures.tolist() for figures in best_play(solver.Tricet(), worths)])
"""
        apart = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / str(lanes))}
        return subprocess.check_output([sys.executable, "-c", program], env=apart)

    assert played(16) == played(64)


def test_matching_pennies_is_balanced_where_each_is_indifferent():
    # The first gains 2 for matching heads and 1 for tails; the second gains 1 for differing.
    slopes = np.array([[0, 0, 2, 0], [0, 0, 0, 1], [0, 1, 0, 0], [1, 0, 0, 0]], float)
    weights = balanced_weights(np.zeros(4), slopes, np.array([7, 7, 9, 9]))
    assert weights == pytest.approx([1 / 2, 1 / 2, 1 / 3, 2 / 3])
