"""The referee and the solvers share the table of effects, so here it is written out by hand."""

import pytest

from solver import InputError, Tricet
from solver.games.tricet.effects import ME, NEXT, OTHERS, PICKED, PREVIOUS

NAMES = {ME: "me", NEXT: "next", PREVIOUS: "previous", OTHERS: "others", PICKED: "picked"}


def in_short(action, effect):
    """Such as "steal next -2 -2/hit spills"."""
    parts = [action, NAMES[effect.who], effect.lives and f"{effect.lives:+}"]
    parts += [effect.per_hit and f"{effect.per_hit:+}/hit", effect.spills and "spills"]
    return " ".join(filter(None, parts))


TABLES = [
    ({}, {6: "me -24", 29: "me -1", 30: "me", 31: "steal next -1/hit", 36: "steal next -6/hit"}),
    ({"target": 24}, {23: "me -1", 24: "me", 30: "steal next -6/hit", 31: "steal next -7"}),
    ({"dice": 2}, {2: "me -8", 10: "me", 12: "steal next -2/hit"}),
    ({"variants": "slower"}, {24: "me -6", 35: "steal next -5"}),
    ({"variants": "spite"}, {30: "me", 34: "steal picked -4/hit"}),
    ({"variants": "faster"}, {6: "steal next -6/hit", 12: "me", 36: "me -24"}),
    ({"variants": "healing"}, {29: "me -1", 33: "steal next -3/hit | heal me +3/hit"}),
    ({"variants": ["healing", "slower"]}, {33: "steal next -3 | heal me +3"}),
    ({"charge_excess": True, "target": 24}, {26: "steal next -2 -2/hit", 32: "steal next -8"}),
    ({"low_target": 12}, {10: "steal next -2/hit", 12: "me", 14: "me -2", 22: "me -8"}),
    ({"victim": "previous"}, {29: "me -1", 32: "steal previous -2/hit"}),
    (
        {"spill": True, "variants": "healing", "on": "36:next:-9"},
        {29: "me -1", 31: "steal next -1/hit spills | heal me +1/hit", 36: "next -9"},
    ),
    (
        {"on": ["30:me:+2", "6-10:others:-4", "31:previous:-1", "29:next:0"]},
        {6: "others -4", 10: "others -4", 11: "me -19", 29: "me", 30: "me +2", 31: "previous -1"}
        | {32: "steal next -2/hit"},
    ),
]


@pytest.mark.parametrize(("options", "table"), TABLES, ids=[str(one) for one, _ in TABLES])
def test_what_each_total_does(options, table):
    rules = Tricet(**options)
    ours = {t: " | ".join(in_short(*one) for one in rules.effects(t).items()) for t in table}
    assert ours == table


def test_a_gain_lets_lives_rise_but_offers_no_healing():
    rules = Tricet(on="30:me:+2")
    assert (rules.lives_can_rise, rules.may_heal, rules.heal_cap) == (True, False, 30)
    assert [choice.action for choice in rules.choices(3)] == ["steal"]
    assert not Tricet(on="30:me:-2").lives_can_rise


def test_own_totals_are_spelt_in_one_way():
    typed = ["30 : Others : −1", "6–10:me:-0", "12-12:next:-02"]
    assert Tricet(on=typed).on == ("6-10:me:0", "12:next:-2", "30:others:-1")
    assert Tricet(on="30:me:-1").spelt() == ["--on 30:me:-1"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"on": "30:others"}, "TOTALS:WHO:LIVES"),
        ({"on": "30:me:-1,31:me:-1"}, "one rule"),
        ({"on": [30]}, "TOTALS:WHO:LIVES"),
        ({"on": 30}, "a list of rules"),
        ({"on": "10-6:me:-1"}, "rising range"),
        ({"on": "x:me:-1"}, "rising range"),
        ({"on": "30:all:-1"}, "me, next, previous, others"),
        ({"on": "30:others:1"}, "with its sign"),
        ({"on": "30:others:+1"}, "only the roller"),
        ({"on": "30:me:-501"}, "500"),
        ({"on": ["6-10:me:0", "10:next:-1"]}, "total 10 twice"),
        ({"on": "5-7:me:0"}, "cannot be made with 6 dice"),
        ({"on": "36-37:me:0"}, "cannot be made with 6 dice"),
        ({"on": ["6-30:me:0", "31-36:me:+1"]}, "no life can be lost"),
        ({"on": "30:others:-1", "heal_cap": 9}, "a heal cap needs"),
        ({"victim": "previous", "variants": "spite"}, "the roller picks"),
    ],
    ids=str,
)
def test_refusals_name_the_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        Tricet(**options)
