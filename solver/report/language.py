"""The phrases of reports and advice."""

from pathlib import Path

from solver.output.language import Language

REPORT_PHRASES = Path(__file__).with_name("languages")


def report_language(code: str) -> Language:
    return Language(code, REPORT_PHRASES)
