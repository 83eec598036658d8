"""A simulation as a picture: `solve simulate GAME -o sim.png`."""

from collections.abc import Callable
from math import ceil, floor, log10
from pathlib import Path

from solver.output.data import Document
from solver.output.pdf import PictureFormat, as_picture
from solver.report.heading import report_heading
from solver.report.language import report_language
from solver.simulation.fit import Fit
from solver.simulation.sample_report import TRIALS, SimulationReport

_TEMPLATE = Path(__file__).with_name("templates") / "experiment.typ"
_NOTE = (
    "A bar is the solver's chance, and a dot the share that the dice gave. "
    "The whisker is the interval in which that share puts the true chance."
)

Scale = Callable[[float], float]  # from a chance to a share of the picture's height


def picture(report: SimulationReport, format: PictureFormat) -> bytes:
    title, *rules = report_heading(
        report.rules, report.objective, report.position, report_language(), opening=report.opening
    )
    data: Document = {
        "title": title,
        "rules": " ".join([*rules, report.what_was_played()]),
        "headline": report.verdict(),
        "panels": [_panel(of, fit) for of, fit in report.fits.items()],
        "note": _NOTE,
    }
    return as_picture(_TEMPLATE, data, format)


def _panel(of: str, fit: Fit) -> Document:
    # Only a chain has no end, and its geometric tail shows best on a logarithmic scale.
    endless = fit.cells[-1].last is None and len(fit.cells) > 1
    scale, ticks = _logarithmic(fit) if endless else _linear(fit)
    cells = [
        {
            "label": cell.label,
            "fits": cell.fits,
            "chance": scale(float(cell.chance)),
            "share": scale(cell.count / fit.trials),
            "low": scale(cell.low),
            "high": scale(cell.high),
        }
        for cell in fit.cells
    ]
    return {
        "title": f"{fit.trials:,} {TRIALS[of]}" + (", on a logarithmic scale" if endless else ""),
        "axis": of.title(),
        "ticks": [
            [scale(tick), f"{100 * tick:.9f}".rstrip("0").rstrip(".") + "%"] for tick in ticks
        ],
        "cells": cells,
    }


def _linear(fit: Fit) -> tuple[Scale, list[float]]:
    tallest = max(max(cell.high, float(cell.chance)) for cell in fit.cells)
    step = next(step for step in (0.02, 0.05, 0.1, 0.25) if 5 * step >= tallest)
    steps = ceil(tallest / step)
    return lambda chance: chance / (steps * step), [n * step for n in range(steps + 1)]


def _logarithmic(fit: Fit) -> tuple[Scale, list[float]]:
    """It reaches under one trial in all, and anything less is drawn at its foot."""
    foot = floor(log10(0.5 / fit.trials))

    def scale(chance: float) -> float:
        return 1 - log10(max(chance, 10.0**foot)) / foot

    return scale, [10.0**power for power in range(foot, 1)]
