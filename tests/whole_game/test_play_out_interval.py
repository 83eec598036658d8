"""The interval of a play-out, and when it stops, in a game small enough to work out by hand."""

from fractions import Fraction
from math import sqrt

import numpy as np
import pytest

from solver import StandOffError, Tricet
from solver.whole_game import play_outs
from solver.whole_game.graph import Outcomes
from solver.whole_game.play_outs import AIM, half_width, play_out, played_turns

EVEN = {0: Fraction(1, 2), 1: Fraction(1, 2)}


class Toss:
    """A guide to a game of two turns: a coin, and then the result that goes with its side."""

    rules, players, seats = Tricet(dice=1), 2, ()
    outcomes = Outcomes([{None: EVEN}] * 6, [[0, 1]])

    def __init__(self, results, guesses, seconds=0.0):
        """The first seat's chance after each side, in truth and as guessed; a game's work."""
        self.first_seat = np.array([guesses, [results[0]] * 2, [results[1]] * 2], float)
        self.seconds, self.games = seconds, 0

    def after(self, states):
        first = self.first_seat[states[:, 1]]
        return np.stack([first, 1 - first], axis=-1)

    def advance(self, states, slots):
        over = states[:, 1] > 0
        self.games += int(over.sum())
        return np.column_stack([states[:, 0], 1 + slots]), over

    def marks(self, before, after):
        return 0

    def tied(self, states, slots):
        return False

    def work(self, states):
        return self.seconds * len(states) / 2


def played(guide, seed=0):
    shares = []
    return play_out(guide, [0, 0], [seed], shares.append, threads=1), shares


def test_games_that_all_agree_still_leave_room_for_one_that_was_not_seen():
    assert half_width(np.full(200, 0.5)) == pytest.approx(3 / 200)


def test_the_half_width_is_that_of_the_seat_that_varies_most():
    games = np.array([[0.5, 0], [0.5, 1]] * 200)
    variance = 0.25 * 400 / 399
    assert half_width(games) == pytest.approx(1.96 * sqrt(variance / 400))


def test_a_hopeless_seat_gets_no_chance_below_0():
    # The first seat never wins. Wrong guesses add ±0.01 to a game, so half of all means stray.
    wins = [played(Toss([0, 0], [0.02, 0], seconds=0.01), seed)[0].win for seed in range(8)]
    assert min(win[0] for win in wins) == 0
    assert [win.sum() for win in wins] == pytest.approx([1] * 8, abs=1e-12)


def test_right_guesses_take_all_the_luck_out():
    result, _ = played(Toss([0.9, 0.3], [0.9, 0.3], seconds=0.01))
    assert result.win == pytest.approx([0.6, 0.4])


def test_a_cheap_game_is_played_until_the_interval_is_fine():
    result, shares = played(Toss([0.53, 0.47], [0.5, 0.5]))
    assert 0.00045 < result.within[0] <= 0.0005
    assert abs(result.win[0] - 0.5) < 2 * result.within[0]
    assert 0 < shares[0] < 0.1 and shares[-1] == 1


def test_a_dearer_game_is_played_until_the_interval_meets_the_aim():
    result, _ = played(Toss([0.65, 0.35], [0.5, 0.5], seconds=0.002))
    assert 0.9 * AIM < result.within[0] <= AIM


@pytest.mark.parametrize("seconds", [0.1, 0.5])
def test_a_dear_game_stops_within_a_quarter_of_its_100_seconds_of_work(seconds):
    guide = Toss([1, 0], [0.5, 0.5], seconds)
    result, _ = played(guide)
    assert 99 <= guide.games * seconds <= 130 and result.within[0] > AIM


def test_a_game_too_dear_for_the_work_allowed_is_still_played_for_an_interval():
    guide = Toss([1, 0], [0.5, 0.5], seconds=1000)
    result, _ = played(guide)
    assert 32 <= guide.games <= 40  # four of the least blocks, and a trial
    assert abs(result.win[0] - 0.5) < 2 * result.within[0] < 0.4


def test_no_lot_draws_a_slot_that_has_no_chance():
    guide, states = Toss([1, 0], [0.5, 0.5]), np.zeros((2, 2), int)
    chances = np.array([[0, 1], [1 - 1e-9, 0]])  # rounding can leave their sum short of 1
    lots = np.array([0, 1 - 1e-12])
    (turn,) = played_turns(guide, states, lambda _: (chances, None), lambda _: lots, longest=1)
    assert turn.following[:, 1].tolist() == [2, 1]


class Endless(Toss):
    """The first toss ends the game but for one time in `rarely`. Then it never ends."""

    def __init__(self, rarely):
        super().__init__([0.5, 0.5], [0.5, 0.5], seconds=0.01)
        chances = {0: 1 - Fraction(1, rarely), 1: Fraction(1, rarely)}
        self.outcomes = Outcomes([{None: chances}] * 6)

    def advance(self, states, slots):
        stuck = (states[:, 1] > 0) | (slots == 1)
        return np.column_stack([states[:, 0], stuck]), ~stuck


def test_games_that_are_cut_short_widen_the_interval_and_count_as_their_guess(monkeypatch):
    monkeypatch.setattr(play_outs, "LONGEST", 5)
    guide = Endless(rarely=50)
    guide.first_seat = np.array([[0.2, 1.0], [1.0, 1.0]])
    result, _ = played(guide)
    assert 0.01 < result.within[0] < 0.04
    assert result.win[0] == pytest.approx(0.98 * 0.2 + 0.02)


def test_many_such_games_are_a_stand_off(monkeypatch):
    monkeypatch.setattr(play_outs, "LONGEST", 5)
    with pytest.raises(StandOffError):
        played(Endless(rarely=2))
