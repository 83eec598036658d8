import os
import select
import signal
import subprocess
import sys
from fractions import Fraction

import pytest
from paths import LAUNCHER
from reference import exact

from solver import Threes, ThreesPosition, solve_game_exactly


def test_the_report_on_a_duel(solve):
    report = solve("tricet --objective win")
    for words in ("probability 0.5250", "error of at most", "9.96 more turns", "52.13% 47.13%"):
        assert words in report.words
    assert max(map(len, report.out.splitlines())) < 80
    document = solve.json("tricet --lives 12,7")
    assert document["win"][0] == document["value"] and "exact" not in document["value"]
    assert document["error"] < 1e-10 and "gap" not in document
    assert sum(chance["approx"] for chance in document["swing"].values()) == pytest.approx(1)


def test_an_exact_duel_is_whole_in_json_and_abbreviated_in_text(solve):
    document = solve.json("tricet --lives 3 --exact")
    assert sum(map(exact, document["win"])) == sum(map(exact, document["swing"].values())) == 1
    digits = len(str(exact(document["value"]).denominator))
    assert f"(The denominator has {digits:,} digits" in solve("tricet --lives 3 --exact").out
    assert "error" not in document


def test_advice_in_a_mixed_position_says_so(solve):
    assert "is mixed" in solve("advise tricet 665321 --lives 2 --players 3").words
    document = solve.json("advise tricet 665321 --lives 2,2,2")
    assert sum(keep["weight"] for keep in document["keeps"]) == 1 and document["gap"] < 1e-9
    assert "weight" not in solve.json("advise tricet 665321 --lives 2,2")["keeps"][0]


def test_advice_on_a_total(solve):
    line = "advise tricet --total 34 --lives 3,4,2 --variant spite --variant healing --heal-cap 4"
    choices = solve.json(line)["choices"]
    assert {(c["choice"], c["victim"]) for c in choices} == {
        ("steal", 2),
        ("steal", 3),
        ("heal", None),
    }
    assert choices[0]["loss"] == {"approx": 0}
    assert solve(line, "--format", "csv").out.startswith("choice,victim,value,loss")


@pytest.mark.parametrize(
    ("line", "objective", "why"),
    [
        ("tricet 665321 --players 13", "margin", "limit on players"),
        ("tricet 665321 --lives 600", "margin", "limit on lives"),
        ("threes 65321 --rounds 21", "score", "limit on rounds"),
    ],
)
def test_advice_falls_back_and_says_so(solve, line, objective, why):
    assert solve.json(f"advise {line}")["objective"] == objective
    assert why in solve(f"advise {line}").err


def test_advice_past_the_exact_limit_is_still_for_the_win(solve):
    assert solve.json("advise tricet 6 --dice 1 --lives 61 --exact")["objective"] == "win"


def test_a_table_of_mixed_play_says_so(solve):
    assert "mixed" in solve("table tricet --lives 2,2,2").err


def test_rounding_makes_nothing_certain_and_no_seat_worse(solve):
    assert "steal in >99.99%" in solve("tricet --target 6 --lives 30,1").words
    assert "seat to move is >0.9999" in solve("threes --scores 0,29").words
    assert "worst off" not in solve("threes --rounds 7 --dice 1").words


def test_the_positions_of_tricet_stop_at_the_lives_asked_for(solve):
    solve("table tricet --of positions --lives 15")
    rows = solve("table tricet --of positions --lives 12,7").out.splitlines()
    assert rows[0] == "lives,win" and len(rows) == 1 + 144
    (row,) = [row for row in rows if row.startswith("12 7,")]
    assert [chance[:5] for chance in row.split(",")[1].split()] == ["0.680", "0.319"]


@pytest.mark.parametrize("mode", ["low", "high"])
def test_the_positions_of_one_round_of_threes(solve, mode):
    rows = solve.json(f"table threes --of positions --players 3 --dice 2 --{mode}")["rows"]
    assert (rows[0]["to_beat"], rows[0]["shared_by"], rows[0]["to_come"]) == (None, 0, 2)
    (row,) = [r for r in rows if (r["to_beat"], r["shared_by"], r["to_come"]) == (4, 2, 0)]
    position = ThreesPosition([4, 4, 0], seat=3)
    assert exact(row["win"]) == solve_game_exactly(Threes(dice=2, mode=mode), position).value


