import json
from copy import deepcopy
from fractions import Fraction
from itertools import chain

import pytest
from paths import ROOT
from reference import REFERENCE

from solver import Tricet
from solver.evidence import check_duel
from solver.evidence.duel import corner, duel_certificate

STORED = json.loads((ROOT / "results/proofs/duel-certificate.json").read_text(encoding="utf-8"))


@pytest.fixture
def checked(tmp_path, capsys):
    def run(certificate):
        (path := tmp_path / "certificate.json").write_text(json.dumps(certificate))
        return check_duel.main([str(path)]), "".join(capsys.readouterr())

    return run


def test_the_stored_certificate_brackets_the_values_of_other_programs():
    d, lower, upper = STORED["denominator"], STORED["lower"], STORED["upper"]
    assert d <= 2**53 and {len(lower), *map(len, lower + upper)} == {30}
    for low, high in zip(chain(*lower), chain(*upper), strict=True):
        assert 0 <= Fraction(high - low, d) <= Fraction(1, 10**9)
    known = REFERENCE["tricet, two players: the first player's chance, by lives each"]["discard"]
    for lives, chance in known.items():
        n = int(lives) - 1
        assert lower[n][n] <= chance * d <= upper[n][n]


@pytest.mark.parametrize(
    ("rules", "lives"),
    [
        (Tricet(dice=2), 9),  # deep enough for four restarts
        (Tricet(dice=3, target=9, miss="stop"), 10),  # with excesses that no die shows
        (Tricet(dice=3, miss="reroll", keep="one-face"), 7),
    ],
    ids=repr,
)
def test_other_rules_are_read_from_the_certificate(checked, rules, lives):
    certificate = duel_certificate(rules, lives)
    assert checked(certificate)[0] == 0
    certificate["rules"]["miss"] = "stop" if rules.miss != "stop" else "discard"
    assert checked(certificate)[0] == 1


def test_a_certificate_states_its_rules_as_all_json_does(solve):
    stated = solve.json("tricet --dice 1")["rules"]
    assert duel_certificate(Tricet(dice=1), 1)["rules"] == stated


@pytest.mark.parametrize(
    ("lower", "upper"), [(100, 100), (-100, -100), (14, 0), (0, -14), (-2000, 0), (30, 0)]
)
@pytest.mark.parametrize(("a", "b"), [(1, 2), (3, 1)])
def test_a_wrong_entry_is_named(checked, a, b, lower, upper):
    certificate = corner(STORED, 3)
    certificate["lower"][a - 1][b - 1] += lower
    certificate["upper"][a - 1][b - 1] += upper
    status, said = checked(certificate)
    assert status == 1 and f"at lives {a},{b} " in said


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda c: c["rules"].update(variants=["healing"], heal_cap=30), "rule variants"),
        (lambda c: c["rules"].update(low_target=12), "rule low_target: 12"),
        (lambda c: c["rules"].update(charge_excess=True), "rule charge_excess"),
        (lambda c: c["rules"].update(all_hit="end"), "rule all_hit"),
        (lambda c: c["rules"].update(jokers=None), "rule jokers"),
        (lambda c: c["rules"].update(on=["30:me:+1"]), "never gained"),
        (lambda c: c["rules"].update(on=["6-29:me:0", "31-36:next:0"]), "lives are lost"),
        (lambda c: c["rules"].update(target=30.0), "rule target"),
        (lambda c: c["rules"].pop("miss"), "miss"),
        (lambda c: c.update(format=2), "format 1"),
        (lambda c: c.update(lower=[], upper=[]), "square"),
        (lambda c: c["upper"].pop(), "square"),
        (lambda c: c.update(denominator=0), "positive"),
        (lambda c: c.update(lower=[[0.5, 0.5]] * 2), "whole"),
    ],
)
def test_what_cannot_be_checked_is_refused(checked, spoil, cause):
    spoil(certificate := deepcopy(corner(STORED, 2)))
    status, said = checked(certificate)
    assert status == 2 and cause in said


def test_a_missing_file_is_refused(capsys):
    assert check_duel.main([]) == check_duel.main(["nowhere.json"]) == 2
    assert "nowhere.json" in capsys.readouterr().err


def test_a_certificate_holds_for_own_totals_and_only_with_them(checked):
    own = ["2-3:others:-2", "9:me:0", "10:previous:-1", "12:me:-1"]
    certificate = duel_certificate(Tricet(dice=2, on=own, victim="previous"), 3)
    assert checked(certificate)[0] == 0
    for left_out in own:
        certificate["rules"]["on"] = [rule for rule in own if rule != left_out]
        assert checked(certificate)[0] == 1
