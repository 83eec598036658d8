import random
import shlex
import shutil
import sys
import time
from fractions import Fraction
from itertools import count
from pathlib import Path

import psutil
import pytest
from paths import ROOT, SAMPLES

from solver import (
    InputError,
    Threes,
    ThreesPosition,
    Tricet,
    evaluate,
    solve_turn,
    verify_bot,
    verify_policy,
)
from solver.verify import live, program

EXAMPLES = ROOT / "docs/examples"


@pytest.mark.slow
def test_the_python_example(solve):
    line = ("verify tricet --bot", shlex.join([sys.executable, str(EXAMPLES / "bot.py")]))
    assert solve(*line, "--tolerance", "0.05").status == 0
    assert "its mistakes cost 0.0354" in solve(*line).words


@pytest.mark.skipif(not shutil.which("node"), reason="there is no node on the PATH")
def test_the_javascript_example():
    assert verify_bot(Threes(), ["node", str(EXAMPLES / "bot.js")], tolerance=0.005).ok


def test_the_question_carries_the_position():
    script = (
        "import json, sys\n"
        "for q in map(json.loads, sys.stdin):\n"
        "    assert q['position'] == {'scores': [2, 0], 'seat': 2, 'rounds': 1}\n"
        "    print(json.dumps({'keep': q['roll']}), flush=True)"
    )
    position = ThreesPosition([2, 0], seat=2)
    assert verify_bot(Threes(dice=1), [sys.executable, "-c", script], position=position).ok


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("time.sleep(99)", "no answer within"),
        ("subprocess.Popen(['sleep', '99']); time.sleep(99)", "no answer within"),
        ("while True: sys.stderr.write('x' * 999)", "no answer within"),
        ("1 / 0", "status 1. Its last words: ZeroDivisionError"),
        ("sys.exit('TypeError: x\\n  at y\\nNode.js v20')", "last words: TypeError: x"),
        ("os.close(1); time.sleep(99)", "closed its output"),
        ("while True: print('x' * 999, end='')", "flooded"),
        ("while True: print('{\"keep\": [6]}')", "flooded"),
        ("for _ in sys.stdin: print('{\"keep\": [6]}\\n' * 2, end='', flush=True)", "flooded"),
        ("input(); print('Hello!')", "answered 'Hello!'"),
        ("input(); print('{\"keep\": [7]}')", "answered"),
        ("input(); sys.stdout.buffer.write(b'\\xff\\n')", "answered"),
    ],
)
def test_a_bot_that_misbehaves_gets_a_verdict_and_is_ended(script, words):
    command = [sys.executable, "-c", f"import os, subprocess, sys, time\n{script}"]
    before = set(psutil.Process().children(recursive=True))
    (fault,) = verify_bot(Tricet(dice=3), command, timeout=1 if "no answer" in words else 20).faults
    assert fault.kind == "bot" and words in fault.message
    assert set(psutil.Process().children(recursive=True)) <= before


def test_no_shell_is_used(solve):
    solve("verify tricet --dice 1 --bot", f"{shlex.quote(sys.executable)} -c pass > made")
    assert not Path("made").exists()


BY_THROW = """
import json, sys
for q in map(json.loads, sys.stdin):
    wanted = (3,) if q["throw"] <= 2 else (1, 2, 3)
    keep = [face for face in q["roll"] if face in wanted] or q["roll"][:1]
    print(json.dumps({"keep": keep}), flush=True)
"""


def test_a_bot_may_play_by_the_number_of_the_throw():
    verdict = verify_bot(Threes(), [sys.executable, "-c", BY_THROW])
    assert verdict.value == Fraction(391731943, 60466176) and verdict.within is None
    assert sum(mistake.cost for mistake in verdict.mistakes) == verdict.value - verdict.optimal
    assert any("in throw 2" in mistake.message for mistake in verdict.mistakes)


def test_a_weak_bot_with_a_house_rule_gets_the_hint():
    verdict = verify_bot(Threes(), [sys.executable, SAMPLES / "bot-one-three.py"])
    assert verdict.fits == ["--free-threes"] and "worth 7.3627" in verdict.notes[0]


