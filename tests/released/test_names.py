"""A release's names, arguments, members, commands and flags are all still there."""

import subprocess
import sys

import pytest
import surface
from releases import EXAMPLES, LAUNCHER, RELEASES, SAMPLES, pinned, read_json, stored

import solver

# What the manual offers on each thing that the library returns, by the release that added it.
MEMBERS = {
    "67d21ae": {
        "Tricet": "dice target miss variants heal_cap charge_excess all_hit keep",
        "Threes": "dice mode free_threes keep",
        "TricetPosition": "lives",
        "ThreesPosition": "scores seat rounds",
        "State": "dice banked",
        "Turn": "rules objective value values worths distribution reach mixed",
        "Advice": "keep value loss weight",
        "KeepRow": "dice banked roll keep value",
        "Evaluation": "value distribution reach",
        "StealOdds": "round mean variance",
        "GameSolution": "rules position value win error gap mean_turns turn",
        "ChoiceAdvice": "choice victim value loss weight",
        "Verdict": "ok kind objective checked faults unlisted_faults fits notes "
        "value optimal mistakes players",
        "Fault": "kind where message line cost",
        "PlayerGrade": "name wins decisions mistakes cost luck worst",
    },
    "45d2aac": {
        "Tricet": "low_target",
        "Threes": "moon",
        "GameSolution": "estimated within",
        "Simulation": "shares turns rolls games seed estimated",
        "Simulation.shares": "share low high",
        "Simulation.turns": "p10 median p90",
        "Simulation.rolls": "p10 median p90",
        "Verdict": "estimated within reading unread_columns reached",
        "Fault": "case",
    },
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


@pytest.mark.parametrize("release", RELEASES)
def test_names_and_arguments(release):
    today = surface.signatures()
    for name, arguments in pinned(release, "signatures").items():
        assert [argument for argument in arguments if argument not in today[name]] == [], name
        in_order = [argument for argument in arguments if argument[1] != "KEYWORD_ONLY"]
        assert today[name][: len(in_order)] == in_order, name
        assert all(new[2] is not None for new in today[name] if new not in arguments), name


@pytest.mark.parametrize("release", RELEASES)
def test_the_members_of_what_the_library_returns(release):
    things = returned()
    for kind, members in MEMBERS[release].items():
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


@pytest.mark.parametrize("release", RELEASES)
def test_commands_and_flags(release):
    today = surface.flags()
    for command, options in pinned(release, "flags").items():
        assert set(options) - set(today[command]) == set(), command


@pytest.mark.parametrize(("line", "status"), [("tricet --help", 0), ("tricet --target 37", 2)])
def test_the_launcher_and_its_exit_status(line, status):
    run = subprocess.run([sys.executable, LAUNCHER, *line.split()], capture_output=True)
    assert run.returncode == status


@pytest.mark.parametrize("path", stored("bot.*") + stored("engine.*"))
def test_the_examples_are_where_they_were(path):
    assert (EXAMPLES / path.name).is_file()
