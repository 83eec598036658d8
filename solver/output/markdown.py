"""Markdown."""

from collections.abc import Iterable, Sequence


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The first column is set left, and the others right."""
    alignments = ["---"] + ["---:"] * (len(header) - 1)
    lines = [header, alignments]
    for row in rows:
        blanks = [""] * (len(header) - len(row))
        lines.append([*row, *blanks])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
