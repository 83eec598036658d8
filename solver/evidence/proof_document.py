"""The figures of the proof document, as its template takes them."""

from collections import defaultdict
from decimal import ROUND_DOWN, ROUND_UP, Context
from fractions import Fraction
from math import ceil, floor, log10
from typing import Any

from solver.evidence.audit import COMMON, common_reach, within
from solver.evidence.chain_graph import chain_graph
from solver.evidence.derivation import DICE, fair_ratio, in_factors
from solver.evidence.entry import Proof
from solver.evidence.proofs import CHECKED_LIVES, Dossier
from solver.evidence.simulated import CHAINS, COPIES, LOADED
from solver.evidence.tail import LEVELS, TailFit
from solver.evidence.worked_example import worked_example
from solver.games.tricet.position import STARTING_LIVES
from solver.games.tricet.rules import Miss
from solver.output.data import Document
from solver.output.numbers import decimal, fraction, percent
from solver.rules.dice import FACES
from solver.simulation.fit import Fit, Group

_LIVES_SHOWN = (5, 10, 20, 30)
_DUEL_PLACES = 10


def document_data(dossier: Dossier) -> Document:
    fits = {proof.name: proof.fit for proof in dossier.proofs}
    return {
        "seed": str(dossier.seed),
        "chains": f"{CHAINS:,}",
        "copies": f"{COPIES:,}",
        "common": f"{COMMON:.0%}",
        "loaded": f"{LOADED[0] / sum(LOADED):.1%}",
        "readings": [
            _reading(dossier, miss)
            | _simulated(fits[f"{miss}: simulated chains"], fits[f"{miss}: deep tail"])
            for miss in dossier.chains
        ],
        "graph": list(chain_graph("stop").edges),
        "example": worked_example(),
        "duel": _duel(dossier.duel),
        "published": [
            [[c.published, decimal(c.ours, 6), c.agrees] for c in values]
            for values in dossier.published.values()
        ],
        "entries": list(map(_entry, dossier.proofs)),
        "summary": _summary(dossier.proofs),
    }


def _reading(dossier: Dossier, miss: Miss) -> Document:
    chain, graph = dossier.chains[miss], dossier.graphs[miss]
    return {
        "miss": miss,
        "round": [
            {"formula": _formula(*in_factors(chance)), "fair": decimal(fair, 6)}
            for chance, fair in zip(chain.round, chain.fair, strict=True)
        ],
        "mean": decimal(fair_ratio(chain.mean)),
        "variance": decimal(fair_ratio(chain.variance)),
        "restart": fraction(chain.fair[DICE]).split("/"),
        "wipe_out": _scientific(chain.at_least(STARTING_LIVES)),
        "takes": [
            [str(lives), *(_scientific(chain.at_least(ceil(lives / k))) for k in FACES)]
            for lives in _LIVES_SHOWN
        ],
        "states": graph.states,
        "edges": graph.edges,
        "exact": [_power(chance) for chance in chain.coefficients(LEVELS * DICE)],
    }


def _simulated(plain: Fit | TailFit | None, tail: Fit | TailFit | None) -> Document:
    """A mark is its hits, then the powers of ten of its estimate and of its interval."""
    assert isinstance(plain, Fit) and isinstance(tail, TailFit)
    marks = {
        "plain": [
            (c.first, c.count / plain.trials, c.low, c.high)
            for c in plain.cells
            if c.first == c.last
        ],
        "split": [(e.hits, e.seen, e.low, e.high) for e in tail.estimates if not e.or_more],
    }
    restarts = [e for e in tail.estimates if e.or_more]
    return {
        "marks": {
            method: [[hits, *map(_power, chances)] for hits, *chances in found if chances[0]]
            for method, found in marks.items()
        },
        "levels": [
            _counts(level, level.cells[-1])
            + list(map(_scientific, [e.seen, *_outwards(e.low, e.high), float(e.chance)]))
            for level, e in zip(tail.levels, restarts, strict=False)
        ],
    }