def test_a_bot_that_varies_gets_an_estimate(solve, monkeypatch):
    monkeypatch.setattr(live, "TURNS", 2_000)
    command = shlex.join([sys.executable, str(SAMPLES / "bot-random.py")])
    verdict = solve.json("verify threes --bot", command, status=1)
    assert "exact" not in verdict["value"] and "vary" in verdict["notes"][0]
    assert abs(verdict["value"]["approx"] - 6.7120) < 3 * verdict["estimate"]["within"] < 0.3


def wavering(seed):
    """With two dice it keeps both at even odds, and else plays best."""
    coin, best = random.Random(seed), solve_turn(Threes(dice=2)).keep
    return lambda roll, banked: roll if coin.random() < 0.5 else best(roll, banked)


def test_the_interval_covers_the_true_value(monkeypatch):
    monkeypatch.setattr(live, "TURNS", 400)
    rules = Threes(dice=2)
    truth = (6 + solve_turn(rules).value) / 2
    verdicts = [verify_policy(rules, wavering(seed), tolerance=9) for seed in range(40)]
    assert sum(abs(one.value - truth) <= one.within for one in verdicts) >= 38
    assert all(one.within < (6 - truth) / 1.2 for one in verdicts)
    assert "about" in repr(verdicts[0])


def test_only_a_sure_excess_over_the_tolerance_is_a_fault():
    cost = (6 - solve_turn(Threes(dice=2)).value) / 2
    under, level, over = (
        verify_policy(Threes(dice=2), wavering(1), tolerance=cost * n) for n in (0.5, 1, 2)
    )
    assert (under.ok, level.ok, over.ok) == (False, True, True)
    assert "too few to tell" in level.notes[-1] and "too few to tell" not in over.notes[-1]


def test_drawing_lots_among_the_best_keeps_is_no_fault():
    rules, lots = Tricet(dice=2), random.Random(1)
    turn = solve_turn(rules, "reach")

    def policy(roll, banked):
        return lots.choice([one.keep for one in turn.advise(roll, banked) if not one.loss])

    verdict = verify_policy(rules, policy, objective="reach")
    assert verdict.ok and verdict.value == float(turn.value) and verdict.within


def test_a_keep_that_is_only_sometimes_illegal_is_found():
    asked = count()
    verdict = verify_policy(Threes(dice=1), lambda roll, banked: roll * (next(asked) != 50))
    assert [fault.kind for fault in verdict.faults] == ["illegal"] and verdict.value is None


def test_evaluate_refuses_a_policy_that_varies_even_for_one_roll():
    coin = random.Random(1)
    with pytest.raises(InputError, match="varies, so it has no exact value: from 1 2 with 0"):
        evaluate(Threes(dice=2), lambda r, _: r[: coin.randint(1, 2)] if r == (1, 2) else r)


def test_on_windows_a_command_line_is_passed_whole(monkeypatch):
    monkeypatch.setattr(program, "_POSIX", False)
    line = r'"C:\Program Files\Python\python.exe" "my bot.py"'
    assert program._arguments(f" {line} ") == line


@pytest.mark.parametrize("then", ["time.sleep(60)", "pass"])
def test_on_windows_the_whole_family_is_ended(monkeypatch, then):
    """Windows goes on naming a parent that has exited, so the list of processes is taken early."""
    monkeypatch.setattr(program, "_POSIX", False)
    sleeper = "import os, time; print('{\"pid\": %d}' % os.getpid(), flush=True); time.sleep(60)"
    parent = "import subprocess, sys, time; subprocess.Popen([sys.executable, '-c', {!r}]); {}"
    script = parent.format(parent.format(sleeper, "time.sleep(60)"), f"sys.stdin.read(); {then}")
    with program.running("bot", [sys.executable, "-c", "input(); " + script], 20) as bot:
        grandchild = psutil.Process(bot.ask({}, lambda answer: answer["pid"], ""))
        family = [grandchild, grandchild.parent()]
        for one in family:
            one.info = one.as_dict(["ppid", "create_time"])
        monkeypatch.setattr(psutil, "process_iter", lambda names: family)
        if then == "pass":
            bot.release()
            bot._process.wait(20)
    deadline = time.monotonic() + 20
    while any(map(is_alive, family)) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not any(map(is_alive, family))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
