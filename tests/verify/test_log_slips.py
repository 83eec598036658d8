"""Short logs with one slip each: what is faulted, and how the replay carries on."""

import pytest

from solver import Threes, ThreesPosition, Tricet, TricetPosition, verify_file

# Threes Away with two dice, for two rounds: the player, roll, keep and scores of lines 2 to 9.
HONEST = [
    "A,16,1,0 0",
    "A,2,2,3 0",
    "B,25,2,3 0",
    "B,4,4,3 6",
    "A,14,1,3 6",
    "A,1,1,5 6",
    "B,26,2,5 6",
    "B,5,5,5 13",
]


@pytest.fixture
def verify(tmp_path):
    def verdict(rows, rules=None, start=None, numbered=True):
        rules, start = rules or Threes(dice=2), start or ThreesPosition([0, 0], rounds=2)
        lines = [f"player,roll,keep,{start.column},game"]
        lines += [f"{row},{'1' if numbered else ''}" for row in rows]
        (path := tmp_path / "log.csv").write_text("\n".join(lines))
        return verify_file(rules, path, position=start)

    return verdict


def changed(by_line):
    """The honest log with some lines replaced, or left out for None."""
    rows = (by_line.get(line, row) for line, row in enumerate(HONEST, 2))
    return [row for row in rows if row]


def faults(verdict):
    return [(fault.line, fault.message) for fault in verdict.faults]


def test_an_honest_log_has_no_fault_and_no_reservation(verify):
    verdict = verify(HONEST)
    assert verdict.ok and [(p.wins, p.decisions) for p in verdict.players] == [(1, 2), (0, 2)]
    assert verdict.notes[0] == "Games finished: 1." and len(verdict.notes) == 2  # and the dice


@pytest.mark.parametrize("line", range(2, 10))
def test_a_misspelt_name_is_one_fault_that_names_who_rolled(verify, line):
    name, rest = HONEST[line - 2].split(",", 1)
    verdict = verify(changed({line: f"X,{rest}"}))
    assert faults(verdict) == [(line, f"This roll is {name}'s, not X's.")]
    assert "Rolls left out of the test of the dice after a fault: 1." in verdict.notes


@pytest.mark.parametrize("line", range(3, 10))
def test_the_other_players_name_is_one_fault_that_names_who_rolled(verify, line):
    name, rest = HONEST[line - 2].split(",", 1)
    other = {"A": "B", "B": "A"}[name]
    verdict = verify(changed({line: f"{other},{rest}"}))
    assert faults(verdict) == [(line, f"This roll is {name}'s, not {other}'s.")]


@pytest.mark.parametrize(
    ("slip", "line", "message"),
    [
        ({5: None}, 5, "The turn of B has 1 die left."),
        ({5: "B,44,4,3 6"}, 5, "B rolls 4 4, but 1 die must be rolled, not 2."),
        ({4: None}, 4, "B rolls 4, but 2 dice must be rolled, not 1."),
        ({4: "B,25,,3 0"}, 4, "B keeps nothing from 2 5, but "),
        ({4: "B,25,1,3 0"}, 4, "B keeps 1 from 2 5, but "),
        ({4: "B,23,2,3 0"}, 4, "B keeps 2 from 2 3, but "),
        ({4: None, 5: None}, 4, "A rolls once more, but it is the turn of player 2."),
        ({6: None, 7: None}, 6, "B rolls once more, but it is the turn of A."),
        ({5: "B,4,4,3 7"}, 5, "The scores should be 3 6, not 3 7: the turn's total is 6."),
        ({4: "B,25,2,9 0"}, 4, "The scores should be 3 0, not 9 0."),
        ({5: "B,4,4,3 6 0"}, 5, "There are 2 players, but 3 scores."),
    ],
)
def test_one_slip_is_one_fault_that_says_what_is_wrong(verify, slip, line, message):
    (fault,) = verify(changed(slip)).faults
    assert fault.line == line and fault.message.startswith(message)


def test_a_wrong_score_that_is_carried_on_is_one_fault(verify):
    slip = {4: "B,25,2,4 0", 5: "B,4,4,4 6", 6: "A,14,1,4 6", 7: "A,1,1,6 6"}
    assert [fault.line for fault in verify(changed(slip)[:6]).faults] == [4]


@pytest.mark.parametrize("first", ["B,25,,3 0", "B,25,1,3 0", "B,255,2,3 0", "B,25,2,9 0"])
def test_a_slip_hides_no_wrong_score_in_a_later_turn(verify, first):
    verdict = verify(changed({4: first, 7: "A,1,1,4 6"}))
    assert [fault.line for fault in verdict.faults] == [4, 7]


def test_a_slip_hides_no_wrong_score_once_the_log_has_shown_the_scores_again(verify):
    # The scores of the broken turn are first seen in the middle of the next.
    slip = {4: "B,25,1,", 5: "B,4,4,", 7: "A,1,1,4 6"}
    assert [fault.line for fault in verify(changed(slip)).faults] == [4, 7]


