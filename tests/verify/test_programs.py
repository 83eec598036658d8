"""How other people's programs are started and ended."""

import json
import os
import signal
import subprocess
import sys

import psutil
import pytest
from paths import ROOT

from solver.verify import program

# Starts a child, says who they both are, and waits.
FAMILY = """
import json, os, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
input()
print(json.dumps({"pids": [os.getpid(), child.pid]}), flush=True)
time.sleep(60)
"""
JUDGE = f"""
import sys
from solver.verify.program import running
with running("bot", [sys.executable, "-c", {FAMILY!r}], 60) as bot:
    print(bot.ask({{}}, lambda answer: answer["pids"], ""), flush=True)
    bot.ask({{}}, dict, "")
"""


@pytest.mark.skipif(os.name != "posix", reason="Windows sends no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_that_ends_us_ends_the_program_and_its_children(name):
    number = getattr(signal, name)
    default = f"import signal; signal.signal({int(number)}, signal.SIG_DFL)"  # even under nohup
    command = [sys.executable, "-c", default + JUDGE]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as judge:
        family = list(map(psutil.Process, json.loads(judge.stdout.readline())))
        judge.send_signal(number)
        assert judge.wait(20) == -number
    _, left = psutil.wait_procs(family, timeout=0.5)
    assert all(one.status() == psutil.STATUS_ZOMBIE for one in left)


@pytest.mark.parametrize("before", [signal.SIG_DFL, signal.SIG_IGN, lambda *_: None])
def test_the_callers_handlers_are_left_as_they_were(before):
    original = signal.signal(signal.SIGTERM, before)
    try:
        with program.running("bot", [sys.executable, "-c", "pass"], 5):
            assert (signal.getsignal(signal.SIGTERM) == before) == (before != signal.SIG_DFL)
        assert signal.getsignal(signal.SIGTERM) == before
    finally:
        signal.signal(signal.SIGTERM, original)


@pytest.mark.parametrize(
    ("command", "started"),
    [
        ('npx tsx "my bot.ts"', r'"C:\Program Files\npx.CMD" tsx "my bot.ts"'),
        ('"npx"', r'"C:\Program Files\npx.CMD"'),
        (["npx", "tsx"], [r"C:\Program Files\npx.CMD", "tsx"]),
        ("unknown bot", "unknown bot"),
    ],
)
def test_on_windows_a_program_is_looked_up_as_the_shell_would(monkeypatch, command, started):
    monkeypatch.setattr(program, "_POSIX", False)
    monkeypatch.setattr(program.shutil, "which", {"npx": r"C:\Program Files\npx.CMD"}.get)
    assert program._arguments(command) == started


def test_the_end_of_some_file_is_not_taken_for_ctrl_c(solve, monkeypatch):
    def truncated(*arguments):
        raise EOFError("Ran out of input")

    monkeypatch.setattr("solver.verify.judge.judge_file", truncated)
    with pytest.raises(EOFError, match="Ran out of input"):
        solve("verify tricet log.csv")
