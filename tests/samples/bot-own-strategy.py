import json
import sys

for line in sys.stdin:
    roll = json.loads(line)["roll"]
    print(json.dumps({"keep": [f for f in roll if f == 3] or roll[:1]}), flush=True)
