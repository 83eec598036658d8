"""Samples and claims of optimal strategies that settle ties otherwise than we do."""

import random
from collections import Counter, defaultdict
from fractions import Fraction

import pytest
from logs import save
from paths import ROOT

from solver import Tricet, solve_turn, verify_file
from solver.rules.dice import rolls
from solver.verify.best_plays import EXPLAINED, BestPlays
from solver.verify.setting import Setting

RULES = Tricet(dice=3)  # played for `reach`, in which many keeps are equally good

pytestmark = pytest.mark.usefixtures("solve")  # for its folder


def best_keeps(turn, roll, banked):
    return [advice.keep for advice in turn.advise(roll, banked) if not advice.loss]


def distribution(pick, objective="reach"):
    """Of the optimal strategy that settles ties so."""
    turn, reach = solve_turn(RULES, objective), defaultdict(Fraction, {(3, 0): Fraction(1)})
    for dice in (3, 2, 1):
        for banked in [banked for left, banked in reach if left == dice]:
            for roll, ways in rolls(dice).items():
                keep = pick(best_keeps(turn, roll, banked))
                chance = reach[dice, banked] * Fraction(ways, 6**dice)
                reach[dice - len(keep), banked + sum(keep)] += chance
    return {total: reach[0, total] for total in range(3, 19)}


def claims(chances, objective="reach"):
    rows = [
        {"total": n, "probability": f"{p.numerator}/{p.denominator}"} for n, p in chances.items()
    ]
    return verify_file(RULES, save("claims.csv", rows), objective=objective)


@pytest.mark.parametrize("total", [3, 9, 15, 18])
def test_the_range_of_a_chance_is_that_of_a_plain_search(total):
    turn = solve_turn(RULES, "reach")

    def extreme(pick, dice=3, banked=0):
        if not dice:
            return Fraction(banked == total)
        return sum(
            Fraction(ways, 6**dice)
            * pick(
                extreme(pick, dice - len(keep), banked + sum(keep))
                for keep in best_keeps(turn, roll, banked)
            )
            for roll, ways in rolls(dice).items()
        )

    plays = BestPlays(Setting(RULES, "reach"), outcome=int)
    assert plays.chance_range({total}) == (extreme(min), extreme(max))
    assert plays.highest_mean(lambda end: end == total) == pytest.approx(float(extreme(max)))
    assert sum(plays.mixed_chances.values()) == pytest.approx(1)


@pytest.mark.parametrize("pick", [min, max, random.Random(1).choice])
def test_any_optimal_distribution_passes(pick):
    verdict = claims(distribution(pick))
    assert verdict.ok and EXPLAINED in verdict.notes


def test_a_chance_that_no_best_play_has_is_set_against_the_range():
    (fault,) = claims(distribution(min) | {9: Fraction(1, 2)}).faults
    assert fault.message.startswith("The chance of a total of 9 is from ")


def test_chances_that_are_each_possible_must_be_so_together():
    plays = BestPlays(Setting(RULES, "reach"), outcome=int)
    (fault,) = claims({total: plays.chance_range({total})[1] for total in range(3, 19)}).faults
    assert fault.message.startswith("Together, ")


@pytest.mark.parametrize("as_counts", [False, True])
@pytest.mark.parametrize("optimal", [pytest.param(False, marks=pytest.mark.slow), True])
def test_a_sample_passes_just_if_some_best_play_explains_it(optimal, as_counts):
    chances = distribution(min)
    if not optimal:
        chances[14], chances[15] = chances[14] + chances[15] / 3, chances[15] * 2 / 3
    totals = random.Random(2).choices(list(chances), list(map(float, chances.values())), k=8000)
    rows = [{"total": total} for total in totals]
    if as_counts:
        rows = [{"total": total, "count": count} for total, count in Counter(totals).items()]
    verdict = verify_file(RULES, save("sample.csv", rows), objective="reach")
    assert verdict.ok == (EXPLAINED in verdict.notes) == optimal


@pytest.mark.parametrize("end", [0, 1])
def test_a_count_is_held_to_the_nearest_chance_that_best_play_can_have(end):
    plays = BestPlays(Setting(RULES, "reach"), outcome=int)
    counts = {total: round(10_000 * chance) for total, chance in plays.mixed_chances.items()}
    counts[12] = 9_000 * end  # far too few, or far too many
    (twelve,) = [cell for cell in plays.fit(counts, 1e-4).cells if cell.first == 12]
    assert not twelve.fits and twelve.chance == plays.chance_range({12})[end] > 0


def test_a_mean_that_no_best_play_has_is_a_fault():
    verdict = verify_file(RULES, save("turns.csv", [{"total": 3}] * 50), objective="reach")
    assert verdict.faults[0].where == "the mean"


def test_turns_of_best_play_for_two_targets(solve):
    sample = ROOT / "tests/samples/turns-tied.csv"
    assert EXPLAINED in solve.json("verify tricet --low-target 12", sample)["notes"]
