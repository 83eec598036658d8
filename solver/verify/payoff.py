"""A `total,payoff` table."""

import csv
from fractions import Fraction
from pathlib import Path

from solver.errors import InputError


def read_payoff(path: Path) -> dict[int, Fraction]:
    try:
        rows = list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
    except (OSError, UnicodeError, csv.Error) as error:
        raise InputError(f"cannot read {path}: {error}") from None
    if not rows or [name.strip().lower() for name in rows[0]] != ["total", "payoff"]:
        raise InputError(f"{path} must start with the header total,payoff")
    payoff = {}
    for line, row in enumerate(rows[1:], 2):
        if row:
            try:
                total, worth = row
                if int(total) in payoff:
                    raise InputError(f"total {total} is given twice")
                payoff[int(total)] = Fraction(worth)
            except (ValueError, ZeroDivisionError) as error:
                raise InputError(f"{path}, line {line}: {error}") from None
    return payoff
