"""A bot for Třicet: solve verify tricet --bot "python bot.py" --tolerance 0.05"""

import json
import sys


def keep(roll, banked):
    """`roll` is in ascending order."""
    if roll[0] >= 4 and banked + sum(roll) >= 32:
        return roll
    lowest = 4 if len(roll) <= 2 else 5 if len(roll) == 3 else 6
    return [face for face in roll if face >= lowest] or roll[-1:]


for line in sys.stdin:
    question = json.loads(line)
    print(json.dumps({"keep": keep(question["roll"], question["banked"])}), flush=True)
