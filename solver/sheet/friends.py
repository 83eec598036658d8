"""The *friends*: the other players at the table that a sheet is made for."""

from solver.output.language import Language
from solver.rules import Rules
from solver.rules.dice import FACES
from solver.sheet.habit_words import faces
from solver.turn.policies import text_advice
from solver.whole_game.ways import Way

TO_WIN = "win"  # in place of a way's name, for friends who play as the solver does


def ordinary(rules: Rules) -> str:
    """The name of the way in which most people play."""
    return "obvious:mixed" if picks_victims(rules) else "obvious"


def picks_victims(rules: Rules) -> bool:
    return len([choice for choice in rules.choices(3) if choice.action == "steal"]) > 1


def friends_words(friends: Way | None, rules: Rules, players: int, say: Language) -> str:
    """To follow "against", at a table of so many."""
    if friends is None:
        return say("friends.solver")
    opponents = players - 1
    does = [_keeps(friends.name.removesuffix(f":{friends.habit}"), rules, opponents, say)]
    if opponents > 1 and picks_victims(rules) and (friends.habit or not friends.chooser):
        does.append(say(f"friends.hit_{friends.habit or 'next'}"))
    return say("friends.players", opponents, do=say.listed(does))


def _keeps(way: str, rules: Rules, opponents: int, say: Language) -> str:
    if way == "obvious" and rules.turn.one_face:
        return say("friends.keep_obvious_face", opponents)
    if way == "obvious":
        keep = text_advice(rules)
        # Of a pair of any other face, it keeps just one.
        good = [face for face in FACES if keep((face, face), 0) == (face, face)]
        return say("friends.keep_obvious", opponents, faces=say.listed(faces(good), "or"))
    if way in ("random", "card", "sheet"):
        return say(f"friends.keep_{way}", opponents)
    if way in rules.goals():
        return say("friends.keep_goal", opponents, goal=say(f"friends.goal_{way}"))
    return say("friends.keep_table", opponents)
