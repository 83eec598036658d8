"""How rough an estimate of Třicet is, by rules and by table, as the benchmarks have measured it."""

from solver.games.tricet.rules import TricetRules
from solver.whole_game.accuracy import Roughness

# From `benchmarks/estimate_distance.py`, in percentage points. For the variant that a row names, if
# any, and tables of up to so many players: how far off the chances are, rounded up (JSON calls that
# `from_solved`), and the leads that leave the best choice and the best keep in doubt.
_MEASURED: list[tuple[str | None, int, float, float, float]] = [
    (None, 4, 0.2, 0, 0.01),
    (None, 8, 0.4, 0, 0.18),
    (None, 12, 0.9, 0, 0.46),
    ("slower", 4, 0.4, 0, 0.05),
    ("slower", 8, 2, 0, 0.40),
    ("slower", 12, 3, 0, 0.44),
    ("faster", 4, 0.2, 0, 0),
    ("faster", 8, 0.4, 0, 0.11),
    ("faster", 12, 0.9, 0, 0.35),
    ("spite", 4, 5, 2.00, 0.76),
    ("spite", 8, 7, 2.74, 0.93),
    ("spite", 12, 10, 5.00, 2.48),
    ("healing", 4, 0.8, 1.34, 0.09),  # 0.38 in that sample, but 0.77 in another of 80
    ("healing", 8, 2, 1.68, 0.65),
    ("healing", 12, 2, 3.76, 1.05),
]
_MEASURED_TOP = 50  # the highest top of a grid in those runs
# From `benchmarks/estimate_loss.py`, by variant and least number of players. They go from the
# smallest loss to the largest, and a report gives only the last that applies.
_CAVEATS = (
    ("healing", 7, "rough_healing"),
    ("spite", 3, "rough_spite"),
    ("healing", 9, "rougher_healing"),
    ("spite", 7, "rougher_spite"),
)


def roughness(rules: TricetRules, players: int, top: int) -> Roughness:
    """The worst of the rows for these variants or fewer, at this table or a smaller one.

    Those leads only make advice more cautious, so they serve under any rules. The distance and the
    caveats' figures are claims, and hold only for the very rules that were tried.
    """
    variants = set(rules.variants) - ({"spite"} if players == 2 else set())
    table = min(size for _, size, *_ in _MEASURED if size >= players)
    rows = [row for name, size, *row in _MEASURED if name in {None, *variants} and size <= table]
    chances, choices, keeps = (round(max(column) / 100, 4) for column in zip(*rows, strict=True))
    caveats = [key for name, fewest, key in _CAVEATS if name in variants and players >= fewest]

    only_a_variant = len(rules.spelt()) == len(rules.variants) <= 1
    if only_a_variant and top <= _MEASURED_TOP:
        return Roughness(chances, choices, keeps, caveats[-1] if caveats else "")
    return Roughness(None, choices, keeps, "rough" if caveats else "")
