"""Markdown pages that set several solved games side by side."""

from collections.abc import Sequence
from typing import Any

from solver.games.tricet.position import TricetPosition
from solver.output.markdown import markdown_table
from solver.output.numbers import decimal, percent
from solver.turn.solution import solve_turn
from solver.whole_game.accuracy import in_points
from solver.whole_game.solution import GameSolution, mean_accuracy, mean_chances

Games = Sequence[GameSolution[Any]]

_FLOATING = "Computed in floating point, with errors and gaps far below the digits shown."


def _page(*blocks: str) -> str:
    return "\n\n".join(blocks) + "\n"


def _by_seat(tables: Sequence[Games]) -> str:
    """A row for each table, which is one game or several equally likely ones."""
    rows = []
    for games in tables:
        sure = mean_accuracy(games)
        chances = (sure.percent(chance) for chance in mean_chances([game.win for game in games]))
        rows.append([str(games[0].position.players), *chances])
    seats = (f"Seat {seat}" for seat in range(1, max(map(len, rows))))
    widest = max((mean_accuracy(games).doubt for games in tables if games[0].estimated), default=0)
    table = markdown_table(["Players", *seats], rows)
    if not widest:
        return table
    points = in_points(widest)
    return table + (
        '\n\n"About" marks an estimate: as a rule, it is within '
        f"{points} percentage {'point' if points == '1' else 'points'} of the solved chance."
    )


def duel_chart(game: GameSolution[Any], lives: Sequence[int]) -> str:
    rows = [
        [
            f"**{own}**",
            *(percent(game.at(TricetPosition([own, other])).value, 1) for other in lives),
        ]
        for own in lives
    ]
    return markdown_table(["Mover's lives", *map(str, lives)], rows)


def tricet_seats(games: Games) -> str:
    return _page(
        "# Třicet: what a seat is worth",
        "The chance of winning under the default rules, from 30 lives each.",
        _by_seat([[game] for game in games]),
        "With three players or more there may be other equilibria.",
        "## Two players, by lives",
        "The mover's chance; the opponent's lives run along the top.",
        duel_chart(games[0], (1, 2, 3, 5, 10, 15, 20, 25, 30)),
    )


def tricet_variants(games: Games) -> str:
    rows = [
        [
            f"`{' '.join(game.rules.spelt())}`" if game.rules.spelt() else "the default rules",
            decimal(solve_turn(game.rules).value),
            decimal(game.mean_turns or 0, 2),
            *map(percent, game.win),
        ]
        for game in games
    ]
    return _page(
        "# Třicet: the variants compared",
        f"From 30 lives each, with everyone playing to win. {_FLOATING} The margin is that of one "
        "turn played for its own sake, and turns count everyone's.",
        markdown_table(["Rules", "Margin", "Mean turns", "Seat 1", "Seat 2", "Seat 3"], rows),
    )


def threes_seats(one_round: Games, openings: Sequence[Games]) -> str:
    blocks = [
        f"# Threes Away, {vars(one_round[0].rules)['mode'].title()}: what a seat is worth",
        "Each seat's share of the win, with everyone playing to win.",
        "## One round",
        "Rounded from exact fractions.",
        _by_seat([[game] for game in one_round]),
        "## The rounds set by the die",
        _by_seat(openings),
    ]
    for games in openings:
        if games[0].estimated:
            continue
        players = games[0].position.players
        rows = [[str(n), *map(percent, game.win)] for n, game in enumerate(reversed(games), 1)]
        header = ["Rounds", *(f"Seat {seat + 1}" for seat in range(players))]
        blocks += [
            f"## {players} players",
            _FLOATING if games[0].gap else "Rounded from exact fractions.",
            markdown_table(header, rows),
        ]
    return _page(*blocks)