def test_the_positions_of_several_rounds_name_positions_that_can_be_asked_about(solve):
    rows = solve.json("table threes --of positions --players 3 --dice 1 --rounds 2 --exact")["rows"]
    for row in rows[::23]:
        position = ThreesPosition(row["scores"], seat=row["seat"], rounds=row["rounds"])
        assert tuple(map(exact, row["win"])) == solve_game_exactly(Threes(dice=1), position).win


def test_the_opening_die_averages_six_games(solve):
    opening = solve.json("threes --dice 2 --rounds die")
    games = [solve.json(f"threes --dice 2 --rounds {rounds}") for rounds in range(1, 7)]
    assert exact(opening["value"]) == sum(exact(game["value"]) for game in games) / 6
    assert "distribution" not in opening and exact(opening["value"]) < Fraction(1, 2)
    assert "worst off" in solve("threes --dice 2 --rounds die").words


def test_long_games_of_threes_are_in_floating_point_unless_asked(solve):
    line = "threes --dice 1 --rounds 7"
    assert "error" in solve.json(line) and "exact" in solve.json(f"{line} --exact")["value"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tricet --lives 0,5", "lives must be at least 1"),
        ("tricet --lives 5,x", "whole numbers"),
        ("tricet --lives 5,,5", "whole numbers"),
        ("tricet --lives 5,5 --players 3", "--players says 3"),
        ("tricet --players 1", "at least 2"),
        ("tricet --players 1000001", "players is 12"),
        ("tricet --lives 1000001", "lives is 500"),
        ("tricet --players 0", "at least 2"),
        ("tricet --lives 5 --objective sum", "whole game"),
        ("tricet --lives 5 --payoff p.csv", "whole game"),
        ("tricet --lives 31 --variant healing", "above the heal cap"),
        ("tricet --exact --variant healing", "cannot be solved exactly"),
        ("tricet --exact --players 3", "two players with 60 lives"),
        ("table tricet --of positions --players 6", "limit of 30,000,000"),
        ("advise tricet --total 34", "give --lives"),
        ("advise tricet --total 30 --lives 5", "does not pass"),
        ("advise tricet --total 37 --lives 5", "6 to 36"),
        ("advise tricet 665321 --total 34 --lives 5", "excludes a roll"),
        ("advise tricet --total 34 --players 13", "players is 12"),
        ("tricet --exact --estimate", "contradict"),
        ("tricet --exact --players 6", "two players with 60 lives"),
        ("tricet --estimate --objective sum", "whole game"),
        ("tricet --estimate --dice 9", "8 dice"),
        ("table tricet --of positions --estimate", "needs a solved game"),
        ("advise threes 65 --players 3", "--kept or --banked"),
        ("advise threes 65321 --rounds die", "only for the report"),
        ("table tricet --of positions --objective sum", "no other objective"),
        ("threes --scores 1,2 --players 3", "--players says 3"),
        ("threes --scores 5", "at least 2 players"),
        ("threes --scores=-1,2", "at least 0"),
        ("threes --seat 3", "no seat 3"),
        ("threes --seat 0", "no seat 0"),
        ("threes --rounds 0", "at least 1"),
        ("threes --rounds 21", "20"),
        ("threes --rounds dice", "whole number or 'die'"),
        ("threes --rounds die --seat 2", "opening"),
        ("threes --players 5 --rounds 3 --exact", "5 players fit with 1 round left"),
    ],
)
def test_bad_positions(solve, line, cause):
    assert cause in solve.refuses(line)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_long_solve_shows_the_time_left_and_obeys_ctrl_c(cache_folder):
    screen, terminal = os.openpty()
    process = subprocess.Popen(
        [sys.executable, LAUNCHER, "tricet", "--lives", "40", "--players", "4"],
        stderr=terminal,
        stdout=subprocess.PIPE,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    shown = b""
    while b"left" not in shown and process.poll() is None:
        if select.select([screen], [], [], 1)[0]:
            shown += os.read(screen, 4096)
    process.send_signal(signal.SIGINT)
    assert process.communicate()[0] == b"" and process.returncode == 130
    assert b"Solving" in shown and not list(cache_folder.iterdir())
    os.close(screen), os.close(terminal)
