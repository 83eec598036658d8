"""The report on a position, the fair start, pictures, and Czech."""

import re
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest

from solver import Tricet, TricetPosition, solve_game
from solver.report import picture


def test_the_report_says_who_may_go_out(solve):
    words = solve("tricet --lives 5,7").words
    assert re.search(r"6-25 6.24% go out .* 26 5.31% lose 4", words)
    assert re.search(r"1 5 49.35% █+ 6.24% 2 7 50.65% █+ 23.27%", words)
    assert "Puts a player out 1.67% 36.73%" in words
    assert not re.search(r"lose [5-9]|Mean lives taken", words)
    assert "out" not in solve.json("tricet") and "out" not in solve.json("threes --players 2")


@pytest.mark.parametrize("given", [(8, 8, 8), (3, 9), (6, 2, 5)])
def test_no_start_is_fairer_than_the_one_found(solve, given):
    game = solve_game(Tricet(dice=3), TricetPosition([14] * len(given)))

    def unevenness(lives):
        return max(abs(p - 1 / len(lives)) for p in game.at(TricetPosition(lives)).win)

    starts = product(*(range(least, 15) for least in given))
    allowed = [one for one in starts if any(a == b for a, b in zip(one, given, strict=True))]
    report = solve.json(f"tricet --dice 3 --fair --lives {','.join(map(str, given))}")
    assert tuple(report["position"]["lives"]) == min(allowed, key=unevenness)
    assert report["fair"]["given"] == {"lives": list(given)}
    assert report["fair"]["deviation"]["approx"] == pytest.approx(min(map(unevenness, allowed)))


def test_the_search_takes_a_larger_game_if_it_needs_one(solve, monkeypatch):
    line = "tricet --dice 3 --target 9 --fair --lives 8"
    monkeypatch.setattr("solver.games.tricet.fair._HEADROOM", 1)
    lives = solve.json(line)["position"]["lives"]
    assert lives[0] == 8 and lives[1] > 9


def test_an_estimate_finds_a_start_as_fair_as_the_solve(solve):
    line = "tricet --dice 3 --lives 8 --players 3 --fair"
    assert solve.json(f"{line} --estimate")["position"] == solve.json(line)["position"]
    assert "by an estimate" in solve(f"{line} --estimate").words


def test_a_fair_start_may_be_exact_and_stays_under_a_heal_cap(solve):
    assert "exact" in solve.json("tricet --dice 2 --lives 4 --fair --exact")["value"]
    line = "tricet --dice 2 --target 6 --lives 4 --variant healing --heal-cap 5 --fair"
    assert solve.json(line)["position"]["lives"] == [4, 5]


@pytest.mark.slow
def test_four_players(solve):
    words = solve("tricet --players 4 --fair").words
    assert "30, 32, 31 and 30 lives: every seat is then within 0.3 percentage points" in words


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tricet --fair --objective sum", "no other objective"),
        ("tricet --fair --variant healing", "higher --heal-cap"),
        ("tricet --fair --lives 500", "no one may have over 500"),
        ("tricet --fair --lives 501", "500"),
        ("tricet --fair --players 13", "players is 12"),
        ("threes --fair", "--fair"),
        ("tricet --format png", "needs a file"),
        ("tricet --lang de", "'en', 'cs'"),
    ],
)
def test_bad_input(solve, line, cause):
    assert cause in solve.refuses(line)


@pytest.mark.parametrize(
    "line",
    [
        "tricet",
        "tricet --dice 2 --lives 3,70 --lang cs",
        "threes --dice 1 --players 3 --rounds die",
    ],
)
def test_pictures_are_written(solve, line):
    assert solve(f"{line} -o chart.png").status == solve(f"{line} -o chart.svg").status == 0
    assert Path("chart.png").read_bytes().startswith(b"\x89PNG")
    assert ElementTree.parse("chart.svg").getroot().tag.endswith("svg")
    assert solve(f"{line} --format svg").out == Path("chart.svg").read_text(encoding="utf-8")


def test_a_picture_draws_the_reports_figures(solve, monkeypatch):
    drawn = {}
    monkeypatch.setattr(picture, "as_picture", lambda _, data, __: drawn.update(data) or b"")
    line = "tricet --dice 2 --lives 2,4"
    solve(f"{line} -o chart.svg")
    totals, length = drawn["bars"]
    assert sum(bar["chance"] for bar in length["bars"]) == pytest.approx(1)
    chances = {bar["label"]: {"approx": bar["chance"]} for bar in totals["bars"]}
    assert chances == solve.json(line)["distribution"]
    assert [bar["label"] for bar in totals["bars"] if bar["colour"] == "dark red"] == list(
        "2345678"
    )
    assert drawn["map"]["levels"] == [1, 2, 3, 4]
    four_against_one = solve.json("tricet --dice 2 --lives 4,1")["value"]["approx"]
    assert drawn["map"]["rows"][3][0]["chance"] == pytest.approx(four_against_one)


@pytest.mark.parametrize(
    "line",
    [
        "třicet",
        "třicet --dice 3 --variant slower --variant faster --miss stop --spill --objective safe",
        "třicet --lives 2,2,2",
        "třicet --lives 3 --exact --fair",
        "třicet --dice 2 --players 4 --variant spite --estimate",
        "trojky --moon score --keep one-face",
        "trojky --dice 2 --rounds die",
    ],
)
def test_the_report_in_czech(solve, line):
    report, _ = solve(f"{line} --lang cs").out.split("\nCo dál\n")
    assert not re.search(r"\d\.\d|\b(the|is|of|lives|with|about|and|Exactly)\b", report)
    assert max(map(len, report.splitlines())) < 80
    assert solve.json(f"{line} --lang cs") == solve.json(line)


@pytest.mark.parametrize(
    ("czech", "english"), [("třicet", "tricet"), ("Tr\u030cicet", "tricet"), ("trojky", "threes")]
)
def test_the_games_have_czech_names(solve, czech, english):
    for command in ("{} --dice 2", "advise {} 65 --dice 2", "table {} --dice 1"):
        assert solve.json(command.format(czech)) == solve.json(command.format(english))
