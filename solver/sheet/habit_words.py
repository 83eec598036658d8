"""Short rules as sentences. A die is written `[5]`; each format draws it in its own way.

A line is a question and what to do on a yes. The question says all that the line needs, the dice
to keep included, so a yes never leaves the reader with nothing to keep.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from solver.output.language import Language, capitalised
from solver.rules.dice import FACES
from solver.rules.turn import TurnRules
from solver.sheet.content import Chart, Steps
from solver.sheet.habits import ANY, HIGH, ForkedHabits, Habit, Habits, ShortRules, Span
from solver.sheet.tips import Tip
from solver.sheet.when import When

# What a line's points count: this roll alone, the bank too, or the lead over the score to beat.
Measure = Literal["roll", "sum", "lead"]


def faces(dice: Iterable[int]) -> list[str]:
    return [f"[{face}]" for face in dice]


def question(conditions: list[str], action: str, say: Language) -> str:
    if not conditions:
        return f"{capitalised(action)}."
    *first, last = conditions
    asked = say("habits.both", first=", ".join(first), last=last) if first else last
    return f"{capitalised(asked)}? {capitalised(action)}."


def sentences(habits: Habits, say: Language) -> list[str]:
    rules = habits.rules
    measure: Measure = "sum" if habits.counts_banked else "roll"
    lines = [_line(habit, [], rules, measure, say) for habit in habits.lines + habits.charted]

    best = _best_dice(rules, rules.direction, say)
    if rules.forced and not rules.one_face:
        last_resort = say("habits.last_forced", best=best)
    else:
        last_resort = say("habits.last", best=best)
    if not lines:
        return [question([], last_resort, say)]
    return [*lines, say("habits.otherwise", action=last_resort)]


def steps(habits: Habits, say: Language) -> Steps:
    """The sentences as they are printed: with a chart in place of those that it holds."""
    *lines, last_resort = sentences(habits, say)
    if len(habits.charted) < 2:
        return [*lines, last_resort]
    hands, keeps = [say("habits.chart_hand")], [say("habits.chart_keep")]
    for habit in habits.charted:
        least, most = habit.rolled.least or 2, habit.rolled.most or habits.rules.dice
        dice = most if least == most else f"{least}–{most}"
        hands.append(say("habits.chart_dice", most, dice=dice))
        keeps.append(" ".join(faces(habit.pick.faces)))
    return [*lines[: len(habits.lines)], say("habits.chart"), Chart(hands, [keeps]), last_resort]


def safeguard_words(habits: ShortRules, say: Language) -> str:
    forked = isinstance(habits, ForkedHabits)
    rules = habits.high.rules if isinstance(habits, ForkedHabits) else habits.rules
    phrase = "habits.safeguard_face" if rules.one_face else "habits.safeguard"
    best = _best_dice(rules, rules.direction, say)
    return say(phrase, best=best + say("fork.or_lowest") if forked else best)


def tip_sentences(tips: Sequence[Tip], rules: TurnRules, say: Language) -> list[str]:
    return [
        _line(tip.habit, when_words(tip.when, say), rules, "lead" if tip.relative else "sum", say)
        for tip in tips
    ]


def _asks(lines: Iterable[str]) -> bool:
    """Whether any is a question, so that there can be a "first yes"."""
    return any("?" in line for line in lines)


def how_to_use(rules: TurnRules, lines: Iterable[str], say: Language) -> list[str]:
    """The sentences to stand above these lines."""
    if rules.forced and rules.one_face:
        if_not = "habits.if_not_how" if _asks(lines) else "habits.if_not"
        return [say("habits.forced_alone"), say(if_not)]
    how = [say("habits.how")] if _asks(lines) else []
    return [*how, say("habits.forced")] if rules.forced else how


def definitions(printed: Iterable[str], say: Language) -> list[str]:
    """Of those terms in the language file that these sentences use."""
    words = " ".join(printed).lower()
    return [definition for term, definition in say.words["terms"].items() if term in words]


def fork_words(habits: ForkedHabits, say: Language) -> str:
    fork = habits.fork
    (best, worst), (second_best, second_worst) = map(faces, fork.rival_faces(habits.high.rules))
    more = say("fork.more" if fork.lead == 1 else "fork.more_by", fork.lead, a=best, b=worst)
    if fork.second_faces:
        more += say("fork.second_faces", a=second_best, b=second_worst)
    words = say(
        "fork.how",
        more=more,
        direction=say(f"fork.{_direction_name(fork.direction)}"),
        other=say(f"fork.{_direction_name(-fork.direction)}"),
        average=say.decimal(fork.halves / 2, places=0 if fork.halves % 2 == 0 else 1),
    )
    if not habits.mirror:
        return words
    sums = dict.fromkeys(
        say("fork.sum", low=_span_words(low.points, say), high=_span_words(high.points, say))
        for high, low in zip(habits.high.lines, habits.low.lines, strict=True)
        if high.points != ANY
    )
    swaps = say.listed([say("fork.lowest"), *sums])
    return f"{words} {say('fork.mirror', swaps=swaps)}"


def when_words(when: When, say: Language, **blanks: str) -> list[str]:
    """A figure has a phrase such as `players_at_most`, and may have `players_at_most_2` too."""
    found = []
    for name, span in when:
        bound = _bound(span)
        key = f"when.{name}_{_kind(span)}"
        if say.has(f"{key}_{bound}"):
            key = f"{key}_{bound}"
        found.append(say(key, bound, below=bound - 1, **blanks))
    return found


def _line(habit: Habit, first: list[str], rules: TurnRules, measure: Measure, say: Language) -> str:
    """One habit as a question and an action. The conditions in `first` open the question."""
    _, rolled, left, points = habit
    conditions = list(first)
    if rolled != ANY:
        phrase = f"habits.hand_{_kind(rolled)}"
        ends = {"least": rolled.least, "most": rolled.most}
        conditions.append(say(phrase, _bound(rolled), spelt="numbers_rolled", **ends))
    on_faces, action = _faces_and_action(habit, rules, say)
    conditions += on_faces
    goes_without_saying = _keeps_everything(habit, rules) and left.holds(0)
    if left != ANY and not goes_without_saying:
        phrase = f"habits.left_{_kind(left)}"
        kept = say.listed(faces(_faces_kept(habit, rules)), "or")
        conditions.append(say(phrase, _bound(left), spelt="numbers", faces=kept))
    if points != ANY:
        conditions.append(_points_words(habit, rules, measure, say))
    return question(conditions, action, say)


def _faces_and_action(habit: Habit, rules: TurnRules, say: Language) -> tuple[list[str], str]:
    """What the line asks about the faces rolled, if anything, and what it keeps."""
    pick = habit.pick
    if not _keeps_everything(habit, rules):
        asked = say("habits.any", faces=say.listed(faces(pick.faces), "or"))
        return [asked], say("habits.faces", faces=say.listed(faces(_faces_kept(habit, rules))))

    allowed = _faces_kept(habit, rules)
    barred = [face for face in FACES if face not in allowed]
    if not barred:
        return [], say("habits.all")
    if len(barred) == 1:
        return [say("habits.none", face=f"[{barred[0]}]")], say("habits.all")
    return [say("habits.only", faces=say.listed(faces(allowed), "or"))], say("habits.all")


def _faces_kept(habit: Habit, rules: TurnRules) -> list[int]:
    forced = () if rules.one_face else rules.forced
    return sorted(habit.pick.faces + forced)


def _keeps_everything(habit: Habit, rules: TurnRules) -> bool:
    return habit.left.most == 0 or len(_faces_kept(habit, rules)) == len(FACES)


def _best_dice(rules: TurnRules, direction: int, say: Language) -> str:
    """Such as "the highest die"."""
    kind = "best_face" if rules.one_face else "best"
    words = say(f"habits.{kind}_{_direction_name(direction)}")
    if rules.points != FACES and not rules.forced:
        words += say("habits.counting_threes")
    return words


def _points_words(habit: Habit, rules: TurnRules, measure: Measure, say: Language) -> str:
    of_whole_roll = not habit.left.most
    if measure == "lead":
        return _lead_words(habit.points, of_whole_roll, say)
    dice = "whole" if of_whole_roll else "kept"
    words = say(f"habits.{measure}_{dice}", span=_span_words(habit.points, say))
    if rules.points != FACES:
        words += say("habits.counting_threes")
    return words


def _lead_words(points: Span, of_whole_roll: bool, say: Language) -> str:
    """Going low, "at most −2" from the score to beat is a lead of 2."""
    lead = _bound(points) if points.most is None else -_bound(points)
    if lead > 1:
        kind = "ahead_by"
    elif lead == 1:
        kind = "ahead"
    elif lead == 0:
        kind = "level"
    else:
        kind = "behind"
    dice = say("chase.in_all" if of_whole_roll else "chase.then")
    return say(f"chase.{kind}", abs(lead), then=dice)


def _span_words(points: Span, say: Language) -> str:
    return say(f"habits.{_kind(points)}", _bound(points), least=points.least, most=points.most)


def _kind(span: Span) -> str:
    if span.least is None:
        return "at_most"
    if span.most is None:
        return "at_least"
    return "exactly" if span.least == span.most else "between"


def _bound(span: Span) -> int:
    """The end that is given; of two, the lower."""
    if span.least is not None:
        return span.least
    return span.most or 0


def _direction_name(direction: int) -> str:
    return "high" if direction >= HIGH else "low"
