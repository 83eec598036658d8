"""Engines with house rules and habits of their own."""

import json
import random
import subprocess
import sys

import pytest
from paths import ROOT

from solver import InputError, Threes, ThreesPosition, Tricet, TricetPosition, verify_engine
from solver.games.tricet.verify.replay import end_spent_steal
from solver.verify.engine import judge, shrink
from solver.verify.engine.match import Match
from solver.verify.setting import Setting
from solver.verify.vectors import Step, state_of, take

SAMPLE = ROOT / "tests/samples/engine-differences.py"
ITS_RULES = Tricet(miss="stop", all_hit="end")


@pytest.fixture(autouse=True)
def briefly(monkeypatch):
    monkeypatch.setattr(judge, "STEPS", 3_000)
    monkeypatch.setattr(shrink, "_MOST_ASKED", 600)


def sample(*differences, rules=ITS_RULES, **options):
    return verify_engine(rules, [sys.executable, SAMPLE, *differences], **options)


class Engine:
    """Keeps these rules, draws for who starts a play-off, and lets `spoil` change each answer."""

    def __init__(self, rules, spoil=lambda referee, state: state):
        self.rules, self.spoil, self.draws, self.refused = rules, spoil, random.Random(1), 0

    def __call__(self, message):
        if "start" in message:
            self.referee = self.rules.referee(self.rules.position(**message["start"]))
        elif take(self.referee, Step(**message)):
            self.refused += 1
            return {"legal": False}
        elif len(self.referee.may_start) > 1:
            self.referee.skip_to(self.draws.choice(self.referee.may_start))
        return self.spoil(self.referee, state_of(self.referee))


def verdict_on(engine, rules, allowed=(), position=None):
    check = judge.EngineCheck(engine, Setting(rules, position=position), 0, allowed)
    check.run()
    return check.verdict()


def rules_broken(verdict):
    return sorted(fault.rule for fault in verdict.faults)


@pytest.mark.parametrize(
    ("rules", "events"),
    [
        (Threes(dice=2, ties="replay"), ["play-offs without some player", "second play-offs"]),
        (Tricet(dice=2, spill=True), ["spills"]),
    ],
)
def test_a_right_engine_is_taken_through_the_house_rule(rules, events):
    verdict = verdict_on(Engine(rules), rules)
    assert verdict.ok and all(verdict.reached[event] > 5 for event in events)


@pytest.mark.parametrize(
    ("played", "given", "rule", "fit"),
    [
        (Threes(dice=2), Threes(dice=2, ties="replay"), "tie", "--ties share"),
        (Threes(dice=2, ties="replay"), Threes(dice=2), "tie", "--ties replay"),
        (Tricet(dice=2), Tricet(dice=2, spill=True), "lives", "without --spill"),
        (Tricet(dice=2, spill=True), Tricet(dice=2), "who-is-hit", "--spill"),
        (Tricet(dice=2, all_hit="end"), Tricet(dice=2), "steal-end", "--all-hit end"),
    ],
)
def test_a_house_rule_is_named_in_the_games_terms(played, given, rule, fit):
    verdict = verdict_on(Engine(played), given)
    assert (rules_broken(verdict), verdict.fits, verdict.nearest) == ([rule], [fit], None)


def test_a_play_off_must_be_started_by_one_of_those_tied():
    def first_seat_starts(referee, state):
        return state | {"player": 1} if len(referee.may_start) > 1 else state

    rules = Threes(dice=1, ties="replay")
    assert "tie" in rules_broken(verdict_on(Engine(rules, first_seat_starts), rules))


@pytest.mark.parametrize(
    ("rule", "phase", "change"),
    [
        ("score", "over", {"scores": [99, 99]}),
        ("fields", "over", {"scores": "0 0"}),
        ("fields", "over", {"phase": "done"}),
        ("game-end", "over", {"phase": "turn"}),
        ("game-end", "over", {"player": 1}),
        ("game-end", "over", {"dice": 1}),
        ("winner", "over", {"winners": []}),
        ("whose-turn", "turn", {"player": 1}),
        ("dice", "turn", {"dice": 2}),
    ],
)
def test_each_field_has_its_rule(rule, phase, change):
    def spoil(referee, state):
        begun = state["scores"] != [0, 50]
        return state | change if begun and state["phase"] == phase else state

    rules, start = Threes(dice=1), ThreesPosition([0, 50])
    assert rules_broken(verdict_on(Engine(rules, spoil), rules, position=start)) == [rule]


