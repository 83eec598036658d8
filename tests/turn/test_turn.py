import pickle
from fractions import Fraction

import brute_force
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import REFERENCE, exact, starting

from solver import InputError, Threes, Tricet, TricetPosition, evaluate, solve_turn, text_advice
from solver.rules.table import keep_table

TRICET, THREES = REFERENCE["tricet turn"], REFERENCE["threes turn"]


@pytest.mark.parametrize(("dice", "mean"), starting("published", "best mean total").items())
def test_the_published_best_mean_totals(dice, mean):
    assert solve_turn(Tricet(dice=int(dice)), "sum").value == exact(mean)


@pytest.mark.parametrize(("miss", "value"), TRICET["margin"].items())
def test_the_margin_under_each_reading(miss, value):
    assert solve_turn(Tricet(miss=miss)).value == exact(value)


@pytest.mark.parametrize("objective", ["reach", "exceed", "safe"])
def test_the_other_objectives(objective):
    assert solve_turn(Tricet(), objective).value == exact(TRICET[objective])


def test_the_distribution():
    expected = starting("tricet turn", "distribution")
    assert solve_turn(Tricet()).distribution == {int(t): exact(p) for t, p in expected.items()}


def test_hitting_30_exactly_needs_more_than_the_highest_or_lowest_dice():
    turn = solve_turn(Tricet(), {total: int(total == 30) for total in range(6, 37)})
    assert turn.value == exact(starting("tricet turn", "chance of exactly 30"))


@pytest.mark.parametrize(
    ("rules", "value"),
    [
        (Threes(), starting("published", "Threes Low")),
        (Threes(mode="high"), THREES["high"]),
        (Threes(mode="high", free_threes=True), THREES["high, free threes"]),
    ],
)
def test_threes_away(rules, value):
    assert solve_turn(rules).value == exact(value)


@pytest.mark.parametrize("mode", ["low", "high"])
def test_the_rule_texts_advice(mode):
    rules = Threes(mode=mode)
    assert evaluate(rules, text_advice(rules)).value == exact(THREES[f"the text's advice, {mode}"])


@pytest.mark.parametrize("objective", ["margin", "reach", "exceed", "safe"])
def test_faster_mirrors_the_plain_game(objective):
    low, high = (solve_turn(Tricet(variants=v), objective) for v in ("faster", ()))
    assert low.value == high.value
    assert low.distribution == {42 - total: p for total, p in high.distribution.items()}


@st.composite
def small_games(draw):
    dice, keep = draw(st.integers(1, 4)), draw(st.sampled_from(["any", "one-face"]))
    low = draw(st.booleans())
    plain = {"direction": -1 if low else 1, "one_face": keep == "one-face"}
    if draw(st.booleans()):
        rules = Tricet(dice=dice, keep=keep, variants=["faster"] * low)
    else:
        free = draw(st.booleans())
        rules = Threes(dice=dice, keep=keep, mode="low" if low else "high", free_threes=free)
        plain |= {"points": brute_force.THREES, "forced": None if free else 3}
    # Few distinct worths make many ties.
    worth = draw(st.sampled_from([st.integers(0, 1), st.fractions(-9, 9, max_denominator=7)]))
    worths = {total: draw(worth) for total in keep_table(rules.turn).totals}
    return rules, worths, brute_force.BruteTurn(worths, **plain)


@settings(max_examples=60)
@given(small_games())
def test_any_worths_give_what_a_brute_force_gives(game):
    rules, worths, brute = game
    turn = solve_turn(rules, worths)
    assert {t: p for t, p in turn.distribution.items() if p} == brute.distribution(rules.dice, 0)
    assert turn.values == {state: brute.value(*state) for state in turn.values}
    for row in turn.rows():
        assert row.keep == brute.keep(row.roll, row.banked)
        values = {
            keep: brute.value(*brute.after(row.roll, row.banked, keep))
            for keep in brute_force.legal_keeps(row.roll, brute.forced, brute.one_face)
        }
        advice = turn.advise(row.roll, row.banked)
        assert {option.keep: option.value for option in advice} == values
        assert [option.loss for option in advice] == sorted(row.value - v for v in values.values())
        assert advice[0].keep == row.keep


def test_a_player_with_nothing_at_stake_plays_for_points():
    indifferent = solve_turn(Threes(), dict.fromkeys(range(31), 0))
    assert indifferent.distribution == solve_turn(Threes()).distribution


def test_advice_that_ignores_the_bank_counts_only_the_dice_in_hand():
    assert solve_turn(Tricet(), "sum").advise("62")[0].value == 6 + Fraction(7, 2)


def test_an_illegal_policy_is_named():
    with pytest.raises(InputError, match="keeps 1 from 1 1 1 1 3 with 0 banked, but every 3"):
        evaluate(Threes(), lambda roll, banked: roll[:1])


@pytest.mark.parametrize(
    ("worths", "cause"),
    [
        (dict.fromkeys(range(1, 6), 1), "none for 6"),
        (dict.fromkeys(range(1, 8), 1), "cannot make: 7"),
        (dict.fromkeys(range(1, 7), float("nan")), "no number"),
        (dict.fromkeys(range(1, 7), 10**400), "limit"),
    ],
)
def test_a_payoff_is_checked(worths, cause):
    with pytest.raises(InputError, match=cause):
        solve_turn(Tricet(dice=1), worths)


@pytest.mark.parametrize(
    "slip",
    [
        lambda: evaluate(Tricet(), "best"),
        lambda: solve_turn("tricet"),
        lambda: Tricet(variants=None),
        lambda: TricetPosition("12,7"),
    ],
)
def test_likely_slips_in_calling_the_library_are_explained(slip):
    with pytest.raises(InputError):
        slip()


def test_a_turn_can_be_sent_to_another_process():
    turn = solve_turn(Threes(dice=2))
    assert pickle.loads(pickle.dumps(turn)).distribution == turn.distribution
