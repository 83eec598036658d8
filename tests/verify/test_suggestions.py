"""What a verdict suggests must work when it is followed."""

import random
import shlex
import sys
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from logs import play, save
from paths import SAMPLES
from random_rules import random_rules

from solver import Threes, ThreesPosition, Tricet, TricetPosition, solve_turn, verify_policy
from solver.verify.engine import judge, shrink
from solver.verify.fits import fitting
from solver.verify.setting import Setting
from solver.verify.vectors import Step, state_of, take


@pytest.fixture(autouse=True)
def briefly(monkeypatch):
    monkeypatch.setattr(judge, "STEPS", 900)
    monkeypatch.setattr(shrink, "_MOST_ASKED", 100)


def followed(options, fit):
    """The command line of a user who has read "This fits"."""
    added, *dropped = (part.strip() for part in fit.split("without"))
    if "--low" in added.split():
        dropped.append("--high")
    kept = [one for one in options if not any(f"{one} ".startswith(f"{d} ") for d in dropped)]
    return " ".join([*kept, added])


def verdict_on(plays, given):
    """On an engine that keeps the rules which `plays` makes of those that it is told."""

    def ask(message):
        if "start" in message:
            rules = plays(type(given)(**message["rules"]))
            ask.referee = rules.referee(rules.position(**message["start"]))
        elif take(ask.referee, Step(**message)):
            return {"legal": False}
        return state_of(ask.referee)

    check = judge.EngineCheck(ask, Setting(given), seed=0)
    check.run()
    return check.verdict()


def test_an_engine_with_seven_dice(solve):
    engine = shlex.join([sys.executable, str(SAMPLES / "engine-seven-dice.py")])
    verdict = solve.json("verify threes --engine", engine, status=1)
    assert verdict["fits"] == ["--dice 7"] and "--allow" not in " ".join(verdict["notes"])
    assert solve("verify threes --dice 7 --engine", engine).status == 0


@pytest.mark.parametrize(
    ("played", "given", "fits", "nearest"),
    [
        (Tricet(dice=2), Tricet(), ["--dice 2"], None),
        (Tricet(dice=2, target=8), Tricet(dice=3, target=8), ["--dice 2"], None),
        (Threes(dice=2, mode="high"), Threes(), ["--dice 2 --high"], None),
        (Tricet(dice=2, target=9), Tricet(dice=3), [], "--dice 2 --target 9"),
    ],
)
def test_an_engine_with_other_dice(played, given, fits, nearest):
    verdict = verdict_on(lambda told: played, given)
    assert (verdict.fits, verdict.nearest) == (fits, nearest)


def test_rules_do_not_fit_an_engine_that_would_fail_when_told_them():
    def mixed_up(told):
        return replace(told, mode="high" if told.mode == "low" else "low")

    assert verdict_on(mixed_up, Threes(dice=2)).fits == []


@pytest.mark.parametrize("game", [Tricet, Threes])
def test_whatever_a_log_is_said_to_fit_it_passes(solve, game):
    dice, offered = random.Random(3), 0
    start = TricetPosition([3, 3]) if game is Tricet else ThreesPosition(rounds=2)
    for seed in range(25):
        played, given = (random_rules(game, dice, most_dice=2) for _ in range(2))
        save("log.csv", play(played, start, games=3, seed=seed))
        options, command = given.spelt() + start.spelt(), f"verify {given.game} log.csv"
        run = solve(f"{command} {' '.join(options)}")
        for fit in run.words.partition("This fits ")[2].partition("`.")[0].split("`")[1::2]:
            offered += 1
            assert solve(f"{command} {followed(options, fit)}").status == 0, (options, fit)
    assert offered > 5


@pytest.mark.parametrize(
    ("played", "options", "fit"),
    [
        ("--variant faster", ["--target 9"], "--variant faster without --target"),
        ("--variant faster", ["--miss stop"], "--variant faster"),
        ("--objective exceed", ["--payoff p.csv"], "--objective exceed without --payoff"),
    ],
)
def test_an_option_that_must_go_is_named(solve, played, options, fit):
    Path("p.csv").write_text("total,payoff\n" + "".join(f"{n},{n % 3}\n" for n in range(2, 13)))
    assert solve(f"table tricet --dice 2 {played} -o keeps.csv").status == 0
    command = "verify tricet --dice 2 keeps.csv"
    assert fit in solve.json(f"{command} {options[0]}", status=1)["fits"]
    assert solve(f"{command} {followed(options, fit)}").status == 0


def test_a_fit_is_to_be_written_into_the_rules_file(solve):
    """As a flag, `--variant slower` would take the place of the file's healing."""
    played = Tricet(dice=2, variants=["healing", "slower"])
    save("log.csv", play(played, TricetPosition([9, 9]), games=3))
    command = "verify tricet log.csv --lives 9 --dice 2"
    Path("club.toml").write_text('variants = ["healing"]')
    said = solve(f"{command} --rules club.toml").words
    assert "This fits `--variant slower`" in said and "rules in club.toml itself" in said
    assert "itself" not in solve(f"{command} --variant healing").words
    Path("club.toml").write_text('variants = ["healing", "slower"]')
    followed_up = solve(f"{command} --rules club.toml")
    assert followed_up.status == 0 and "itself" not in followed_up.words


@pytest.mark.parametrize(
    ("played", "given", "fit"),
    [
        (Tricet(dice=2, victim="previous"), Tricet(dice=2), "--victim previous"),
        (Tricet(dice=2), Tricet(dice=2, victim="previous"), "--victim next"),
        (Threes(dice=2, starter="rotates"), Threes(dice=2), "--starter rotates"),
        (Threes(dice=2), Threes(dice=2, starter="rotates"), "--starter fixed"),
    ],
)
def test_an_engine_with_another_victim_or_starter(played, given, fit):
    assert verdict_on(lambda told: played, given).fits == [fit]


def test_an_engine_that_hits_one_opponent_in_place_of_all():
    played, given = (Tricet(dice=2, on=[f"10:{who}:-1"]) for who in ("next", "others"))
    verdict = verdict_on(lambda told: played, given)
    assert [fault.rule for fault in verdict.faults] == ["who-is-hit"] and not verdict.fits


def test_rules_under_which_any_play_is_best_do_not_fit():
    rules = Tricet(dice=3)
    assert verify_policy(rules, lambda roll, _: roll, objective="reach").fits == []
    lower = solve_turn(Tricet(**asdict(rules) | {"target": 13}), "reach")
    assert verify_policy(rules, lower.keep, objective="reach").fits == ["--target 13"]


@pytest.mark.parametrize(("lives", "fits"), [(30, ["--variant healing"]), (31, [])])
def test_rules_that_would_refuse_the_position_do_not_fit(lives, fits):
    setting = Setting(Tricet(), position=TricetPosition([lives, lives]))
    heals = fitting(
        setting, lambda other: bool(other.rules.heal_cap), objective_matters=False, choices=True
    )
    assert heals == fits
