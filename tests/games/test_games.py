"""What must hold for every game in the registry, under any of its options."""

import ast
import random
from fractions import Fraction
from pathlib import Path

import pytest
from random_rules import random_rules

import solver
from solver import solve_game, solve_turn
from solver.games import GAMES

SOURCE = Path(solver.__file__).parent


class AtRandom:
    def __init__(self, referee, dice):
        self.referee, self.dice = referee, dice

    def throw(self, hand):
        return tuple(sorted(self.dice.choices(range(1, 7), k=hand)))

    def keep(self, roll, banked):
        return self.dice.choice(self.referee.rules.turn.legal_keeps(roll))

    def choose(self, total):
        return self.dice.choice(self.referee.choices)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_random_play_stays_inside_the_solved_game(game, seed):
    dice = random.Random(seed)
    rules = random_rules(game, dice)
    start = game.position([dice.randint(1, 3) for _ in range(dice.randint(2, 3))])
    solved = solve_game(rules, start, cache=False)
    for _ in range(5):
        referee = rules.referee(start)
        player = AtRandom(referee, dice)
        while referee.phase != "over" and len(referee.may_start) == 1:
            assert solved.values.covers(referee.position) and not referee.winners
            here = solved.at(referee.position)
            assert sum(here.win) == pytest.approx(1) and min(here.win) >= 0
            assert here.turn.value == pytest.approx(here.value, abs=1e-6)
            referee.play_turn(player.throw, player)
        assert referee.winners or rules.ties == "replay"


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_referee_and_the_graph_agree_on_who_wins(solve, game, seed):
    rules = random_rules(game, random.Random(100 + seed))
    line = f"{game.game} {' '.join(rules.spelt())} --{game.position.column} 3,1,2"
    assert solve.json(f"simulate {line} --games 600 --seed 1")["verdict"] == "ok"


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_option_reaches_the_flags_and_the_json(solve, game, seed):
    rules = random_rules(game, random.Random(seed))
    report = solve.json(f"{game.game} {' '.join(rules.spelt())}")
    assert game(**report["rules"]) == rules
    assert Fraction(report["value"]["exact"]) == solve_turn(rules).value


def test_outside_a_games_folder_no_code_asks_which_game_it_is():
    names = {*GAMES, *(kind.__name__ for g in GAMES.values() for kind in (g, g.position))}
    asking = []
    for path in SOURCE.rglob("*.py"):
        # The certificate checker must stand alone, so it knows every game itself.
        if "games" in path.relative_to(SOURCE).parts or path.name == "certificate.py":
            continue
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            tests_a_type = isinstance(node, ast.Call) and ast.unparse(node.func) == "isinstance"
            if tests_a_type or isinstance(node, ast.Compare | ast.MatchClass | ast.MatchValue):
                words = {getattr(n, "id", getattr(n, "value", None)) for n in ast.walk(node)}
                if words & names:
                    asking.append(f"{path.name}:{node.lineno}")
    assert asking == []
