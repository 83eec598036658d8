"""Whatever the referee plays must pass, under any options."""

import random

import pytest
from logs import play, save
from paths import SAMPLES
from random_rules import HEAL_CAP, random_rules

from solver import Threes, ThreesPosition, Tricet, TricetPosition, verify_file

SPITE = Tricet(variants=["spite", "slower"], spill=True)


def faults(path, rules, start, seed, without):
    rows = play(rules, start, games=2, seed=seed)
    return verify_file(rules, save(path, rows, without), position=start).faults


def test_a_victim_who_has_not_rolled_is_not_taken_for_one_whom_the_spill_reached():
    verdict = verify_file(SPITE, SAMPLES / "log-spite-spill.csv", position=TricetPosition([3, 3]))
    assert verdict.ok and [player.wins for player in verdict.players] == [1, 0, 0]


@pytest.mark.parametrize("without", [(), ("lives",), ("game",)])
def test_victims_who_have_not_rolled_are_seated(tmp_path, without):
    dice = random.Random(1)
    for seed in range(50):
        variants = dice.choice([["spite"], ["spite", "slower"]])
        rules = Tricet(dice=2, target=dice.randint(4, 8), variants=variants, spill=seed % 3 > 0)
        start = TricetPosition(dice.choices(range(1, 6), k=dice.randint(3, 6)))
        assert not faults(tmp_path / "log.csv", rules, start, seed, without), (seed, rules, start)


@pytest.mark.parametrize("game", [Tricet, Threes])
def test_logs_under_random_options_pass(tmp_path, game):
    dice = random.Random(2)
    for seed in range(80):
        rules, players = random_rules(game, dice), dice.randint(2, 5)
        if game is Tricet:
            start = TricetPosition(dice.choices(range(1, HEAL_CAP + 1), k=players))
        else:
            start = ThreesPosition([0] * players, rounds=dice.randint(1, 2))
        without = dice.choice([(), (start.column,)])
        assert not faults(tmp_path / "log.csv", rules, start, seed, without), (seed, rules, start)


def test_wrong_lives_are_not_explained_away_by_a_seat(tmp_path):
    text = (SAMPLES / "log-spite-spill.csv").read_text().replace("3 1 3 0", "3 2 3 0")
    (path := tmp_path / "log.csv").write_text(text)
    (fault,) = verify_file(SPITE, path, position=TricetPosition([3, 3])).faults
    assert fault.message.startswith("The lives should be 3 1 3 0, not 3 2 3 0")


def test_a_choice_in_the_next_game_is_not_read_into_the_last_turn_of_this_one(tmp_path):
    (path := tmp_path / "log.csv").write_text(
        "player,roll,keep,choice,lives\nA,6,6,B,1 0 1\nC,5,5,,1 0 1\nA,6,6,,1 0 0\nA,6,6,B,1 0 1\n"
    )
    rules = Tricet(dice=1, variants=["spite", "slower"])
    assert verify_file(rules, path, position=TricetPosition([1, 1])).ok


@pytest.mark.parametrize(
    "rows",
    [
        # The victim is named only once the steal is rolled.
        "1,A,6,6,,1 1 1\n1,A,1,1,C,1 1 0\n1,B,5,5,,1 1 0\n",
        # A spent steal is left unrolled, and the next roll names somebody else's victim.
        "1,A,6,6,,1 1 1\n1,A,1,1,,1 0 1\n1,C,6,6,A,1 0 1\n",
    ],
)
def test_a_choice_is_looked_for_in_the_rollers_steal_alone(tmp_path, rows):
    (path := tmp_path / "log.csv").write_text("game,player,roll,keep,choice,lives\n" + rows)
    assert verify_file(Tricet(dice=1, variants="spite"), path, position=TricetPosition([1, 1])).ok


def test_a_misspelt_name_does_not_unseat_a_victim(tmp_path):
    (path := tmp_path / "log.csv").write_text(
        "game,player,roll,keep,choice,lives\n1,A,66,66,C,3 3 1\n"
        "1,B,55,5,,3 3 1\n1,Bb,5,5,,3 3 1\n1,C,55,55,,3 3 1\n"
    )
    rules = Tricet(dice=2, variants=["spite", "slower"])
    verdict = verify_file(rules, path, position=TricetPosition([3, 3]))
    assert [fault.line for fault in verdict.faults] == [4]
