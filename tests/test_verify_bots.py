import shlex
import shutil
import sys
from pathlib import Path

import psutil
import pytest

from solver import Threes, ThreesPosition, Tricet, verify_bot

EXAMPLES = Path(__file__).parents[1] / "docs/examples"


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
