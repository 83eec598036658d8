"""PDFs and pictures from a typst template, in typst's own fonts, which every machine then has."""

import hashlib
import json
import re
from pathlib import Path
from typing import Literal

PictureFormat = Literal["svg", "png"]


def as_pdf(template: Path, data: object) -> bytes:
    """The files that the template imports lie beside it, and their names start with its own."""
    import typst

    text = json.dumps(data)
    parts = [
        part.read_text(encoding="utf-8")
        for part in sorted(template.parent.glob(f"{template.stem}*"))
    ]
    digest = hashlib.sha256("".join([*parts, text]).encode()).hexdigest()
    inputs = {"data": text, "fingerprint": f"content-{digest}"}
    pdf = typst.compile(str(template), sys_inputs=inputs, ignore_system_fonts=True)
    assert isinstance(pdf, bytes)
    return pdf


def as_picture(template: Path, data: object, format: PictureFormat) -> bytes:
    """The template must make a single page."""
    import typst

    inputs = {"data": json.dumps(data)}
    picture = typst.compile(
        str(template), sys_inputs=inputs, ignore_system_fonts=True, format=format, ppi=160
    )
    assert isinstance(picture, bytes)
    return picture


def fingerprint(pdf: bytes) -> bytes | None:
    """What a whole PDF of ours says, whichever version of typst laid it out."""
    found = re.search(rb"content-[0-9a-f]{64}", pdf)
    return found[0] if found and pdf.rstrip().endswith(b"%%EOF") else None
