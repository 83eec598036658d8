"""Solve x = b + M·x where only products with M are at hand, by BiCGSTAB with restarts.

SciPy's solvers sum through BLAS, whose result depends on the number of threads; ours must not.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from solver.whole_game.arrays import Floats

_RESTART = 150  # steps, after which rounding may have led the recurrence astray


class FixedPoint(NamedTuple):
    point: Floats
    residual: float  # the largest, relative to the size of its column
    products: int


def fixed_point(
    product: Callable[[Floats], Floats], b: Floats, start: Floats, tolerance: float, budget: int
) -> FixedPoint:
    """The best point found with about `budget` products."""
    point, spent = start, 0
    best = FixedPoint(start, np.inf, 0)
    while True:
        residual = b + product(point) - point
        scale = np.maximum(abs(point).max(axis=0), 1)
        size = float(abs(residual / scale).max())
        spent += 1
        if size < best.residual:
            best = FixedPoint(point, size, spent)
        if size <= tolerance or spent >= budget or not np.isfinite(size):
            return best._replace(products=spent)
        steps = min(_RESTART, (budget - spent) // 2 + 1)
        with np.errstate(all="ignore"):  # a breakdown shows in the next residual
            change, used = _correction(product, residual, scale * tolerance / 2, steps)
        point, spent = point + change, spent + used


def _correction(
    product: Callable[[Floats], Floats], residual: Floats, tolerance: Floats, steps: int
) -> tuple[Floats, int]:
    """The change that removes a residual, and the products used. The Greek is van der Vorst's."""

    def dot(one: Floats, other: Floats) -> float:
        return float(np.einsum("pc,pc->", one, other))

    change, shadow, direction = np.zeros_like(residual), residual, residual
    rho = dot(shadow, residual)
    for step in range(1, steps + 1):
        image = direction - product(direction)
        alignment = dot(shadow, image)
        if not alignment:  # a breakdown, which one plain step and a restart get past
            return change + residual, 2 * step
        alpha = rho / alignment
        rest = residual - alpha * image
        rest_image = rest - product(rest)
        omega = dot(rest_image, rest) / (dot(rest_image, rest_image) or 1)
        change += alpha * direction + omega * rest
        residual = rest - omega * rest_image
        if (abs(residual) <= tolerance).all() or not omega or not rho:
            break
        last_rho, rho = rho, dot(shadow, residual)
        beta = rho / last_rho * alpha / omega
        direction = residual + beta * (direction - omega * image)
    return change, 2 * step
