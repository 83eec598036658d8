"""A player who has only the English words of a sheet. It shares no code with what wrote them."""

import re
from functools import cache
from types import SimpleNamespace

NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
DICE = r"((?:\[\d\](?:, | or )?)*\[\d\])"


@cache
def dice(words):
    return [int(face) for face in re.findall(r"\[(\d)\]", words)]


def lives(at, who):
    return at.own if who == "you have" else at.other


def others(at, some):
    return sum(face not in dice(some) for face in at.roll)


OTHER = f"dic?e other than {DICE}"
SUM = "(in all|set aside|in this roll)"
WHO = "(you have|opponent on|the next player has)"
CLAUSES = {
    r"rolled (\w+) dice or fewer": lambda at, n: len(at.roll) <= NUMBERS[n],
    r"rolled (\w+) dice or more": lambda at, n: len(at.roll) >= NUMBERS[n],
    r"rolled exactly (\w+) dice": lambda at, n: len(at.roll) == NUMBERS[n],
    r"rolled (\d) to (\d) dice": lambda at, a, b: int(a) <= len(at.roll) <= int(b),
    rf"nothing but {DICE}": lambda at, some: set(at.roll) <= set(dice(some)),
    rf"any {DICE}": lambda at, some: set(at.roll) & set(dice(some)),
    r"no \[(\d)\]": lambda at, face: int(face) not in at.roll,
    rf"at most (\w+) {OTHER}": lambda at, n, some: others(at, some) <= NUMBERS[n],
    rf"(?:just|exactly) (\w+) {OTHER}": lambda at, n, some: others(at, some) == NUMBERS[n],
    rf"(?:then |a sum of )(\d+) or more {SUM}": lambda at, n, of: at.sums[of] >= int(n),
    rf"(?:then |a sum of )(\d+) or less {SUM}": lambda at, n, of: at.sums[of] <= int(n),
    rf"(?:then |a sum of )exactly (\d+) {SUM}": lambda at, n, of: at.sums[of] == int(n),
    rf"(?:then |a sum of )(\d+) to (\d+) {SUM}": lambda at, a, b, of: (
        int(a) <= at.sums[of] <= int(b)
    ),
    rf"{WHO} (\d+) lives or more": lambda at, w, n: lives(at, w) >= int(n),
    rf"{WHO} (?:at most )?(\d+) li\w+": lambda at, w, n: lives(at, w) <= int(n),
    r"the next player’s lives are (at most|over) (\d) × your steal number": (
        lambda at, side, n: (at.other > int(n) * at.excess) == (side == "over")
    ),
    r"your steal number is (\d) or more": lambda at, n: at.excess >= int(n),
    r"your steal number is (\d)(?: or less)?": lambda at, n: at.excess <= int(n),
    r"you roll last": lambda at: at.to_come == 0,
    r"a score to beat of (\d+) or less": lambda at, n: at.to_beat <= int(n),
    r"a score to beat of (\d+) or more": lambda at, n: at.to_beat >= int(n),
    r"all your dice, with those set aside, beat the score": lambda at: (
        at.sums["in all"] < at.to_beat
    ),
}


@cache
def clauses(question):
    if not question:
        return []
    for pattern, test in CLAUSES.items():
        if found := re.match(f"{pattern}(?:, and |, |$)", question):
            return [(test, found.groups()), *clauses(question[found.end() :])]
    raise AssertionError(f"cannot read {question!r}")


def may_survive(roll, banked, keep, alive):
    aside, left = banked + sum(keep), len(roll) - len(keep)
    return not alive.isdisjoint(range(aside + left, aside + 6 * left + 1))


class Reader:
    def __init__(self, lines, hand, threes=False, fork=""):
        self.lines, self.hand, self.threes, self.fork = lines, hand, threes, fork

    def points(self, some):
        return sum(face for face in some if not (self.threes and face == 3))

    def __call__(self, roll, banked, **table):
        lines = self.lines
        if "swap [6] with [1], [5] with [2] and [4] with [3]" in self.fork:
            if self.way(self.fork, roll, banked) == "low":
                lines = [self.mirrored(line) for line in lines]
        elif self.fork:
            way = f"Going {self.way(self.fork, roll, banked)}: "
            lines = [line.removeprefix(way) for line in lines if line.startswith(way)]
        for line in lines:
            question, _, answer = line.lower().replace(" ([3] counts 0)", "").rpartition("? ")
            keep = self.keep(answer, roll)
            if self.yes(question, roll, keep, banked, table):
                return keep
        raise AssertionError(f"no line for {roll}")

    def safeguarded(self, words, alive):
        """This reader, having read these words too. `alive` are the totals that they survive."""
        assert re.search(
            "overrules.*: if a keep is sure to put you out, keep .* leaves you a chance", words
        )

        def keep(roll, banked, **table):
            low = self.way(self.fork, roll, banked) == "low" if self.fork else "lowest" in words
            faces = sorted(set(roll), reverse=not low)
            others = [(face,) * (1 if "keep just" in words else roll.count(face)) for face in faces]
            keeps = [self(roll, banked, **table), *others]
            return next((one for one in keeps if may_survive(roll, banked, one, alive)), keeps[0])

        return keep

    def mirrored(self, line):
        for low, high in re.findall("“(.*?)” for “(.*?)”", self.fork):
            line = line.replace(high, low)
        return re.sub(r"\[(\d)\]", lambda face: f"[{7 - int(face[1])}]", line)

    def way(self, words, roll, banked):
        if aside := self.hand - len(roll):
            average = float(re.search(r"average under ([\d.]+),", words)[1])
            return "low" if banked / aside < average else "high"
        way, other = re.search(r"go (\w+) with .*?, and else (\w+)", words).groups()
        least = re.search(r"at least (\d) more", words)
        leads = [
            roll.count(int(a)) - roll.count(int(b))
            for a, b in re.findall(r"more \[(\d)\] than \[(\d)\]", words)
        ]
        lead = next(filter(None, leads), 0)
        return way if lead >= (int(least[1]) if least else 1) else other

    def keep(self, answer, roll):
        forced = [face for face in roll if self.threes and face == 3]
        free = [face for face in roll if face not in forced]
        best = (max if "highest" in answer else min)(free, default=None)
        if "everything" in answer:
            wanted = free
        elif "keep every" in answer and "with no [3]" not in answer:
            wanted = [face for face in free if f"[{face}]" in answer]
        elif "all the dice of" in answer:
            wanted = [face for face in free if face == best]
        else:
            assert re.search("keep the (high|low)est die", answer), answer
            wanted = [] if forced else [best]
        return tuple(sorted(wanted + forced))

    def yes(self, question, roll, keep, banked, table):
        whole, kept = self.points(roll), self.points(keep)
        sums = {"in all": banked + whole, "set aside": banked + kept}
        sums |= {"in this roll": whole}
        at = SimpleNamespace(roll=roll, sums=sums, **table)
        return all(test(at, *words) for test, words in clauses(question))
