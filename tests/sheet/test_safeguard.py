"""No sheet tells its reader to put themselves out, and its seat is that reader everywhere."""

from functools import partial

import numpy as np
import pytest
from sheet_reader import Reader, may_survive

from solver import (
    Tricet,
    TricetPosition,
    estimate_game,
    evaluate,
    simulate,
    solve_game,
    solve_game_exactly,
)
from solver.rules.dice import rolls
from solver.whole_game.progress import no_progress


def situations(dice):
    for hand in range(1, dice + 1):
        for banked in range(dice - hand, 6 * (dice - hand) + 1):
            yield from ((roll, banked) for roll in rolls(hand))


@pytest.mark.parametrize(
    ("way", "rules", "loss"),
    [
        ("sheet", Tricet(dice=3), lambda total: 15 - total),
        ("card", Tricet(dice=3, variants="faster"), lambda total: total - 6),
        ("card", Tricet(dice=3, low_target=6), lambda total: min(15 - total, total - 6)),
        ("card", Tricet(dice=3, keep="one-face"), lambda total: 15 - total),
        ("card", Tricet(dice=3, on="18:me:-3"), lambda total: 3 if total == 18 else 15 - total),
    ],
)
def test_the_reader_never_makes_a_keep_that_is_sure_to_lose(solve, monkeypatch, way, rules, loss):
    monkeypatch.setattr("solver.sheet.pricing._MOST", 64)
    sheet = solve.json(f"sheet tricet {' '.join(rules.spelt())} {'--card' * (way == 'card')}")
    reader = Reader(sheet["lines"], rules.dice, fork=sheet.get("fork", ""))
    seat, _ = rules.seated([way], TricetPosition(), no_progress)
    saved = 0
    for lives in range(1, max(map(loss, rules.totals)) + 2):
        alive = {total for total in rules.totals if loss(total) < lives}
        careful = reader.safeguarded(sheet["safeguard"], alive)
        chances = seat.at([lives, 9]).distribution.values()
        assert seat.totals(np.array([[lives, 9]]))[0] == pytest.approx([*map(float, chances)])
        for roll, banked in situations(rules.dice):
            keep, survives = careful(roll, banked), partial(may_survive, roll, banked, alive=alive)
            assert survives(keep) or not any(map(survives, rules.turn.legal_keeps(roll)))
            assert seat.at([lives, 9]).keep(roll, banked) == keep
            saved += keep != reader(roll, banked)
    assert saved or rules.keep == "one-face"  # whose one line is the safeguard's keep already


def test_on_one_life_the_card_rolls_again_with_29(solve):
    card = solve.json("sheet tricet --card")
    reader = Reader(card["lines"], 6)
    assert reader((4, 4), 21) == (4, 4)
    assert reader.safeguarded(card["safeguard"], set(range(30, 37)))((4, 4), 21) == (4,)
    assert card["safeguard"] in solve("sheet tricet --card").words
    assert "safeguard" not in solve.json("sheet threes --dice 2 --card")


def test_the_card_is_solved_estimated_and_simulated_as_one_player(solve):
    """With one life each and a target of 11, whoever first misses it is out."""
    rules, start = Tricet(dice=2, target=11, variants="slower"), TricetPosition([1, 1])
    card = solve.json(f"sheet tricet --card {' '.join(rules.spelt())}")
    reader = Reader(card["lines"], 2)

    def first_wins(policy):
        totals = evaluate(rules, policy).distribution
        wins, passes = totals[12], totals[11]
        return (wins + passes * (1 - wins - passes)) / (1 - passes**2)

    expected = first_wins(reader.safeguarded(card["safeguard"], {11, 12}))
    careless = first_wins(reader)
    seats = ["card", "card"]
    assert solve_game_exactly(rules, start, seats=seats).value == expected != careless
    assert solve_game(rules, start, seats=seats).value == pytest.approx(expected)
    estimated = estimate_game(rules, start, seats=seats).win[0]
    assert estimated == pytest.approx(expected, abs=1e-3)
    share = simulate(rules, seats, start, games=20_000, seed=1).shares[0]
    assert share.low < expected < share.high and not share.low < careless < share.high
