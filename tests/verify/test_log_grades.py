"""Mistakes, cost and luck, in logs short enough to grade by hand."""

import pytest

from solver import Threes, Tricet, TricetPosition, verify_file

# In Threes Away a last die scores (1 + 2 + 0 + 4 + 5 + 6) / 6 on average.
LAST_DIE = 3


@pytest.fixture
def graded(tmp_path):
    def first_player(rules, rows, **options):
        (path := tmp_path / "log.csv").write_text(
            "\n".join(["game,player,roll,keep,choice", *rows])
        )
        verdict = verify_file(rules, path, **options)
        assert verdict.faults == []
        return verdict.players[0]

    return first_player


def test_a_mistake_costs_what_it_adds_to_the_score(graded):
    player = graded(Threes(dice=2), ["1,A,16,16,"])
    assert (player.decisions, player.mistakes, player.cost) == (1, 1, 6 - LAST_DIE)
    assert player.worst[0].message == "From 1 6 with 0 banked, 1 beats 1 6."


def test_best_keeps_are_no_mistakes_and_a_last_die_is_no_decision(graded):
    player = graded(Threes(dice=2), ["1,A,16,1,", "1,A,5,5,"])
    assert (player.decisions, player.mistakes, player.cost, player.worst) == (1, 0, 0, [])


def test_luck_is_by_how_much_a_roll_beats_the_mean(graded):
    assert graded(Threes(dice=1), ["1,A,1,1,"]).luck == LAST_DIE - 1


def test_the_three_costliest_mistakes_are_listed_costliest_first(graded):
    # Keeping a 4, 5 or 6 costs 1, 2 or 3, and keeping a 6 in place of a 1 costs 5.
    rows = ["1,A,14,14,", "2,A,15,15,", "3,A,16,16,", "4,A,14,14,", "5,A,16,6,", "5,A,1,1,"]
    player = graded(Threes(dice=2), rows)
    assert (player.mistakes, player.cost) == (5, 1 + 2 + 3 + 1 + 5)
    assert [(fault.line, fault.cost) for fault in player.worst] == [(6, 5), (4, 3), (3, 2)]


def test_where_there_is_only_the_next_player_to_hit_there_is_no_decision(graded):
    player = graded(Tricet(dice=1), ["1,A,6,6,"], objective="win", position=TricetPosition([2, 2]))
    assert (player.decisions, player.mistakes) == (0, 0)


def test_healing_at_the_cap_is_a_mistake_and_stealing_is_not(graded):
    rules = Tricet(dice=1, variants="healing", heal_cap=3)
    to_win = {"objective": "win", "position": TricetPosition([3, 1])}
    healer, thief = (graded(rules, [f"1,A,6,6,{said}"], **to_win) for said in ("heal", "steal"))
    assert (healer.decisions, healer.mistakes, thief.decisions, thief.mistakes) == (1, 1, 1, 0)
    assert healer.worst[0].message == "With a total of 6, stealing is best."


def test_a_steal_that_mostly_misses_is_a_mistake_where_a_life_could_be_healed(graded):
    rules = Tricet(dice=1, variants="healing", heal_cap=9)
    player = graded(rules, ["1,A,6,6,steal"], objective="win", position=TricetPosition([4, 4]))
    assert player.worst[0].message == "With a total of 6, healing is best."
