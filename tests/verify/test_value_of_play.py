"""Claims and samples must be worth what best play is, and not only have chances that it can."""

import random
from collections import Counter
from fractions import Fraction
from math import comb

import pytest
from logs import save
from paths import SAMPLES
from random_rules import random_rules

from solver import Threes, Tricet, evaluate, solve_turn, verify_file
from solver.rules.dice import rolls
from solver.verify.best_plays import EXPLAINED, BestPlays
from solver.verify.means import judge_mean
from solver.verify.setting import Setting

TWO_TARGETS = Tricet(dice=3, low_target=6)

pytestmark = pytest.mark.usefixtures("solve")  # for its folder


def judged(rules, objective, rows):
    return verify_file(rules, save("theirs.csv", rows), objective=objective)


def as_claims(chances, places=6):
    return [{"total": n, "probability": f"{float(p):.{places}f}"} for n, p in chances.items()]


def as_counts(chances, turns):
    return [{"total": n, "count": round(turns * p)} for n, p in chances.items()]


def as_turns(chances, turns):
    return [{"total": n} for n, p in chances.items() for _ in range(round(turns * p))]


def some_best_play(rules, objective, dice):
    turn, keeps = solve_turn(rules, objective), {}

    def policy(roll, banked):
        if (roll, banked) not in keeps:
            best = [advice.keep for advice in turn.advise(roll, banked) if not advice.loss]
            keeps[roll, banked] = dice.choice(best)
        return keeps[roll, banked]

    return evaluate(rules, policy).distribution


@pytest.mark.slow
def test_the_sample_that_loses_more_often_than_best_play():
    rules, path = Tricet(low_target=12), SAMPLES / "claims-not-tied.csv"
    verdict = verify_file(rules, path, objective="reach")
    (fault,) = verdict.faults
    assert "at most 0.6872" in fault.message and "0.7429 of best play" in fault.message
    assert not verdict.fits


def spoilt(share):
    """Best play for `reach`, with so much moved from the totals that lose nothing to the others."""
    chances = BestPlays(Setting(TWO_TARGETS, "reach"), int).mixed_chances
    safe = {total for total in chances if total <= 6 or total >= 15}
    value = sum(chances[total] for total in safe)
    scales = {True: 1 - share / value, False: 1 + share / (1 - value)}
    return {total: chance * scales[total in safe] for total, chance in chances.items()}


@pytest.mark.parametrize(
    ("objective", "share", "words"),
    [
        ("reach", 0.001, "0.001 less than"),
        ("reach", -0.001, "0.001 more than"),
        ({total: -50 * (6 < total < 15) for total in range(3, 19)}, 0.001, "0.05 less than"),
    ],
)
def test_chances_with_another_value_are_faulted(objective, share, words):
    (fault,) = judged(TWO_TARGETS, objective, as_claims(spoilt(share), 8)).faults
    assert fault.where == "the value" and words in fault.message


@pytest.mark.parametrize("left_out", [10, 16])
def test_totals_that_are_left_out_cannot_make_up_the_value(left_out):
    some = {total: chance for total, chance in spoilt(0.001).items() if total != left_out}
    assert judged(TWO_TARGETS, "reach", as_claims(some)).faults[0].where == "the value"


def test_counts_of_hits_have_no_value_to_judge():
    chances, _ = Tricet().checks().hit_chances(12)
    rows = [{"hits": hits, "count": round(5_000 * chance)} for hits, chance in chances.items()]
    assert judged(Tricet(), None, rows).ok


def test_a_vast_worth_that_the_play_never_gets_does_no_harm():
    worths, chances = {0: Fraction(0), 1: Fraction(1), 2: Fraction(10**9)}, {0: 0.5, 1: 0.5, 2: 0}
    mean = judge_mean(Counter({0: 50, 1: 50}), worths, chances, 0.01)
    assert mean.holds and 0.6 < mean.high < 0.7


def test_rounding_may_explain_the_value():
    assert EXPLAINED in judged(TWO_TARGETS, "reach", as_claims(spoilt(0.001), 2)).notes


@pytest.mark.parametrize("layout", [as_counts, as_turns])
@pytest.mark.parametrize("share", [0, 0.035])
def test_a_sample_with_another_value_is_faulted(layout, share):
    verdict = judged(TWO_TARGETS, "reach", layout(spoilt(share), 6_000))
    assert [fault.where for fault in verdict.faults] == (["the value"] if share else [])


@pytest.mark.parametrize("game", [Tricet, Threes])
def test_any_best_play_passes_under_random_options(game):
    dice = random.Random(1)
    for _ in range(25):
        rules = random_rules(game, dice)
        totals = list(solve_turn(rules).worths)
        payoff = {total: dice.choice([0, 1, 10**40]) - 10**60 for total in totals}
        objective = dice.choice([*rules.goals(), payoff])
        chances = some_best_play(rules, objective, dice)
        drawn = dice.choices(totals, [float(chances[n]) for n in totals], k=dice.choice([1, 500]))
        last = dice.choice(totals)
        rest = sum(chance for total, chance in chances.items() if total >= last)
        for rows in (
            as_claims(chances, dice.choice([2, 9])),
            as_claims({n: chances[n] for n in dice.sample(totals, 4)}),
            as_claims({n: p for n, p in chances.items() if n < last} | {f"{last}+": rest}),
            [{"total": total, "count": count} for total, count in Counter(drawn).items()],
            [{"total": total} for total in drawn],
        ):
            assert judged(rules, objective, rows).ok, (rules, objective, rows)


@pytest.mark.parametrize("chance", [Fraction(1, 20), Fraction(1, 2)])
def test_a_mean_is_faulted_as_seldom_as_stated_and_not_far_more_seldom(chance):
    """The exact binomial chance of a false alarm."""
    worths, chances = {0: Fraction(-7), 1: Fraction(900)}, {0: 1 - chance, 1: chance}
    alarms = sum(
        comb(200, n) * chance**n * (1 - chance) ** (200 - n)
        for n in range(201)
        if not judge_mean(Counter({0: 200 - n, 1: n}), worths, chances, 0.01).holds
    )
    assert 0.0004 < alarms < 0.01


@pytest.mark.parametrize("target", [3, 4, 6, 10, 15, 18])
@pytest.mark.parametrize("objective", ["reach", "exceed", "margin"])
def test_nearly_any_play_is_best_if_most_other_first_keeps_are_as_good(objective, target):
    rules = Tricet(dice=3, target=target)
    turn, others, as_good = solve_turn(rules, objective), 0, 0
    for roll, ways in rolls(3).items():
        losses = {(len(one.keep), sum(one.keep)): one.loss for one in turn.advise(roll)}
        others += ways * (len(losses) - 1)
        as_good += ways * (list(losses.values()).count(0) - 1)
    assert BestPlays(Setting(rules, objective), int).nearly_any == (as_good > others / 2)
