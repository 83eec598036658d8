"""Which rules an input really follows, when it fails under the ones given."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from fractions import Fraction
from itertools import combinations

from solver.errors import InputError
from solver.rules.base import checked_position
from solver.rules.options import Change, Fields
from solver.verify.best_plays import BestPlays
from solver.verify.setting import Setting
from solver.verify.strategy import ANY_COST
from solver.verify.verdict import Verdict

MOST_CHANGES = 3


def fitting(
    setting: Setting,
    passes: Callable[[Setting], bool],
    *,
    objective_matters: bool,
    choices: bool,
    last_resorts: bool = True,
    also: Sequence[Change] = (),
) -> list[str]:
    """The smallest sets of changes that pass, as options.

    `choices` says that the input shows whom a player hits, or whether they heal. The
    `last_resorts`, such as another target, are tried singly and only if nothing else passes.
    `also` are changes that the input itself suggests.
    """
    likely, unlikely = possible_changes(
        setting, objective_matters=objective_matters, choices=choices
    )
    # Each trial of a whole game is a solve of its own, so those get one change only.
    to_win = objective_matters and setting.objective == "win"
    sizes = [1] if to_win else range(1, MOST_CHANGES + 1)
    groups = [_sets_of(size, [*also, *likely]) for size in sizes]
    if last_resorts and not to_win:
        groups.append(_sets_of(1, unlikely))
    for group in groups:
        if found := [changes for changes in group if passes_with(setting, changes, passes)]:
            return [as_options(setting, changes) for changes in found]
    return []


def possible_changes(
    setting: Setting, *, objective_matters: bool, choices: bool
) -> tuple[list[Change], list[Change]]:
    """Those that are worth a try, and the last resorts."""
    rules = setting.rules
    every = [_for(name) for name in rules.goals()] if objective_matters else []
    every += [change for option in rules.options() for change in option.changes(rules)]
    whole_games = setting.objective == "win" or not objective_matters
    worth_a_try = {"always": True, "game": whole_games, "choices": choices, "last": False}
    likely = [change for change in every if worth_a_try[change.tried]]
    return likely, [change for change in every if change.tried == "last"]


def _sets_of(size: int, changes: list[Change]) -> list[tuple[Change, ...]]:
    """Each set changes so many different rules."""
    sets = combinations(changes, size)
    return [some for some in sets if len({change.rule for change in some}) == size]


def as_options(setting: Setting, changes: Sequence[Change]) -> str:
    """As in `--miss stop without --low-target`, with whatever else must then be left out."""
    words = [change.words for change in changes]
    given, named = _as_given(setting), {change.rule for change in changes}
    reset = {name for change in changes for name, new in change.made(given).items() if new is None}
    for option in setting.rules.options():
        if option.name in reset - named and given[option.name] is not None:
            words.append(f"without {option.flag}")
    if "objective" in named and isinstance(setting.objective, Mapping):
        words.append("without --payoff")
    return " ".join(sorted(words, key=lambda option: option.startswith("without")))


def _as_given(setting: Setting) -> Fields:
    """The rules as on the command line, where a target that is left out follows the dice."""
    rules, fields = setting.rules, asdict(setting.rules)
    left_out = [option for option in rules.options() if fields[option.name] == option.usual(rules)]
    return fields | {option.name: option.default for option in left_out}


def changed(setting: Setting, changes: Iterable[Change]) -> Setting:
    """A trial of other rules. Raises `InputError` if there are no such rules."""
    fields = _as_given(setting)
    for change in changes:
        fields |= change.made(fields)
    objective = fields.pop("objective", setting.objective)
    rules = type(setting.rules)(**fields)
    if setting.position:
        checked_position(rules, setting.position)
    return replace(setting, rules=rules, objective=objective, trial=True, progress=None)


def with_fits(
    verdict: Verdict,
    setting: Setting,
    judge: Callable[[Setting], Verdict],
    by_position: bool = False,
    *,
    of_play: bool = True,
) -> Verdict:
    """The verdict on a strategy or on figures, with the options under which there is no fault.

    If the input is `of_play`, rules under which nearly any play is best explain nothing.
    """

    def passes(other: Setting) -> bool:
        return not (of_play and BestPlays(other, int).nearly_any) and judge(other).ok

    if verdict.faults:
        if setting.position and setting.position.players > 2 and not by_position:
            verdict.notes.append(
                "With three players or more there can be other equilibria, and one turn alone "
                "cannot show which it belongs to. This was judged against ours."
            )
        choices = setting.objective == "win"
        verdict.fits = fitting(setting, passes, objective_matters=True, choices=choices)
    return verdict


def strategy_with_fits(
    setting: Setting, judge: Callable[[Setting, Fraction], Verdict], tolerance: Fraction
) -> Verdict:
    """As `with_fits`. But a weak strategy fits the rules that make it legal, as a log does."""
    verdict = with_fits(judge(setting, tolerance), setting, lambda other: judge(other, tolerance))
    if verdict.fits or all(fault.kind != "illegal" for fault in verdict.faults):
        return verdict
    legal: list[Verdict] = []

    def is_legal(other: Setting) -> bool:
        found = judge(other, ANY_COST)
        if found.ok:
            legal.append(found)
        return found.ok

    verdict.fits = fitting(setting, is_legal, objective_matters=False, choices=False)
    for options, found in zip(verdict.fits, legal, strict=True):
        if not found.mistakes:
            continue
        worth = f"{float(found.value or 0):.4f}"
        if found.within is not None:
            worth = f"about {worth} ± {found.within:.4f}"
        verdict.notes.append(
            f"With `{options}` every keep is legal, but not every keep is best: it is worth "
            f"{worth}, and the optimum is {float(found.optimal or 0):.4f}."
        )
    return verdict


def _for(objective: str) -> Change:
    return Change(
        f"--objective {objective}", "objective", lambda _: {"objective": objective}, "last"
    )


def dice_change(dice: int) -> Change:
    return Change(f"--dice {dice}", "dice", lambda _: {"dice": dice})


def passes_with(
    setting: Setting, changes: Iterable[Change], passes: Callable[[Setting], bool]
) -> bool:
    try:
        return passes(changed(setting, changes))
    except InputError:  # the input makes no sense under those rules, or they take long to solve
        return False
