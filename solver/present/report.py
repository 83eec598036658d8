"""The report on one turn: what `solve tricet` and `solve threes` print."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from solver.present import text
from solver.present.answer import Answer
from solver.present.data import Document, Table, heading, num, nums
from solver.present.numbers import Number, decimal, percent, probability, uncertain
from solver.present.rules import in_force
from solver.present.text import Lines
from solver.rules import Rules, Threes, Tricet, limits
from solver.rules.dice import spell
from solver.rules.tricet import MISSES, STARTING_LIVES
from solver.turn.lessons import lessons
from solver.turn.policies import evaluate, text_advice
from solver.turn.solution import N, Turn, solve_turn
from solver.turn.steal import mean_swing, steal_odds, swing, swings

_IN_WORDS = {
    "margin": "Best play is worth {} lives a turn: lives taken minus lives lost.",
    "sum": "Best play makes a mean total of {}.",
    "reach": "Best play loses no life with probability {}.",
    "exceed": "Best play passes the target with probability {}.",
    "safe": "The safest play loses {} lives a turn on average.",
    "score": "Best play scores {} points a turn on average.",
    "payoff": "Best play has a mean payoff of {}.",
}
_CHAIN_SHOWN = 30


class TurnReport(Answer):
    def __init__(self, turn: Turn[Fraction], options: str) -> None:
        """`options` repeat the question in the commands that the report suggests."""
        self.turn = turn
        self.options = options

    def text(self) -> str:
        turn, rules = self.turn, self.turn.rules
        value = text.headline(_IN_WORDS[turn.objective].format(shown(turn, turn.value)))
        compared = self._other_readings(rules) if isinstance(rules, Tricet) else self._text_advice()
        return text.page(
            in_force(rules),
            value + text.exactly(turn.value) + compared,
            outcomes(turn),
            steal_table(rules) if isinstance(rules, Tricet) else [],
            how_to_play(turn),
            next_steps(rules, self.options, self.options),
        )

    def document(self) -> Document:
        document = heading(self.turn.rules) | turn_fields(self.turn)
        if isinstance(self.turn.rules, Threes):
            document["text_advice"] = num(self._text_advice_value())
        return document

    def table(self) -> Table:
        return Table(["total", "probability"], self.turn.distribution.items())

    def _other_readings(self, rules: Tricet) -> Lines:
        if not rules.steal_totals():
            return []
        if self.turn.objective != "margin":
            return ["This value is the same under every reading of a miss (--miss)."]
        others = [replace(rules, miss=miss) for miss in MISSES if miss != rules.miss]
        values = [f"{decimal(solve_turn(other).value)} (--miss {other.miss})" for other in others]
        return text.paragraph(f"With a miss read otherwise: {', '.join(values)}.")

    def _text_advice_value(self) -> Fraction:
        return evaluate(self.turn.rules, text_advice(self.turn.rules), self.turn.worths).value

    def _text_advice(self) -> Lines:
        value = self._text_advice_value()
        faces = "5s and 6s" if self.turn.rules.turn.direction > 0 else "1s and 2s"
        gap = abs(value - self.turn.value)
        verdict = f"{decimal(gap)} worse" if gap else "just as good"
        return text.paragraph(
            f"The rule text's advice, to keep {faces}, averages {decimal(value)}: {verdict}."
        )


def shown(turn: Turn[N], value: Number) -> str:
    """A value of the turn's objective."""
    return probability(value) if turn.objective in ("reach", "exceed", "win") else decimal(value)


def turn_fields(turn: Turn[N]) -> Document:
    """The fields of a report that describe the mover's turn."""
    fields: Document = {
        "objective": turn.objective,
        "value": num(turn.value),
        "distribution": nums(turn.distribution),
    }
    rules = turn.rules
    if isinstance(rules, Tricet):
        if "slower" not in rules.variants:
            odds = steal_odds(rules)
            fields["steal"] = {
                "round": [num(chance) for chance in odds.round],
                "chain": [num(odds.exactly(hits)) for hits in range(_CHAIN_SHOWN)],
                "tail": num(odds.at_least(_CHAIN_SHOWN)),
                "mean": num(odds.mean),
            }
        chances = swing(rules, {total: Fraction(p) for total, p in turn.distribution.items()})
        fields["swing"] = {
            f"{lives}+" if lives == STARTING_LIVES else str(lives): num(type(turn.value)(chance))
            for lives, chance in chances.items()
        }
    return fields


def lose_stand_steal(rules: Tricet, distribution: Mapping[int, Number]) -> list[Number]:
    signs = {total: min(max(rules.excess(total), -1), 1) for total in distribution}
    return uncertain(
        [sum(p for t, p in distribution.items() if signs[t] == sign) for sign in (-1, 0, 1)]
    )


def outcomes(turn: Turn[N]) -> Lines:
    rules = turn.rules
    if not isinstance(rules, Tricet):
        return text.chart(turn.distribution)

    def meaning(totals: Sequence[int]) -> tuple[str, str]:
        least, *_, most = sorted(map(rules.excess, [*totals, totals[0]]))
        more = "" if least == most else " or more"
        if most < 0:
            return f"lose {-most}{more}", "red"
        if least <= 0:
            return ("stand" if least == most else "various"), "yellow"
        if not rules.has_steal_round(least):
            return f"take {least}{more}", "green"
        return f"steal {least}s{more and ' or better'}", "green"

    lose, stand, steal = map(percent, lose_stand_steal(rules, turn.distribution))
    gain = "steal" if rules.steal_totals() else "take lives"
    summary = f"You lose lives in {lose} of turns, stand in {stand} and {gain} in {steal}."
    return text.paragraph(summary) + text.chart(turn.distribution, meaning)


def steal_table(rules: Tricet) -> Lines:
    totals = rules.steal_totals()
    if not totals:
        return []
    rows = [["Mean lives taken", *(decimal(mean_swing(rules, t), 2) for t in totals.values())]]
    for lives in (10, STARTING_LIVES):
        chances = [swings(rules, total, lives).get(lives, 0) for total in totals.values()]
        rows.append([f"Takes {lives} or more", *map(percent, chances)])
    return text.columns(["Steal number", *map(str, totals)], rows, "<" + ">" * len(totals))


def how_to_play(turn: Turn[N]) -> Lines:
    rows = [
        [
            spell(lesson.roll),
            str(lesson.banked),
            spell(lesson.keep),
            spell(lesson.tempting or ()),
            decimal(lesson.cost) if lesson.tempting else "",
        ]
        for lesson in lessons(turn)
    ]
    width = 5 if any(row[3] for row in rows) else 3
    header = ["If you roll", "Banked", "Keep", "Not", "It costs"][:width]
    return text.columns(header, [row[:width] for row in rows], "<><<>"[:width])


def next_steps(rules: Rules, options: str, sheet_options: str) -> Lines:
    game, roll = rules.game, "655321426314"[: rules.dice]
    steps = [
        (f"solve advise {game} {roll} {options}", "what to keep from your roll"),
        (f"solve table {game} {options} -o keeps.csv", "the whole strategy"),
    ]
    if rules.dice <= limits.GAME_DICE:
        steps.append((f"solve sheet {game} {sheet_options} -o sheet.pdf", "a cheat sheet to print"))
    commands = [" ".join(command.split()) for command, _ in steps]
    width = max(map(len, commands))
    lines = [f"  {c:<{width}}  # {why}" for c, (_, why) in zip(commands, steps, strict=True)]
    fits = max(map(len, lines)) <= text.WIDTH
    return [text.bold("Next"), *(lines if fits else [f"  {command}" for command in commands])]
