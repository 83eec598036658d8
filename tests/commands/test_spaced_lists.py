"""Slips in typing a question, which must not turn it into another one."""

import pytest


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("tricet 5421 --kept 6 6", "--kept 6,6"),
        ("tricet 5421 --kept=6 6", "--kept 6,6"),
        ("tricet 5 4 2 1 --kept 6 6", "--kept 6,6"),
        ("tricet --kept 6 6 5421", "--kept 6,6"),
        ("tricet --all 541 --kept 6, 6, 5", "--kept 6,6,5"),
        ("tricet 5441 --kept 65 --instead 5 4", "--instead 5,4"),
        ("tricet 5441 --kept 65 --lives 9 4 20", "--lives 9,4,20"),
        ("threes 11246 --scores 2 0", "--scores 2,0"),
    ],
)
def test_a_list_with_spaces_does_not_join_the_roll(solve, line, mended):
    assert f"write {mended}," in solve.refuses(f"advise {line}")


@pytest.mark.parametrize(
    ("line", "roll", "banked"),
    [
        ("--kept 66 5421", [1, 2, 4, 5], 12),
        ("5421 --kept '6 6'", [1, 2, 4, 5], 12),
        ("5 4 --kept 66 2 1", [1, 2, 4, 5], 12),
        ("--kept 6 65421", [1, 2, 4, 5, 6], 6),
        ("--kept 6 6 5 4 2 1", [1, 2, 4, 5, 6], 6),
    ],
)
def test_the_roll_may_follow_an_option(solve, line, roll, banked):
    advice = solve.json(f"advise tricet {line}")
    assert (advice["roll"], advice["banked"]) == (roll, banked)


def test_a_forgotten_game_is_named(solve):
    assert "name the game first: tricet or threes" in solve.refuses("advise 5441")
