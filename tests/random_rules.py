"""Small games under any of the options that a game declares, so that no new one is missed."""

from dataclasses import asdict

from solver import InputError
from solver.rules.options import Change

HEAL_CAP = 3


def changes_of(option, rules):
    """Those that "this fits" tries. It tries none of `--on`, which gets an example of each kind."""
    if option.name != "on":
        return list(option.changes(rules))
    lowest, highest = rules.totals[0], rules.totals[-1]
    examples = [
        f"{rules.target}:others:-1",
        f"{rules.target}:me:+1",
        f"{lowest}-{lowest + 1}:previous:-2",
        f"{lowest + 2}:me:0",
        f"{highest}:next:-2",
        f"{highest}:me:-1",
    ]
    return list(map(_also_on, examples))


def _also_on(text):
    return Change(f"--on {text}", "on", lambda fields: {"on": [*fields["on"], text]})


def changed(rules, change):
    """The rules with one change, or None if they do not allow it."""
    fields = asdict(rules)
    try:
        other = type(rules)(**fields | change.made(fields))
    except InputError:
        return None
    if getattr(other, "heal_cap", None):
        return type(rules)(**asdict(other) | {"heal_cap": HEAL_CAP})
    return other


def random_rules(game, dice, most_dice=3):
    """A small game with a few of the changes that its options declare."""
    rules = game(dice=dice.randint(1, most_dice))
    for _ in range(dice.randint(0, 4)):
        by_option = [changes_of(option, rules) for option in game.options()]
        changes = dice.choice([changes for changes in by_option if changes])
        rules = changed(rules, dice.choice(changes)) or rules
    return rules


def each_change(rules):
    """Every other value of every option; of a number, only the lowest and the highest."""
    for option in rules.options():
        changes = changes_of(option, rules)
        numbers = [change for change in changes if change.tried == "last"]
        for change in [c for c in changes if c not in numbers] + numbers[:1] + numbers[-1:]:
            if other := changed(rules, change):
                yield other


def named(rules):
    return " ".join([rules.game, *rules.spelt()])
