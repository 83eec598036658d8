from fractions import Fraction

import pytest

from solver.output.numbers import decimal, fraction, percent


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1.0, "100%"),
        (Fraction(1, 3), "33.33%"),
        (Fraction(1, 6**21), "4.6e-15%"),
        (Fraction(1, 10**400), "1.0e-398%"),
        (1 - Fraction(1, 6**21), ">99.99%"),
    ],
)
def test_only_the_impossible_is_0_and_only_the_certain_is_100(chance, shown):
    assert percent(chance) == shown


def test_decimals():
    assert [decimal(n) for n in (0, Fraction(-2, 3), -1e-9)] == ["0.0000", "-0.6667", "-1.0e-9"]


def test_a_fraction_of_any_length_is_printed_whole():
    assert fraction(Fraction(1, 10**30000)) == "1/1" + "0" * 30000
