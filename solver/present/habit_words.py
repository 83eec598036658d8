"""Habits as sentences. A die is written `[5]`; each format draws it in its own way."""

from collections.abc import Iterable

from solver.present.language import Language
from solver.rules.dice import FACES
from solver.turn.habits import ANY, Habit, Habits, Span


def faces(dice: Iterable[int]) -> list[str]:
    return [f"[{face}]" for face in dice]


def sentences(habits: Habits, say: Language) -> list[str]:
    rules = habits.rules
    best = say(f"habits.best{'_face' * rules.one_face}_{'high' if rules.direction > 0 else 'low'}")
    if rules.points != FACES and not rules.forced:
        best += say("habits.counting_threes")
    lines = [_sentence(habit, habits, say) for habit in habits.lines]
    if not lines:
        return [
            say(
                "habits.alone_forced" if rules.forced and not rules.one_face else "habits.alone",
                best=best,
            )
        ]
    last = "habits.otherwise_forced" if rules.forced and not rules.one_face else "habits.otherwise"
    return [*lines, say(last, best=best)]


def how_to_use(habits: Habits, say: Language) -> str:
    rules = habits.rules
    return say(
        "habits." + ("how" if not rules.forced else "forced_alone" if rules.one_face else "forced")
    )


def _sentence(habit: Habit, habits: Habits, say: Language) -> str:
    pick, hand, left, points = habit
    allowed = sorted(pick.faces + (() if habits.rules.one_face else habits.rules.forced))
    conditions = []
    if pick.just:
        keep = say("habits.count", faces="".join(faces(pick.faces * pick.just)))
    elif left.most == 0 or len(allowed) == len(FACES):
        keep, left = say("habits.all"), ANY if left.holds(0) else left
        if len(barred := sorted({*FACES} - {*allowed})) == 1:
            conditions.append(say("habits.none", face=faces(barred)[0]))
        elif barred:
            conditions.append(say("habits.only", faces=say.listed(faces(allowed), "or")))
    else:
        keep = say("habits.faces", faces=say.listed(faces(pick.faces)))
    if left != ANY:
        kind = _kind(left) if left.most else "none"
        conditions.append(say(f"habits.left_{kind}", _end(left), spelt=True))
    if hand != ANY:
        conditions.append(say(f"habits.hand_{_kind(hand)}", _end(hand), spelt=True))
    if pick.only_one:
        conditions.append(say("habits.only_one", face=f"[{pick.only_one}]"))
    if points != ANY:
        span = say(f"habits.{_kind(points)}", _end(points), **points._asdict())
        measure = "total" if habit.left.most == 0 else "banked"
        conditions.append(say(f"habits.{measure if habits.counts_banked else 'points'}", span=span))
    return (
        say("habits.line", keep=keep, conditions=say.listed(conditions))
        if conditions
        else f"{keep}."
    )


def _kind(span: Span) -> str:
    if span.least is None or span.most is None:
        return "at_most" if span.least is None else "at_least"
    return "exactly" if span.least == span.most else "between"


def _end(span: Span) -> int:
    return span.least if span.least is not None else span.most or 0
