"""The reason that advice gives never speaks for the worse option."""

import pytest
from reason_reader import leads, supports_the_advice

from solver import Threes, ThreesPosition, Tricet, TricetPosition, solve_game, solve_turn
from solver.report.advice import KeepAdvice
from solver.report.language import report_language
from solver.report.prospects import Prospect, Telling
from solver.report.reasons import reason

slow = pytest.mark.slow


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        # A total of 32 steals 2s, and a steal has 3.0942 hits on average.
        (
            "666644",
            "You then take 7.62 lives on average and lose 0.23; "
            "keeping 4 4 as well makes that 6.19 and 0.00, and costs 1.21 lives.",
        ),
        # 34 steals 4s, and one more die steals 3.5s on average.
        ("666664", "take 12.38 lives on average and lose 0.00; keeping only 6 6 6 6 6 makes that"),
        ("666644 --lives 30", "lives on average and lose 0.23; keeping 4 4 as well makes that"),
        ("666644 --objective reach", "Your chance of losing no life is then 100%; keeping only"),
        ("11 --banked 4 --lives 1,1", "Keeping 1 1 is just as good."),
        # One die in hand makes 25 to 30, and so loses 5, 4, 3, 2, 1 or 0; but only 2 can be lost.
        ("61 --banked 18 --lives 2,30 --instead 61", "go out 67%; keeping the 1 as well"),
        # The victim with more lives loses more of them, and the other is put out no more often.
        ("--total 34 --lives 9,12,5 --variant spite", "Your chance of winning is then 48.59%;"),
    ],
)
def test_the_fact_that_decides(solve, line, sentence):
    assert sentence in solve(f"advise tricet {line}").words


def assert_every_reason_supports(rules, turn, game=None):
    say, direction = report_language(), rules.turn.direction
    for row in turn.rows():
        advice = KeepAdvice(rules, turn, game, row.roll, row.banked, say)
        why = advice.why()
        assert supports_the_advice(why, direction), (row, why)
        rival = advice.runner_up()
        if rival and rival.loss > 0.011:  # so much must show in the figures
            assert leads(why, direction), (row, why)


@pytest.mark.parametrize(
    ("rules", "objective"),
    [
        *((Tricet(dice=3), name) for name in Tricet().goals()),
        (Tricet(dice=3, variants=["faster", "slower"]), None),
        (Tricet(dice=3, variants=["faster"]), "sum"),
        (Tricet(dice=3, low_target=6), None),
        (Tricet(dice=3), {total: total * 7 % 11 - 4 for total in range(3, 19)}),
        (Threes(dice=3, moon="score"), None),
        (Threes(dice=3, mode="high"), None),
        pytest.param(Tricet(), None, marks=slow),
        pytest.param(Threes(), None, marks=slow),
    ],
)
def test_every_roll_of_a_turn(rules, objective):
    assert_every_reason_supports(rules, solve_turn(rules, objective))


@pytest.mark.parametrize(
    ("rules", "position"),
    [
        (Tricet(dice=3), TricetPosition([9, 4])),
        (Tricet(dice=3, variants=["healing"], heal_cap=6), TricetPosition([2, 6])),
        (Tricet(dice=3, variants=["spite"]), TricetPosition([3, 5, 2])),
        (Threes(dice=3), ThreesPosition([4, 0], seat=2)),
        (Threes(dice=3, mode="high"), ThreesPosition([11, 0, 0], seat=2, rounds=2)),
        pytest.param(Tricet(), TricetPosition([12, 7]), marks=slow),
    ],
    ids=repr,
)
def test_every_roll_in_a_position(rules, position):
    game = solve_game(rules, position)
    assert_every_reason_supports(rules, game.turn, game)


def chances(good, bad):
    return Telling("steals", {"steal": Prospect(good)}, {"lose": Prospect(bad)})


def means(good, bad):
    return Telling("lives", {"taken": Prospect(good, False)}, {"lost": Prospect(bad, False)})


def told(ours, theirs):
    found = reason(ours, theirs)
    return found and (found.ours.phrase, found.more_places)


def test_a_clause_is_told_only_if_it_is_for_the_best_option():
    assert told([chances(0.6, 0.3)], [chances(0.5, 0.3)]) == ("steals", 0)
    assert told([chances(0.6, 0.3)], [chances(0.5, 0.29)]) is None
    assert told([chances(0.6, 0.3)], [chances(0.6, 0.3)]) is None
    assert told([chances(0.602, 0.3)], [chances(0.6, 0.3)]) == ("steals", 1)
    assert told([chances(0.6002, 0.3)], [chances(0.6, 0.3)]) is None
    assert told([means(5, 1)], [means(3, 0)]) == ("lives", 0)
    assert told([means(5, 3)], [means(3, 0)]) is None


def test_the_larger_difference_is_told():
    theirs = [chances(0.5, 0.3), means(3, 0)]
    assert told([chances(0.53, 0.3), means(5, 0)], theirs) == ("steals", 0)
    assert told([chances(0.51, 0.3), means(5, 0)], theirs) == ("lives", 0)


def test_healing_is_set_against_the_lives_that_a_steal_takes():
    heal = Telling("heal", {"healed": Prospect(4, False)}, {})

    def steal(taken, put_out):
        return Telling("steal", {"taken": Prospect(taken, False), "put_out": Prospect(put_out)}, {})

    assert told([heal], [steal(3, 0)]) == ("heal", 0)
    assert told([heal], [steal(5, 0)]) is told([heal], [steal(3, 0.2)]) is None
    assert told([steal(4, 0.2)], [heal]) == ("steal", 0)
