"""Logs and random games under a table's own totals, another victim and a rotating starter."""

import random
from collections import Counter
from itertools import islice

import pytest
from logs import play, save
from paths import SAMPLES
from random_rules import each_change, named

from solver import Threes, ThreesPosition, Tricet, TricetPosition, verify_file


def test_the_sample_of_own_totals(solve):
    command = "verify tricet --miss stop --lives 10 --on 30:others:-1 --on 6-10:others:-4"
    log = SAMPLES / "log-own-totals.csv"
    assert solve(f"{command} --victim previous", log).status == 0
    assert solve.json(command, log, status=1)["fits"] == ["--victim previous"]


def test_the_sample_of_a_rotating_starter(solve):
    log = SAMPLES / "log-rotating-starter.csv"
    verdict = verify_file(Threes(starter="rotates"), log, position=ThreesPosition(rounds=3))
    assert verdict.ok and [one.name for one in verdict.players if one.wins] == ["Cy"]
    assert solve.json("verify threes --rounds 3", log, status=1)["fits"] == ["--starter rotates"]


@pytest.mark.parametrize("rounds", [2, 3, 5])
def test_the_rounds_are_counted_although_one_of_two_rolls_twice_running(tmp_path, rounds):
    rules = Threes(dice=2, starter="rotates")
    log = save(tmp_path / "log.csv", play(rules, ThreesPosition(rounds=rounds), games=2))
    verdict = verify_file(rules, log)
    assert verdict.ok and "Games finished: 2." in verdict.notes
    assert "--starter rotates" in verify_file(Threes(dice=2), log).fits


def test_an_illegal_keep_does_not_hide_the_same_players_next_turn(tmp_path):
    (log := tmp_path / "log.csv").write_text(
        "player,roll,keep,scores\nA,11,11,2 0\nB,13,1,2 0\nB,2,2,2 3\nB,44,44,2 12\nA,11,11,4 12\n"
    )
    verdict = verify_file(Threes(dice=2, starter="rotates"), log)
    assert [(fault.kind, fault.line) for fault in verdict.faults] == [("illegal", 3), ("scores", 5)]


@pytest.mark.parametrize("objective", ["margin", "win"])
def test_luck_and_cost_add_up_to_what_happened(tmp_path, solve, objective):
    """In one turn, the result is what the turn was worth, plus luck, less cost."""
    flags = "--dice 2 --on 2-3:others:-2 --on 10:me:+1 --victim previous --heal-cap 3"
    (log := tmp_path / "log.csv").write_text("player,roll,keep,lives\nA,12,12,3 0 0\n")
    position = "--lives 3,2,1"
    worth = solve.json(f"tricet {flags} {position if objective == 'win' else ''}")["value"]
    command = f"verify tricet {flags} {position} --objective {objective}"
    (player,) = solve.json(command, log)["players"]
    result = worth["approx"] + player["luck"]["approx"] - player["cost"]["approx"]
    assert result == pytest.approx(1 if objective == "win" else 2)


def reached(rules, start=None):
    driver, counts = rules.driver(seed=1), Counter()
    possible = {"finished games", "illegal steps", *driver.possible_events()}
    for game in range(400):
        steps = driver.game(start or driver.start(small=True), counts, hasty=True)
        list(islice(steps, 100))
        if game >= 10 and counts.keys() >= possible:
            break
    return set(counts), possible


@pytest.mark.parametrize(
    "rules",
    [
        *each_change(Tricet(dice=2)),
        *each_change(Threes(dice=2)),
        Tricet(dice=2, low_target=4, on=["2-4:others:-1", "10:next:-1"], spill=True),
        Tricet(dice=2, on=["11-12:others:-2"], spill=True, variants=["healing"]),
        Tricet(dice=1, all_hit="end", spill=True),
    ],
    ids=named,
)
def test_random_games_reach_just_the_events_that_are_said_to_be_possible(rules):
    events, possible = reached(rules)
    assert events == possible


def test_events_that_own_totals_bring_and_take_away():
    own = ["2-4:others:-1", "10:next:-1", "11-12:me:0"]
    events, _ = reached(Tricet(dice=2, low_target=4, on=own, spill=True))
    assert events == {
        *("finished games", "illegal steps", "eliminations", "rollers who went out"),
        *("players skipped", "opponents who went out together"),
        *(f"totals on {one}" for one in own),
    }
    assert "new starters" in reached(Threes(dice=1, starter="rotates"))[0]


def test_nothing_spills_between_two():
    driver, counts = Tricet(dice=2, spill=True).driver(seed=1), Counter()
    for seed in range(20):
        list(driver.game(TricetPosition([random.Random(seed).randint(1, 5), 1]), counts))
    assert counts["eliminations"] == 20 and not counts["spills"]
