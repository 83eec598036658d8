"""The title and the rules in force. Reports and sheets state them from the same phrases."""

from collections.abc import Callable

from solver.output import text
from solver.output.language import Language, capitalised
from solver.report.language import report_language
from solver.report.parts import ReportRules
from solver.rules import Position
from solver.rules.dice import FACES


def in_force(
    rules: ReportRules, say: Language | None = None, *, whole_game: bool = False
) -> text.Lines:
    """A report's title, and a sentence for each rule on which tables differ."""
    return as_lines(_title_and_rules(rules, say or report_language(), whole_game))


def report_heading(
    rules: ReportRules,
    objective: str,
    position: Position | None,
    say: Language,
    *,
    opening: bool = False,
) -> list[str]:
    """The title, then paragraphs: the rules in force, and any position."""
    if objective == "payoff":
        return list(sheet_heading(rules, objective, None, say))
    heading = _title_and_rules(rules, say, whole_game=position is not None)
    if position:
        heading.append(rules.words().standing(position, say, opening=opening))
    return heading


def house_rules(rules: ReportRules, say: Language) -> list[str]:
    """A sentence for each rule in force that is neither the default nor in a report's title."""
    usual = _sentences(_default(rules), say)
    return [sentence for sentence in _sentences(rules, say) if sentence not in usual]


def as_lines(heading: list[str]) -> text.Lines:
    title, *paragraphs = heading
    return [text.bold(title), *(line for one in paragraphs for line in text.paragraph(one))]


def sheet_heading(
    rules: ReportRules,
    objective: str,
    position: Position | None,
    say: Language,
    *,
    brief: bool = False,
) -> tuple[str, str]:
    """A title, and the rules as a list; if `brief`, only those that are not the default."""
    words = rules.words()
    title = say(f"title.{rules.game}") if objective == "payoff" else words.title(say)
    phrases = _sheet_phrases(rules, objective, say)
    if brief:
        usual = _sheet_phrases(_default(rules), rules.default_goal(), say)
        phrases = [phrase for phrase in phrases if phrase not in usual]
    sentences = [capitalised("; ".join(phrases)) + "."] if phrases else []
    if position:
        sentences.append(words.standing(position, say))
    return title, " ".join(sentences)


def _default(rules: ReportRules) -> ReportRules:
    game: Callable[..., ReportRules] = type(rules)
    return game()


def _title_and_rules(rules: ReportRules, say: Language, whole_game: bool) -> list[str]:
    words = rules.words()
    sentences = _sentences(rules, say) + words.notes(say)
    if not whole_game:
        sentences += words.notes_on_one_turn(say)
        if idle := words.idle_flags():
            sentences.append(say("note.between_turns", len(idle), flags=say.listed(idle)))
    return [words.report_title(say), " ".join(sentences)]


def _sentences(rules: ReportRules, say: Language) -> list[str]:
    phrases = rules.words().in_force(say) + _on_the_keep(rules, say)
    return [capitalised(phrase) + "." for phrase in phrases]


def _sheet_phrases(rules: ReportRules, objective: str, say: Language) -> list[str]:
    phrases = [say("rules.dice", rules.dice)]
    if objective != "payoff":  # a payoff takes the place of all but the turn's own rules
        phrases += rules.words().targets(say) + rules.words().in_force(say)
    elif rules.turn.points != FACES:
        phrases.append(say("rules.forced_threes" if rules.turn.forced else "rules.free_threes"))
    return [*phrases, *_on_the_keep(rules, say), say(f"goal.{objective}")]


def _on_the_keep(rules: ReportRules, say: Language) -> list[str]:
    return [say("rules.one_face")] if rules.turn.one_face else []
