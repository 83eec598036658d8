"""What is found in a table of keeps for Threes Away with two dice, whose last die is worth 3."""

import shlex
import sys
from fractions import Fraction

import pytest

from solver import InputError, Threes, verify_bot, verify_file, verify_policy
from solver.rules.dice import rolls, spell

RULES = Threes(dice=2)


def best(roll, banked=0):
    """Keep what scores less than 3, or else the lowest die."""
    return tuple(face for face in roll if face <= 3) or roll[:1]


@pytest.fixture
def verify(tmp_path):
    def verdict(keeps, more=(), **options):
        """The best table, but for these keeps and with these further rows."""
        table = {roll: best(roll) for roll in [*rolls(2), *rolls(1)]} | keeps
        rows = [f"{spell(roll)},{spell(keep)}" for roll, keep in table.items()]
        (path := tmp_path / "keeps.csv").write_text("\n".join(["roll,keep", *rows, *more]))
        return verify_file(RULES, path, **options)

    return verdict


# Each roll comes up 2 times in 36, and the second die loses 1, 3 and 2 by being kept.
MISTAKES = {(1, 4): (1, 4), (1, 6): (1, 6), (2, 5): (2, 5)}


def test_the_best_table_is_worth_the_optimum(verify):
    verdict = verify({})
    assert verdict.ok and verdict.value == verdict.optimal and verdict.notes == []


def test_mistakes_cost_their_loss_times_their_chance_and_the_costliest_leads(verify):
    verdict = verify(MISTAKES)
    assert [fault.cost for fault in verdict.faults] == [Fraction(n, 18) for n in (3, 2, 1)]
    assert verdict.faults[0].message == "From 1 6 with 0 banked it keeps 1 6; 1 is better by 3."
    assert verdict.value - verdict.optimal == Fraction(6, 18)


def test_a_table_that_is_weak_under_any_rules_fits_none(verify):
    assert verify(MISTAKES).fits == []


def test_rules_that_would_mend_only_the_rows_reached_do_not_fit(verify):
    keeps = {roll: tuple(n for n in roll if n > 3) or roll[-1:] for roll in rolls(2)}
    keeps |= {(1, 3): (1,), (2, 3): (2,)}  # a 3 scores nothing
    assert "--high --free-threes" in verify(keeps).fits
    assert verify(keeps, more=["1 2 3,1"]).fits == []


def test_a_function_is_faulted_by_the_roll_as_it_has_no_lines():
    verdict = verify_policy(RULES, lambda roll, banked: () if roll == (1, 6) else best(roll))
    (fault,) = verdict.faults
    assert fault.where == "1 6 with 0 banked" and fault.message.startswith("It keeps nothing, but")


def test_mistakes_may_cost_as_much_as_the_tolerance_and_no_more(verify):
    assert verify(MISTAKES, tolerance=Fraction(1, 3)).ok
    assert not verify(MISTAKES, tolerance=Fraction(1, 3) - Fraction(1, 10**30)).ok


def test_one_fault_hides_no_other(verify):
    verdict = verify({(1, 4): (2,), (6,): (5,)}, more=["1 2 3,1"])
    assert [fault.kind for fault in verdict.faults] == ["illegal"] * 3
    assert verdict.faults[-1].message.endswith("but the game has only 2 dice.")


def test_a_row_that_is_never_reached_must_still_be_legal(tmp_path):
    rows = [f"0,{spell(roll)},{spell(roll)}" for roll in rolls(2)]
    (path := tmp_path / "keeps.csv").write_text(
        "\n".join(["banked,roll,keep", "1,6,5", "7,1 2,1", *rows])
    )
    verdict = verify_file(RULES, path, tolerance=9)
    assert [(fault.kind, fault.line) for fault in verdict.faults] == [("illegal", 2)]
    assert verdict.notes == ["Rows that its own play never reaches, checked only for legality: 2."]


@pytest.mark.parametrize(
    ("row", "cause"), [("3,1 2,1", "it has 2 dice, not 3"), (",,1", "it is missing")]
)
def test_a_roll_must_have_the_dice_that_its_row_states(tmp_path, row, cause):
    (path := tmp_path / "keeps.csv").write_text(f"dice,roll,keep\n{row}\n")
    with pytest.raises(InputError, match=f"line 2, roll: {cause}"):
        verify_file(RULES, path)


def test_columns_may_be_renamed_but_only_by_text(tmp_path):
    (path := tmp_path / "values.csv").write_text("dice,mine\n1,3\n")
    assert verify_file(RULES, path, columns={"value": "mine"}).ok
    with pytest.raises(InputError, match="columns must map"):
        verify_file(RULES, path, columns={"value": 2})


def test_an_unknown_objective_is_refused_without_blaming_the_file(tmp_path):
    with pytest.raises(InputError, match="fame"):
        verify_file(RULES, tmp_path / "missing.csv", objective="fame")


def test_playing_to_win_needs_no_position():
    assert verify_policy(Threes(dice=1), best, objective="win").objective == "win"


def test_rules_must_be_rules():
    with pytest.raises(InputError, match="rules"):
        verify_policy("threes", best, objective="win")


@pytest.mark.parametrize("timeout", [10**400, -(10**400)], ids=["vast", "vastly negative"])
def test_a_timeout_too_large_for_a_float_is_refused(timeout):
    with pytest.raises(InputError, match="timeout"):
        verify_bot(RULES, [sys.executable, "-c", ""], timeout=timeout)


def test_a_bot_may_be_given_as_one_line_and_is_told_the_number_of_each_throw():
    script = (
        "import json, sys\n"
        "for asked in map(json.loads, sys.stdin):\n"
        "    assert asked['throw'] == 3 - asked['dice']\n"
        "    roll = asked['roll']\n"
        "    print(json.dumps({'keep': [n for n in roll if n <= 3] or roll[:1]}), flush=True)\n"
    )
    assert verify_bot(RULES, shlex.join([sys.executable, "-c", script])).faults == []


def test_a_bot_that_keeps_alike_in_every_throw_is_faulted_without_naming_one():
    script = (
        "import json, sys\n"
        "for asked in map(json.loads, sys.stdin):\n"
        "    print(json.dumps({'keep': asked['roll']}), flush=True)\n"
    )
    faults = verify_bot(RULES, [sys.executable, "-c", script]).faults
    assert faults and not any("throw" in fault.message for fault in faults)
