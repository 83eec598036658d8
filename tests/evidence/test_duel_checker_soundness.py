"""The duel's checker accepts true bounds and no others, down to the last unit."""

import json
from fractions import Fraction

import pytest

from solver import Tricet
from solver.evidence.certificate import Refuted
from solver.evidence.check_duel import best_turn, check, main
from solver.evidence.duel import duel_certificate

BILLION = 10**9


def last_lives(lower, upper, denominator, target=5):
    """One die and one life each. With the target 5 the mover's chance p is 12/47.

    A 5 passes the turn on. A 6 steals, which wins unless it misses, 5 times in 6.
    So 6p = (1 − p) + (1 − 5p/6).
    """
    return {
        "format": 1,
        "rules": {"dice": 1, "target": target, "miss": "discard", "keep": "any"},
        "denominator": denominator,
        "lower": [[lower]],
        "upper": [[upper]],
    }


def holds(certificate):
    try:
        check(certificate)
    except Refuted:
        return False
    return True


def test_only_the_true_chance_holds_as_both_bounds():
    assert [n for n in range(-1, 49) if holds(last_lives(n, n, 47))] == [12]


def test_a_mover_who_cannot_reach_the_target_has_no_chance():
    assert [n for n in (0, 1) if holds(last_lives(n, n, 1, target=7))] == [0]


def test_bounds_may_be_a_billionth_apart_and_no_more():
    truth, denominator = 12 * BILLION, 47 * BILLION
    assert holds(last_lives(truth - 23, truth + 24, denominator))
    with pytest.raises(Refuted, match="within 1e-9"):
        check(last_lives(truth - 24, truth + 24, denominator))


@pytest.mark.parametrize(("lower", "upper"), [(-1, 0), (1, 0), (BILLION, BILLION + 1)])
def test_bounds_must_be_chances_in_order(lower, upper):
    with pytest.raises(Refuted, match="not chances, in order"):
        check(last_lives(lower, upper, BILLION))


@pytest.mark.parametrize(("loose", "sign"), [("lower", -1), ("upper", 1)])
def test_loose_bounds_on_the_opponent_do_not_prove_a_false_chance(loose, sign):
    """That the opponent may do worse than the truth must not count in the mover's favour."""
    certificate = duel_certificate(Tricet(dice=1), 2)
    assert holds(certificate)
    for a, b in [(0, 0), (0, 1), (1, 0)]:
        certificate[loose][a][b] += sign * 900
    # The true chance at lives 2,2 is between bounds that are 16 apart, so this leaves it outside.
    for side in ("lower", "upper"):
        certificate[side][1][1] -= sign * 20
    assert not holds(certificate)


def test_a_turn_is_worked_out_without_rounding():
    # Against an opponent who is sure to win, only two sixes and then a hit will do.
    rules = {"dice": 2, "target": 11, "miss": "discard", "keep": "any"}
    sixes, hit = Fraction(1, 36) + Fraction(10, 36) / 6, 1 - Fraction(5, 6) ** 3
    assert Fraction(*best_turn(rules, [[1]], 1, 1, 1)) == sixes * hit


def test_what_was_proved_is_printed(tmp_path, capsys):
    certificate = duel_certificate(Tricet(dice=1), 3)
    (path := tmp_path / "duel.json").write_text(json.dumps(certificate))
    assert main([str(path)]) == 0
    low, high, unit = certificate["lower"][2][2], certificate["upper"][2][2], 10**12
    said = capsys.readouterr().out
    assert "All 9 positions" in said and f"from {low}/{unit} to {high}/{unit}." in said


def test_a_second_file_is_refused_and_not_left_unchecked(tmp_path, capsys):
    (path := tmp_path / "duel.json").write_text(json.dumps(last_lives(12, 12, 47)))
    assert main([str(path), str(path)]) == 2
    assert "give one file" in capsys.readouterr().err


def test_json_that_is_nested_too_deeply_is_unreadable_and_not_refuted(tmp_path, capsys):
    (file := tmp_path / "deep.json").write_text("[" * 200_000)
    assert main([str(file)]) == 2
    assert capsys.readouterr().err.startswith("Cannot check the certificate")
