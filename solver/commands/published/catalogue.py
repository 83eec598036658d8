"""What `results/` holds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from operator import eq

import click

from solver.commands.prove import FILES, proof_report
from solver.commands.published import comparisons
from solver.commands.question import Question
from solver.commands.report import report
from solver.commands.sheet import sheets
from solver.commands.table import export
from solver.commands.vectors import vectors_json
from solver.games.game import Game
from solver.games.threes.game import Threes
from solver.games.threes.position import ThreesPosition
from solver.games.tricet.game import Tricet
from solver.games.tricet.position import TricetPosition
from solver.games.tricet.rules import MISSES
from solver.output.answer import Answer
from solver.output.numbers import same_but_for_rounding
from solver.page.build import single_file

_GAMES: dict[str, Game] = {
    "tricet": Tricet(),
    "threes-low": Threes(),
    "threes-high": Threes(mode="high"),
}


@dataclass(frozen=True)
class Result:
    path: str
    about: str
    command: str  # that prints or writes the same
    build: Callable[[], str | bytes]
    same: Callable[[str, str], bool] = eq  # whether a stored text counts as the fresh one


def catalogue() -> dict[str, list[Result]]:
    """The files by section of the index."""
    return {
        "At the table": list(_at_the_table()),
        "Třicet: one turn": [
            *_turn("tricet/", "the default rules", Question(Tricet())),
            *_turn("tricet/stop/", "a miss that ends the round", Question(Tricet(miss="stop"))),
            *_turn("tricet/reroll/", "a miss that costs no die", Question(Tricet(miss="reroll"))),
        ],
        "Třicet: the whole game": list(_tricet_game()),
        "Threes Away: one turn": [
            *_turn("threes/low/", "Low", Question(Threes())),
            *_turn("threes/high/", "High", Question(Threes(mode="high"))),
        ],
        "Threes Away: the whole game": [
            *_threes_game(Threes()),
            *_threes_game(Threes(mode="high")),
        ],
        "Test vectors": list(_vectors()),
        "Proofs": list(_proofs()),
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


def _tricet_game() -> Iterator[Result]:
    def asked(rules: Tricet, players: int = 2) -> Question:
        return Question(rules, position=TricetPosition([30] * players), cached=False)

    duel = asked(Tricet())
    usual_miss = Tricet().miss
    variants = [
        duel,
        *(asked(Tricet(miss=miss)) for miss in MISSES if miss != usual_miss),
        asked(Tricet(variants="slower")),
        asked(Tricet(variants="slower", target=12)),
        *(asked(Tricet(variants="faster", target=target)) for target in (12, 9, 15)),
        asked(Tricet(variants="healing")),
        asked(Tricet(variants="healing", heal_cap=60)),
        asked(Tricet(), 3),
        asked(Tricet(variants="spite"), 3),
    ]
    yield Result(
        "tricet/duel.txt",
        "The report for two players",
        "solve tricet --lives 30",
        lambda: _rendered(report(duel), "text"),
        same=same_but_for_rounding,
    )
    yield Result(
        "tricet/duel.csv",
        "Both players' chances for all lives up to 30",
        "solve table tricet --of positions",
        lambda: _rendered(export(duel, "positions"), "csv"),
        same=same_but_for_rounding,
    )

    def seats() -> str:
        largest = replace(asked(Tricet(), 8), estimate=True).game()
        games = [asked(Tricet(), players).game() for players in (2, 3, 4)]
        games += [largest.at(TricetPosition([30] * players)) for players in (5, 6, 7, 8)]
        return comparisons.tricet_seats(games)

    yield Result(
        "tricet/seats.md",
        "What each seat is worth with two to eight players",
        "solve tricet --players N",
        seats,
        same=same_but_for_rounding,
    )
    yield Result(
        "tricet/variants.md",
        "How the variants change the odds and the length of a game",
        "solve tricet --lives 30 --variant NAME",
        lambda: comparisons.tricet_variants([question.game() for question in variants]),
        same=same_but_for_rounding,
    )


def _threes_game(rules: Threes) -> Iterator[Result]:
    def asked(players: int, *, opening: bool = False) -> Question:
        start, *others = ThreesPosition.read([0] * players, {"rounds": "die" if opening else "1"})
        return Question(rules, position=start, others=tuple(others), cached=False)

    yield Result(
        f"threes/{rules.mode}/seats.md",
        f"What each seat is worth in {rules.mode.title()}",
        f"solve threes --{rules.mode} --players N --rounds R",
        lambda: comparisons.threes_seats(
            [asked(players).game() for players in range(2, 9)],
            [asked(players, opening=True).games() for players in range(2, 9)],
        ),
        same=same_but_for_rounding,
    )
    yield Result(
        f"threes/{rules.mode}/to-beat.csv",
        "The share of the win by score to beat, for six players",
        f"solve table threes --{rules.mode} --players 6 --of positions",
        lambda: _rendered(export(asked(6), "positions"), "csv"),
    )


def _at_the_table() -> Iterator[Result]:
    for name, rules in _GAMES.items():
        yield from _sheet_files(name, f"The cheat sheet for {_short_title(rules)}", rules)
    for variant in ("spite", "healing"):
        about = f"The cheat sheet for Třicet with {variant}"
        yield from _sheet_files(f"tricet-{variant}", about, Tricet(variants=variant))
    for name, rules in _GAMES.items():
        yield from _sheet_files(
            f"{name}-card", f"Cards for {_short_title(rules)}", rules, card=True
        )
    yield Result(
        "advisor.html", "The page for a phone, as one file", "solve page -o FILE.html", single_file
    )


def _sheet_files(name: str, about: str, rules: Game, *, card: bool = False) -> Iterator[Result]:
    """A PDF and a text in each language, all from one search."""
    made = cache(lambda: sheets(Question(rules, cached=False), card=card))

    def pdf(code: str) -> bytes:
        return made()[code].pdf("a4")

    def markdown(code: str) -> str:
        return made()[code].markdown()

    words = ["solve sheet", rules.game, *rules.spelt()]
    if card:
        words.append("--card")
    for code, language in (("en", "English"), ("cs", "Czech")):
        path = f"sheets/{name}-{code}"
        command = f"{' '.join(words)} --lang {code} -o FILE"
        yield Result(f"{path}.pdf", f"{about}, in {language}", f"{command}.pdf", partial(pdf, code))
        yield Result(f"{path}.md", "The same as text", f"{command}.md", partial(markdown, code))


def _short_title(rules: Game) -> str:
    """Such as "Threes Away, Low"."""
    return rules.title.split(":")[0]


def _vectors() -> Iterator[Result]:
    for name, rules in _GAMES.items():
        command = " ".join(["solve vectors", rules.game, *rules.spelt()])
        about = f"Scripted games of {_short_title(rules)} for your own tests"
        yield Result(f"vectors/{name}.json", about, command, partial(vectors_json, rules))


def _proofs() -> Iterator[Result]:
    proved = cache(lambda: proof_report(seed=1))
    about = ["The derivations and the evidence, to hand out", "A summary", "Every entry, as data"]
    about += ["Bounds on the chances of two players", "Its checker, which needs only Python"]
    for (name, build), words in zip(FILES.items(), about, strict=True):
        content = partial(lambda build: build(proved()), build)
        yield Result(
            f"proofs/{name}",
            words,
            "solve prove --seed 1 -o DIR",
            content,
            same=same_but_for_rounding,
        )


def _rendered(answer: Answer, format: str) -> str:
    return click.unstyle("".join(answer.render(format)))


def index(sections: dict[str, list[Result]]) -> str:
    lines = [
        "# Results",
        "",
        "Everything here is written by `solve results`, and `solve results --check` confirms that",
        "it is current. Start with [the report on Třicet](tricet/report.txt) or",
        "[the one on Threes Away](threes/low/report.txt).",
        "[The formats](../docs/reference/formats.md)",
        "explain every column and field.",
    ]
    for heading, results in sections.items():
        lines += ["", f"## {heading}", "", "| File | What it is | Made by |", "|---|---|---|"]
        lines += [f"| [{r.path}]({r.path}) | {r.about} | `{r.command}` |" for r in results]
    return "\n".join(lines) + "\n"
