from fractions import Fraction

import pytest
from logs import play, save
from paths import SAMPLES
from reference import exact

from solver import Tricet, TricetPosition, solve_game, solve_game_exactly, solve_turn, verify_file
from solver.evidence import certificate

LOG = SAMPLES / "log-two-targets.csv"


def test_the_values_of_an_independent_program():
    rules = Tricet(low_target=12)
    assert solve_turn(rules).value == Fraction(
        4289871052414388919200575823, 1140548485913943715531653120
    )
    assert solve_game(rules).value == pytest.approx(0.5345160042210949, abs=1e-12)


def test_what_each_total_does():
    totals = (6, 11, 12, 13, 21, 22, 30, 31)
    swings = [Tricet(low_target=12).effect(total).swing(hits=1) for total in totals]
    assert swings == [6, 1, 0, -1, -9, -8, 0, 1]


def test_fractions_and_floating_point_agree():
    rules, start = Tricet(low_target=12), TricetPosition([4, 3])
    assert solve_game_exactly(rules, start).win == pytest.approx(solve_game(rules, start).win)


def test_the_report_the_advice_and_the_sheet(solve):
    report = solve("tricet --low-target 12").words
    assert "targets 12 and 30" in report and "steal 3s" in report
    assert "keep 1 1 1" in solve("advise tricet 111345 --low-target 12").out
    assert solve.json("advise tricet --total 9 --lives 5 --low-target 12")["choices"]
    assert "pod 6" in solve("sheet tricet --dice 3 --low-target 6 --lang cs").words


@pytest.mark.parametrize("objective", ["margin", "safe", "exceed"])
def test_its_table_is_a_certificate(solve, objective):
    table = solve.json(f"table tricet --dice 4 --low-target 9 --objective {objective}")
    assert certificate.check(table)[0] == exact(table["value"])
    table["rules"]["low_target"] = None
    with pytest.raises(certificate.Refuted):
        certificate.check(table)


def test_the_sample_log(solve):
    assert solve("verify tricet --miss stop --low-target 12", LOG).status == 0
    assert solve.json("verify tricet --miss stop", LOG, status=1)["fits"] == ["--low-target 12"]
    assert solve.json("verify tricet", LOG, status=1)["fits"] == ["--miss stop --low-target 12"]


@pytest.mark.parametrize(
    ("played", "judged", "fits"),
    [(11, None, "--low-target 11"), (None, 12, "without --low-target")],
)
def test_an_unusual_low_target_or_none_is_found(tmp_path, played, judged, fits):
    rows = play(Tricet(low_target=played), TricetPosition(), 10, policy=lambda roll, banked: roll)
    assert verify_file(Tricet(low_target=judged), save(tmp_path / "log.csv", rows)).fits == [fits]


def test_its_vectors(solve):
    ends = {case["name"]: case["end"]["lives"] for case in solve.json("vectors tricet")["cases"]}
    assert ends["exactly the low target"] == [30, 30]
    assert ends["between the targets, the nearer counts"] == [27, 30]
    assert ends["under the low target steals"] == [30, 24]
    assert solve.json("vectors tricet --low-target 11")["rules"]["low_target"] == 11


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("30", "under the target 30"),
        ("5", "at least 6"),
        ("0", "not 0"),
        ("8 --variant faster", "faster"),
    ],
)
def test_bad_low_targets(solve, options, cause):
    assert cause in solve.refuses(f"tricet --low-target {options}")
