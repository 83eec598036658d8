"""Finished sheets on disk, in every language, since searching for their lines takes seconds."""

from dataclasses import asdict, replace
from typing import Any

from solver.output.data import Document
from solver.sheet.content import Chart, Section, Sheet
from solver.whole_game import cache

Worded = dict[str, tuple[Sheet, Document]]  # by language: the sheet, and its JSON


def load(key: str) -> Worded | None:
    found = cache.load(key)
    if not found:
        return None
    label, _ = found
    return {code: (_sheet(sheet), document) for code, (sheet, document) in label.items()}


def store(key: str, worded: Worded) -> None:
    label = {code: (asdict(sheet), document) for code, (sheet, document) in worded.items()}
    cache.store(key, label, arrays={})


def _sheet(fields: dict[str, Any]) -> Sheet:
    sections = [_section(section) for section in fields["sections"]]
    beside = _section(fields["beside"]) if fields["beside"] else None
    return replace(Sheet(**fields), sections=sections, beside=beside)


def _section(fields: dict[str, Any]) -> Section:
    return replace(Section(**fields), blocks=list(map(_block, fields["blocks"])))


def _block(stored: Any) -> Any:
    if isinstance(stored, list):
        return list(map(_block, stored))
    return Chart(**stored) if isinstance(stored, dict) else stored
