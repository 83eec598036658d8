"""The rules in force, in words and as command-line options."""

from solver.present import text
from solver.rules import Rules, Threes, Tricet
from solver.rules.dice import count_dice

_MISS = {
    "discard": "sets one die aside",
    "stop": "ends the round",
    "reroll": "sets nothing aside",
}


def title(rules: Rules) -> str:
    dice = count_dice(rules.dice)
    if isinstance(rules, Threes):
        return f"Threes Away, {rules.mode.title()}: {dice}"
    return ", ".join([f"Třicet: {dice}", f"target {rules.target}", *rules.variants])


def in_force(rules: Rules, *, whole_game: bool = False) -> text.Lines:
    """The title, and a sentence on each point where rules differ."""
    sentences = _threes(rules) if isinstance(rules, Threes) else _tricet(rules, whole_game)
    if rules.keep == "one-face":
        sentences.append("A keep is all the dice of one face.")
    return [text.bold(title(rules)), *text.paragraph(*sentences)]


def _threes(rules: Threes) -> list[str]:
    kept = "need not be kept" if rules.free_threes else "must be kept"
    return [f"A 3 scores nothing and {kept}; the {rules.mode}est total wins."]


def _tricet(rules: Tricet, whole_game: bool) -> list[str]:
    sentences = []
    if "faster" in rules.variants:
        sentences.append("Played low: a total over the target loses lives, one under it steals.")
        if rules.target == 2 * rules.dice:
            sentences.append(
                f"Target {rules.target} is the exact mirror of {5 * rules.dice}, "
                "so only another --target is really faster."
            )
    if "slower" in rules.variants:
        sentences.append("There is no steal round: the opponent loses the excess.")
        if (rules.miss, rules.all_hit, rules.charge_excess) != ("discard", "repeat", False):
            sentences.append("So --miss, --all-hit and --charge-excess change nothing.")
    else:
        then = "steal again" if rules.all_hit == "repeat" else "the steal ends"
        sentences.append(f"A steal roll with no hit {_MISS[rules.miss]}; if all hit, {then}.")
        if rules.charge_excess:
            sentences.append("The excess is taken as well as the hits.")
        if rules.largest_excess > 6:
            sentences.append("An excess above 6 is taken directly.")
    choices = [name for name in ("spite", "healing") if name in rules.variants]
    if choices and not whole_game:
        change = "change" if len(choices) > 1 else "changes"
        sentences.append(
            f"{' and '.join(choices).capitalize()} {change} nothing within one turn, "
            "only under --objective win."
        )
    if whole_game and "spite" in choices:
        sentences.append("The roller picks the victim.")
    if whole_game and "healing" in choices:
        sentences.append(f"The roller may heal instead, up to {rules.heal_cap}.")
    return sentences


def as_options(rules: Rules) -> list[str]:
    """The options that give these rules, such as `--miss stop`; defaults are left out."""
    options = []
    default: Rules
    if isinstance(rules, Tricet):
        options += [f"--variant {name}" for name in rules.variants]
        default = Tricet(dice=rules.dice, variants=rules.variants)
    else:
        default = Threes(dice=rules.dice)
    if rules.dice != type(rules)().dice:
        options.append(f"--dice {rules.dice}")
    for field, value in vars(rules).items():
        if value != getattr(default, field):
            name = value if field == "mode" else field.replace("_", "-")
            options.append(f"--{name}" if value is True or field == "mode" else f"--{name} {value}")
    return options
