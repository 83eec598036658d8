"""The releases that are pinned, and every path from these tests into the checkout.

Each release has a folder, named after its commit, which its own code wrote and which never changes.
`samples/` holds the inputs that its command lines name.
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

RELEASES = ("67d21ae", "45d2aac")

# A command line that holds any of these takes seconds.
SLOW = (
    "sheet tricet --dice 3",
    "sheet threes --dice 3",
    "sheet tricet --dice 2 --players 3",
    "bot-varying.py",
    "--tolerance",
    "--engine '{python} engine.py'",
    "--engine 'node engine.js'",
)

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="there is no node on the PATH")


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def pinned(release, section):
    """A section of a release's `surface.json`. An early release lacks some."""
    return read_json(HERE / release / "surface.json").get(section, {})


def entries(section):
    """Test parameters for a section of every release: its folder, a key, and what is pinned."""
    return [
        pytest.param(HERE / release, key, entry, id=f"{release} {key}", marks=marks_for(key))
        for release in RELEASES
        for key, entry in pinned(release, section).items()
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
        pytest.param(path, id=f"{release} {path.name}")
        for release in RELEASES
        for path in sorted((HERE / release).glob(pattern))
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
