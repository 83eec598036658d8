"""Třicet with `--miss stop --all-hit end`. Each argument adds a difference.

previous    a house rule: the player before the roller is hit
skips       a bug: with four or more, a roller who goes out makes the next player miss a turn
last-die    a bug: a hit with the last die of a steal is not counted
hit-by-hit  harmless: the victim's lives fall with each hit, and the steal stops once they are out
"""

import json
import sys
from collections import Counter

DIFFERENCES = set(sys.argv[1:])


class Game:
    def __init__(self, lives):
        self.lives = list(lives)
        self.start_turn(0)

    def start_turn(self, player):
        self.mover, self.dice, self.total, self.number, self.owed = player, 6, 0, 0, 0

    def beside(self, player, way=1):
        player = (player + way) % len(self.lives)
        return player if self.lives[player] else self.beside(player, way)

    def over(self):
        return sum(map(bool, self.lives)) < 2

    def legal(self, player, roll, keep):
        if self.over() or player != self.mover + 1 or len(roll) != self.dice:
            return False
        if self.number:
            return keep == [face for face in roll if face == self.number]
        return bool(keep) and not Counter(keep) - Counter(roll)

    def play(self, keep):
        self.dice -= len(keep)
        self.total += sum(keep)
        if self.dice:
            return
        if self.total > 30:
            self.number, self.dice = self.total - 30, 6
            self.victim = self.beside(self.mover, -1 if "previous" in DIFFERENCES else 1)
            return
        self.lives[self.mover] = max(self.lives[self.mover] - (30 - self.total), 0)
        skips = "skips" in DIFFERENCES and not self.lives[self.mover] and len(self.lives) > 3
        self.start_turn(self.beside(self.beside(self.mover) if skips else self.mover))

    def steal(self, hits):
        if not ("last-die" in DIFFERENCES and self.dice == 1):
            self.owed += sum(hits)
        self.dice -= len(hits)
        done = not hits or not self.dice
        if done or "hit-by-hit" in DIFFERENCES:
            self.lives[self.victim], self.owed = max(self.lives[self.victim] - self.owed, 0), 0
        if done or not self.lives[self.victim]:
            self.start_turn(self.beside(self.mover))

    def state(self):
        if self.over():
            winners = [seat + 1 for seat, lives in enumerate(self.lives) if lives]
            return {
                "phase": "over",
                "player": None,
                "dice": 0,
                "lives": self.lives,
                "winners": winners,
            }
        phase = "steal" if self.number else "turn"
        return {
            "phase": phase,
            "player": self.mover + 1,
            "dice": self.dice,
            "lives": self.lives,
            "winners": [],
        }


for line in sys.stdin:
    message = json.loads(line)
    if "start" in message:
        game = Game(message["start"]["lives"])
    elif game.legal(message["player"], message["roll"], message["keep"]):
        (game.steal if game.number else game.play)(message["keep"])
    else:
        print(json.dumps({"legal": False}), flush=True)
        continue
    print(json.dumps(game.state()), flush=True)
