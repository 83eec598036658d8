"""Whom the test of the dice blames, and for what, on counts that are made up."""

import random
from collections import Counter
from math import exp

import pytest
from paths import SAMPLES

from solver import Threes, verify_file
from solver.rules.dice import FACES, rolls
from solver.verify.fairness import judge_dice, winnings, winnings_on_rolls
from solver.verify.verdict import Verdict

FAIR = {(face,): 100 for face in FACES}
LOADED = FAIR | {(6,): 500}


def judged(**players):
    verdict = Verdict("log", "score")
    thrown = {(name, roll): n for name, some in players.items() for roll, n in some.items()}
    judge_dice(verdict, thrown)
    return verdict


def test_one_players_loaded_dice_are_laid_to_that_player_with_their_shares():
    (fault,) = judged(Olga=LOADED, Pavel=FAIR).faults
    assert fault.where == "the dice of Olga"
    assert fault.message.startswith("They are loaded: of 1,000 they show 1 in 10.0%, 2 in 10.0%")
    assert fault.message.endswith("6 in 50.0%.")


def test_dice_that_are_loaded_for_everyone_are_one_fault():
    assert [fault.where for fault in judged(Olga=LOADED, Pavel=LOADED).faults] == ["the dice"]


def test_the_oddest_kind_of_roll_is_named_with_what_was_expected():
    # Each double comes up 30 times where 10 would be fair, so 180 of 480 where a sixth is due.
    thrown = {roll: 30 if roll[0] == roll[1] else 20 for roll in rolls(2)}
    (fault,) = judged(Olga=thrown).faults
    assert "180 of 480 rolls of 2 dice show 2 of a kind, where 80.0 are expected" in fault.message


def test_the_oddest_roll_is_the_one_least_likely_to_be_luck():
    """Two rolls have twice their share, and one that is rarer has five times its own."""
    thrown = {roll: 100 * ways for roll, ways in rolls(2).items()}
    thrown |= {(1, 1): 500, (2, 3): 400, (4, 5): 400, (6, 6): 20}
    thrown |= {(1, face): 100 for face in range(2, 7)}
    (fault,) = judged(Olga=thrown).faults
    assert "rolls of 2 dice show 1 1," in fault.message


def test_single_dice_say_nothing_of_independence():
    assert winnings_on_rolls(LOADED) == pytest.approx(0, abs=1e-9)


def test_the_bets_on_a_repeat_follow_from_their_priors():
    def repeated(outcomes, chance):
        """A second sighting pays (w·p + 1) / (w + 1) / p under a prior of weight w."""
        weights = [outcomes * each for each in (1, 10, 100, 1_000, 10_000)]
        return sum((w * chance + 1) / (w + 1) / chance for w in weights) / len(weights)

    assert exp(winnings([2, 0, 0, 0, 0, 0])) == pytest.approx(repeated(6, 1 / 6))
    # Two dice have 2 shapes and 21 rolls.
    on_rolls = (repeated(2, 1 / 6) + repeated(21, 1 / 36)) / 2
    assert exp(winnings_on_rolls(Counter({(1, 1): 2}))) == pytest.approx(on_rolls)


def test_the_note_on_one_player_does_not_repeat_itself():
    (note,) = judged(Olga=FAIR).notes
    assert note.endswith("in place of 16.7%.")


@pytest.mark.parametrize(("names", "some_left_out"), [("ABCD", False), ("ABCDE", True)])
def test_the_note_says_when_it_names_only_some_players(names, some_left_out):
    (note,) = judged(**dict.fromkeys(names, FAIR)).notes
    assert ("those who threw the fewest" in note) == some_left_out


def test_one_loaded_die_that_everyone_shares_is_laid_to_nobody():
    verdict = verify_file(Threes(), SAMPLES / "log-one-loaded-die.csv")
    assert [fault.where for fault in verdict.faults] == ["the dice"]


@pytest.mark.parametrize(
    "throw",
    [
        lambda dice: dice.choices(FACES, [1, 1, 1, 1, 1, 2], k=5),
        lambda dice: [dice.choice(FACES)] * 2 + dice.choices(FACES, k=3),
        lambda dice: [dice.choice(FACES)] * 5,
    ],
)
def test_bad_dice_that_are_shared_name_nobody_whoever_throws_most(throw):
    dice, places = random.Random(1), set()
    for _ in range(30):
        thrown = {
            name: Counter(tuple(sorted(throw(dice))) for _ in range(dice.choice([5, 50, 200])))
            for name in "ABC"
        }
        places |= {fault.where for fault in judged(**thrown).faults}
    assert places == {"the dice"}


def test_a_few_fair_throws_by_others_do_not_single_a_player_out():
    (fault,) = judged(Olga=LOADED, Pavel=dict.fromkeys(FAIR, 2)).faults
    assert fault.where == "the dice"


def test_a_fault_that_shows_only_in_one_players_dice_is_still_one():
    (fault,) = judged(Olga=FAIR | {(6,): 185}, Pavel=FAIR).faults
    assert fault.where == "the dice" and fault.message.endswith("may be no better.")


def test_a_player_whose_dice_alone_depend_on_each_other_is_named():
    fair = {roll: 20 * ways for roll, ways in rolls(2).items()}
    (fault,) = judged(Olga={(face, face): 50 for face in FACES}, Pavel=fair).faults
    assert fault.where == "the dice of Olga" and "not independent" in fault.message


def test_naming_one_player_does_not_clear_the_others():
    slightly = FAIR | {(6,): 160}
    verdict = judged(Olga=FAIR | {(1,): 500}, Pavel=slightly, Jiří=slightly, Šárka=slightly)
    assert [fault.where for fault in verdict.faults] == ["the dice of Olga", "the other dice"]
