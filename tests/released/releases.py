"""The releases that are pinned, and every path from these tests into the checkout.

Each release has a folder, named after its commit, which its own code wrote. It holds the files that
a user may have stored, and `stored.json` says how to verify them. The latest also has its names,
outputs and protocols in `surface.json`, and `samples/` holds the inputs that those name.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
SAMPLES = HERE / "samples"

# The manual gives these paths for users to run or to copy, so they may not move.
LAUNCHER = ROOT / "cli.py"
TURN_CHECKER = ROOT / "solver/evidence/certificate.py"
PUBLISHED_PROOFS = ROOT / "results/proofs"
EXAMPLES = ROOT / "docs/examples"

# This one is internal. `page.js` names the modules inside it.
PAGE_SCRIPT = ROOT / "solver/page/web/script"

RELEASE = HERE / "c4f6ade"

# A command line that holds any of these takes seconds.
SLOW = (
    "sheet tricet --dice 3",
    "sheet threes --dice 3",
    "sheet tricet --dice 2 --players 3",
    "sheet tricet --card --dice 2 --players 3",
    "bot-varying.py",
    "engine-differences.py",
    "--tolerance",
    "--engine '{python} engine.py'",
    "--engine 'node engine.js'",
)

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="there is no node on the PATH")


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def pinned(section):
    return read_json(RELEASE / "surface.json")[section]


def entries(section):
    """Test parameters for a section of the surface: a command line, and what is pinned."""
    return [
        pytest.param(line, entry, id=line, marks=marks_for(line))
        for line, entry in pinned(section).items()
    ]


def marks_for(line):
    marks = []
    if any(part in line for part in SLOW):
        marks.append(pytest.mark.slow)
    if "node " in line:
        marks.append(needs_node)
    return marks


def stored(pattern):
    """Test parameters: the files of every release whose names match."""
    return [
        pytest.param(path, id=f"{index.parent.name} {path.name}")
        for index in sorted(HERE.glob("*/stored.json"))
        for path in sorted(index.parent.glob(pattern))
    ]


def verifiable():
    """Test parameters: a stored table or log, its options, and how much of it was checked."""
    return [
        pytest.param(index.with_name(name), options, checked, id=f"{index.parent.name} {name}")
        for index in sorted(HERE.glob("*/stored.json"))
        for name, (options, checked) in read_json(index)["files"].items()
    ]


def with_python(line):
    """A pinned command line, with this interpreter in place of `{python}`."""
    return line.replace("{python}", f'"{sys.executable}"')


def ask_page(question, saved=""):
    """The answer of `page.js`, on a phone whose local storage holds the JSON text `saved`."""
    command = ["node", HERE / "page.js", PAGE_SCRIPT, question]
    answer = subprocess.run(command, input=saved.encode(), capture_output=True, timeout=60)
    assert answer.returncode == 0, answer.stderr.decode()
    return json.loads(answer.stdout)
