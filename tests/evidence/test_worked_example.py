from fractions import Fraction
from itertools import product

from solver.evidence.worked_example import worked_example


def test_the_example_is_what_a_class_gets_on_paper():
    example = worked_example()
    for one, other in product(range(1, 7), repeat=2):
        both, higher_alone = one + other, max(one, other) + Fraction(7, 2)
        shown = example["rolls"][one - 1][other - 1]
        assert Fraction(shown["value"]) == max(both, higher_alone)
        assert shown["both"] == (both > higher_alone)
    assert [keep["value"] for keep in example["keeps"]] == ["8.5", "8", "6.5"]
    assert (
        Fraction(example["sum"]) / 36 == Fraction("/".join(example["value"])) == Fraction(593, 72)
    )
