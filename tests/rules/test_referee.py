import pytest

from solver import InputError, Threes, ThreesPosition, Tricet, TricetPosition
from solver.rules.base import Choice
from solver.rules.dice import as_dice


def scripted(faces):
    """Dice that show these faces, one after another."""
    script = iter(faces)
    return lambda dice: as_dice([next(script) for _ in range(dice)])


class KeepsAll:
    def __init__(self, choice=None):
        self.choice = choice

    def keep(self, roll, banked):
        return roll

    def choose(self, total):
        return self.choice


def after_turn(script, lives=(30, 30), choice=None, **options):
    """The referee after one turn, which must use up the script."""
    faces = iter(int(face) for face in script.replace(" ", ""))
    referee = Tricet(**options).referee(TricetPosition(lives))
    referee.play_turn(scripted(faces), KeepsAll(choice))
    assert next(faces, None) is None
    return referee


@pytest.mark.parametrize(
    ("script", "options", "lives"),
    [
        ("444444", {}, [24, 30]),
        ("555555", {}, [30, 30]),
        ("666655 441111 1111 111 11 1", {}, [30, 22]),
        ("666655 441111 1111", {"miss": "stop"}, [30, 22]),
        ("666655 441111 1111 1111 1111 1111 4111", {"miss": "reroll"}, [30, 18]),
        ("666655 111111", {"miss": "stop", "charge_excess": True}, [30, 26]),
        ("655555 111111 111111 122222 22222", {"miss": "stop"}, [30, 17]),
        ("655555 111111", {"all_hit": "end"}, [30, 24]),
        ("655555 222222 11111", {}, [30, 25]),  # a blank was set aside, so there is no restart
        ("666665", {"variants": "slower"}, [30, 25]),
        ("655555", {"target": 24}, [30, 23]),
        ("333333", {"variants": "faster"}, [24, 30]),
    ],
)
def test_a_turn_of_tricet(script, options, lives):
    referee = after_turn(script, **options)
    assert (referee.standing, referee.mover, referee.phase) == (lives, 1, "turn")


def test_steal_number_one_can_put_out_a_player_who_has_not_rolled():
    referee = after_turn("655555" + "111111" * 5 + "222222", miss="stop")
    assert (referee.standing, referee.winners) == ([30, 0], [0])


def test_a_player_who_is_out_is_skipped():
    referee = after_turn("666665", lives=(9, 2, 7), variants="slower")
    assert (referee.standing, referee.mover, referee.position.lives) == ([9, 0, 7], 2, (7, 9))


def test_spite_and_healing():
    options = {"variants": ["slower", "spite", "healing"], "lives": (28, 9, 9)}
    assert after_turn("666665", choice=Choice("steal", 2), **options).standing == [28, 9, 4]
    assert after_turn("666665", choice=Choice("heal", 0), **options).standing == [30, 9, 9]


def test_the_rule_texts_turn_of_threes_away_and_a_shared_win():
    referee = Threes().referee(ThreesPosition([9, 0], seat=2))
    for roll, keep in [("32645", "32"), ("631", "31"), ("6", "6")]:
        referee.play(as_dice(roll), as_dice(keep))
    assert (referee.standing, referee.winners) == ([9, 9], [0, 1])
    with pytest.raises(InputError, match="the game is over"):
        referee.play((1,), (1,))
