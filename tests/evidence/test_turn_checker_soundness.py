"""The checker of keep tables holds each table to the rules that it states."""

import random
from fractions import Fraction

import pytest
from random_rules import each_change, named, random_rules

from solver.evidence.certificate import Refuted, check
from solver.games import GAMES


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


EACH = [rules for game in GAMES.values() for rules in each_change(game(dice=2))]
MIXED = [random_rules(GAMES["tricet"], random.Random(seed), 2) for seed in range(12)]


@pytest.mark.parametrize("rules", EACH + MIXED, ids=named)
def test_it_knows_every_option_under_every_objective(solve, rules):
    for objective in rules.goals():
        table = solve.json(f"table {named(rules)} --objective {objective}")
        assert check(table)[0] == Fraction(table["value"]["exact"])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("rule", [{"jokers": None}, {"keep": "pairs"}, {"dice": 1.0}])
def test_a_rule_that_it_does_not_know_is_refused(solve, game, rule):
    table = solve.json(f"table {game} --dice 1")
    table["rules"] |= rule
    with pytest.raises(ValueError, match=f"does not implement the rule {next(iter(rule))}"):
        check(table)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ({"variants": ["slower", "wild"]}, "rule variants"),
        ({"on": ["5:leader:-1"]}, "rule on"),
        ({"on": ["1-5:me:0", "5:me:-1"]}, "total 5 twice"),
    ],
)
def test_so_is_an_unknown_item_of_a_list(solve, rule, cause):
    table = solve.json("table tricet --dice 1")
    table["rules"] |= rule
    with pytest.raises(ValueError, match=cause):
        check(table)


def test_a_table_that_ignores_its_own_totals_is_refuted(solve):
    table = solve.json("table tricet --dice 2 --objective reach")
    table["rules"]["on"] = ["2-4:others:-2"]
    with pytest.raises(Refuted):
        check(table)
