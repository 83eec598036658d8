"""What a cheat sheet says, in one language and in no format yet."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any

from solver.game.solution import GameSolution
from solver.present.habit_words import faces, how_to_use, sentences
from solver.present.language import Language
from solver.present.report import lose_stand_steal
from solver.rules import Rules, Threes, Tricet
from solver.rules.dice import FACES, Dice
from solver.rules.positions import ThreesPosition, TricetPosition
from solver.rules.table import State, state_after
from solver.turn.habits import Habits
from solver.turn.lessons import lessons
from solver.turn.policies import evaluate, text_advice
from solver.turn.solution import Turn
from solver.turn.steal import mean_swing

CHASERS = 4  # the most players still to come in the chart of Threes Away

_UNITS = {"margin": "lives", "safe": "lives", "reach": "chance", "exceed": "chance"}
_EXAMPLE_KEEPS = 3


@dataclass(frozen=True)
class Grid:
    header: list[str]
    rows: list[list[str]]
    above: str = ""  # a title over all columns but the first


Block = str | list[str] | Grid  # a paragraph, numbered lines, or a table


@dataclass(frozen=True)
class Section:
    title: str
    blocks: list[Block]


@dataclass(frozen=True)
class Sheet:
    language: str
    title: str
    rules: str
    sections: list[Section]  # rules to remember, perfect play, the odds
    grid: Grid  # which belongs to perfect play


def compose(
    turn: Turn[Fraction],
    habits: Habits,
    value: Fraction,
    game: GameSolution[Any] | None,
    say: Language,
) -> Sheet:
    """`value` is that of the habits. `game` covers the chart; None if it cannot be solved."""
    rules = turn.rules
    places = _places(turn)
    odds = (
        _tricet_odds(turn, rules, game, say)
        if isinstance(rules, Tricet)
        else _threes_odds(turn, game, say)
    )
    verdict = (
        say("habits.perfect")
        if value == turn.value
        else say("habits.cost", **_cost(turn, value, say))
    )
    named = "; ".join([*_in_force(rules, say), say(f"goal.{turn.objective}")])
    return Sheet(
        say.code,
        say(f"rules.{rules.mode if isinstance(rules, Threes) else 'tricet'}"),
        f"{named}.",
        [
            Section(
                say("habits.title"), [how_to_use(habits, say), sentences(habits, say), verdict]
            ),
            Section(say("grid.title"), _worked_example(turn, places, say)),
            Section(say("odds.title"), odds),
        ],
        Grid(
            [say("grid.sum"), *map(str, range(rules.dice))],
            [
                [str(points), *(str(places.get(State(n, points), "")) for n in range(rules.dice))]
                for points in sorted({state.banked for state in places})
            ],
            say("grid.left"),
        ),
    )


def _in_force(rules: Rules, say: Language) -> list[str]:
    parts = [say("rules.dice", rules.dice)]
    if isinstance(rules, Threes):
        names = ["free_threes" if rules.free_threes else "forced_threes"]
    else:
        parts.append(say("rules.target", rules.target))
        parts += [say(f"rules.{name}", rules.heal_cap or "") for name in rules.variants]
        far = rules.largest_excess > 6
        names = [
            rules.miss,
            rules.all_hit,
            *["charge_excess"] * rules.charge_excess,
            *["direct"] * far,
        ]
        names *= "slower" not in rules.variants
    return parts + [say(f"rules.{name}") for name in names + ["one_face"] * rules.turn.one_face]


def _cost(turn: Turn[Fraction], value: Fraction, say: Language) -> dict[str, Any]:
    unit = "payoff" if turn.objective == "payoff" else _UNITS.get(turn.objective, "score")
    cost = say(f"habits.{unit}", say.decimal(abs(turn.value - value)))
    return {"cost": cost, "value": say.decimal(value), "best": say.decimal(turn.value)}


def _places(turn: Turn[Fraction]) -> dict[State, int]:
    """Each state's place from 1, the best. Unlike rounded values, places order keeps exactly."""
    values = {s: v for s, v in turn._values_with_totals.items() if s.dice < turn.rules.dice}
    order = sorted(set(values.values()), reverse=turn._goal.sense > 0)
    return {state: order.index(value) + 1 for state, value in values.items()}


