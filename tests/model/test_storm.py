"""An outside model checker, in exact mode, gets our fractions."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from reference import exact

stormpy = pytest.importorskip("stormpy", reason="stormpy comes with the dev extra")


def storm(solve, options):
    assert solve(f"model {options} -o model.prism").status == 0
    program = stormpy.parse_prism_program("model.prism")
    properties = Path("model.props").read_text()
    names = [line.split('"')[1] for line in properties.splitlines()]
    formulas = dict(zip(names, stormpy.parse_properties(properties, program), strict=True))
    model = stormpy.build_model[stormpy.Rational](program, list(formulas.values()))
    results = {name: stormpy.model_checking(model, formula) for name, formula in formulas.items()}
    start = model.initial_states[0]
    return {name: Fraction(str(result.get_value(start))) for name, result in results.items()}


@pytest.mark.parametrize(
    "options",
    [
        "tricet",
        "tricet --miss stop --target 24",
        "tricet --miss reroll --keep one-face",
        "tricet --variant faster --objective safe",
        "tricet --dice 4 --low-target 8",
        "tricet --dice 3 --on 15:others:-1 --on 3-5:me:+2 --on 18:me:-20 --victim previous",
        "tricet --dice 3 --on 3-6:next:-1 --on 16:me:-1 --objective reach",
        "threes",
        "threes --moon score",
        "threes --high --free-threes",
        "threes --keep one-face",
    ],
)
def test_the_turn(solve, options):
    assert storm(solve, options)["value"] == exact(solve.json(options)["value"])


def test_raised_rewards_move_the_value_by_the_worst_loss(solve):
    found = storm(solve, "tricet --dice 3")
    assert found["raised_value"] == found["value"] + 12


@pytest.mark.parametrize("rules", ["", "--miss stop", "--miss reroll", "--all-hit end --dice 4"])
def test_the_chain(solve, rules):
    found, ours = storm(solve, f"tricet --of chain {rules}"), solve.json(f"tricet {rules}")["steal"]
    assert [found[f"hits_{hits}"] for hits in range(30)] == list(map(exact, ours["chain"]))
    assert [found[name] for name in ("ends", "mean", "tail")] == [
        1,
        exact(ours["mean"]),
        exact(ours["tail"]),
    ]


@pytest.mark.parametrize(
    ("options", "name", "raised"),
    [("tricet --dice 3", "raised_value", 12), ("threes --dice 3", "value", 0)],
)
def test_the_form_for_prism_has_no_negative_reward(solve, options, name, raised):
    found = storm(solve, f"{options} --checker prism")
    assert found == {name: exact(solve.json(options)["value"]) + raised}
    assert not re.search(r": *-", Path("model.prism").read_text())


def test_the_chain_has_no_transition_reward(solve):
    solve("model tricet --of chain -o model.prism")
    rewards = stormpy.build_model(stormpy.parse_prism_program("model.prism")).reward_models["hits"]
    assert rewards.has_state_rewards and not rewards.has_state_action_rewards


@pytest.mark.parametrize(
    "options", ["tricet", "threes --keep one-face", "tricet --of chain --miss reroll"]
)
def test_no_update_leaves_its_range_even_from_an_impossible_state(solve, options):
    def leaves_its_range(source):
        anywhere = re.sub(r" init \w+;", ";", source) + "init true endinit\n"
        Path("anywhere.prism").write_text(anywhere)
        settings = stormpy.BuilderOptions()
        settings.set_add_out_of_bounds_state(True)
        settings.set_build_all_labels(True)
        program = stormpy.parse_prism_program("anywhere.prism")
        labels = stormpy.build_model(program, options=settings).labeling
        return labels.contains_label("out_of_bounds")

    source = solve(f"model {options} --dice 2 --checker prism").out
    assert not leaves_its_range(source) and leaves_its_range(source.replace("possible & ", ""))
