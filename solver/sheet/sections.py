"""What a cheat sheet says, in one language and in no format yet."""

from solver.output.language import Language
from solver.report.fair import fair_words
from solver.report.heading import sheet_heading
from solver.sheet.content import Block, Chart, Section, Sheet
from solver.sheet.cost_words import cost_in_a_turn, cost_in_games
from solver.sheet.findings import Findings
from solver.sheet.friends import friends_words
from solver.sheet.game_sheet import Box
from solver.sheet.grid import grid, is_one_row
from solver.sheet.habit_words import (
    definitions,
    fork_words,
    how_to_use,
    safeguard_words,
    sentences,
    steps,
)
from solver.sheet.habits import ForkedHabits, ShortRules
from solver.whole_game.solution import mean_accuracy, mean_chances


def card(found: Findings, say: Language) -> Sheet:
    turn = found.turn
    keeps = _keeps(found, say)
    blocks = keeps.blocks
    choices = _choices_on_a_card(found, say)
    if choices:
        blocks += [say("choice.label"), [*choices], *_on_equal_victims(choices, say)]
    if wins := found.card_wins:
        cost = cost_in_games(wins, _against(found, wins.players, say), say)
        cost += " " + found.rules.sheet().game_length(found.starts, wins, say)
    else:
        cost = _cost_in_a_turn(found, say)
    if turn.objective not in ("win", "payoff"):
        cost += " " + say(f"habits.ignores_{turn.rules.position.column}")
    if found.endless:
        cost += " " + say("odds.endless")
    blocks.append(cost)
    title, rules = sheet_heading(found.rules, turn.objective, found.position, say, brief=True)
    return Sheet(say.code, title, rules, [keeps], is_card=True)


def full_sheet(found: Findings, say: Language) -> Sheet:
    own = found.rules.sheet()
    keeps = _keeps(found, say)
    keeps.blocks.append(_cost_in_a_turn(found, say))
    sections = [keeps] + [_box(box, found, say) for box in found.boxes]
    odds = _seats(found, say) if found.table_games else []
    if found.game:
        sections += own.after_the_turn(found.game, say)
    elif found.turn.objective != "payoff":
        odds += own.odds(found.turn, found.odds_game, say)
    if found.endless:
        odds.append(say("odds.endless"))

    beside: Section | None = grid(found.turn, say)
    if beside and is_one_row(found.turn):
        sections.insert(1, beside)
        beside = None
    if odds:
        sections.append(Section(say("odds.title"), odds))
    title, rules = sheet_heading(found.rules, found.turn.objective, found.position, say)
    return Sheet(say.code, title, rules, sections, beside)


def lines(habits: ShortRules, say: Language) -> list[str]:
    """The short rules as one list, without any fork."""
    if not isinstance(habits, ForkedHabits):
        return sentences(habits, say)
    if habits.mirror:
        return sentences(habits.high, say)
    high = [f"{say('fork.going_high')} {line}" for line in sentences(habits.high, say)]
    low = [f"{say('fork.going_low')} {line}" for line in sentences(habits.low, say)]
    return high + low


def _against(found: Findings, players: int, say: Language) -> str:
    return friends_words(found.friends, found.rules, players, say)


def _cost_in_a_turn(found: Findings, say: Language) -> str:
    cost = cost_in_a_turn(found.turn, found.value, say)
    if found.game and found.friends:
        against = _against(found, found.game.position.players, say)
        cost += " " + say("friends.in_position", against=against)
    return cost


def _keeps(found: Findings, say: Language) -> Section:
    habits = found.habits
    listed = lines(habits, say)
    how = how_to_use(found.turn.rules.turn, listed, say)
    lists: list[Block]
    if isinstance(habits, ForkedHabits):
        how.insert(0, fork_words(habits, say))
        lists = [steps(habits.high, say)]
        if not habits.mirror:
            lists = [say("fork.going_high"), *lists, say("fork.going_low"), steps(habits.low, say)]
    else:
        lists = [steps(habits, say)]
    if found.safeguard:  # above the lines, as a reader stops at the first that applies
        lists.insert(0, safeguard_words(habits, say))
    in_boxes = [line for box in found.boxes if box.price.gain > 0 for line in box.lines(say)]
    how += definitions(how + listed + in_boxes, say)
    return Section(say("habits.title"), [" ".join(how), *lists] if how else lists)


def _choices_on_a_card(found: Findings, say: Language) -> list[str]:
    """What to do past the target: the lines that were found, or for a position, one by totals."""
    if not found.game:
        return [line for box in found.boxes for line in box.lines(say)]
    sections = found.rules.sheet().after_the_turn(found.game, say)
    charts = [one for section in sections for one in section.blocks if isinstance(one, Chart)]
    by_totals = [f"{totals}: {best}" for chart in charts for totals, best in chart.rows]
    return [f"{'; '.join(by_totals)}. {say('advice.you')}"] if by_totals else []


def _on_equal_victims(choices: list[str], say: Language) -> list[str]:
    """A sentence, if these lines pick a victim by their lives."""
    by_lives = (say("choice.strongest"), say("choice.weakest"))
    needed = any(action in line.lower() for action in by_lives for line in choices)
    return [say("choice.equals")] if needed else []


def _box(box: Box, found: Findings, say: Language) -> Section:
    players, gain, within = box.price
    title = say(f"boxes.{box.name}")
    if gain <= 0:
        return Section(title, [say("boxes.none")], boxed=True)
    places = 2 if within < 0.001 else 1
    points = f"{say.fixed(100 * gain, places)}\xa0±\xa0{say.margin(within, places)}"
    against = _against(found, players, say)
    price = say(f"boxes.{box.price_phrase}", players, gain=points, against=against)
    listed = box.lines(say)
    how = " ".join([say(f"boxes.{box.name}_how"), *_on_equal_victims(listed, say)])
    return Section(title, [how, [*listed], price], boxed=True)


def _seats(found: Findings, say: Language) -> list[Block]:
    games = found.table_games
    position = games[0].position
    win = mean_chances([game.win for game in games])
    standing = found.rules.words().standing(position, say, opening=len(games) > 1)
    words = [standing, say("odds.seats_reply" if games[0].ways else "odds.seats")]
    if games[0].estimated:
        accuracy = mean_accuracy(games)
        chances = [say.rough(chance, accuracy.shown_doubt) for chance in win]
        if accuracy.from_solved is None:
            words.append(say("odds.unmeasured"))
        else:
            words.append(say("odds.estimated", within=say.margin(accuracy.doubt)))
    else:
        chances = [say.points(chance, 1) for chance in win]
    if found.fair:
        words.append(fair_words(found.fair, position, say))
    header = [say(f"{found.rules.game}.place"), *map(str, range(1, position.players + 1))]
    return [" ".join(words), Chart(header, [[say("odds.wins"), *chances]])]
