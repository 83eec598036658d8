"""What `solve prove` prints and writes."""

import json
from dataclasses import dataclass
from itertools import groupby, starmap
from pathlib import Path
from typing import Any

from solver.evidence.audit import audit_fields, reach
from solver.evidence.derivation import Chain, fair_ratio
from solver.evidence.duel import checker_source
from solver.evidence.entry import Proof
from solver.evidence.proof_document import document_data
from solver.evidence.proofs import Dossier
from solver.games.tricet.position import STARTING_LIVES
from solver.output import text
from solver.output.answer import Answer
from solver.output.data import FORMAT, Document, Table, num
from solver.output.pdf import as_pdf
from solver.simulation.samples import FALSE_ALARMS

_TEMPLATE = Path(__file__).with_name("templates") / "proofs.typ"
_SECTIONS = {
    "derivation": "Derivations of the steal chain, compared exactly with the solver",
    "certificate": "Certificates of optimality, by a checker that shares no code",
    "published": "Values that others have published",
    "simulation": "Simulation: statistical evidence, not proof",
    "control": "Controls: the same test must reject what is wrong",
}


@dataclass(frozen=True)
class ProofReport(Answer):
    dossier: Dossier

    @property
    def _verdict(self) -> str:
        proofs = self.dossier.proofs
        failed = sum(not proof.holds for proof in proofs)
        return (
            f"{failed} of {len(proofs)} entries FAIL."
            if failed
            else f"All {len(proofs)} entries hold."
        )

    @property
    def _sampling(self) -> str:
        return (
            f"The dice came from --seed {self.dossier.seed}. With a right solver, any seed passes "
            f"but for one in {1 / FALSE_ALARMS:,.0f}."
        )

    def _sections(self) -> list[tuple[str, list[Proof]]]:
        by_kind = groupby(self.dossier.proofs, lambda proof: proof.kind)
        return [(_SECTIONS[kind], list(proofs)) for kind, proofs in by_kind]

    def text(self) -> str:
        blocks = []
        for title, proofs in self._sections():
            blocks.append([text.bold(title)])
            for proof in proofs:
                lines = text.paragraph(f"{proof.name}. {_claim(proof)}", indent=" " * 7)
                mark = "holds" if proof.holds else "FAILS"  # in the first line's indent
                blocks[-1] += [mark + lines[0][len(mark) :], *lines[1:]]
        return text.page(*blocks, text.headline(self._verdict) + text.paragraph(self._sampling))

    def document(self) -> Document:
        def entry(proof: Proof) -> Document:
            fields: Document = {key: vars(proof)[key] for key in ("name", "claim", "holds", "kind")}
            if proof.fit:
                fields |= {"trials": proof.fit.trials, "unseen": proof.fit.unseen}
            return fields

        return {
            "format": FORMAT,
            "seed": self.dossier.seed,
            "false_alarms": FALSE_ALARMS,
            "proofs": list(map(entry, self.dossier.proofs)),
            "chains": {miss: _chain_fields(chain) for miss, chain in self.dossier.chains.items()},
            "tests": {p.name: audit_fields(p.fit) for p in self.dossier.proofs if p.fit},
        }

    def table(self) -> Table:
        rows = [(p.name, p.claim, str(p.holds).lower()) for p in self.dossier.proofs]
        return Table(["name", "claim", "holds"], rows)

    def markdown(self) -> str:
        lines = ["# Proofs", "", f"{self._verdict} [The document](proofs.pdf) shows the steps, and"]
        lines += ["[the JSON](proofs.json) has the polynomials, fractions and counts. To check the"]
        lines += [
            "duel in full, run `python check_duel.py duel-certificate.json`.",
            "",
            self._sampling,
        ]
        for title, proofs in self._sections():
            lines += ["", f"## {title}", "", "| Entry | Claim | Holds |", "|---|---|---|"]
            lines += [
                f"| {p.name} | {_claim(p)} | {'yes' if p.holds else '**no**'} |" for p in proofs
            ]
        return "\n".join(lines) + "\n"

    def pdf(self) -> bytes:
        return as_pdf(_TEMPLATE, document_data(self.dossier) | {"verdict": self._verdict})

    def duel_certificate(self) -> str:
        def field(key: str, value: Any) -> str:
            if not isinstance(value, list):
                return f'  "{key}": {json.dumps(value)}'
            return f'  "{key}": [\n' + ",\n".join(f"    {row}" for row in value) + "\n  ]"

        return "{\n" + ",\n".join(starmap(field, self.dossier.duel.items())) + "\n}\n"

    def duel_checker(self) -> str:
        return checker_source()


def _claim(proof: Proof) -> str:
    if proof.kind == "simulation" and proof.fit and proof.holds:
        return f"{proof.claim} {reach(proof.fit)}"
    return proof.claim


def _chain_fields(chain: Chain) -> Document:
    return {
        "round_in_q": [[int(c) for c in reversed(chance.all_coeffs())] for chance in chain.round],
        "round": [num(chance) for chance in chain.fair],
        "mean": num(fair_ratio(chain.mean)),
        "variance": num(fair_ratio(chain.variance)),
        "thirty_lives_with_ones": num(chain.at_least(STARTING_LIVES)),
    }
