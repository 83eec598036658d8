"""The report as a picture: `-o chart.svg` or `-o chart.png`."""

from collections.abc import Mapping
from itertools import chain
from math import ceil
from pathlib import Path
from typing import Any

from solver.output.data import Document
from solver.output.language import Language
from solver.output.numbers import Number
from solver.output.pdf import PictureFormat, as_picture
from solver.report.game_report import GameReport
from solver.report.outcomes import as_known, length_words, quantile, sampling_words
from solver.report.paragraphs import meaning_of_totals
from solver.report.turn_report import TurnReport
from solver.report.words import Words
from solver.turn.solution import Turn

_TEMPLATE = Path(__file__).with_name("templates") / "chart.typ"
_MOST_BARS = 30  # in a chart of outcomes, besides its tails
_THIN = 0.002  # the most that such a tail holds


def picture(report: TurnReport | GameReport, format: PictureFormat) -> bytes:
    title, *rules = report.heading()
    data: Document = {
        "language": report.say.code,
        "title": title,
        "rules": " ".join(rules),
        "headline": report.headline(),
        "bars": [],
        "scores": None,
        "map": None,
        "note": "",
    }
    if isinstance(report, TurnReport):
        data["bars"] = [_totals(report.words, report.turn, report.say)]
    else:
        data |= _whole_game(report)
    return as_picture(_TEMPLATE, data, format)


def _whole_game(report: GameReport) -> Document:
    duel = _map_of_lives(report)
    bars = [] if duel else [_seats(report)]
    if not report.opening:
        bars.append(_totals(report.words, report.first.turn, report.say))
    if report.outcomes and report.outcomes.turns is not None:
        bars.append(_length(report))
    return {"bars": bars, "scores": _scores(report), "map": duel, "note": report.sureness()}


def _length(report: GameReport) -> Document:
    say, outcomes = report.say, report.outcomes
    assert outcomes and outcomes.turns is not None
    runs = _runs(outcomes.turns)
    labels = [*map(_label, runs[:-1]), f"{runs[-1].start}+"]
    chances = _pooled(outcomes.turns, runs)
    words = [length_words(outcomes, report.mean_turns, say), sampling_words(outcomes, chances, say)]
    return {
        "title": say("chart.length"),
        "axis": say("chart.turns"),
        "bars": _bars(chances, labels, report),
        "caption": " ".join(words),
    }


def _scores(report: GameReport) -> Document | None:
    """A row of bars for each seat, over one axis."""
    say, outcomes = report.say, report.outcomes
    if outcomes is None or outcomes.scores is None or outcomes.tie is None:
        return None
    seen = sorted({score for scores in outcomes.scores for score in scores})
    mean = {n: sum(one.get(n, 0) for one in outcomes.scores) / len(outcomes.scores) for n in seen}
    runs = _runs(mean)
    labels = list(map(_label, runs))
    rows = [_pooled(scores, runs) for scores in outcomes.scores]
    tie = say("chart.tie", as_known(outcomes.tie, outcomes, say))
    return {
        "title": say("chart.scores"),
        "axis": say("chart.score"),
        "rows": [
            {
                "name": say(f"{report.rules.game}.numbered", seat),
                "bars": _bars(row, labels, report),
            }
            for seat, row in enumerate(rows, 1)
        ],
        "caption": f"{tie} {sampling_words(outcomes, chain(*rows), say)}",
    }


def _runs(chances: Mapping[int, Number]) -> list[range]:
    """Runs of equal length, and one for each thin tail. Together they hold every outcome."""
    least, most = quantile(chances, _THIN), quantile(chances, 1 - _THIN)
    step = ceil((most + 1 - least) / _MOST_BARS)
    if step > 1:  # such labels need the room of two
        step = ceil(2 * (most + 1 - least) / _MOST_BARS)
    runs = [range(first, first + step) for first in range(least, most + 1, step)]
    below, above = range(min(chances), least), range(runs[-1].stop, max(chances) + 1)
    return [run for run in (below, *runs, above) if run]


def _label(run: range) -> str:
    """A run takes two lines, as a bar is narrow."""
    ends = [str(end).replace("-", "−") for end in (run[0], run[-1])]
    return ends[0] if len(run) == 1 else "…\n".join(ends)


def _pooled(chances: Mapping[int, Number], runs: list[range]) -> list[float]:
    return [min(float(sum(chances.get(outcome, 0) for outcome in run)), 1) for run in runs]


def _bars(chances: list[float], labels: list[str], report: GameReport) -> list[Document]:
    places = 0 if report.outcomes and report.outcomes.within else 1
    bars: list[Document] = []
    for chance, label in zip(chances, labels, strict=True):
        figure = report.say.points(chance, places) if round(100 * chance, places) else ""
        bars.append({"label": label, "chance": chance, "figure": figure, "colour": "cyan"})
    return bars


def _totals(words: Words, turn: Turn[Any], say: Language) -> Document:
    meaning = meaning_of_totals(words, turn, say)
    fatal = words.fatal_totals()
    bars = [
        {
            "label": str(total),
            "chance": float(chance),
            "figure": say.points(chance, 1) if chance >= 0.0005 else "",
            "colour": "dark red" if total in fatal else meaning([total])[1],
        }
        for total, chance in turn.distribution.items()
    ]
    caption = "" if turn.objective == "payoff" else words.summary(turn, say)
    if any(turn.distribution[total] for total in fatal):
        caption += " " + say("chart.fatal")
    return {
        "title": say("chart.totals"),
        "axis": say("report.total"),
        "bars": bars,
        "caption": caption,
    }


def _seats(report: GameReport) -> Document:
    say = report.say
    bars = [
        {
            "label": str(seat),
            "chance": float(chance),
            "figure": say.figure(report.accuracy.percent(chance)),
            "colour": "cyan",
        }
        for seat, chance in enumerate(report.win, 1)
    ]
    axis = say(f"{report.rules.game}.place")
    return {"title": say("chart.seats"), "axis": axis, "bars": bars, "caption": ""}


def _map_of_lives(report: GameReport) -> Document | None:
    """For a duel, the mover's chance by both players' lives."""
    levels = report.words.map_of_lives()
    if not levels:
        return None
    say, position = report.say, report.position
    game = report.side[0].at(position.listed)
    rows = []
    for own in levels:
        chances = [game.values.guess(type(position)([own, other]))[0] for other in levels]
        rows.append([{"chance": float(p), "figure": say.points(p)} for p in chances])
    caption = say("chart.asked")
    if game.estimated:
        caption += " " + say("chart.guesses")
    return {
        "title": say("chart.duel"),
        "own": say("chart.own"),
        "other": say("chart.other"),
        "levels": levels,
        "rows": rows,
        "asked": position.standing,
        "caption": caption,
    }