def test_scores_may_change_keep_by_keep():
    def running(referee, state):
        return state | {"scores": referee.so_far} if referee.phase == "turn" else state

    verdict = verdict_on(Engine(Threes(), running), Threes())
    assert verdict.ok and "Its scores change keep by keep. That is no fault." in verdict.notes


@pytest.mark.slow
def test_the_nearest_rules_are_named_with_the_bug_that_remains(solve):
    verdict = solve.json("verify tricet --engine", f'"{sys.executable}" "{SAMPLE}" skips', status=1)
    assert (verdict["fits"], verdict["nearest"]) == ([], "--miss stop --all-hit end")
    bug = verdict["faults"][0]
    assert bug["rule"] == "whose-turn" and bug["case"]["rules"]["miss"] == "stop"


@pytest.mark.slow
def test_one_difference_does_not_hide_another():
    verdict = sample("previous", "last-die")
    assert rules_broken(verdict) == ["lives", "who-is-hit"]
    assert verdict.nearest == "--victim previous"
    assert verdict.checked >= judge.STEPS
    assert all(len(fault.case["steps"]) <= 4 for fault in verdict.faults)


def test_lives_may_fall_hit_by_hit_and_a_spent_steal_may_stop():
    verdict = sample("hit-by-hit")
    assert verdict.ok and len([note for note in verdict.notes if "no fault" in note]) == 2


def test_play_goes_on_after_a_steal_that_the_engine_stopped():
    def stop_early(referee, state):
        end_spent_steal(referee)
        return state_of(referee)

    rules = Tricet(dice=3)
    steal = [Step(1, (1, 2, 2), (1,)), Step(1, (2, 2), (2,)), Step(1, (2,), (2,))]
    steps = [Step(1, (5, 5, 6), (5, 5, 6)), *steal, Step(3, (5, 5, 5), (5, 5, 5))]
    match = Match(Engine(rules, stop_early), rules)
    assert match.play(TricetPosition([9, 1, 9]), steps) is None
    assert match.steps_sent == 3  # the turn, the first hit, and the next player's turn


def test_an_allowed_rule_passes_and_is_said_to_be_unchecked():
    verdict = sample("previous", allow="who-is-hit")
    assert verdict.ok and verdict.allowed["who-is-hit"] > 0
    assert verdict.notes[-1].startswith("Not checked: who is hit.")


@pytest.mark.slow
def test_an_allowed_rule_hides_no_other():
    assert rules_broken(sample("previous", "last-die", allow=["who-is-hit"])) == ["lives"]


def test_allowing_illegal_steps_sends_none():
    engine = Engine(Tricet(variants="spite"))
    verdict = verdict_on(engine, engine.rules, ["illegal-step"])
    assert verdict.ok and not engine.refused and "none was sent" in verdict.notes[-1]


def test_allowing_everything_that_it_does_is_no_pass():
    with pytest.raises(InputError, match="nothing can be checked"):
        verdict_on(lambda message: {"legal": False}, Threes(), ["start"])


def test_bad_usage(solve):
    assert "choose score, tie, start" in solve.refuses("verify threes --engine x --allow lives")
    assert "only for an engine" in solve.refuses("verify threes --bot x --allow tie")


@pytest.mark.slow
def test_pytest_shows_the_first_fault_whole(tmp_path):
    (test := tmp_path / "test_theirs.py").write_text(
        "import solver, solver.verify.engine.judge as judge\n"
        "def test():\n"
        "    judge.STEPS = 300\n"
        f"    command = {json.dumps([sys.executable, str(SAMPLE)])}\n"
        "    verdict = solver.verify_engine(solver.Tricet(miss='stop'), command)\n"
        "    assert verdict.ok, verdict\n"
    )
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", test]
    shown = subprocess.run(command, capture_output=True, text=True, cwd=ROOT).stdout
    lines = [line[1:] for line in shown.splitlines() if line.startswith("E ")]
    bare = [line.strip() for line in lines]
    case = json.loads("".join(lines[bare.index("{") : bare.index("}") + 1]))
    assert case["name"] == "the end of a steal" and case["steps"]
