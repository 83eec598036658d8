"""Which rules an input really follows, when it fails under the ones given."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

from solver.errors import InputError
from solver.rules import Threes
from solver.rules.tricet import ALL_HITS, MISSES, VARIANTS
from solver.rules.turn import KEEP_RULES
from solver.turn.objectives import OBJECTIVES
from solver.verify.setting import Setting

_MOST_CHANGES = 3


class _Change(NamedTuple):
    words: str
    field: str  # of the rules, or a variant to add or drop
    value: Any = None


def fitting(
    setting: Setting, passes: Callable[[Setting], bool], *, of_play: bool, choices: bool
) -> list[str]:
    """The smallest sets of changes that pass, as options.

    `of_play` says that the objective matters, and `choices` that spite and healing do.
    """
    changes = list(_changes(setting, choices))
    # Each trial of a whole game is a solve of its own, so those get one change only.
    sizes = range(1, 2 if of_play and setting.objective == "win" else _MOST_CHANGES + 1)
    groups = [
        [c for c in combinations(changes, n) if len({x.field for x in c}) == n] for n in sizes
    ]
    groups.append([(change,) for change in _last_resorts(setting, of_play)])
    for group in groups:
        if found := [some for some in group if _passes(setting, some, passes)]:
            ordered = (
                sorted(some, key=lambda change: change.words.startswith("without"))
                for some in found
            )
            return [" ".join(change.words for change in some) for some in ordered]
    return []


def _passes(
    setting: Setting, changes: tuple[_Change, ...], passes: Callable[[Setting], bool]
) -> bool:
    rules: Any = setting.rules
    fields: dict[str, Any] = {}
    objective = setting.objective
    for _, field, value in changes:
        if field == "objective":
            objective = value
        elif field in VARIANTS:
            fields["variants"] = set(fields.get("variants", rules.variants)) ^ {field}
            fields |= {"faster": {"target": None}, "healing": {"heal_cap": None}}.get(field, {})
        else:
            fields[field] = value
    try:
        return passes(
            replace(
                setting,
                rules=replace(rules, **fields),
                objective=objective,
                trial=True,
                progress=None,
            )
        )
    except InputError:  # the input makes no sense under those rules, or they take long to solve
        return False


def _changes(setting: Setting, choices: bool) -> Iterator[_Change]:
    rules = setting.rules

    def flag(field: str, option: str, on: bool) -> _Change:
        return _Change(f"without {option}" if on else option, field, not on)

    def others(field: str, values: tuple[str, ...]) -> Iterator[_Change]:
        option = field.replace("_", "-")
        return (_Change(f"--{option} {v}", field, v) for v in values if v != getattr(rules, field))

    if isinstance(rules, Threes):
        other = "high" if rules.mode == "low" else "low"
        yield _Change(f"--{other}", "mode", other)
        yield flag("free_threes", "--free-threes", rules.free_threes)
    else:
        yield from others("miss", MISSES)
        yield flag("charge_excess", "--charge-excess", rules.charge_excess)
        yield from others("all_hit", ALL_HITS)
        for name in VARIANTS if choices else ("slower", "faster"):
            yield flag(name, f"--variant {name}", name in rules.variants)
    yield from others("keep", KEEP_RULES)


def _last_resorts(setting: Setting, of_play: bool) -> Iterator[_Change]:
    rules = setting.rules
    if setting.objective == "win" and of_play:
        return
    if of_play:
        yield from (
            _Change(f"--objective {name}", "objective", name) for name in OBJECTIVES[rules.game]
        )
    if not isinstance(rules, Threes):
        targets = range(rules.dice, 6 * rules.dice + 1)
        yield from (_Change(f"--target {target}", "target", target) for target in targets)
