"""`solve prove`."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from solver.commands.game_command import as_examples
from solver.commands.options import choice, seed_option
from solver.commands.output import FORMATS, Output, make_folder
from solver.report.tables import strategy
from solver.rules import arguments
from solver.turn.solution import solve_turn

if TYPE_CHECKING:
    from solver.evidence.proof_report import ProofReport

FILES: dict[str, Callable[["ProofReport"], str | bytes]] = {
    "proofs.pdf": lambda report: report.pdf(),
    "proofs.md": lambda report: report.markdown(),
    "proofs.json": lambda report: "".join(report.render("json")),
    "duel-certificate.json": lambda report: report.duel_certificate(),
    "check_duel.py": lambda report: report.duel_checker(),
}


def proof_report(seed: int) -> "ProofReport":
    from solver.commands.waiting import waiting
    from solver.evidence import proofs
    from solver.evidence.proof_report import ProofReport

    with waiting("Proving") as progress:
        dossier = proofs.prove(
            seed,
            lambda rules: json.loads(
                "".join(strategy(rules, solve_turn(rules), None, "keeps").render("json"))
            ),
            progress,
        )
    return ProofReport(dossier)


@click.command(
    params=[seed_option(), choice("--format", tuple(FORMATS.values()), "Default: text.")],
    epilog=as_examples(["solve prove", "solve prove --seed 1 -o proofs"]),
)
@click.option(
    "-o",
    "--output",
    "folder",
    type=Path,
    metavar="DIR",
    help="Also write the document there, with the duel's certificate and its checker.",
)
def prove(seed: int | None, format: str | None, folder: Path | None) -> int:
    """Check the solver by derivation, certificates and simulation."""
    seed = arguments.seed(seed)
    if folder:
        make_folder(folder)
    report = proof_report(seed)
    Output(format or "text", None).show(report)
    if folder:
        for name, build in FILES.items():
            Output("file", folder / name).write(build(report))
    return 0 if report.dossier.holds else 1