def test_the_rest_of_a_turn_with_an_illegal_keep_is_not_graded_or_held_against_the_dice(verify):
    verdict = verify(changed({4: "B,23,2,3 0", 5: "B,4,4,3 9"})[:4])
    assert [fault.line for fault in verdict.faults] == [4] and verdict.players[1].decisions == 0
    assert "Rolls left out of the test of the dice after a fault: 1." in verdict.notes


def test_play_is_not_graded_while_the_scores_are_in_doubt(verify):
    verdict = verify(["A,16,2,", "B,16,16,"])
    assert len(verdict.faults) == 1 and verdict.players[1].mistakes == 0


def test_rows_after_the_end_of_a_numbered_game_are_a_fault(verify):
    assert faults(verify(HONEST + HONEST[:3])) == [
        (10, "The game is already over; rows ignored from here: 3.")
    ]


def test_without_numbers_they_are_the_next_game(verify):
    verdict = verify(HONEST + HONEST[:3], numbered=False)
    assert verdict.ok and "Games finished: 1; unfinished: 1." in verdict.notes


def test_a_shared_win_counts_in_part(verify):
    verdict = verify(["A,11,11,2 0", "B,11,11,2 2"], start=ThreesPosition([0, 0]))
    assert [player.wins for player in verdict.players] == [0.5, 0.5]


def test_rows_without_scores_are_pointed_out(verify):
    some = verify(changed({4: "B,25,2,", 6: "A,14,1,"}))
    assert "Rows with no scores: 2, the first at line 4." in some.notes
    none = verify([row.rpartition(",")[0] + "," for row in HONEST])
    assert "The log has no scores, so its bookkeeping was not checked." in none.notes


def one_die(verify, rows, lives, **options):
    """Třicet with the target 5: a 5 changes nothing, a 4 costs a life, and a 6 steals with 1s."""
    return verify(rows, Tricet(dice=1), TricetPosition(lives), **options)


def test_play_goes_on_from_a_player_who_rolls_out_of_turn(verify):
    rows = [f"{name},5,5,3 3 3" for name in "ABCACABC"]
    assert faults(one_die(verify, rows, [3, 3, 3])) == [(6, "C rolls, but it is the turn of B.")]


def test_a_player_who_is_out_may_not_roll(verify):
    rows = ["A,5,5,3 1 3", "B,4,4,3 0 3", "C,5,5,3 0 3", "A,5,5,3 0 3", "B,5,5,3 0 3"]
    rows += ["A,5,5,3 0 3", "C,5,5,3 0 3"]
    assert faults(one_die(verify, rows, [3, 1, 3])) == [(6, "B rolls, but it is the turn of C.")]


def test_a_steal_that_is_left_unplayed_is_a_fault(verify):
    rows = ["A,66,66,9 9", "A,25,2,9 9", "B,55,55,9 9"]
    verdict = verify(rows, Tricet(dice=2), TricetPosition([9, 9]))
    assert faults(verdict) == [(4, "The steal round of A has 1 die left.")]


def test_a_steal_may_stop_once_its_victim_is_out(verify):
    rows = ["A,66,66,9 2 9", "A,25,2,9 0 9", "C,55,55,9 0 9", "A,55,55,9 0 9"]
    assert verify(rows, Tricet(dice=2), TricetPosition([9, 2, 9])).faults == []


def test_a_steal_that_stops_early_may_be_followed_by_a_slip_in_the_name(verify):
    rows = ["A,55,55,9 2 9", "B,55,55,9 2 9", "C,55,55,9 2 9", "A,66,66,9 2 9", "A,25,2,9 0 9"]
    rows += ["X,55,5,9 0 9", "C,5,5,9 0 9"]
    verdict = verify(rows, Tricet(dice=2), TricetPosition([9, 2, 9]))
    assert faults(verdict) == [(7, "This roll is C's, not X's.")]


def test_a_turn_that_cannot_be_followed_is_one_fault_however_many_rows_it_has(verify):
    rows = ["A,456,1,", "A,45,4,", "A,5,5,", "B,111,111,", "A,111,111,", "B,111,111,"]
    assert [fault.line for fault in verify(rows, Threes(dice=3)).faults] == [2]


def test_rows_left_over_after_too_many_dice_were_kept_are_no_further_fault(verify):
    # Under this rule a keep is of one face.
    rows = ["A,12,12,", "A,2,2,", "B,11,11,"]
    assert [fault.line for fault in verify(rows, Threes(dice=2, keep="one-face")).faults] == [2]


def test_a_stray_row_by_another_player_is_not_laid_to_the_roller(verify):
    # No name would make this row right, as it has the wrong number of dice.
    verdict = verify(["A,456,4,", "B,5,5,"], Threes(dice=3))
    assert faults(verdict) == [(3, "B rolls, but it is the turn of A.")]


