"""An engine for Třicet: solve verify tricet --engine "python engine.py"

It plays the default rules whatever it is told, so under a house rule `verify` shows what to change.
"""

import json
import sys
from collections import Counter


class Game:
    def __init__(self, lives):
        self.lives = lives
        self.start_turn(0)

    def start_turn(self, player):
        self.player, self.dice, self.total = player, 6, 0
        self.number = None  # the steal number, during a steal

    def alive(self):
        return [seat for seat, lives in enumerate(self.lives) if lives > 0]

    def next_player(self):
        return next((seat for seat in self.alive() if seat > self.player), self.alive()[0])

    def is_legal(self, player, roll, keep):
        if len(self.alive()) < 2 or player != self.player + 1 or len(roll) != self.dice:
            return False
        if not keep or Counter(keep) - Counter(roll):
            return False
        if self.number is None:
            return True
        hits = [face for face in roll if face == self.number]
        return keep == hits if hits else len(keep) == 1

    def play(self, keep):
        self.dice -= len(keep)
        if self.number is None:
            self.total += sum(keep)
            if self.dice == 0 and self.total > 30:
                self.number, self.dice, self.hits, self.blanks = self.total - 30, 6, 0, 0
            elif self.dice == 0:
                self.end_turn(self.player, 30 - self.total)
            return
        self.hits += keep.count(self.number)
        self.blanks += self.number not in keep
        if self.dice == 0 and self.blanks == 0:
            self.dice = 6
        elif self.dice == 0:
            self.end_turn(self.next_player(), self.hits * self.number)

    def end_turn(self, loser, loss):
        self.lives[loser] = max(self.lives[loser] - loss, 0)
        self.start_turn(self.next_player())

    def state(self):
        over = len(self.alive()) < 2
        return {
            "phase": "over" if over else "steal" if self.number else "turn",
            "player": None if over else self.player + 1,
            "dice": 0 if over else self.dice,
            "lives": self.lives,
            "winners": [seat + 1 for seat in self.alive()] if over else [],
        }


def answer(game, message):
    """The game after a message, and the reply."""
    if "start" in message:
        game = Game(message["start"]["lives"])
    elif game.is_legal(message["player"], message["roll"], message["keep"]):
        game.play(message["keep"])
    else:
        return game, {"legal": False}
    return game, game.state()


if __name__ == "__main__":
    game = None
    for line in sys.stdin:
        game, reply = answer(game, json.loads(line))
        print(json.dumps(reply), flush=True)
