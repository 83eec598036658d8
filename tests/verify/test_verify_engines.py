"""Bugs are planted in the example engines, by changing their source."""

import json
import shlex
import shutil
import sys

import psutil
import pytest
from paths import ROOT

from solver import Threes, ThreesPosition, Tricet, TricetPosition, verify_engine
from solver.verify.engine import judge, shrink
from solver.verify.setting import Setting
from solver.verify.vectors import Step, state_of, take

EXAMPLES = ROOT / "docs/examples"
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="there is no node on the PATH")

# What is changed, and the smallest game that can show it: its steps and its lives. A steal may
# stop once its victim is out, so a missing restart shows only if the victim lives on.
TRICET_BUGS = {
    "30 is not enough": ("30 - self.total)", "max(30 - self.total, 1))", 1, [1, 1]),
    "lives go below 0": ("max(self.lives[loser] - loss, 0)", "self.lives[loser] - loss", 1, [1, 1]),
    "no restart": ("self.blanks == 0", "False", 2, [1, 7]),
    "a restart forgets its hits": ("self.dice = 6\n", "self.dice, self.hits = 6, 0\n", 4, [1, 6]),
    "no third restart": ("self.blanks == 0", "self.blanks == 0 and self.hits < 18", 4, [1, 19]),
    "a player who is out is hit": (
        "self.end_turn(self.next_player(),",
        "self.end_turn((self.player + 1) % len(self.lives),",
        5,
        [1, 1, 1],
    ),
    "only one player is skipped": (
        "        self.start_turn(self.next_player())",
        "        seat = (self.player + 1) % len(self.lives)\n"
        "        self.start_turn(seat if self.lives[seat] else (seat + 1) % len(self.lives))",
        4,
        [1, 1, 1, 1],
    ),
    "a die is kept twice": ("Counter(keep) - Counter(roll)", "set(keep) - set(roll)", 1, [1, 1]),
    "a hit may be left": ("keep == hits if", "set(keep) == set(hits) if", 2, [1, 1]),
    "anyone may roll": ("player != self.player + 1 or ", "", 1, [1, 1]),
    "the winner may roll on": (
        "len(self.alive()) < 2 or ",
        "len(self.alive()) < 2 <= len(keep) or ",
        2,
        [1, 1],
    ),
}
THREES_BUGS = {
    "a 3 scores": ("face === 3 ? 0 : face", "face", 1, 2),
    "the first of a tie wins": ("[seat + 1] : []))", "[seat + 1] : [])).slice(0, 1)", 1, 2),
    "only two can tie": ("[seat + 1] : []))", "[seat + 1] : [])).slice(0, 2)", 1, 3),
    "rounds do not add up": ("- 1] += game", "- 1] = game", 1, 2),
    "scores are compared as text": ("Math.min(...scores)", "[...scores].sort()[0]", 1, 2),
    "the last of four 3s may go": ("=== count(roll, 3)", ">= Math.min(count(roll, 3), 3)", 1, 2),
}


def planted(name, old, new):
    source = (EXAMPLES / name).read_text(encoding="utf-8")
    assert source.count(old) == 1
    return source.replace(old, new)


def in_this_process(source):
    module = {"__name__": "engine", "game": None}
    exec(source, module)

    def ask(message):
        module["game"], reply = module["answer"](module["game"], json.loads(json.dumps(message)))
        return json.loads(json.dumps(reply))

    return ask


def playing(rules, heard=None):
    """An engine that keeps these rules, whatever it is told."""

    def ask(message):
        if heard is not None:
            heard.append(message)
        if "start" in message:
            ask.referee = rules.referee(rules.position(**message["start"]))
        elif take(ask.referee, Step(**message)):
            return {"legal": False}
        return state_of(ask.referee)

    return ask


def verdict_on(ask, rules, position=None, seed=judge.SEED):
    trial = judge.EngineCheck(ask, Setting(rules, position=position), seed)
    trial.run()
    return trial.verdict()


def passes(ask, case):
    """The runner that the manual describes."""
    ask({"rules": case["rules"], "start": case["start"]})
    return all(
        ask({k: v for k, v in step.items() if k not in ("legal", "then")})
        == step.get("then", {"legal": False})
        for step in case["steps"]
    )


@pytest.fixture
def briefly(monkeypatch):
    monkeypatch.setattr(judge, "STEPS", 2_000)
    monkeypatch.setattr(shrink, "_MOST_ASKED", 1_000)


