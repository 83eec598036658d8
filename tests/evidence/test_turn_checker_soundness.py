"""The checker of keep tables holds each table to the rules that it states."""

from fractions import Fraction

import pytest

from solver.evidence.certificate import Refuted, check


@pytest.mark.parametrize(
    ("options", "value"),
    [
        ("--objective reach", Fraction(2, 6)),  # a 5 or a 6
        ("--objective exceed", Fraction(1, 6)),
        ("--variant slower", Fraction(-4 - 3 - 2 - 1 + 0 + 1, 6)),  # an excess is not multiplied
    ],
)
def test_one_die_against_the_target_5_is_proved_its_worth(solve, options, value):
    assert check(solve.json(f"table tricet --dice 1 --target 5 {options}")) == (value, 6)


def test_a_row_that_cannot_occur_is_refuted(solve):
    table = solve.json("table threes --dice 1")
    table["rows"].append(table["rows"][0] | {"banked": 7})
    with pytest.raises(Refuted, match="cannot occur"):
        check(table)


def test_a_table_that_leaves_threes_holds_only_where_they_are_free(solve):
    table = solve.json("table threes --dice 2 --high --free-threes")
    check(table)
    table["rules"]["free_threes"] = False
    with pytest.raises(Refuted, match="not a best legal keep"):
        check(table)
