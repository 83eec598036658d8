from fractions import Fraction
from pathlib import Path

import pytest
from logs import play, save
from paths import SAMPLES
from plain_games import threes_shares
from reference import exact

from solver import Threes, ThreesPosition, solve_game, solve_game_exactly, solve_turn, verify_file
from solver.evidence import certificate


def test_the_values_of_an_independent_program():
    assert solve_turn(Threes(moon="score")).value == Fraction(2266973197, 362797056)
    assert solve_turn(Threes(moon="win")).value == solve_turn(Threes()).value
    assert solve_game_exactly(Threes(moon="win")).value == Fraction(
        23321510835873430128565, 49127537715718523977728
    )


@pytest.mark.parametrize("moon", ["win", "score"])
@pytest.mark.parametrize(
    ("scores", "seat", "rounds"), [((0, 0), 1, 2), ((7, 7, 9, 2), 3, 1), ((5, 1, 3), 3, 2)]
)
def test_a_tiny_game_gives_what_a_brute_force_gives(moon, scores, seat, rounds):
    rules, position = Threes(dice=2, moon=moon), ThreesPosition(scores, seat=seat, rounds=rounds)
    expected = threes_shares(2, -1, moon)(scores, seat - 1, rounds)
    assert list(solve_game_exactly(rules, position).win) == expected
    assert solve_game(rules, position).win == pytest.approx(expected, abs=1e-14)


def test_the_bank_matters_once_the_moon_scores(solve):
    assert "keep 6 6." in solve("advise threes 66 --banked 18 --moon score").out
    assert "--kept or --banked" in solve.refuses("advise threes 66 --moon score")


def test_a_score_is_negative_only_where_the_moon_can_make_it_so(solve):
    assert exact(solve.json("threes --moon score --scores=-30,0 --seat 2")["value"]) > 0
    assert "at least 0" in solve.refuses("threes --moon win --scores=-30,0")
    assert "rule of Low" in solve.refuses("threes --high --moon score")


@pytest.mark.parametrize("moon", ["win", "score"])
@pytest.mark.parametrize("of", ["--of keeps", "--of positions", "--of positions --rounds 2"])
def test_its_tables_verify(solve, moon, of):
    solve(f"table threes --dice 2 --moon {moon} {of} -o ours.csv")
    assert solve(f"verify threes --dice 2 --moon {moon} ours.csv").status == 0


def test_its_table_is_a_certificate_and_its_sheet_names_it(solve):
    table = solve.json("table threes --dice 3 --moon score")
    assert certificate.check(table)[0] == exact(table["value"])
    assert "all 6s scores −18" in solve("sheet threes --dice 3 --moon score").words


def test_the_sample_logs(solve):
    verdict = solve.json("verify threes --moon score", SAMPLES / "log-moon.csv")
    assert [(player["name"], player["wins"]) for player in verdict["players"]] == [
        ("A", 1),
        ("B", 0),
    ]
    verdict = solve.json("verify threes", SAMPLES / "log-moon.csv", status=1)
    (fault,) = verdict["faults"]
    assert "not -30 0" in fault["message"] and verdict["fits"] == ["--moon score"]
    verdict = solve.json("verify threes", SAMPLES / "log-negative-scores.csv", status=1)
    assert "should be 0 0, not -7 0" in verdict["faults"][0]["message"]


@pytest.mark.parametrize("moon", ["win", "score"])
@pytest.mark.parametrize("without", [(), ("game",)])
def test_honest_logs_have_no_fault(tmp_path, moon, without):
    rules, start = Threes(dice=2, moon=moon), ThreesPosition([0, 0, 0], rounds=2)
    path = save(
        tmp_path / "log.csv",
        play(rules, start, games=60, policy=lambda roll, banked: roll),
        without,
    )
    verdict = verify_file(rules, path, position=start)
    assert verdict.ok and sum(player.wins for player in verdict.players) == pytest.approx(60)
    # Without the rule, a game that the moon won merely looks unfinished.
    fits = verify_file(Threes(dice=2), path, position=start).fits
    assert fits == ["--moon score"] * (moon == "score")


def test_a_winning_moon_need_not_be_scored_but_ends_the_game(solve):
    log = "game,player,roll,keep,scores\n1,A,66666,66666,0 0\n"
    Path("log.csv").write_text(log)
    assert solve.json("verify threes --moon win log.csv")["players"][0]["wins"] == 1
    Path("log.csv").write_text(log + "1,B,33333,33333,0 0\n")
    assert "already over" in solve("verify threes --moon win log.csv").out


def test_its_vectors(solve):
    ends = {case["name"]: case["end"] for case in solve.json("vectors threes")["cases"]}
    assert ends["the moon wins at once"]["winners"] == [1]
    assert ends["the moon scores minus its points"]["scores"] == [-30, 0]
    assert ends["one short of the moon"]["scores"] == [29, 0]