def test_the_python_example_is_right_and_every_rare_event_is_reached():
    verdict = verdict_on(in_this_process((EXAMPLES / "engine.py").read_text("utf-8")), Tricet())
    assert verdict.ok and verdict.checked >= judge.STEPS and min(verdict.reached.values()) > 100
    assert {"restarts", "eliminations", "exact targets"} <= set(verdict.reached)


def test_the_python_example_as_a_process(solve, briefly):
    command = shlex.join([sys.executable, str(EXAMPLES / "engine.py")])
    verdict = solve.json("verify tricet --engine", command)
    assert verdict["input"] == "engine" and verdict["reached"]["restarts"] > 0
    assert "fits `--miss discard`" in solve("verify tricet --miss stop --engine", command).words


@needs_node
@pytest.mark.parametrize("rules", [Threes(), Threes(mode="high", dice=3, starter="rotates")])
def test_the_javascript_example(rules, briefly):
    verdict = verify_engine(rules, ["node", EXAMPLES / "engine.js"])
    assert verdict.ok and min(verdict.reached.values()) > 0


@pytest.mark.parametrize("bug", TRICET_BUGS)
@pytest.mark.slow
def test_a_bug_in_tricet_is_found_and_shrunk(bug, monkeypatch):
    monkeypatch.setattr(judge, "STEPS", 10_000)
    old, new, steps, lives = TRICET_BUGS[bug]
    wrong = in_this_process(planted("engine.py", old, new))
    right = in_this_process(planted("engine.py", old, old))
    (fault,) = verdict_on(wrong, Tricet()).faults
    assert fault.kind == "engine" and passes(right, fault.case) and not passes(wrong, fault.case)
    assert (len(fault.case["steps"]), fault.case["start"]["lives"]) == (steps, lives)


@needs_node
@pytest.mark.parametrize("bug", THREES_BUGS)
@pytest.mark.slow
def test_a_bug_in_threes_away_is_found_and_shrunk(bug, monkeypatch):
    monkeypatch.setattr(judge, "STEPS", 5_000)
    old, new, steps, players = THREES_BUGS[bug]
    (fault,) = verify_engine(Threes(), ["node", "-e", planted("engine.js", old, new)]).faults
    assert fault.kind == "engine" and passes(playing(Threes()), json.loads(json.dumps(fault.case)))
    assert (len(fault.case["steps"]), len(fault.case["start"]["scores"])) == (steps, players)


def test_the_printed_case_is_the_one_in_the_json(solve, briefly):
    command = shlex.join(
        [sys.executable, "-c", planted("engine.py", *TRICET_BUGS["no restart"][:2])]
    )
    shown = solve("verify tricet --lives 9 --engine", command).out
    verdict = solve.json("verify tricet --lives 9 --engine", command, status=1)
    assert (
        json.loads(shown[shown.index("{") : shown.rindex("}") + 1]) == verdict["faults"][0]["case"]
    )
    assert verdict["fits"] == ["--all-hit end"]


@pytest.mark.parametrize(
    ("played", "given", "fits"),
    [
        (Tricet(miss="stop", charge_excess=True), Tricet(), "--miss stop --charge-excess"),
        (Tricet(low_target=12), Tricet(), "--low-target 12"),
        (Tricet(), Tricet(low_target=12), "without --low-target"),
        (Tricet(target=28), Tricet(), "--target 28"),
        (Threes(moon="win"), Threes(), "--moon win"),
        (Threes(moon="win"), Threes(moon="score"), "--moon win"),
        (Threes(), Threes(moon="score"), "without --moon"),
        (Threes(mode="high", free_threes=True), Threes(), "--high --free-threes"),
    ],
)
def test_a_house_rule_is_named(played, given, fits, briefly):
    assert verdict_on(playing(played), given).fits == [fits]


@pytest.mark.slow
def test_a_house_rule_that_hides_a_bug_does_not_fit():
    ask = playing(Tricet(all_hit="end"))

    def wrong(message):
        reply = ask(message)
        return reply | {"winners": []} if reply.get("winners") == [5] else reply

    assert verdict_on(wrong, Tricet()).fits == []


@pytest.mark.parametrize(
    "rules",
    [
        Tricet(),
        Tricet(dice=1),
        Tricet(dice=12, target=20, keep="one-face", miss="reroll"),
        Tricet(variants=["spite", "healing"], heal_cap=4, low_target=12),
        Tricet(variants=["slower", "faster", "healing"], dice=2),
        Threes(dice=1, moon="win"),
        Threes(moon="score", keep="one-face"),
    ],
)
def test_only_the_given_rules_are_played(rules, briefly):
    heard = []
    verdict = verdict_on(playing(rules, heard), rules)
    starts = [message for message in heard if "start" in message]
    assert verdict.ok and {type(rules)(**start["rules"]) for start in starts} == {rules}
    assert len({len(start["start"][rules.position.column]) for start in starts}) > 2
    assert any("choice" in message for message in heard) == bool(rules.choices(3)[1:])


