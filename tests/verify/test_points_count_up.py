"""Logs of Třicet whose scores are the lives lost."""

import random
from pathlib import Path

import pytest
from logs import play, save
from paths import SAMPLES
from random_rules import HEAL_CAP, random_rules

from solver import Tricet, TricetPosition, verify_file
from solver.rules.dice import spell

SAMPLE = (SAMPLES / "log-points-count-up.csv").read_text()


def written(old="", new=""):
    Path("log.csv").write_text(SAMPLE.replace(old, new))
    return "log.csv"


def test_the_sample(solve):
    notes = solve.json("verify tricet --miss stop", written())["notes"]
    assert notes[-1].endswith("lives lost, so the last game ends with the lives 22 30.")
    assert solve.json("verify tricet log.csv", status=1)["fits"] == ["--miss stop"]


@pytest.mark.parametrize(
    ("wrong", "words"),
    [("9 0", "The scores should be 8 0, not 9 0"), ("8 0 0", "There are 2 players, but 3 scores")],
)
def test_a_fault_is_put_in_the_logs_own_terms(solve, wrong, words):
    verdict = solve.json("verify tricet --miss stop", written("8 0", wrong), status=1)
    (fault,) = verdict["faults"]
    assert fault["kind"] == "scores" and fault["message"].startswith(words)


def test_another_header_is_suggested_for_what_it_holds(solve):
    reading = solve.json("verify tricet --miss stop", written("scores", "penalty"))["reading"]
    assert "`--column scores=penalty`" in reading


def test_scores_that_are_lives_left_are_refused_with_the_option_that_reads_them(solve):
    Path("log.csv").write_text("player,roll,keep,scores\nAda,665433,665433,27 30\n")
    assert "--column lives=THEIRS" in solve.refuses("verify tricet log.csv")
    assert solve("verify tricet log.csv --column lives=scores").status == 0


def test_counting_up_changes_no_verdict_under_random_options(tmp_path):
    dice = random.Random(1)
    for seed in range(60):
        rules = random_rules(Tricet, dice)
        start = TricetPosition(dice.choices(range(1, HEAL_CAP + 1), k=dice.randint(2, 4)))
        rows = play(rules, start, games=2, seed=seed)
        down = verify_file(rules, save(tmp_path / "down.csv", rows), position=start)
        for row in rows:
            lives = zip(start.lives, map(int, row.pop("lives").split()), strict=True)
            row["scores"] = spell([full - left for full, left in lives])
        up = verify_file(rules, save(tmp_path / "up.csv", rows), position=start)
        assert up.ok and up.players == down.players, (seed, rules, start)
