"""Judge a bot or a function: exactly if its answers stay the same, and by a sample if they vary."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import sqrt
from statistics import NormalDist, fmean, stdev

from solver.errors import InputError
from solver.rules.dice import FACES, Dice, spell
from solver.turn.policies import asked_again
from solver.verify.fits import strategy_with_fits
from solver.verify.setting import Setting
from solver.verify.strategy import (
    ANY_COST,
    Decision,
    Entry,
    Marks,
    Situation,
    first_throw,
    judge_strategy,
    next_throw,
)
from solver.verify.verdict import FALSE_ALARMS, Verdict

TURNS = 10_000  # in a sample

Bot = Callable[[Situation], Dice]


def judge_live(
    answer: Bot, setting: Setting, tolerance: Fraction, *, throws: bool = False
) -> Verdict:
    """With `throws`, the answers may depend on the number of the throw."""
    first: dict[Situation, Entry] = {}

    def ask(question: Situation) -> Entry:
        if question not in first:
            first[question] = Entry(answer(question))
        return first[question]

    # Under other rules an illegal keep may be legal, and lead to rolls not yet asked about.
    def judge(other: Setting, allowed: Fraction) -> Verdict:
        marks = judge_strategy(ask, other, allowed, throws=throws)
        hopeless = other.trial and (marks.too_costly or not marks.verdict.ok)
        if hopeless:
            return marks.concluded()
        for question in asked_again(marks.chances):
            keep = answer(question)
            if keep != first[question].keep:
                marks.of(Decision(question.roll, question.banked, Entry(keep)))
                marks.verdict.notes.append(
                    f"Its answers vary: {_change(question, first[question].keep, keep)}. So it has "
                    f"no exact value, and any figures are estimated from {TURNS:,} turns."
                )
                _estimate(marks, allowed, *_sample(answer, marks, throws))
                break
        return marks.concluded()

    return strategy_with_fits(setting, judge, tolerance)


def judge_against(answer: Bot, setting: Setting, judge: Callable[[Setting], Verdict]) -> Verdict:
    """Have something judged against a bot's totals. A bot with illegal keeps is judged itself."""
    ask = cache(lambda question: Entry(answer(question)))
    marks = judge_strategy(ask, setting, ANY_COST, throws=True)
    if not marks.verdict.ok:
        verdict = judge_live(answer, setting, ANY_COST, throws=True)
        verdict.notes.append("The file was not judged, as the bot has illegal keeps.")
        return verdict
    for question in asked_again(marks.chances):
        if (keep := answer(question)) != ask(question).keep:
            raise InputError(
                "the bot's answers vary, so it has no exact chances to hold a file to: "
                + _change(question, ask(question).keep, keep)
            )
    return judge(replace(setting, bots_totals=marks.distribution))


def _change(question: Situation, once: Dice, again: Dice) -> str:
    return (
        f"from {spell(question.roll)} with {question.banked} banked it kept "
        f"{spell(once) or 'nothing'}, and then {spell(again) or 'nothing'}"
    )


def _sample(answer: Bot, marks: Marks, throws: bool) -> tuple[list[float], Counter[Decision]]:
    """What each turn lost, and how often each move was made. An illegal keep ends the sample."""
    dice = random.Random(0)
    moves: Counter[Decision] = Counter()
    losses: list[float] = []
    while marks.verdict.ok and len(losses) < TURNS:
        hand, banked = marks.setting.rules.dice, 0
        throw = first_throw(throws)
        lost = 0.0
        while hand:
            roll = tuple(sorted(dice.choices(FACES, k=hand)))
            move = Decision(roll, banked, Entry(answer(Situation(roll, banked, throw))))
            mark = marks.of(move)
            if not mark:
                break
            moves[move] += 1
            hand, banked = mark.after
            throw = next_throw(throw)
            lost += float(mark.loss)
        losses.append(lost)
    return losses, moves


def _estimate(
    marks: Marks, tolerance: Fraction, losses: list[float], moves: Counter[Decision]
) -> None:
    """The mean loss of a turn is the strategy's cost, and varies far less than its total does."""
    verdict, turn = marks.verdict, marks.setting.turn
    verdict.mistakes = []
    for move, loss in marks.losses.items():
        sampled = verdict.ok and moves[move] > 0
        overall = float(loss) * moves[move] / TURNS if sampled else None
        verdict.mistakes.append(marks.mistake(move, overall))
    verdict.value = None
    marks.too_costly = not tolerance  # with none, a single mistake is proof
    if verdict.ok:
        spread = float(max(turn.worths.values()) - min(turn.worths.values()))
        cost = fmean(losses)
        doubt = _within(losses, spread, 2 * FALSE_ALARMS)
        verdict.value = float(turn.value) - turn.goal.sense * cost
        verdict.within = None if verdict.estimated else _within(losses, spread, 0.05)
        marks.too_costly |= cost - doubt > tolerance
        if tolerance and cost - doubt <= tolerance < cost + doubt:
            verdict.notes.append("That is too few to tell whether it is within the tolerance.")


def _within(losses: list[float], spread: float, misses: float) -> float:
    """The normal interval, widened for a blunder too rare to have come up."""
    z = NormalDist().inv_cdf(1 - misses / 2)
    return z * stdev(losses) / sqrt(len(losses)) + z * z * spread / len(losses)
