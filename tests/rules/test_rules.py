import brute_force
import pytest

from solver import InputError, LimitError, Threes, Tricet
from solver.games.tricet.steal import swings
from solver.rules.dice import as_dice, rolls
from solver.rules.table import keep_table


@pytest.mark.parametrize("typed", ["665321", "6,6,5,3,2,1", "6 6 5 3 2 1", "[1, 2, 3, 5, 6, 6]"])
def test_dice_may_be_typed_in_any_way(typed):
    assert as_dice(typed) == (1, 2, 3, 5, 6, 6)


@pytest.mark.parametrize("typed", ["67", "10", "6x", "-1", "1.5", "²", [0], [True], ["6"], 665])
def test_a_die_shows_one_to_six(typed):
    with pytest.raises(InputError):
        as_dice(typed)


@pytest.mark.parametrize("keep", ["any", "one-face"])
@pytest.mark.parametrize("free", [False, True])
def test_the_table_and_the_rules_allow_the_same_keeps_as_a_plain_search(keep, free):
    turn = Threes(dice=4, keep=keep, free_threes=free).turn
    for dice, hand in keep_table(turn).hands.items():
        assert hand.ways(hand.every_roll) == 6**dice
        for place, roll in enumerate(rolls(dice)):
            plain = set(brute_force.legal_keeps(roll, None if free else 3, keep == "one-face"))
            assert set(turn.legal_keeps(roll)) == plain
            assert {keep.dice for keep in hand.keeps if keep.rolls >> place & 1} == plain


@pytest.mark.parametrize(
    ("name", "english"),
    [
        ("pomalejší", "slower"),
        ("NASIRACI", "spite"),
        ("rychlejsi", "faster"),
        ("Léčení", "healing"),
    ],
)
def test_variants_have_czech_names(name, english):
    assert Tricet(variants=[name, english]) == Tricet(variants=english)


def test_the_target_follows_the_dice_and_the_direction():
    assert (Tricet(dice=4).target, Tricet(variants="faster").target) == (20, 12)


def test_too_many_dice_pass_a_limit():
    with pytest.raises(LimitError, match="12"):
        Threes(dice=13)


class TestTheRuleTexts:
    def test_24_costs_6_and_30_costs_nothing(self):
        assert swings(Tricet(), 24, 30) == {-6: 1}
        assert swings(Tricet(), 30, 30) == {0: 1}

    def test_34_steals_fours_and_two_of_them_cost_8(self):
        rules = Tricet()
        assert rules.effect(34).steal_number == 4 and rules.effect(34).swing(hits=2) == 8

    def test_steal_number_one_can_take_all_30_lives(self):
        assert swings(Tricet(), 31, 30)[30] > 0

    def test_slower_35_costs_5(self):
        assert swings(Tricet(variants="slower"), 35, 30) == {5: 1}

    def test_a_turn_of_threes_away_scores_9(self):
        turn = Threes().turn
        played = [("32645", "32"), ("631", "31"), ("6", "6")]
        assert not any(turn.objection(as_dice(roll), as_dice(keep)) for roll, keep in played)
        assert sum(turn.score(as_dice(keep)) for _, keep in played) == 9
        assert turn.objection(as_dice("32645"), (2,)) == "every 3 must be kept"
