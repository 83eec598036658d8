"""Finished sheets on disk, in every language, since searching for their lines takes seconds."""

from dataclasses import asdict, replace
from typing import Any

from solver.output.data import Document
from solver.output.language import LANGUAGES
from solver.sheet.content import Chart, Section, Sheet
from solver.sheet.language import sheet_language
from solver.sheet.request import SheetRequest
from solver.whole_game import cache

Worded = dict[str, tuple[Sheet, Document]]  # by language: the sheet, and its JSON


def worded_sheet(request: SheetRequest) -> Worded:
    key = cache.key_of("sheet", request, request.lacks_whole_games)
    if request.cached and (found := cache.load(key)):
        label, _ = found
        return {code: (_sheet(sheet), document) for code, (sheet, document) in label.items()}
    worded = _searched_and_worded(request)
    if request.cached:
        label = {code: (asdict(sheet), document) for code, (sheet, document) in worded.items()}
        cache.store(key, label, arrays={})
    return worded


def _searched_and_worded(request: SheetRequest) -> Worded:
    from solver.sheet import findings, sections  # slow to import, as is the next
    from solver.sheet.data import sheet_document

    found = findings.findings_for(request)
    lay_out = sections.card if request.card else sections.full_sheet
    languages = {code: sheet_language(code) for code in LANGUAGES}
    return {
        code: (lay_out(found, say), sheet_document(found, say, request.card))
        for code, say in languages.items()
    }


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
