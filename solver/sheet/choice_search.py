"""The search for a few lines on a choice after the turn, such as whom to hit."""

import numpy as np

from solver.sheet.effort import settled
from solver.sheet.when import ALWAYS, CONDITION_EFFORT, LINE_EFFORT, Figures, When, best_line, fits
from solver.whole_game.arrays import Floats


def find_choices(figures: Figures, worths: Floats, most_lines: int) -> list[tuple[When, int]]:
    """Lines that each name a column of `worths`, which is (turns, options).

    The first line to fit decides, and the last always fits. Each option is tried as that last line.
    """
    always_right = worths.max(axis=1).sum()
    best_single_option = worths.sum(axis=0).max()
    # Doubled, and the efforts with it, as these lines are asked far more often than tips.
    at_stake = 2 * float(always_right - best_single_option)
    found = [
        _with_exceptions(figures, worths, usual, at_stake, most_lines)
        for usual in range(worths.shape[1])
    ]
    lines, _ = max(found, key=lambda entry: entry[1])
    return lines


def _with_exceptions(
    figures: Figures, worths: Floats, usual: int, at_stake: float, most_lines: int
) -> tuple[list[tuple[When, int]], float]:
    """Lines that end in the `usual` option, and their worth less their effort."""
    turns = np.arange(len(worths))
    lines = [(ALWAYS, usual)]
    chosen = np.full(len(worths), usual)
    while len(lines) < most_lines:
        gains = worths - worths[turns, chosen][:, None]
        exception = best_line(figures, gains, at_stake)
        if exception is None or exception.when == ALWAYS:
            break
        lines.insert(0, (exception.when, exception.option))
        chosen[fits(exception.when, figures)] = exception.option
    effort = at_stake * sum(LINE_EFFORT + CONDITION_EFFORT * len(when) for when, _ in lines)
    return lines, settled(float(worths[turns, chosen].sum()) - effort)
