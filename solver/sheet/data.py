"""What a sheet found, as JSON and CSV."""

from typing import Any

from solver.output.data import Document, Table, heading, num
from solver.output.language import Language
from solver.report.accuracy import accuracy_fields
from solver.report.tables import keeps_table
from solver.sheet.findings import Findings
from solver.sheet.friends import TO_WIN
from solver.sheet.game_sheet import Box
from solver.sheet.habit_words import fork_words, safeguard_words
from solver.sheet.habits import ForkedHabits
from solver.sheet.sections import lines
from solver.turn.policies import policy_rows
from solver.whole_game.solution import GameSolution, mean_accuracy, mean_chances


def sheet_document(found: Findings, say: Language, card: bool) -> Document:
    turn = found.turn
    document = heading(turn.rules) | {
        "objective": turn.objective,
        "lines": lines(found.habits, say),
        "value": num(found.shown_value),
        "optimal": num(turn.value),
        "cost": num(abs(turn.value - found.shown_value)),
    }
    if isinstance(found.habits, ForkedHabits):
        document["fork"] = fork_words(found.habits, say)
    if found.safeguard:
        document["safeguard"] = safeguard_words(found.habits, say)
    if found.game:
        document |= {"position": found.game.position.as_fields(), **accuracy_fields(found.game)}
    if found.game or found.boxes or found.card_wins:
        document["against"] = found.friends.name if found.friends else TO_WIN
    if found.boxes:
        document["boxes"] = [_box_fields(box, say) for box in found.boxes if box.price.gain > 0]
    if found.table_games and not card:
        document["seats"] = _seat_fields(found.table_games)
    if found.fair:
        document["fair"] = _seat_fields([found.fair])
    if found.card_wins:
        players, share, within, turns, turns_within = found.card_wins
        document["wins"] = {
            "players": players,
            "share": num(share),
            "estimate": {"within": within},
            "turns": {"mean": num(turns), "estimate": {"within": turns_within}},
        }
    return document


def _box_fields(box: Box, say: Language) -> Document:
    return {
        "name": box.name,
        "lines": box.lines(say),
        "players": box.price.players,
        "gain": num(box.price.gain),
        "estimate": {"within": box.price.within},
    }


def short_rules_table(found: Findings) -> Table:
    return keeps_table(policy_rows(found.turn.rules, found.policy, found.worths))


def _seat_fields(games: list[GameSolution[Any]]) -> Document:
    return {
        "position": games[0].position.as_fields(opening=len(games) > 1),
        "win": list(map(num, mean_chances([game.win for game in games]))),
        **accuracy_fields(games[0], mean_accuracy(games)),
    }
