"""The *friends*: the other players at the table that a sheet is made for."""

from solver.output.language import Language
from solver.rules import Rules
from solver.whole_game.ways import Way

TO_WIN = "win"  # in place of a way's name, for friends who play as the solver does


def ordinary(rules: Rules) -> str:
    """The name of the way in which most people play."""
    return "obvious:mixed" if picks_victims(rules) else "obvious"


def picks_victims(rules: Rules) -> bool:
    return len([choice for choice in rules.choices(3) if choice.action == "steal"]) > 1


def friends_words(friends: Way | None, rules: Rules, say: Language) -> str:
    """To follow "against"."""
    if friends is None:
        return say("friends.solver")
    name = friends.name.removesuffix(f":{friends.habit}")
    if name in ("obvious", "random", "card", "sheet"):
        does = [say(f"friends.keep_{name}")]
    elif name in rules.goals():
        does = [say("friends.keep_goal", goal=name)]
    else:
        does = [say("friends.keep_table")]
    if picks_victims(rules) and (friends.habit or not friends.chooser):
        does.append(say(f"friends.hit_{friends.habit or 'next'}"))
    return say("friends.players", do=say.listed(does))
