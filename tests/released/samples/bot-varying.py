"""Keeps the whole roll or its highest die, by a seeded toss."""

import json
import random
import sys

coin = random.Random(1)
for line in sys.stdin:
    roll = json.loads(line)["roll"]
    print(json.dumps({"keep": coin.choice([roll, roll[-1:]])}), flush=True)
