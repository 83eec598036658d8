"""`python spy.py COUNT PROGRAM...` passes so many messages on to a program, and then stops.

It copies them to the file that SPY_FILE names, if there is one.
"""

import os
import sys
from itertools import islice
from pathlib import Path
from subprocess import PIPE, Popen

count, *command = sys.argv[1:]
copy = Path(os.environ.get("SPY_FILE", os.devnull))

with (
    Popen(command, stdin=PIPE, stdout=PIPE, text=True) as program,
    copy.open("a", encoding="utf-8") as messages,
):
    for message in islice(sys.stdin, int(count)):
        print(message, end="", file=messages, flush=True)
        print(message, end="", file=program.stdin, flush=True)
        print(program.stdout.readline(), end="", flush=True)
