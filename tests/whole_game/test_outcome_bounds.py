"""The interval of sampled outcomes and the test of refereed ones, on made-up counts."""

from math import sqrt
from types import SimpleNamespace

import numpy as np
import pytest

from solver import GameOutcomes
from solver.simulation.agreement import agreement
from solver.whole_game.sampling import Batch, sampled, widest_half_width, with_first_places
from solver.whole_game.tally import Record

TIES = SimpleNamespace(counted=lambda record: GameOutcomes(tie=record.tied.mean()))


def sample(seconds_a_game, ended=1.0):
    """Every second game is tied. Gives the outcomes, and the size of each batch by its number."""
    sizes = {}

    def play(games, batch):
        sizes[batch] = games
        record = Record.blank(games, 2)
        record.tied[::2], record.over[: round(ended * games)] = True, True
        return Batch(record, games * seconds_a_game)

    return sampled(TIES, play, 0.01), sizes


def test_games_are_added_until_the_aim_is_met_and_hardly_more():
    outcomes, sizes = sample(1e-6)
    assert list(sizes) == [0, 1] and 9604 <= sum(sizes.values()) < 10_000  # (1.96 · 0.5 / 0.01)²
    assert outcomes.within == pytest.approx(0.98 / sqrt(sum(sizes.values())))


@pytest.mark.parametrize(("seconds", "added"), [(1 / 16, 960), (1, 0)])
def test_dear_games_stop_at_a_minute_of_work_with_a_wider_interval(seconds, added):
    outcomes, sizes = sample(seconds)
    assert sum(sizes.values()) == 256 + added
    assert outcomes.within == pytest.approx(0.98 / sqrt(256 + added))


def test_games_that_were_cut_short_widen_the_interval():
    assert sample(1e-6, ended=0.9)[0].within == pytest.approx(0.11, abs=0.001)


def test_what_was_never_seen_may_still_happen():
    assert widest_half_width(GameOutcomes(tie=0.0), 100) == 0.03


def test_surer_first_places_leave_every_player_and_place_whole():
    counted = GameOutcomes([[0.5, 0.3, 0.2], [0.3, 0.3, 0.4], [0.2, 0.4, 0.4]], within=0.01)
    fitted = with_first_places(counted, [0.51, 0.29, 0.2], doubt=0.02)
    places = np.array(fitted.places)
    assert places[:, 0].tolist() == [0.51, 0.29, 0.2] and fitted.within == 0.02
    assert [*places.sum(axis=0), *places.sum(axis=1)] == pytest.approx([1] * 6)
    assert abs(places - counted.places).max() < 0.011
    unbeaten = with_first_places(GameOutcomes([[1, 0.0], [0, 1.0]], within=0.01), [0.999, 0.001], 0)
    assert unbeaten.places[0] == pytest.approx([0.999, 0.001]) and unbeaten.within == 0.01


def misfits(seen, solved, games=10_000):
    played = SimpleNamespace(outcomes=seen, games=games)
    return [cell.label for cell in agreement(played, solved).misfits]


def test_a_share_misfits_just_past_chernoffs_bound():
    # One cell allows 10,000 · 2d² up to log(2 / 1e-6), so d up to 0.0269.
    for sign in (1, -1):
        near, far = (GameOutcomes(tie=0.5 + sign * d) for d in (0.0268, 0.027))
        assert misfits(near, GameOutcomes(tie=0.5)) == []
        assert misfits(far, GameOutcomes(tie=0.5)) == ["1"]
        assert misfits(far, GameOutcomes(tie=0.5, error=0.001)) == []


def test_one_impossible_score_is_a_misfit_but_a_long_game_joins_the_tail():
    seen = {1: 0.9999, 9: 0.0001}
    assert misfits(GameOutcomes(scores=[seen]), GameOutcomes(scores=[{1: 1.0}]))[-1] == "9"
    assert misfits(GameOutcomes(turns=seen), GameOutcomes(turns={1: 0.9999, 2: 0.0001})) == []
    assert misfits(GameOutcomes(turns={1: 0.5, 9: 0.5}), GameOutcomes(turns={1: 0.9, 2: 0.1})) == [
        "1",
        "2+",
    ]


def test_running_sums_catch_a_drift_that_no_cell_shows():
    even = dict.fromkeys(range(20), 0.05)
    drifting = {n: 0.055 if n < 10 else 0.045 for n in even}
    found = misfits(GameOutcomes(scores=[drifting]), GameOutcomes(scores=[even]))
    assert found[0] == "≤9" and all(label.startswith("≤") for label in found)


def test_more_cells_share_the_false_alarms_out():
    # Two cells allow 10,000 · 2d² up to log(4 / 1e-6), so d up to 0.0276.
    even = GameOutcomes(scores=[{0: 0.5, 1: 0.5}])
    assert misfits(GameOutcomes(scores=[{0: 0.5274, 1: 0.4726}]), even) == []


def test_rounding_does_not_refute_what_is_certain():
    assert misfits(GameOutcomes(tie=1 - 1e-15), GameOutcomes(tie=1)) == []


def test_a_game_without_places_keeps_its_sample():
    sample = GameOutcomes(tie=0.1, within=0.01)
    assert with_first_places(sample, [0.5, 0.5], doubt=0.02) == sample
