"""An estimate says how far it may be from the solved game, and not just from its own advice."""

import re

import pytest
from random_rules import each_change, named

from solver import Threes, ThreesPosition, Tricet, TricetPosition, estimate_game, solve_game
from solver.games.tricet.variants import VARIANTS
from solver.games.tricet.whole_game import grid
from solver.games.tricet.whole_game.roughness import roughness
from solver.whole_game import distance, play_outs
from solver.whole_game.accuracy import Accuracy, in_points
from solver.whole_game.estimate import Estimate

SPITE = Tricet(variants="spite")


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(play_outs, "_CHEAP", 1e-9)


def test_a_late_position_with_spite_comes_out_as_solved():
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
    line = "tricet --lives 4,3,5 --estimate"
    plain = solve.json(line)["estimate"]
    spiteful = solve.json(f"{line} --variant spite")["estimate"]
    assert plain["from_solved"] < 0.003 < spiteful["from_solved"] and spiteful["within"] <= 0.003
    said = f"within {in_points(spiteful['from_solved'])} percentage points"
    assert said in solve(f"{line} --variant spite").words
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


def test_more_variants_and_more_players_never_leave_less_in_doubt():
    both = Tricet(variants=["spite", "healing"])
    for players in range(3, 13):
        ours = roughness(both, players, 30)[1:3]
        for other in (roughness(SPITE, players, 30), roughness(both, players - 1, 30)):
            assert all(a >= b for a, b in zip(ours, other[1:3], strict=True))
    assert roughness(SPITE, 2, 30) == roughness(Tricet(), 2, 30)


@pytest.mark.parametrize(
    "rules", [Tricet(), *each_change(Tricet()), *each_change(SPITE)], ids=named
)
def test_a_figure_from_the_benchmark_is_for_the_rules_that_it_tried_alone(rules):
    tried = [Tricet(), *(Tricet(variants=name) for name in VARIANTS)]
    found = roughness(rules, 8, 30)
    assert (found.from_solved is not None) == (rules in tried)
    assert rules in tried or found.caveat in ("", "rough")  # the others have figures in them
    assert roughness(rules, 8, 100).from_solved is None


@pytest.mark.parametrize(
    ("rules", "start"),
    [
        (Tricet(dice=2, target=6, variants="spite"), TricetPosition([11, 11, 9, 4])),
        (Tricet(dice=2, target=7, spill=True, on="4:others:-2"), TricetPosition([14, 3, 13, 9])),
        (Threes(dice=2, moon="win"), ThreesPosition([0, 0, 0, 0], rounds=2)),
    ],
    ids=["spite", "spill", "threes"],
)
def test_other_rules_get_a_figure_on_the_spot_that_covers_a_larger_table(rules, start):
    estimate, solved = estimate_game(rules, start), solve_game(rules, start)
    assert estimate.roughness.from_solved is None
    assert estimate.win == pytest.approx(solved.win, abs=estimate.accuracy.doubt)
    assert estimate.accuracy.from_solved < 0.2
    assert estimate_game(rules, start).accuracy == estimate.accuracy  # now from the cache


def test_the_figure_on_the_spot_sees_how_rough_the_real_tables_grid_is(monkeypatch):
    def stated():
        game = estimate_game(Tricet(dice=2, target=7), TricetPosition([14] * 4), cache=False)
        return game.values.from_solved(game.position)

    fine = stated()
    monkeypatch.setitem(grid.LEVELS, 4, 2)
    assert stated() > 3 * fine


def test_the_figure_on_the_spot_is_no_less_than_an_error_put_in_on_purpose():
    rules, start = Tricet(dice=2), TricetPosition([5, 5, 5])
    guide, solved = rules.guide(start, False, print), solve_game(rules, TricetPosition([7] * 3))
    small = guide.small_tables(3, 10)

    class OffInOnePosition:
        def win(self, position):
            first, *others = solved.at(position).win
            return first + 0.05 * (position == small[0].positions[-1]), *others

    def measured(truth):
        return distance.from_solved(distance.trials(guide, 3, small, lambda start, seats: truth))

    assert measured(solved.values) == 0.002
    assert 0.049 < measured(OffInOnePosition()) < 0.051


def test_where_nothing_can_be_measured_no_figure_is_stated(solve):
    line = "tricet --dice 2 --on 10:me:+1 --lives 9,4,7 --estimate"
    assert solve.json(line)["estimate"]["from_solved"] is None
    words = solve(line).words
    assert "has not been measured for these rules" in words and "within" not in words
    assert re.search(r"probability about 0\.\d\d\.", words) and not re.search(
        r"about \d+\.\d%", words
    )
    assert "nebylo pro tato pravidla" in solve(f"{line} --lang cs").words
    assert solve.json(f"{line} --fair")["position"]["lives"] == [9, 4, 7]


def test_a_fair_start_by_estimate_changes_no_lives_for_less_than_its_error(solve, monkeypatch):
    line = "tricet --dice 3 --lives 8 --players 3 --fair --estimate"
    levelled = solve.json(line)
    assert levelled["position"]["lives"] != [8, 8, 8]
    as_given = solve.json("tricet --dice 3 --lives 8,8,8")["win"]
    gain = max(abs(p["approx"] - 1 / 3) for p in as_given) - levelled["fair"]["deviation"]["approx"]
    for doubt, changed in [(0.9 * gain, True), (1.1 * gain, False), (0.5, False)]:
        monkeypatch.setattr(Estimate, "_distance", lambda self, position, doubt=doubt: doubt)
        assert (solve.json(line)["position"]["lives"] != [8, 8, 8]) == changed
        assert ("Keep the starting lives at 8, 8 and 8" in solve(line).words) != changed


def test_victims_that_an_estimate_cannot_tell_apart_are_about_equal(solve):
    """Solved, players 4 and 3 are 0.07 points apart with a total of 33, and 9 with 31."""
    line = "advise tricet --variant spite --lives 6,7,6,1 --total"
    assert "About equal: steal from player 3" in solve(f"{line} 33 --estimate").words
    assert "bout equal" not in solve(f"{line} 31 --estimate").words + solve(f"{line} 33").words


def test_solved_chances_with_spite_are_called_fragile(solve):
    line = "tricet --dice 2 --variant spite --lives"
    assert "nearly equal victims" in solve(f"{line} 3,3,3").words
    assert "nearly equal victims" not in solve(f"{line} 3,3").words