def test_after_a_keep_that_is_illegal_but_possible_the_turn_is_played_on(verify):
    verdict = verify(["A,23,2,", "A,6,6,", "B,45,4,", "B,3,3,"], start=ThreesPosition([0, 0]))
    assert len(verdict.faults) == 1 and [player.wins for player in verdict.players] == [0, 1]


def test_after_a_keep_that_was_not_rolled_the_logs_own_scores_decide_the_game(verify):
    verdict = verify(["A,66,11,12 0", "B,45,4,", "B,3,3,"], start=ThreesPosition([0, 0]))
    assert len(verdict.faults) == 1 and [player.wins for player in verdict.players] == [0, 1]


def test_a_third_name_in_a_game_for_two_takes_nobodys_seat(verify):
    rows = [f"{name},5,5,3 3" for name in "ABXBAB"]
    assert faults(one_die(verify, rows, [3, 3])) == [(4, "X rolls, but it is the turn of A.")]


def test_a_turn_without_its_first_row_is_one_fault(verify):
    rows = ["A,113,113,2 0", "B,16,1,2 0", "B,6,6,2 8"]
    verdict = verify(rows, Threes(dice=3), ThreesPosition([0, 0]), numbered=False)
    assert faults(verdict) == [(3, "B rolls 1 6, but 3 dice must be rolled, not 2.")]


def test_a_wrong_number_of_dice_casts_no_doubt_on_the_name(verify):
    verdict = one_die(verify, ["A,12,2,0 3 3", "B,2,2,0 0 3"], [3, 3, 3])
    assert faults(verdict) == [(2, "A rolls 1 2, but 1 die must be rolled, not 2.")]


def test_a_misspelt_name_in_the_middle_of_a_first_turn_is_the_slip(verify):
    verdict = verify(["A,455,4,", "X,26,2,", "A,2,2,", "B,111,111,"], Threes(dice=3))
    assert faults(verdict) == [(3, "This roll is A's, not X's.")]


def test_a_misspelt_name_at_a_restart_of_a_steal_starts_no_turn(verify):
    rows = ["A,66,66,9 9", "A,22,22,9 9", "X,16,1,9 9", "A,2,2,9 3"]
    verdict = verify(rows, Tricet(dice=2), TricetPosition([9, 9]))
    assert faults(verdict) == [(4, "This roll is A's, not X's.")]


def test_a_last_turn_that_cannot_be_followed_ends_the_game_with_the_logs_scores(verify):
    verdict = verify(["A,12,12,3 0", "B,112,12,3 3"], start=ThreesPosition([0, 0]))
    assert len(verdict.faults) == 1 and [player.wins for player in verdict.players] == [0.5, 0.5]


def test_a_game_is_not_called_over_while_the_lives_are_in_doubt(verify):
    # A's 4 seems to cost the last life, but the turn before it could not be followed.
    rows = ["A,5,5,", "B,44,4,", "A,4,4,", "B,5,5,", "A,5,5,"]
    assert [fault.line for fault in one_die(verify, rows, [1, 1]).faults] == [3]


def test_wrong_lives_during_a_steal_are_not_put_down_to_a_total(verify):
    verdict = verify(["A,56,56,3 3", "A,11,11,9 3"], Tricet(dice=2), TricetPosition([3, 3]))
    assert faults(verdict) == [(3, "The lives should be 3 3, not 9 3.")]


def test_a_wrong_score_that_was_put_right_excuses_no_second_one(verify):
    verdict = verify(changed({4: "B,25,2,4 0", 7: "A,1,1,6 6"}))
    assert [fault.line for fault in verdict.faults] == [4, 7]


def test_a_turn_by_a_stranger_is_a_fault_even_after_the_others_are_seated(verify):
    rows = [f"{name},5,5,3 3 3" for name in "ABCX"]
    assert faults(one_die(verify, rows, [3, 3, 3])) == [(5, "X rolls, but it is the turn of A.")]


def test_a_turn_out_of_order_is_still_played(verify):
    rows = [f"{name},5,5," for name in "ABC"] + ["B,4,4,", "C,4,4,"]
    verdict = one_die(verify, rows, [1, 1, 1])
    assert len(verdict.faults) == 1 and verdict.players[0].wins == 1


def test_without_numbers_a_game_with_a_slip_still_makes_way_for_the_next(verify):
    rows = ["A,5,5,", "B,55,5,", "A,4,4,", "A,4,4,"]
    assert "Games finished: 2." in one_die(verify, rows, [1, 1], numbered=False).notes


def test_a_full_hand_under_another_name_after_an_illegal_keep_is_a_new_turn(verify):
    verdict = one_die(verify, ["A,5,,3 3", "B,5,5,3 3"], [3, 3])
    assert [fault.line for fault in verdict.faults] == [2]
