"""Every public argument takes numpy's numbers, and names itself when given the wrong type."""

import inspect
import json
import sys
from dataclasses import asdict
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from paths import SAMPLES

import solver
from solver import InputError, Threes, ThreesPosition, Tricet, TricetPosition

RULES, START = Tricet(dice=2), TricetPosition([2, 2])
CLAIMS = SAMPLES / "claims-stop.csv"
WRONG = [object(), 2.5, "wrong", [[1]], {"a": object()}, np.zeros((2, 2))]


@pytest.mark.parametrize("kind", [np.int64, np.int8, np.uint8, np.float32])
def test_numpy_worths_do_not_overflow(kind):
    turn = solver.solve_turn(Tricet(), {np.int64(t): kind(t) for t in range(6, 37)})
    plain = solver.solve_turn(Tricet(), "sum")
    assert turn.value == plain.value and list(turn.rows()) == list(plain.rows())


def test_nor_do_those_inside_a_fraction():
    worths = {t: Fraction(np.int64(t), np.int64(7)) for t in range(6, 37)}
    assert solver.solve_turn(Tricet(), worths).value == solver.solve_turn(Tricet(), "sum").value / 7


def test_numpy_counts_give_what_plain_ones_give():
    def answers(n):
        odds, turn = solver.steal_odds(Tricet()), solver.solve_turn(Tricet())
        game = solver.solve_game_exactly(Tricet(dice=n(2)), TricetPosition([n(3), n(2)]))
        return [
            (odds.at_least(n(10)), odds.exactly(n(20))),
            solver.swing(Tricet(), {n(34): n(1)}, n(100)),
            turn.advise([n(6), n(2)], n(20)),
            (game.win, game.choices(n(11))),
            solver.evaluate(Threes(dice=2), lambda roll, banked: [n(face) for face in roll]),
            solver.verify_policy(RULES, solver.text_advice(RULES), tolerance=n(1)),
        ]

    assert answers(np.int8) == answers(np.int64) == answers(int)
    assert float(answers(np.int64)[0][0]) == pytest.approx(0.00628, abs=1e-5)


def test_rules_and_positions_hold_plain_values():
    n = np.int64
    for made in [
        Tricet(dice=n(5), target=n(24), variants="healing", heal_cap=n(9), charge_excess=np.True_),
        Threes(dice=n(2), free_threes=np.True_, mode=np.str_("high")),
        TricetPosition(np.array([3, 4])),
        ThreesPosition(np.array([3, 4]), seat=n(2), rounds=n(2)),
    ]:
        assert (
            "np." not in repr(made) and type(made)(**json.loads(json.dumps(asdict(made)))) == made
        )


@cache
def calls():
    """Every public callable that takes an argument, with arguments that are right."""
    turn, odds = solver.solve_turn(RULES), solver.steal_odds(RULES)
    game = solver.solve_game_exactly(RULES, START, cache=False)
    rules, policy, roll = {"rules": RULES}, {"policy": turn.keep}, {"roll": "6", "banked": 6}
    return {
        "Tricet": (Tricet, {"variants": "healing"}),
        "Threes": (Threes, {}),
        "TricetPosition": (TricetPosition, {}),
        "ThreesPosition": (ThreesPosition, {}),
        "solve_turn": (solver.solve_turn, rules),
        "evaluate": (solver.evaluate, rules | policy),
        "text_advice": (solver.text_advice, rules),
        "steal_odds": (solver.steal_odds, rules),
        "swing": (solver.swing, rules | {"distribution": turn.distribution}),
        "solve_game": (solver.solve_game, rules | {"position": START}),
        "solve_game_exactly": (solver.solve_game_exactly, rules | {"position": START}),
        "estimate_game": (solver.estimate_game, rules | {"position": START}),
        "simulate": (solver.simulate, rules | {"seats": ["obvious"] * 2, "games": 1}),
        "read_payoff": (solver.read_payoff, {}),
        "simulate_turns": (solver.simulate_turns, rules | {"turns": 1}),
        "simulate_steals": (solver.simulate_steals, rules | {"chains": 1}),
        "verify_file": (solver.verify_file, rules | {"path": CLAIMS}),
        "verify_bot": (solver.verify_bot, rules | {"command": [sys.executable, "-c", "pass"]}),
        "verify_engine": (
            solver.verify_engine,
            rules | {"command": [sys.executable, "-c", "pass"]},
        ),
        "verify_policy": (solver.verify_policy, rules | policy),
        "advise": (turn.advise, roll),
        "keep": (turn.keep, roll),
        "exactly": (odds.exactly, {}),
        "at_least": (odds.at_least, {}),
        "choices": (game.choices, {}),
        "at": (game.at, {"position": game.position}),
        "against_best_response": (game.against_best_response, {}),
    }


def test_no_public_function_is_left_out():
    functions = [name for name in solver.__all__ if inspect.isfunction(getattr(solver, name))]
    assert set(functions) <= set(calls())


@pytest.mark.parametrize("name", calls())
def test_a_wrong_type_is_refused_by_name(name):
    function, right = calls()[name]
    for argument in inspect.signature(function).parameters:
        for wrong in WRONG:
            is_a_number = isinstance(wrong, float) and argument in ("tolerance", "timeout")
            if is_a_number or (isinstance(wrong, str) and argument in ("path", "command", "bot")):
                continue
            with pytest.raises(InputError) as refusal:
                function(**right | {argument: wrong})
            message = str(refusal.value).replace("a die", "a die of the roll")
            assert argument.removesuffix("s") in message, (argument, wrong)
