"""How rough an estimate of Třicet is, by rules and by table, as the benchmarks have measured it."""

from solver.games.tricet.rules import TricetRules
from solver.whole_game.accuracy import Roughness

# From `benchmarks/estimate_distance.py`, in percentage points. For the rules that a row names, and
# tables of up to so many players: how far off the chances are (which JSON calls `from_solved`), and
# the leads that leave the best choice and the best keep in doubt.
_MEASURED: list[tuple[set[str], int, float, float, float]] = [
    (set(), 4, 0.08, 0, 0.12),
    (set(), 8, 0.30, 0, 0.19),
    (set(), 12, 0.64, 0, 0.57),
    ({"spill"}, 4, 0.95, 0, 0.74),
    ({"spill"}, 8, 0.94, 0, 0.74),
    ({"spill"}, 12, 1.06, 0, 1.60),
    ({"spite"}, 4, 2.68, 1.70, 0.16),
    ({"spite"}, 8, 6.82, 2.86, 2.06),
    ({"spite"}, 12, 9.55, 3.82, 2.77),
    ({"healing"}, 4, 2.33, 0.81, 0.05),
    ({"healing"}, 8, 2.60, 2.69, 0.03),
    ({"healing"}, 12, 2.47, 2.31, 0.29),
    ({"spite", "healing"}, 4, 4.81, 1.27, 0.31),
    ({"spite", "healing"}, 8, 4.49, 3.06, 1.53),
    ({"spite", "healing"}, 12, 6.36, 4.68, 2.96),
]
# From `benchmarks/estimate_loss.py`, by variant and least number of players. They go from the
# smallest loss to the largest, and a report gives only the last that applies.
_CAVEATS = (
    ("healing", 7, "rough_healing"),
    ("spite", 3, "rough_spite"),
    ("healing", 9, "rougher_healing"),
    ("spite", 7, "rougher_spite"),
)


def roughness(rules: TricetRules, players: int) -> Roughness:
    """The worst of the rows for these rules or some of them, at this table or a smaller one."""
    in_force = {*rules.variants, "spill"} if rules.spill else set(rules.variants)
    if players == 2:
        in_force -= {"spite", "spill"}
    table = min(size for _, size, *_ in _MEASURED if size >= players)
    rows = [figures for names, size, *figures in _MEASURED if names <= in_force and size <= table]
    chances, choices, keeps = (round(max(column) / 100, 4) for column in zip(*rows, strict=True))
    caveats = [key for name, fewest, key in _CAVEATS if name in in_force and players >= fewest]
    return Roughness(chances, choices, keeps, caveats[-1] if caveats else "")
