"""Short rules as sentences. A die is written `[5]`; each format draws it in its own way.

A line is a question and what to do on a yes. The question says all that the line needs, the dice
to keep included, so a yes never leaves the reader with nothing to keep.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from solver.output.language import Language
from solver.rules.dice import FACES
from solver.rules.turn import TurnRules
from solver.sheet.habits import ANY, Habit, Habits, Span, TwoWays

if TYPE_CHECKING:  # it needs numpy, and advice does not
    from solver.sheet.tips import Tip, When


def faces(dice: Iterable[int]) -> list[str]:
    return [f"[{face}]" for face in dice]


def question(conditions: list[str], action: str, say: Language) -> str:
    if not conditions:
        return f"{_capital(action)}."
    return f"{_capital(say.listed(conditions))}? {_capital(action)}."


def sentences(habits: Habits, say: Language) -> list[str]:
    rules = habits.rules
    best = _best(rules, "_face" * rules.one_face, rules.direction, say)
    measure = "sum" if habits.counts_banked else "roll"
    lines = [question(*_parts(habit, rules, measure, say), say) for habit in habits.lines]
    last = say(f"habits.last{'_forced' * bool(rules.forced and not rules.one_face)}", best=best)
    return [*lines, say("habits.otherwise", action=last) if lines else question([], last, say)]


def how_to_use(rules: TurnRules, lines: list[str], say: Language) -> str:
    how = "how" if not rules.forced else "forced_alone" if rules.one_face else "forced"
    in_all = say("habits.sum_whole", span="").strip()
    explained = any(in_all in line.lower() for line in lines)
    return " ".join([say(f"habits.{how}")] + [say("habits.banked")] * explained)


def fork_words(habits: TwoWays, say: Language) -> str:
    fork, rules = habits.fork, habits.high.rules
    way, other = (say(f"fork.{name}") for name in ("low", "high")[:: -fork.way])
    (one, against), (second, second_against) = map(faces, fork.faces(rules))
    more = say("fork.more" if fork.lead == 1 else "fork.more_by", fork.lead, a=one, b=against)
    if fork.seconds:
        more += say("fork.seconds", a=second, b=second_against)
    average = say.decimal(fork.halves / 2, fork.halves % 2)
    words = say("fork.how", more=more, way=way, other=other, average=average)
    if not habits.mirror:
        return words
    sums = dict.fromkeys(
        say("fork.sum", low=_span(low.points, say), high=_span(high.points, say))
        for high, low in zip(habits.high.lines, habits.low.lines, strict=True)
        if high.points != ANY
    )
    return f"{words} {say('fork.mirror', swaps=say.listed([say('fork.lowest'), *sums]))}"


def tip_sentences(tips: Sequence["Tip"], rules: TurnRules, say: Language) -> list[str]:
    lines = []
    for when, habit, relative in tips:
        conditions, action = _parts(habit, rules, "lead" if relative else "sum", say)
        lines.append(question(when_words(when, say) + conditions, action, say))
    return lines


def when_words(when: "When", say: Language, **words: str) -> list[str]:
    """Each figure has a phrase for either bound, and may have one for a bound of its own."""
    found = []
    for name, span in when:
        key, end = f"{name}_{_kind(span)}", _end(span)
        own = f"{key}_{end}" in say.words["when"]
        found.append(say(f"when.{key}{f'_{end}' * own}", end, below=end - 1, **words))
    return found


def _parts(habit: Habit, rules: TurnRules, measure: str, say: Language) -> tuple[list[str], str]:
    """The conditions and the action."""
    pick, hand, left, points = habit
    allowed = sorted(pick.faces + (() if rules.one_face else rules.forced))
    barred = sorted({*FACES} - {*allowed})
    conditions = []
    if hand != ANY:
        conditions.append(say(f"habits.hand_{_kind(hand)}", _end(hand), spelt="numbers_rolled"))
    if pick.given:
        conditions.append(say("habits.any", faces=f"[{pick.given}]"))
        first, last = (rules.points[face - 1] for face in (pick.faces[0], pick.faces[-1]))
        action = say("habits.last", best=_best(rules, "_face", first - last, say))
    elif pick.just:
        dice = "".join(faces(pick.faces * pick.just))
        conditions.append(say("habits.at_least_these", faces=dice))
        action = say("habits.count", faces=dice)
    elif left.most == 0 or not barred:
        action, left = say("habits.all"), ANY if left.holds(0) else left
        if len(barred) == 1:
            conditions.append(say("habits.none", face=faces(barred)[0]))
        elif barred:
            conditions.append(say("habits.only", faces=say.listed(faces(allowed), "or")))
    else:
        conditions.append(say("habits.any", faces=say.listed(faces(pick.faces), "or")))
        action = say("habits.faces", faces=say.listed(faces(pick.faces)))
    if pick.only_one:
        conditions.append(say("habits.only_one", face=f"[{pick.only_one}]"))
    if left != ANY:
        kind = _kind(left) if left.most else "none"
        conditions.append(say(f"habits.left_{kind}", _end(left), spelt="numbers"))
    if points != ANY:
        conditions.append(_points(habit, rules, measure, say))
    return conditions, action


def _best(rules: TurnRules, kind: str, direction: int, say: Language) -> str:
    best = say(f"habits.best{kind}_{'high' if direction > 0 else 'low'}")
    return best + say("habits.counting_threes") * (rules.points != FACES and not rules.forced)


def _points(habit: Habit, rules: TurnRules, measure: str, say: Language) -> str:
    points, whole = habit.points, not habit.left.most
    if measure == "lead":
        lead = _end(points) * (1 if points.most is None else -1)
        kind = "ahead" if lead == 1 else "ahead_by" if lead > 0 else "behind" if lead else "level"
        return say(f"chase.{kind}", abs(lead), then=say("chase.in_all" if whole else "chase.then"))
    words = say(f"habits.{measure}_{'whole' if whole else 'kept'}", span=_span(points, say))
    return words + say("habits.counting_threes") * (rules.points != FACES)


def _span(points: Span, say: Language) -> str:
    return say(f"habits.{_kind(points)}", _end(points), **points._asdict())


def _kind(span: Span) -> str:
    if span.least is None or span.most is None:
        return "at_most" if span.least is None else "at_least"
    return "exactly" if span.least == span.most else "between"


def _end(span: Span) -> int:
    return span.least if span.least is not None else span.most or 0


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