def _duel(certificate: dict[str, Any]) -> Document:
    def shown(a: int, b: int, side: str) -> str:
        """Rounded outwards, so that a bound stays one."""
        bound, scale = Fraction(certificate[side][a - 1][b - 1], denominator), 10**_DUEL_PLACES
        outwards = floor if side == "lower" else ceil
        return decimal(Fraction(outwards(bound * scale), scale), _DUEL_PLACES)

    denominator, most = certificate["denominator"], len(certificate["lower"])
    positions = [(1, 1), (most, 1), (1, most), ((most + 1) // 2, most), (most, most)]
    return {
        "lives": most,
        "checked": CHECKED_LIVES,
        "denominator": round(log10(denominator)),
        "first": percent(Fraction(certificate["lower"][-1][-1], denominator)),
        "rows": [
            [str(a), str(b), shown(a, b, "lower"), shown(a, b, "upper")] for a, b in positions
        ],
    }


def _entry(proof: Proof) -> Document:
    entry: Document = {key: vars(proof)[key] for key in ("kind", "name", "claim", "holds")}
    if not proof.fit:
        return entry
    levels = [proof.fit] if isinstance(proof.fit, Fit) else proof.fit.levels
    cells = [(level, cell) for level in levels for cell in level.cells]
    entry |= {
        "trials": f"{proof.fit.trials:,}",
        "threshold": f"{levels[0].threshold:.2f}",
        "tests": str(sum(len(level.cells + level.sums) for level in levels)),
        "misfits": str(sum(len(level.misfits) for level in levels)),
    }
    if proof.kind == "control":
        level, cell = max(cells, key=lambda found: _straying(*found))
        return entry | {"worst": [cell.label, *_counts(level, cell)]}
    if isinstance(proof.fit, TailFit):
        return entry
    return entry | {
        "within": within(common_reach(proof.fit)),
        "cells": [
            [cell.label, *_counts(level, cell), within(cell.relative) if cell.chance else ""]
            for level, cell in cells
        ],
    }


def _counts(fit: Fit, cell: Group) -> list[str]:
    """Observed, expected and accepted."""
    least, most = fit.accepted(cell)
    expected = float(cell.chance * fit.trials)
    places = 1 if 0 < expected < 100 else 0
    return [f"{cell.count:,}", f"{expected:,.{places}f}", f"{least:,}–{most:,}"]


def _straying(fit: Fit, cell: Group) -> float:
    """How far a count is from the expected one, in widths of the accepted range."""
    least, most = fit.accepted(cell)
    return float(abs(cell.count - cell.chance * fit.trials)) / (most - least + 1)


def _summary(proofs: list[Proof]) -> list[list[object]]:
    """The checks, the cases that they were made for, and which of those fail."""
    cases, rows = defaultdict(list), defaultdict(list)
    for proof in proofs:
        case, check = proof.name.split(": ")
        if case == proof.kind:
            case, check = check, f"{case} values" if case == "published" else f"{case}s"
        cases[proof.kind, check].append((case, proof.holds))
    for (kind, check), made in cases.items():
        rows[kind, tuple(made)].append(check)
    return [[checks, made] for (_, made), checks in rows.items()]


def _outwards(low: float, high: float) -> list[float]:
    ends = ((low, ROUND_DOWN), (high, ROUND_UP))
    return [float(Context(prec=3, rounding=way).create_decimal(end)) for end, way in ends]


def _power(chance: Fraction | float) -> float:
    return round(log10(chance), 4)


def _scientific(number: Fraction | float) -> str:
    """To three digits, in typst's notation for mathematics."""
    if not number:
        return "0"
    if number >= 0.001:
        return f"{float(number):#.3g}"
    figures, power = f"{float(number):.2e}".split("e")
    return f"{figures} dot 10^({int(power)})"


def _formula(constant: int, hits: int, misses: int, rest: list[int]) -> str:
    """What `in_factors` gives, in typst's notation for mathematics."""

    def term(factor: int, *powers: tuple[str, int]) -> str:
        letters = [letter if n == 1 else f"{letter}^({n})" for letter, n in powers if n]
        if factor == 1 and letters:
            return " ".join(letters)
        return " ".join([str(factor), *letters])

    front = term(constant, ("p", hits), ("q", misses))
    if rest == [1]:
        return front
    if _is_power_of_one_minus_q6(rest, hits):
        return term(constant, ("(1 - q^6)", hits), ("q", misses))
    inside = " + ".join(term(factor, ("q", n)) for n, factor in enumerate(rest) if factor)
    # Escaped brackets let a long line break inside them.
    return f"{front} \\({inside.replace('+ -', '- ')}\\)"


def _is_power_of_one_minus_q6(rest: list[int], power: int) -> bool:
    """Whether `rest` is (1 + q + … + q⁵) to this power, as it is when every die has six tries."""
    product = [1]
    for _ in range(power):
        product = [sum(product[max(n - 5, 0) : n + 1]) for n in range(len(product) + 5)]
    return power > 0 and product == rest
