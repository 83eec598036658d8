"""A release's names, arguments, members, commands and flags are all still there."""

import subprocess
import sys

import pytest
import surface
from releases import EXAMPLES, LAUNCHER, SAMPLES, pinned, read_json, stored

import solver

# What the manual offers on each thing that the library returns.
MEMBERS = {
    "Tricet": "dice target miss variants heal_cap charge_excess all_hit keep low_target spill",
    "Threes": "dice mode free_threes keep moon ties",
    "TricetPosition": "lives",
    "ThreesPosition": "scores seat rounds",
    "State": "dice banked",
    "Turn": "rules objective value values worths distribution reach mixed",
    "Advice": "keep value loss weight",
    "KeepRow": "dice banked roll keep value",
    "Evaluation": "value distribution reach",
    "StealOdds": "round mean variance",
    "GameSolution": "rules position value win error gap mean_turns turn estimated within",
    "ChoiceAdvice": "choice victim value loss weight",
    "Simulation": "shares turns rolls games seed estimated",
    "Simulation.shares": "share low high",
    "Simulation.turns": "p10 median p90",
    "Simulation.rolls": "p10 median p90",
    "Verdict": "ok kind objective checked faults unlisted_faults fits notes value optimal "
    "mistakes players estimated within reading unread_columns reached nearest allowed",
    "Fault": "kind where message line cost case rule",
    "PlayerGrade": "name wins decisions mistakes cost luck worst",
}


def returned():
    """One of each kind of thing that the library returns."""
    rules, start = solver.Tricet(dice=2), solver.TricetPosition([2, 2])
    turn, game = solver.solve_turn(rules), solver.solve_game(rules, start)
    played = solver.simulate(rules, ["margin", turn.keep], start, games=10, seed=1)
    log = SAMPLES / "log-wrong-lives.csv"
    verdict = solver.verify_file(solver.Tricet(), log, position=solver.TricetPosition([8, 8]))
    return {
        "Tricet": rules,
        "Threes": solver.Threes(),
        "TricetPosition": start,
        "ThreesPosition": solver.ThreesPosition(),
        "State": next(iter(turn.values)),
        "Turn": turn,
        "Advice": turn.advise("16")[0],
        "KeepRow": next(turn.rows()),
        "Evaluation": solver.evaluate(rules, turn.keep),
        "StealOdds": solver.steal_odds(rules),
        "GameSolution": game,
        "ChoiceAdvice": game.choices(11)[0],
        "Simulation": played,
        "Simulation.shares": played.shares[0],
        "Simulation.turns": played.turns,
        "Simulation.rolls": played.rolls,
        "Verdict": verdict,
        "Fault": verdict.faults[0],
        "PlayerGrade": verdict.players[0],
    }


def test_names_and_arguments():
    today = surface.signatures()
    for name, arguments in pinned("signatures").items():
        assert [argument for argument in arguments if argument not in today[name]] == [], name
        in_order = [argument for argument in arguments if argument[1] != "KEYWORD_ONLY"]
        assert today[name][: len(in_order)] == in_order, name
        assert all(new[2] is not None for new in today[name] if new not in arguments), name


def test_the_members_of_what_the_library_returns():
    things = returned()
    for kind, members in MEMBERS.items():
        assert [name for name in members.split() if not hasattr(things[kind], name)] == [], kind
        if kind in solver.__all__:
            assert isinstance(things[kind], getattr(solver, kind))


def test_the_errors_keep_their_parents():
    assert issubclass(solver.StandOffError, solver.LimitError)
    assert issubclass(solver.LimitError, solver.InputError)
    assert issubclass(solver.InputError, ValueError)


@pytest.mark.parametrize("path", stored("vectors-*.json"))
def test_the_library_takes_the_rules_and_positions_of_its_json(path):
    vectors = read_json(path)
    rules, position = {
        "tricet": (solver.Tricet, solver.TricetPosition),
        "threes": (solver.Threes, solver.ThreesPosition),
    }[vectors["game"]]
    for case in vectors["cases"]:
        rules(**case["rules"])
        position(**case["start"])


def test_commands_and_flags():
    today = surface.flags()
    for command, options in pinned("flags").items():
        assert set(options) - set(today[command]) == set(), command


@pytest.mark.parametrize(("line", "status"), [("tricet --help", 0), ("tricet --target 37", 2)])
def test_the_launcher_and_its_exit_status(line, status):
    run = subprocess.run([sys.executable, LAUNCHER, *line.split()], capture_output=True)
    assert run.returncode == status


@pytest.mark.parametrize("path", stored("bot.*") + stored("engine.*") + stored("opponent.*"))
def test_the_examples_are_where_they_were(path):
    assert (EXAMPLES / path.name).is_file()
