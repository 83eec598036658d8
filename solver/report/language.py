"""The phrases of reports and advice."""

from pathlib import Path

from solver.output.language import Language
from solver.whole_game.language import ACCURACY_PHRASES

REPORT_PHRASES = (ACCURACY_PHRASES, Path(__file__).with_name("languages"))


def report_language(code: str = "en") -> Language:
    return Language(code, *REPORT_PHRASES)
