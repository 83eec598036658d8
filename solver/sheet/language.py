"""The phrases of a sheet, which names the rules and the position as a report does."""

from pathlib import Path

from solver.output.language import Language
from solver.report.language import REPORT_PHRASES


def sheet_language(code: str) -> Language:
    return Language(code, *REPORT_PHRASES, Path(__file__).with_name("languages"))
