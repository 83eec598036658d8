"""An estimate says how far it may be from the solved game, and not just from its own advice."""

import pytest

from solver import Tricet, TricetPosition, estimate_game, solve_game
from solver.games.tricet.whole_game import grid
from solver.games.tricet.whole_game.roughness import roughness
from solver.whole_game import play_outs
from solver.whole_game.accuracy import Accuracy, in_points

SPITE = Tricet(variants="spite")


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(play_outs, "_CHEAP", 1e-9)


def test_a_late_position_with_spite_comes_out_as_solved():
    """Averaged replies gave the fourth player 18.5% here."""
    start = TricetPosition([6, 7, 6, 1])
    solved = solve_game(SPITE, start).win
    assert solved[3] == pytest.approx(0.098, abs=0.001)
    assert estimate_game(SPITE, start).win == pytest.approx(solved, abs=0.002)


def test_a_long_game_looks_at_the_finer_grid_once_lives_are_few(monkeypatch):
    for alive in grid.LEVELS:
        monkeypatch.setitem(grid.LEVELS, alive, 7)
    rules, late = Tricet(dice=2, variants="spite"), TricetPosition([6, 3, 5])
    early = estimate_game(rules, TricetPosition([30] * 3))
    assert early.at(late).turn.worths == pytest.approx(
        solve_game(rules, late).turn.worths, abs=1e-4
    )


def test_text_has_no_more_digits_than_the_distance_supports(solve):
    line = "tricet --dice 2 --lives 4,3,5 --estimate"
    plain, spiteful = (
        solve.json(line)["estimate"],
        solve.json(f"{line} --variant spite")["estimate"],
    )
    assert plain["from_solved"] < 0.003 < spiteful["from_solved"] and spiteful["within"] <= 0.003
    assert "within 3 percentage points" in solve(f"{line} --variant spite").words
    assert Accuracy("estimate", 0.001, 0.001).percent(0.1846) == "about 18.5%"
    assert Accuracy("estimate", 0.001, 0.03).percent(0.1846) == "about 18%"
    assert Accuracy("estimate", 0.03, 0.001).percent(0.1846) == "about 18%"


def test_a_doubt_is_rounded_up():
    assert [in_points(doubt) for doubt in (0.00081, 0.003, 0.0101, 0.03)] == [
        "0.1",
        "0.3",
        "2",
        "3",
    ]


def test_more_rules_and_more_players_are_never_less_rough():
    both = Tricet(variants=["spite", "healing"], spill=True)
    for players in range(3, 13):
        ours = roughness(both, players)[:3]
        for other in (roughness(SPITE, players), roughness(both, players - 1)):
            assert all(a >= b for a, b in zip(ours, other[:3], strict=True))
    assert roughness(SPITE, 2) == roughness(Tricet(), 2)


def test_victims_that_an_estimate_cannot_tell_apart_are_about_equal(solve):
    """Solved, players 4 and 3 are 0.07 points apart with a total of 33, and 9 with 31."""
    line = "advise tricet --variant spite --lives 6,7,6,1 --total"
    assert "About equal: steal from player 3" in solve(f"{line} 33 --estimate").words
    assert "bout equal" not in solve(f"{line} 31 --estimate").words + solve(f"{line} 33").words


def test_solved_chances_with_spite_are_called_fragile(solve):
    line = "tricet --dice 2 --variant spite --lives"
    assert "nearly equal victims" in solve(f"{line} 3,3,3").words
    assert "nearly equal victims" not in solve(f"{line} 3,3").words
