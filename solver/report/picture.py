"""The report as a picture: `-o chart.svg` or `-o chart.png`."""

from pathlib import Path
from typing import Any

from solver.output.data import Document
from solver.output.language import Language
from solver.output.pdf import PictureFormat, as_picture
from solver.report.game_report import GameReport
from solver.report.paragraphs import meaning_of_totals
from solver.report.turn_report import TurnReport
from solver.report.words import Words
from solver.turn.solution import Turn

_TEMPLATE = Path(__file__).with_name("templates") / "chart.typ"


def picture(report: TurnReport | GameReport, format: PictureFormat) -> bytes:
    title, *rules = report.heading()
    data: Document = {
        "language": report.say.code,
        "title": title,
        "rules": " ".join(rules),
        "headline": report.headline(),
        "bars": [],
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
    return {"bars": bars, "map": duel, "note": report.sureness()}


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
