"""A correct engine for Threes Away that always uses seven dice. Right verdict: fits --dice 7."""

import json
import sys
from collections import Counter

for line in sys.stdin:
    m = json.loads(line)
    if "start" in m:
        s = m["start"]
        scores, seat, rounds, dice, bank = list(s["scores"]), s["seat"] - 1, s["rounds"], 7, 0
    else:
        roll, keep = m["roll"], m["keep"]
        if (
            not rounds
            or m["player"] != seat + 1
            or len(roll) != dice
            or not keep
            or Counter(keep) - Counter(roll)
            or keep.count(3) != roll.count(3)
        ):
            print('{"legal": false}', flush=True)
            continue
        dice -= len(keep)
        bank += sum(f for f in keep if f != 3)
        if not dice:
            scores[seat] += bank
            dice, bank, seat = 7, 0, (seat + 1) % len(scores)
            rounds -= seat == 0
    print(
        json.dumps(
            {
                "phase": "turn" if rounds else "over",
                "player": seat + 1 if rounds else None,
                "dice": dice if rounds else 0,
                "scores": scores,
                "winners": []
                if rounds
                else [i + 1 for i, x in enumerate(scores) if x == min(scores)],
            }
        ),
        flush=True,
    )
