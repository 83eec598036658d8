"""`--spill`: damage beyond a victim's last life goes on round the table."""

import pytest
from paths import SAMPLES

from solver import Tricet, TricetPosition, estimate_game, solve_game
from solver.rules.base import Choice

SPILL = Tricet(spill=True)


def test_the_chances_of_another_program():
    win = solve_game(SPILL, TricetPosition([9, 3, 9])).win
    assert win == pytest.approx([0.51286984, 0.11990953, 0.36722063], abs=1e-8)


def test_it_changes_nothing_for_two():
    start = TricetPosition([9, 3])
    assert solve_game(SPILL, start).win == solve_game(Tricet(), start).win


@pytest.mark.parametrize(
    ("lives", "victim", "after"),
    [
        ([9, 2, 9, 9], 1, [9, 0, 6, 9]),
        ([9, 2, 1, 9], 1, [9, 0, 0, 7]),
        ([9, 9, 9, 2], 3, [9, 6, 9, 0]),
        ([9, 1, 1, 1], 2, [9, 0, 0, 0]),
    ],
)
def test_five_lives_go_round_the_table_and_never_to_the_roller(lives, victim, after):
    referee = Tricet(spill=True, variants=["slower", "spite"]).referee(TricetPosition(lives))
    referee.play((5, 6, 6, 6, 6, 6), (5, 6, 6, 6, 6, 6))
    referee.choose(Choice("steal", victim))
    assert referee.standing == after


def test_an_estimate_follows_it():
    rules, start = Tricet(dice=3, spill=True), TricetPosition([9, 3, 9])
    solved, estimate = solve_game(rules, start), estimate_game(rules, start)
    assert estimate.win == pytest.approx(solved.win, abs=0.002)
    assert solved.value - solve_game(Tricet(dice=3), start).value > 0.005


def test_a_log_that_spills_fits_it(solve):
    line, log = "verify tricet --miss stop --lives 10,4,3,20", SAMPLES / "log-spill.csv"
    assert solve.json(f"{line} --spill", log)["verdict"] == "ok"
    assert solve.json(line, log, status=1)["fits"] == ["--spill"]


def test_reports_and_sheets_name_it(solve):
    assert "goes on to the next player. --spill changes nothing" in solve("tricet --spill").words
    assert "ztrácí další hráč" in solve("sheet tricet --spill --dice 2 --card --lang cs").words
