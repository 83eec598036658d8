"""What `results/` holds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import click

from solver.commands.question import Question
from solver.commands.report import report
from solver.commands.table import export
from solver.present.answer import Answer
from solver.rules import Threes, Tricet


@dataclass(frozen=True)
class Result:
    path: str
    about: str
    command: str  # that prints or writes the same
    build: Callable[[], str | bytes]


def catalogue() -> dict[str, list[Result]]:
    """The files by section of the index."""
    return {
        "Třicet: one turn": [
            *_turn("tricet/", "the default rules", Question(Tricet())),
            *_turn("tricet/stop/", "a miss that ends the round", Question(Tricet(miss="stop"))),
            *_turn("tricet/reroll/", "a miss that costs no die", Question(Tricet(miss="reroll"))),
        ],
        "Threes Away: one turn": [
            *_turn("threes/low/", "Low", Question(Threes())),
            *_turn("threes/high/", "High", Question(Threes(mode="high"))),
        ],
    }


def _turn(folder: str, rules: str, question: Question) -> Iterator[Result]:
    asked = f"{question.rules.game} {question.options}".strip()
    yield Result(
        f"{folder}report.txt",
        f"The report for {rules}",
        f"solve {asked}",
        lambda: _rendered(report(question), "text"),
    )
    yield Result(
        f"{folder}report.json",
        "Its figures as fractions",
        f"solve {asked} --format json",
        lambda: _rendered(report(question), "json"),
    )
    yield Result(
        f"{folder}keeps.csv",
        "The best keep for every roll",
        f"solve table {asked}",
        lambda: _rendered(export(question, "keeps"), "csv"),
    )
    yield Result(
        f"{folder}values.csv",
        "The value of every state",
        f"solve table {asked} --of values",
        lambda: _rendered(export(question, "values"), "csv"),
    )


def _rendered(answer: Answer, format: str) -> str:
    return click.unstyle("".join(answer.render(format)))


def index(sections: dict[str, list[Result]]) -> str:
    lines = [
        "# Results",
        "",
        "Everything here is written by `solve results`, and `solve results --check` confirms that",
        "it is current. Start with [the report on Třicet](tricet/report.txt) or",
        "[the one on Threes Away](threes/low/report.txt). [The formats](../docs/formats.md)",
        "explain every column and field.",
    ]
    for title, results in sections.items():
        lines += ["", f"## {title}", "", "| File | What it is | Made by |", "|---|---|---|"]
        lines += [f"| [{r.path}]({r.path}) | {r.about} | `{r.command}` |" for r in results]
    return "\n".join(lines) + "\n"