def _worked_example(turn: Turn[Fraction], places: dict[State, int], say: Language) -> list[Block]:
    rules, how = turn.rules.turn, say("grid.how")
    merits = [turn._goal.sense * rules.direction * worth for worth in turn.worths.values()]
    if not rules.one_face and all(a <= b for a, b in pairwise(merits)):
        how += " " + say("grid.high" if rules.direction > 0 else "grid.low")
    lesson = lessons(turn)[:3][-1]
    # The best keep of each size; the first of them is the best of all.
    by_size: dict[int, Dice] = {}
    for option in turn.advise(lesson.roll, lesson.banked):
        by_size.setdefault(len(option.keep), option.keep)
    shown = list(by_size.values())[:_EXAMPLE_KEEPS]
    rows = []
    for keep in sorted(shown, key=len):
        after = state_after(rules, lesson.roll, lesson.banked, keep)
        figures = map(str, (after.banked, after.dice, places[after]))
        rows.append(["".join(faces(keep)), *figures, say("grid.best") * (keep == lesson.keep)])
    first = len(lesson.roll) == rules.dice
    example = say(
        "grid.first_example" if first else "grid.example",
        banked=lesson.banked,
        roll="".join(faces(lesson.roll)),
    )
    return [how, example, Grid([*say.words["grid"]["header"], ""], rows)]


def _tricet_odds(
    turn: Turn[Fraction], rules: Tricet, game: GameSolution[Any] | None, say: Language
) -> list[Block]:
    lose, stand, steal = (
        say.percent(chance) for chance in lose_stand_steal(rules, turn.distribution)
    )
    blocks: list[Block] = [say("odds.outcome", lose=lose, stand=stand, steal=steal)]
    if totals := rules.steal_totals():
        means = [say.decimal(mean_swing(rules, total), 1) for total in totals.values()]
        header = [say("odds.steal_number"), *faces(totals)]
        blocks += [say("odds.steal"), Grid(header, [[say("odds.steal_mean"), *means]])]
    if game is None:
        return [*blocks, say("odds.no_duel")]
    assert isinstance(game.position, TricetPosition)
    most = max(game.position.lives)
    lives = [n for n in (1, 3, 5, 10, 15, 20) if n < most] + [most]
    rows = [
        [str(own), *(say.percent(game.at(TricetPosition([own, n])).value) for n in lives)]
        for own in lives
    ]
    chart = Grid([say("odds.duel_side"), *map(str, lives)], rows, say("odds.duel_above"))
    return [*blocks, say("odds.duel"), chart]


def _threes_odds(
    turn: Turn[Fraction], game: GameSolution[Any] | None, say: Language
) -> list[Block]:
    assert game is not None
    sign = turn.rules.turn.direction

    def chance(to_beat: int, to_come: int) -> Any:
        position = ThreesPosition._chasing(turn.rules, to_beat, 1, to_come, CHASERS + 2)
        return game.at(position).value

    chasers = range(CHASERS + 1)
    rows = [[str(s), *(say.percent(chance(s, n)) for n in chasers)] for s in _telling_scores(turn)]
    advised = evaluate(turn.rules, text_advice(turn.rules), turn.worths).value
    good = say.listed(faces(FACES[4:] if sign > 0 else FACES[:2]))
    return [
        say("odds.chase"),
        Grid([say("odds.chase_side"), *map(str, chasers)], rows, say("odds.chase_above")),
        say("odds.advice", faces=good, **_cost(turn, advised, say)),
    ]


def _telling_scores(turn: Turn[Fraction]) -> Sequence[int]:
    """A dozen or so scores that a leader is likely to have, from the best."""
    best_first = sorted(turn.distribution, reverse=turn.rules.turn.direction > 0)
    chances = accumulate(turn.distribution[score] for score in best_first)
    likely = [score for score, p in zip(best_first, chances, strict=True) if 0.005 < p < 0.96]
    return (likely or best_first)[:: -(-len(likely) // 13) or 1]
