"""Every command works under random combinations of a table's own rules."""

import random

import pytest
from random_rules import HEAL_CAP, changed, changes_of, named, random_rules

from solver import Threes, Tricet

OWN = {"on", "victim", "starter"}


def own_rules(game, seed):
    """Two dice, with one of those options at least, and a few of any."""
    dice = random.Random(seed)
    while (rules := random_rules(game, dice, most_dice=2)).dice == 1:
        pass
    changes = [one for option in game.options() for one in changes_of(option, rules)]
    for change in dice.choices([one for one in changes if one.rule in OWN], k=4):
        rules = changed(rules, change) or rules
    return rules


def table_for(rules):
    return f"--lives {HEAL_CAP},1,2" if rules.game == "tricet" else "--players 3 --rounds 2"


def works(solve, rules, lines):
    for line in lines:
        command, _, rest = line.partition(":")
        result = solve(f"{command} {named(rules)} {rest}")
        assert result.status == 0, (line, result.out, result.err)


@pytest.mark.parametrize(
    "rules", [*(own_rules(Tricet, seed) for seed in range(3)), own_rules(Threes, 0)], ids=named
)
def test_the_quick_commands(solve, rules):
    """What `table` and the report write, `verify` must pass; a simulation must fit the solver."""
    table = table_for(rules)
    lines = [":", f":{table} --lang cs", "advise:16 --instead 1", f"advise:25 {table}"]
    lines += ["vectors:", "model:", "simulate:--games 2000 --seed 1"]
    lines += ["table:-o keeps.csv", "verify:keeps.csv", ":-o totals.csv", "verify:totals.csv"]
    lines += [f"table:{table} --of positions -o wins.csv", "verify:wins.csv"]
    lines += [f"simulate:{table} --games 300 --seed 1"]
    works(solve, rules, lines)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [*(own_rules(Tricet, seed) for seed in range(3, 7)), own_rules(Threes, 1)], ids=named
)
def test_sheets_pictures_and_every_way_of_playing(solve, rules):
    table = table_for(rules)
    lines = ["sheet:-o s.pdf", "sheet:--card --lang cs -o c.pdf", f"sheet:{table}"]
    lines += [f":{table} -o chart.svg", f":{table} --estimate", "table:-o keeps.csv"]
    ways = ["win", *rules.goals(), "sheet", "card", "obvious", "random", "keeps.csv"]
    lines += [f"simulate:{table} --games 50 --seed 1 --seats {way},win,obvious" for way in ways]
    works(solve, rules, lines)
