"""A policy, or a way of playing by its name, over one turn: its exact value, or with real dice."""

import os
from typing import TYPE_CHECKING

from solver.errors import InputError
from solver.rules import Rules
from solver.rules.base import checked_rules
from solver.turn import policies
from solver.turn.objectives import Payoff
from solver.turn.policies import Evaluation, Policy
from solver.whole_game.parts import SolvableRules
from solver.whole_game.progress import no_progress

if TYPE_CHECKING:  # it needs numba, and an exact value does not
    from solver.simulation.experiment import Experiment


def evaluate(
    rules: Rules, policy: Policy | str, objective: str | Payoff | None = None
) -> Evaluation:
    """The exact value of a policy that does not vary its answers, or of a way such as "card"."""
    if not isinstance(policy, str):
        return policies.evaluate(rules, policy, objective)
    if policy == "random":
        return policies.at_random(rules, objective)
    return policies.evaluate_steady(rules, _named(rules, policy), objective)


def simulate_turns(
    rules: Rules,
    policy: Policy | str | None = None,
    *,
    turns: int = 100_000,
    seed: int | None = None,
) -> "Experiment":
    """Play single turns with random dice; by default, as well as can be."""
    from solver.simulation import bulk
    from solver.simulation.dice_stream import DiceStream
    from solver.simulation.experiment import experiment
    from solver.simulation.samples import Sample

    if policy is None:
        policy = checked_rules(rules).default_goal()
    keep = _named(rules, policy) if isinstance(policy, str) else policy
    chances = policies.evaluate(rules, keep).distribution

    def play(dice: DiceStream, trials: int) -> Sample:
        return Sample("total", bulk.turns(rules, keep, dice, trials, no_progress), chances)

    return experiment("turns", turns, seed, play)


def _named(rules: Rules, name: str) -> Policy:
    """Its usual keeps, whatever the position."""
    from solver.simulation.seats import way_names
    from solver.whole_game.ways import REPLY

    names = [one for one in way_names(checked_rules(rules)) if one != REPLY.name]
    if name not in names and not os.path.isfile(name):  # noqa: PTH113 (any text may be tried)
        raise InputError(
            f"policy must be a function, the file of a keep table, or one of {', '.join(names)}, "
            f"not {name!r}"
        )
    assert isinstance(rules, SolvableRules)
    way, _ = rules.seated([name], rules.position(), no_progress)
    if way.keep is None:
        raise InputError(f"the policy must not vary its answers, as {name} does")
    return way.keep
