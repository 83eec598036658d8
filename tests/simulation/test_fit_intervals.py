"""The cells, the threshold and the intervals of a test of counts."""

from fractions import Fraction
from math import exp, inf

import pytest

from solver.simulation.fit import Fit, Group, divergence, fit

HALF = Fraction(1, 2)
COIN = {0: HALF, 1: HALF}


def labels(test):
    return [cell.label for cell in test.cells]


def test_cells_and_running_sums_share_the_false_alarms_between_them():
    faces = range(1, 7)
    test = fit(dict.fromkeys(faces, 100), dict.fromkeys(faces, Fraction(1, 6)), 0.01)
    # The sums up to 1, 5 and 6 would only repeat a cell, or the whole.
    assert [cell.label for cell in test.sums] == ["1-2", "1-3", "1-4"]
    assert (6 + 3) * 2 * exp(-test.threshold) == pytest.approx(0.01)


def test_an_outcome_never_seen_may_have_any_chance_that_would_explain_that():
    never, always = fit({1: 50}, COIN, 0.01).cells
    # Two cells, each with two sides: (1 − p)^50 = 0.01 / 4.
    edge = (0.01 / 4) ** (1 / 50)
    assert (never.low, always.high) == (0, 1)
    assert (never.high, always.low) == pytest.approx((1 - edge, edge))


def test_one_sighting_in_very_many_still_rules_out_the_impossible():
    test = fit({0: 10**9, 1: 1}, {0: Fraction(1)}, 1e-40)
    assert "1" in [cell.label for cell in test.misfits]


@pytest.mark.parametrize(("low", "high"), [(0.2, 0.35), (0.15, 0.3)])
def test_what_could_go_unseen_is_the_further_end_of_a_cell(low, high):
    cell = Group(0, 0, 25, Fraction(1, 4), low, high)
    assert cell.relative == pytest.approx(0.4)
    assert Fit(100, [cell], [], 1.0).unseen == pytest.approx(0.1)


def test_too_few_trials_make_one_cell_and_pass():
    test = fit({0: 3}, COIN, 0.01)
    assert labels(test) == ["0-1"] and test.holds


def test_chances_that_pass_1_by_rounding_still_fit():
    assert fit({0: 3}, {0: 0.5, 1: 0.5 + 1e-15}, 0.01).holds


@pytest.mark.parametrize(("trials", "cells"), [(19, ["0-1"]), (20, ["0", "1"])])
def test_a_cell_stands_alone_once_ten_are_expected(trials, cells):
    assert labels(fit({0: trials}, COIN, 0.01)) == cells


def test_only_the_last_cell_is_open_ended():
    assert labels(fit({0: 50, 1: 50}, COIN, 0.01, open_ended=True)) == ["0", "1+"]


def test_what_cannot_happen_and_did_not_is_no_cell():
    assert labels(fit({0: 50, 1: 50, 2: 0}, COIN, 0.01)) == ["0", "1"]


def test_every_count_is_accepted_of_two_tosses():
    test = fit({0: 1, 1: 1}, COIN, 0.01, pooled=False)
    assert test.accepted(test.cells[0]) == (0, 2)


@pytest.mark.parametrize("certain", [0, 1])
def test_a_certainty_allows_no_exception(certain):
    assert (divergence(certain, certain), divergence(0.5, certain)) == (0, inf)
