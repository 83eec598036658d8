"""A simulation's test laid open: every count, and what would have passed."""

from decimal import ROUND_UP, Context

from solver.evidence.tail import TailChance, TailFit
from solver.games.tricet.position import STARTING_LIVES
from solver.output.data import Document, num
from solver.simulation.fit import Fit, Group

COMMON = 0.01  # one relative bound is quoted for all the chances of at least this


def within(share: float) -> str:
    """A relative bound as a percentage of two digits, rounded up so that it stays one."""
    return f"{Context(prec=2, rounding=ROUND_UP).create_decimal(100 * share):,f}%"


def common_reach(fit: Fit) -> float:
    return max(cell.relative for cell in fit.cells if cell.chance >= COMMON)


def reach(fit: Fit | TailFit) -> str:
    """What a test that holds has shown."""
    if isinstance(fit, Fit):
        error = within(common_reach(fit))
        return f"Each chance of {COMMON:.0%} or more is right to {error} of itself."
    deep = fit.at_least(STARTING_LIVES)
    return (
        f"{deep.hits} hits or more came out at {deep.seen:.2e}, so the exact "
        f"{float(deep.chance):.2e} is right to {within(deep.relative)} of itself."
    )


def audit_fields(fit: Fit | TailFit) -> Document:
    if isinstance(fit, TailFit):
        levels = {str(restarts): audit_fields(level) for restarts, level in enumerate(fit.levels)}
        return {"levels": levels, "estimates": list(map(_estimate, fit.estimates))}
    return {
        "trials": fit.trials,
        "threshold": fit.threshold,
        "cells": [_cell(fit, cell) for cell in fit.cells],
        "sums": [_cell(fit, cell) for cell in fit.sums],
    }


def _cell(fit: Fit, cell: Group) -> Document:
    counts = {"count": cell.count, "expected_count": float(cell.chance * fit.trials)}
    span: Document = {"from": cell.first, "to": cell.last}
    return span | counts | {"accepted": fit.accepted(cell)} | _interval(cell)


def _estimate(estimate: TailChance) -> Document:
    span: Document = {"from": estimate.hits, "to": None if estimate.or_more else estimate.hits}
    return span | {"estimate": estimate.seen} | _interval(estimate)


def _interval(found: Group | TailChance) -> Document:
    relative = found.relative if found.chance else None
    return {
        "low": found.low,
        "high": found.high,
        "relative": relative,
        "expected": num(found.chance),
    }
