"""The title and the rules in force, in either language."""

from collections.abc import Callable

from solver.output.language import Language
from solver.report.parts import ReportRules
from solver.rules import Position
from solver.rules.dice import FACES


def heading_words(
    rules: ReportRules,
    objective: str,
    position: Position | None,
    say: Language,
    *,
    brief: bool = False,
) -> tuple[str, str]:
    """A title, and the rules in force; if `brief`, only those that are not the default."""
    own = rules.words()
    title = say(f"rules.{rules.game}") if objective == "payoff" else own.title(say)
    default: Callable[..., ReportRules] = type(rules)
    usual = _phrases(default(), rules.default_goal(), say) if brief else []
    words = "; ".join(one for one in _phrases(rules, objective, say) if one not in usual)
    parts = [
        words and f"{words[0].upper()}{words[1:]}.",
        own.standing(position, say) if position else "",
    ]
    return title, " ".join(filter(None, parts))


def _phrases(rules: ReportRules, objective: str, say: Language) -> list[str]:
    named = rules.words().in_force(say)
    if objective == "payoff":  # it takes the place of all but the turn's own rules
        threes = say("rules.forced_threes" if rules.turn.forced else "rules.free_threes")
        named = [threes] * (rules.turn.points != FACES)
    named += [say("rules.one_face")] * rules.turn.one_face
    return [say("rules.dice", rules.dice), *named, say(f"goal.{objective}")]
