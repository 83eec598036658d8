"""How a result shows itself at a prompt and in a notebook: a headline and a small table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from solver.output.numbers import Number, percent
from solver.output.pooling import pooled

LISTED = 8  # the most rows of advice or of faults
_BAR = '<div style="background:#4c8bd0;height:0.8em;width:{:.1f}px"></div>'
_LONGEST_BAR = 160


class View(NamedTuple):
    """A result as plain data."""

    headline: str
    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    align: str = ">>"  # `<` or `>` for each column
    bars: Sequence[Number] = ()  # one for each row of a chart, which only HTML shows
    notes: Sequence[str] = ()

    def text(self) -> str:
        from solver.output import text  # with click, which a library's user may never need

        lines = [self.headline]
        if self.rows and not self.bars:
            lines += map(text.unstyled, text.columns(self.header, self.rows, self.align))
        lines += self.notes
        return "\n".join(lines) if len(lines) > 1 else f"<{self.headline}>"

    def html(self) -> str:
        from html import escape

        def cells(tag: str, row: Sequence[str]) -> str:
            sides = ("left" if side == "<" else "right" for side in self.align)
            return "".join(
                f'<{tag} style="text-align:{side};padding:1px 8px">{escape(cell)}</{tag}>'
                for cell, side in zip(row, sides, strict=True)
            )

        rows = [cells("td", row) for row in self.rows]
        for place, chance in enumerate(self.bars):
            bar = _BAR.format(float(_LONGEST_BAR * chance / max(self.bars)))
            rows[place] += f'<td style="padding:1px 8px">{bar}</td>'
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        table = f"<table><tr>{cells('th', self.header)}</tr>{body}</table>" if rows else ""
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        return f"<div><p><b>{escape(self.headline)}</b></p>{table}{notes}</div>"


class Shown:
    """A result that describes itself."""

    def _view(self) -> View:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self._view().text()

    def _repr_html_(self) -> str:
        return self._view().html()


def chart(headline: str, of: str, chances: Mapping[str, Number]) -> View:
    rows = [(label, percent(chance)) for label, chance in chances.items()]
    return View(headline, (of, "Chance"), rows, bars=list(chances.values()))


def chart_of_totals(headline: str, distribution: Mapping[int, Number]) -> View:
    return chart(headline, "Total", {label: chance for label, _, chance in pooled(distribution)})


def unlisted(count: int) -> list[str]:
    """A note on the rows past `LISTED`, if there are any."""
    return [f"... and {count - LISTED:,} more."] if count > LISTED else []
