"""Everything that `solve prove` establishes, one entry at a time."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from math import ceil
from typing import Any

from solver.evidence import certificate, check_duel
from solver.evidence.chain_graph import GraphFacts, chain_graph, graph_facts
from solver.evidence.derivation import DICE, Chain, fair_ratio
from solver.evidence.duel import corner, duel_certificate
from solver.evidence.entry import GAMES, Proof
from solver.evidence.published import Comparison, comparisons
from solver.evidence.simulated import simulated_entries
from solver.games.game import Game
from solver.games.tricet.game import Tricet
from solver.games.tricet.position import STARTING_LIVES, TricetPosition
from solver.games.tricet.rules import MISSES, Miss
from solver.games.tricet.steal import steal_odds, swings
from solver.rules.dice import FACES
from solver.turn.solution import solve_turn
from solver.whole_game.progress import Progress, part_of
from solver.whole_game.solution import solve_game

CERTIFIED_LIVES, CHECKED_LIVES = STARTING_LIVES, 6  # the rest is left to check_duel.py

_COMPARED = 61  # hits and lives, up to which formulas are compared with the solver


@dataclass
class Dossier:
    """The entries, and the working that the document shows."""

    seed: int
    proofs: list[Proof] = field(default_factory=list)
    chains: dict[Miss, Chain] = field(default_factory=dict)
    graphs: dict[Miss, GraphFacts] = field(default_factory=dict)
    duel: dict[str, Any] = field(default_factory=dict)  # its certificate
    published: dict[str, list[Comparison]] = field(default_factory=dict)

    @property
    def holds(self) -> bool:
        return all(proof.holds for proof in self.proofs)


def prove(seed: int, export: Callable[[Game], Mapping[str, Any]], progress: Progress) -> Dossier:
    """`export` gives a game's default table of keeps, read back from its JSON."""
    dossier = Dossier(seed)
    for miss in MISSES:
        dossier.chains[miss], dossier.graphs[miss] = Chain(miss), graph_facts(chain_graph(miss))
        dossier.proofs += _derivations(miss, dossier.chains[miss], dossier.graphs[miss])
        progress(len(dossier.chains) / 30)
    dossier.proofs += [_certificate(name, dict(export(rules))) for name, rules in GAMES.items()]
    dossier.duel = duel_certificate(Tricet(), CERTIFIED_LIVES)
    dossier.proofs.append(_duel(dossier.duel))
    dossier.published = comparisons()
    for name, values in dossier.published.items():
        claim = f"The published values for 1 to {len(values)} dice are the solver's."
        agrees = all(value.agrees for value in values)
        dossier.proofs.append(Proof("published", f"published: {name}", claim, agrees))
    dossier.proofs += simulated_entries(seed, part_of(progress, 0.3, 0.7))
    return dossier


def _derivations(miss: Miss, chain: Chain, graph: GraphFacts) -> Iterator[Proof]:
    rules = Tricet(miss=miss)
    odds = steal_odds(rules)

    def entry(name: str, claim: str, *checks: bool) -> Proof:
        return Proof("derivation", f"{miss}: {name}", claim, all(checks))

    def solver_takes(number: int, lives: int) -> Fraction:
        return swings(rules, rules.target + number, lives).get(lives, Fraction(0))

    yield entry(
        "one round",
        "The chances of 0 to 6 hits, derived for any die, are the solver's for a fair one.",
        chain.fair == list(odds.round),
    )
    yield entry(
        "generating function",
        f"G(z) solves the restart equation, and its first {_COMPARED} terms are the solver's.",
        chain.solves_its_equation(),
        chain.coefficients(_COMPARED) == list(map(odds.exactly, range(_COMPARED))),
    )
    yield entry(
        "total probability",
        "G(1) = 1 for any die, and the solver's chances and tail sum to 1.",
        chain.sums_to_one(),
        sum(map(odds.exactly, range(_COMPARED))) + odds.at_least(_COMPARED) == 1,
    )
    mean_matches, variance_matches = chain.moments_match()
    yield entry(
        "mean",
        f"The mean is G'(1), which for a fair die is the solver's {float(odds.mean):.4f} hits.",
        mean_matches,
        fair_ratio(chain.mean) == odds.mean,
    )
    yield entry(
        "variance",
        f"The variance follows from G''(1), and is the solver's {float(odds.variance):.4f}.",
        variance_matches,
        fair_ratio(chain.variance) == odds.variance,
    )
    yield entry(
        "at least L lives",
        "The closed form for taking L lives or more with steal number k holds for any die, and is "
        f"the solver's for every k and every L up to {_COMPARED - 1}.",
        chain.tail_telescopes(),
        *(
            chain.at_least(ceil(lives / number)) == solver_takes(number, lives)
            for number in FACES
            for lives in range(1, _COMPARED)
        ),
    )
    wipe_out = chain.fair[DICE] ** (STARTING_LIVES // DICE)
    yield entry(
        "the rule text's claim",
        f"Steal number 1 puts out a player with 30 lives with probability {float(wipe_out):.4g}.",
        0 < wipe_out == solver_takes(1, STARTING_LIVES),
    )
    yield entry(
        "cycles",
        f"Every cycle among the chain's {graph.states} states passes through the all-hit restart.",
        graph.cycles_restart,
        graph.restart == odds.round[DICE],
    )
    yield entry(
        "the chain ends",
        "The end can be reached from every state, and is reached with probability 1.",
        graph.can_always_end,
        graph.restart < 1 and graph.end / (1 - graph.restart) == 1,
    )


def _certificate(name: str, table: dict[str, Any]) -> Proof:
    try:
        value, rows = certificate.check(table)
    except certificate.Refuted as reason:
        return Proof("certificate", f"{name}: table", f"Refuted: {reason}.", False)
    claim = f"All {rows:,} rows make a best legal keep, so the turn is worth {float(value):.4f}."
    return Proof("certificate", f"{name}: table", claim, value == solve_turn(GAMES[name]).value)


def _duel(bounds: dict[str, Any]) -> Proof:
    try:
        check_duel.check(corner(bounds, CHECKED_LIVES))
    except certificate.Refuted as reason:
        return Proof("certificate", "Třicet: duel", f"Refuted: {reason}.", False)
    game = solve_game(Tricet(), TricetPosition([CERTIFIED_LIVES] * 2), cache=False)
    inside = []
    for a, b in product(range(CERTIFIED_LIVES), repeat=2):
        chance = game.at(TricetPosition([a + 1, b + 1])).value * bounds["denominator"]
        inside.append(bounds["lower"][a][b] <= chance <= bounds["upper"][a][b])
    claim = (
        f"The solver's chances, such as {game.value:.2%} at {CERTIFIED_LIVES} lives each, lie "
        f"within the certificate's bounds. Those up to {CHECKED_LIVES} lives were checked here; "
        f"check_duel.py checks all {len(inside)}."
    )
    return Proof("certificate", "Třicet: duel", claim, all(inside))