@pytest.mark.slow
def test_a_wrong_victim_is_found():
    rules = Tricet(variants="spite")
    ask = playing(rules)

    def wrong(message):
        return ask({name: message[name] for name in message if name not in ("choice", "victim")})

    verdict = verdict_on(wrong, rules)
    assert verdict.fits == ["without --variant spite"]
    assert {tuple(fault.case["start"]["lives"]) for fault in verdict.faults} == {(1, 1, 1)}


@pytest.mark.parametrize(
    ("played", "given", "start"),
    [
        (Tricet(all_hit="end"), Tricet(), TricetPosition([9, 30, 4])),
        (Threes(mode="high"), Threes(), ThreesPosition([4, 0, 2], seat=2, rounds=2)),
    ],
)
def test_a_position_fixes_the_start_even_while_shrinking(played, given, start, briefly):
    heard = []
    assert not verdict_on(playing(played, heard), given, start).ok
    assert all(message["start"] == start.as_fields() for message in heard if "start" in message)


def test_the_seed_decides_the_games(briefly):
    runs = [[], [], []]
    for heard, seed in zip(runs, [1, 1, 2], strict=True):
        verdict_on(playing(Threes(), heard), Threes(), seed=seed)
    assert runs[0] == runs[1] != runs[2]


def test_a_start_that_does_not_reset_is_pointed_out():
    source = planted("engine.py", "game = Game(", "game = game or Game(")
    faults = verify_engine(Tricet(), [sys.executable, "-c", source]).faults
    assert "does a start reset everything?" in faults[0].message


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("import time; time.sleep(99)", "no answer within"),
        ("while True: print('x' * 999, end='')", "flooded"),
        ("input(); print('[]')", "answered '[]'"),
        ("input(); print('{\"keep\": [6]}')", "answered"),
        (planted("engine.py", 'return game, {"legal": False}', "1 / 0"), '"keep": []}'),
    ],
    ids=range(5),
)
def test_an_engine_that_misbehaves_is_handled_as_a_bot_is(script, words):
    before = set(psutil.Process().children(recursive=True))
    timeout = 1 if "no answer" in words else 20
    (fault,) = verify_engine(Tricet(), [sys.executable, "-c", script], timeout=timeout).faults
    assert fault.kind == "bot" and words in fault.message and fault.case
    assert set(psutil.Process().children(recursive=True)) <= before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--engine x --bot y", "not both"),
        ("--engine no-such-program", "cannot start the engine"),
        ("--engine ''", "empty"),
        ("--engine x --tolerance 1", "only for a keep table"),
        ("--engine x --objective sum", "no --objective"),
        ("--engine x --seed -1", "at least 0"),
        ("--bot x --seed 1", "only for an engine"),
    ],
)
def test_bad_usage(solve, line, cause):
    assert cause in solve.refuses(f"verify tricet {line}")


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("self.end_turn(self.player, 30", "self.end_turn(self.next_player(), 30", "who-is-hit"),
        ("self.end_turn(self.next_player(),", "self.end_turn(self.player,", "who-is-hit"),
        (*TRICET_BUGS["a player who is out is hit"][:2], "who-is-hit"),
        ("self.hits * self.number)", "0)", "lives"),
        ("30 - self.total)", "0)", "lives"),
        (*TRICET_BUGS["30 is not enough"][:2], "lives"),
        ("30 - self.total)", "30 - self.total + (0 in self.lives))", "lives"),
    ],
)
def test_a_blow_at_the_wrong_seat_is_told_from_one_of_the_wrong_size(old, new, rule, briefly):
    wrong = in_this_process(planted("engine.py", old, new))
    series = judge.Series(wrong, Setting(Tricet()), Tricet(), judge.SEED, allowed=())
    series.play(5_000)
    assert set(series.differed) == {rule}


def test_an_allowed_rule_makes_no_other_rules_look_near(briefly):
    old, new = "self.end_turn(self.player, 30", "self.end_turn(self.next_player(), 30"
    wrong = in_this_process(planted("engine.py", old, new))
    trial = judge.EngineCheck(wrong, Setting(Tricet()), judge.SEED, ["lives"])
    trial.run()
    verdict = trial.verdict()
    assert [fault.rule for fault in verdict.faults] == ["who-is-hit"] and not verdict.nearest
