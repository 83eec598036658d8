"""What an engine's answer must hold, and what it may."""

import pytest

from solver import Threes, ThreesPosition, Tricet, TricetPosition
from solver.verify.engine.match import Match
from solver.verify.vectors import Step

RULES, START = Threes(dice=1), ThreesPosition([0, 0, 0])
# The first two players tie with 1, and the third has 6.
STEPS = [Step(1, (1,), (1,)), Step(2, (1,), (1,)), Step(3, (6,), (6,))]
FIELDS = ["phase", "player", "dice", "scores", "winners"]


def right_answers():
    rows = [
        ("turn", 1, 1, [0, 0, 0], []),
        ("turn", 2, 1, [1, 0, 0], []),
        ("turn", 3, 1, [1, 1, 0], []),
        ("over", None, 0, [1, 1, 6], [1, 2]),
    ]
    return [dict(zip(FIELDS, row, strict=True)) for row in rows]


def difference(answers, steps=STEPS):
    script = iter(answers)
    return Match(lambda message: next(script), RULES).play(START, steps)


def ending_with(**fields):
    answers = right_answers()
    answers[-1] |= fields
    return difference(answers)


def test_winners_may_come_in_any_order_and_beside_fields_of_the_engines_own():
    assert ending_with(winners=[2, 1], pot=30) is None


@pytest.mark.parametrize("field", FIELDS)
def test_a_missing_field_is_a_difference(field):
    answers = right_answers()
    del answers[-1][field]
    found = difference(answers)
    assert found.rule == "fields"
    assert found.words == f"After step 3, {field} is missing. The turn's total is 6."


@pytest.mark.parametrize("winners", [[1, 2, 3], [1, 2, 2], [1], [1, 3], [1, 1], None, 1])
def test_the_winners_must_be_those_and_no_others(winners):
    assert "winners should be [1, 2], not" in ending_with(winners=winners).words


def test_scores_must_come_in_the_order_of_the_seats():
    assert "scores should be [1, 1, 6], not [6, 1, 1]" in ending_with(scores=[6, 1, 1]).words


@pytest.mark.parametrize(("letters", "shown"), [(58, "x" * 58 + '"'), (59, "x" * 58 + "…")])
def test_a_long_value_is_quoted_to_60_signs(letters, shown):
    assert ending_with(phase="x" * letters).words.count(f'not "{shown}. ') == 1


def test_a_refused_start_is_a_difference():
    found = difference([{"legal": False}])
    assert (found.rule, found.steps, found.words) == ("start", [], "It refuses this start.")


def test_a_wrong_start_is_a_difference_before_any_step():
    answers = right_answers()
    answers[0]["player"] = 2
    found = difference(answers)
    assert (found.rule, found.words) == ("start", "At the start, player should be 1, not 2.")


def test_a_legal_step_must_be_accepted():
    found = difference([*right_answers()[:2], {"legal": False}])
    assert (found.rule, found.steps) == ("legal-step", STEPS[:2])


def test_an_illegal_step_must_be_refused():
    start, out_of_turn = right_answers()[0], [STEPS[1]]
    assert difference([start, {"legal": False}], out_of_turn) is None
    assert difference([start, start], out_of_turn).rule == "illegal-step"


def test_a_fault_in_a_steal_leads_with_the_lives_and_adds_up_the_hits():
    rules, start = Tricet(dice=2, target=10), TricetPosition([9, 4])
    steps = [Step(1, (6, 6), (6, 6)), Step(1, (2, 2), (2, 2)), Step(1, (1, 2), (2,))]
    steps.append(Step(1, (5,), (5,)))
    rows = [("turn", 1, 2), ("steal", 1, 2), ("steal", 1, 2), ("steal", 1, 1), ("turn", 2, 2)]
    answers = [dict(zip(FIELDS, row, strict=False), lives=[9, 4], winners=[]) for row in rows]
    answers[-1]["lives"] = [9, 2]  # it forgot the hits before the restart
    script = iter(answers)
    words = Match(lambda message: next(script), rules).play(start, steps).words
    assert words.startswith("After step 4, lives should be [9, 0], not [9, 2]; phase should be")
    assert words.endswith("The steal has 3 hits on the steal number 2.")
