"""Values computed independently of this project; reference.json says by whom."""

import json
from fractions import Fraction
from pathlib import Path

REFERENCE = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))


def exact(number):
    return Fraction(number["exact"])


def starting(group, words):
    """The one entry of a group whose name starts so."""
    (entry,) = [value for name, value in REFERENCE[group].items() if name.startswith(words)]
    return entry
