"""`--ties replay`: those tied for the win play one more round."""

from collections import Counter

import pytest

from solver import Threes, ThreesPosition, solve_game_exactly
from solver.simulation.dice_stream import DiceStream
from solver.simulation.players import described, play
from solver.whole_game.progress import no_progress
from solver.whole_game.ways import Way

REPLAY = Threes(dice=1, ties="replay")


def after(*faces, players=3):
    referee = REPLAY.referee(ThreesPosition([0] * players))
    for face in faces:
        referee.play((face,), (face,))
    return referee


def test_only_those_tied_play_and_any_of_them_may_start():
    referee = after(2, 5, 2)
    assert (referee.winners, referee.may_start, referee.alive) == ([], [0, 2], [0, 2])
    referee.skip_to(2)
    referee.play((1,), (1,))
    assert referee.may_start == [0]
    assert referee.position == ThreesPosition([3, 2], seat=2)
    referee.play((4,), (4,))
    assert referee.winners == [2]


def test_another_tie_is_played_off_too_and_nobody_comes_back():
    assert after(1, 2, 1, 6, 6).may_start == [0, 2]
    assert after(1, 2, 1, 6, 6, 6, 5).winners == [2]


def test_no_figure_changes():
    start = ThreesPosition([0, 0, 0])
    assert solve_game_exactly(REPLAY, start).win == solve_game_exactly(Threes(dice=1), start).win


def test_a_simulated_play_off_starts_with_a_draw():
    starters = Counter()

    def watching(referee):
        if referee.in_play_off and referee.position.seat == 1:
            starters[referee.mover] += 1
        return described(REPLAY, Way("all", lambda roll, banked: roll), None)(referee)

    games = play(REPLAY, [ThreesPosition()], [watching] * 2, DiceStream(1), 3000, no_progress)
    assert {len(game.winners) for game in games} == {1}
    assert starters[0] / starters.total() == pytest.approx(0.5, abs=0.07)
