"""The phrases on how sure a result is, which the library and the reports share."""

from pathlib import Path

from solver.output.language import Language

ACCURACY_PHRASES = Path(__file__).with_name("languages")


def accuracy_language(code: str) -> Language:
    return Language(code, ACCURACY_PHRASES)
