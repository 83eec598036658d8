"""The referee, the graph and the estimate's play-outs agree exactly on what follows a turn.

The referee is written on its own and knows no probability. We throw it every roll of a steal, and
so get the chance of each thing that can follow a total and a choice. The graph and the play-outs
must give the same chances, as fractions.
"""

import random
from collections import Counter
from copy import copy
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from random_rules import each_change, named, random_rules

from solver.games import GAMES
from solver.rules.dice import rolls
from solver.rules.table import keep_table
from solver.whole_game.graph import OUT

MOST_LIVES = 3
TURNS_COMPARED = 12


def branch(referee):
    """A referee that can play on without moving this one."""
    other = copy(referee)
    for name, value in vars(referee).items():
        if name != "rules":
            setattr(other, name, copy(value))
    return other


def after_the_steal(referee):
    """Each way in which the turn can end from here, with its chance."""
    if referee.phase != "steal":
        return [(referee, Fraction(1))]
    enough = MOST_LIVES * len(referee.standing)  # hits, after which more can change nothing
    endings, stealing = [], [(referee, Fraction(1))]
    while stealing:
        alike = {}
        for before, chance in stealing:
            throws = steal_rolls(before.hand, before.steal.number)
            if before.steal.hits >= enough:
                throws = [(throws[0][0], 1)]
            for roll, share in throws:
                after = branch(before)
                after.play(roll, before.steal.keep_from(roll))
                if after.phase == "steal":
                    key = tuple(vars(after.steal).values())
                    alike[key] = after, alike.get(key, (None, 0))[1] + chance * share
                else:
                    endings.append((after, chance * share))
        stealing = list(alike.values())
    return endings


@cache
def steal_rolls(dice, number):
    """A roll with no hit, one with one hit, and so on, each with the chance of so many."""
    examples, chances = {}, Counter()
    for roll, ways in rolls(dice).items():
        examples[roll.count(number)] = roll
        chances[roll.count(number)] += Fraction(ways, 6**dice)
    return [(examples[hits], chances[hits]) for hits in range(dice + 1)]


def refereed(referee):
    """By the place of a total and by choice (None if it leaves none), how the turn can end."""
    turn, found = referee.rules.turn, {}
    making = {turn.score(roll): roll for roll in rolls(turn.dice)}
    for place, total in enumerate(keep_table(turn).totals):
        rolled = branch(referee)
        rolled.record(making[total], making[total])
        if rolled.phase != "choice":
            found[place, None] = [(rolled, Fraction(1))]
            continue
        for choice in rolled.choices:
            chosen = branch(rolled)
            chosen.choose(choice)
            found[place, choice] = after_the_steal(chosen)
    return found


def shares(referee):
    """Each seat's share of the win, if nothing that is still to come can change it."""
    # Those who draw for the first turn of a play-off have equal chances.
    winners = referee.may_start if len(referee.may_start) > 1 else referee.winners
    if not winners:
        return None
    return tuple(Fraction(seat in winners, len(winners)) for seat in range(len(referee.standing)))


def tally(outcomes):
    chances = Counter()
    for outcome, chance in outcomes:
        chances[outcome] += chance
    return {outcome: chance for outcome, chance in chances.items() if chance}


def in_the_graph(graph, referee):
    """By seat: the position and the column that hold its chance, or its share if that is known."""
    if shares(referee):
        return shares(referee)
    number = graph.number(referee.position)
    columns = dict(zip(referee.listed, graph.by_player(referee.position), strict=True))
    return tuple(
        0 if columns.get(seat, OUT) == OUT else (number, columns[seat])
        for seat in range(len(referee.standing))
    )


def compare_with_the_graph(graph, referee, endings):
    number, finished = graph.number(referee.position), graph.finished()
    outcomes, now = graph.outcomes(number), in_the_graph(graph, referee)
    (following,), (seatings,) = graph.successors(np.array([number]))

    def after(slot):
        there, seating = following[slot], outcomes.seatings[seatings[slot]]
        for held in now:
            column = seating[held[1]] if held else OUT
            if column == OUT:
                yield 0
            else:
                yield finished[there][column] if there in finished else (there, column)

    for (place, choice), ends in endings.items():
        slots = outcomes.chances[place][choice]
        ours = tally((tuple(after(slot)), chance) for slot, chance in slots.items())
        assert ours == tally((in_the_graph(graph, end), chance) for end, chance in ends)


def as_state(guide, referee):
    """A state starts with the mover's seat, and ends with a number for each seat."""
    state = guide.state(referee.position)
    by_seat = dict(zip(referee.listed, state[-guide.players :], strict=False))
    between = state[1 : -guide.players]
    return (referee.mover, *between, *(by_seat.get(seat, 0) for seat in range(guide.players)))


def compare_with_the_play_outs(guide, referee, endings):
    state = np.array([as_state(guide, referee)])
    (guesses,) = guide.after(state)
    slots = np.arange(len(guesses))
    states, over = guide.advance(state.repeat(len(slots), axis=0), slots)

    def played(slot):
        if over[slot]:  # then the play-outs take the guess for the result
            return "over", *np.round(guesses[slot], 9).tolist()
        return tuple(states[slot].tolist())

    def truly(end):
        if shares(end):
            return "over", *(round(float(share), 9) for share in shares(end))
        return as_state(guide, end)

    for (place, choice), ends in endings.items():
        chances = guide.outcomes.chances[place][choice]
        ours = tally((played(slot), chance) for slot, chance in chances.items())
        assert ours == tally((truly(end), chance) for end, chance in ends)


def some_turns(rules, start, dice):
    """Turns that can follow the start, each with all the ways in which it can end."""
    referee = rules.referee(start)
    for _ in range(TURNS_COMPARED):
        endings = refereed(referee)
        yield referee, endings
        referee, _ = dice.choice(dice.choice(list(endings.values())))
        if shares(referee):
            referee = rules.referee(start)


def compare(rules, start, dice):
    graph = rules.graph(start)
    guide = rules.guide(start, False, lambda done: None)
    for referee, endings in some_turns(rules, start, dice):
        compare_with_the_graph(graph, referee, endings)
        compare_with_the_play_outs(guide, referee, endings)


def start_of(rules, standing, rounds=1):
    return rules.position.read(standing, {"rounds": str(rounds)})[0]


def small_game(game):
    return game(dice=2)


CHANGED = [rules for game in GAMES.values() for rules in each_change(small_game(game))]


@pytest.mark.parametrize("rules", CHANGED, ids=named)
def test_under_each_option(rules):
    compare(rules, start_of(rules, [3, 2, 3], rounds=2), random.Random(0))


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_under_random_options(game, seed):
    dice = random.Random(seed)
    rules = random_rules(game, dice)
    standing = [dice.randint(1, MOST_LIVES) for _ in range(dice.randint(2, 4))]
    compare(rules, start_of(rules, standing, rounds=dice.randint(1, 2)), dice)


def third_turn_as_refereed(rules, rounds):
    """All that the referee allows and does in the third turn of a game."""
    referee = rules.referee(start_of(rules, [3, 3, 2], rounds))
    referee.skip_to(2)
    keeps = [rules.turn.legal_keeps(roll) for roll in rolls(rules.dice)]
    return keeps, {
        asked: tally(((end.mover, *end.standing, *end.winners), chance) for end, chance in ends)
        for asked, ends in refereed(referee).items()
    }


@pytest.mark.parametrize("rules", CHANGED, ids=named)
def test_each_option_acts(rules):
    """Or all three could agree by ignoring it."""
    plain = small_game(type(rules))
    assert any(third_turn_as_refereed(rules, n) != third_turn_as_refereed(plain, n) for n in (1, 2))
