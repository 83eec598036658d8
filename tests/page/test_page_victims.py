"""Whom to hit: the page's play-outs, held to Python's solves for the same described players."""

import random
from dataclasses import asdict
from statistics import correlation, mean, stdev

import pytest
from page_script import ask, form, needs_node
from random_rules import each_change, named

from solver import Tricet, TricetPosition, solve_game
from solver.simulation.seats import Describer
from solver.whole_game.progress import no_progress

pytestmark = needs_node

SPITE = {"variants": ["spite"]}
NAMES = {f"name{row}": name for row, name in enumerate(["Eva", "Ota", "Ida", "Jan", "Ema"], 1)}
VARIES = "It expects {} to vary whom they hit."
SHOWN = "From their hits, it expects Ota to hit {}."
# Chances from 32,000 games have a standard error of up to 0.28 points.
SAMPLING = 0.01


def advice(lives, moves=(), rules=SPITE, more=None, **how):
    fields = form("tricet", rules, lives=lives) | NAMES | (more or {})
    return ask("victims", {"fields": fields, "moves": list(moves)} | how)


def lap(players, victims):
    """Moves that change no lives: the seats in `victims` aim at theirs and miss, the rest stand."""
    turns = [f"t31 c{victims[seat]} h0" if seat in victims else "t30" for seat in range(players)]
    return " ".join(turns).split()


def values(found, total):
    return {use["target"]: use["value"] for use in found["targets"][total]}


def solved_values(game, total):
    return {(use.victim or 1) - 1: use.value for use in game.choices(total)}


@pytest.mark.parametrize(
    ("players", "least", "most", "options"),
    [(6, 2, 5, SPITE), (3, 3, 10, {"variants": ["spite", "healing"], "heal_cap": 20})],
)
def test_the_victim_costs_little_beside_the_best_reply(players, least, most, options):
    dice, seats = random.Random(30), ["reply", *["obvious:mixed"] * (players - 1)]
    game = solve_game(Tricet(**options), TricetPosition([most] * players), seats=seats)
    costs = []
    for _ in range(5):
        lives = [dice.randint(least, most) for _ in seats]
        found = advice(lives, rules=options, made=[*range(31, 37)])
        best = game.at(TricetPosition(lives))
        assert found["value"] == pytest.approx(best.value, abs=0.03)
        for total in range(31, 37):
            solved = solved_values(best, total)
            costs.append(max(solved.values()) - solved[found["targets"][total][0]["target"]])
    assert mean(costs) <= 0.001


def test_the_mover_goes_on_to_heal_in_later_turns():
    options, lives = {"variants": ["spite", "healing"], "heal_cap": 20}, [8, 20, 20]
    best, never_heals = (
        solve_game(Tricet(**options), TricetPosition(lives), seats=[way, *["obvious:mixed"] * 2])
        for way in ("reply", "margin:leader")
    )
    found = values(advice(lives, rules=options), 30)[0]
    assert best.turn.worths[30] - found < found - never_heals.turn.worths[30]


TOGETHER = [
    Tricet(**SPITE, spill=True, on=["28-29:previous:-2", "30:others:-1", "27:next:-3"]),
    Tricet(victim="previous", spill=True, heal_cap=6, on=["29:me:+3", "30:others:-2"]),
]


@pytest.mark.parametrize(
    "rules",
    [
        *TOGETHER,
        *(
            pytest.param(rules, marks=pytest.mark.slow)
            for rules in each_change(Tricet(**SPITE))
            if rules.dice == 6 and "spite" in rules.variants and "healing" not in rules.variants
        ),
    ],
    ids=named,
)
def test_the_games_follow_the_rules(rules):
    """Each total's worth, where the mover goes on as the play-outs suppose."""
    lives = [3, 1, 2] if rules.lives_can_rise else [5, 3, 6, 2]
    picks = "spite" in rules.variants
    mover, others = ("margin:leader", "obvious:mixed") if picks else ("margin", "obvious")
    game = solve_game(rules, TricetPosition(lives), seats=[mover, *[others] * (len(lives) - 1)])
    found = advice(lives, rules=asdict(rules))
    for total, worth in game.turn.worths.items():
        ours = values(found, total)
        solved = solved_values(game, total) if len(ours) > 1 else dict.fromkeys(ours, worth)
        assert ours == pytest.approx(solved, abs=SAMPLING), total


@pytest.mark.parametrize("options", [{}, {"variants": ["faster"]}, {"keep": "one-face"}])
def test_the_obvious_keeps_are_pythons(options):
    rules = Tricet(**options)
    way = Describer(rules, TricetPosition([1, 1]), no_progress)("obvious")
    found = ask("totalsAt", {"fields": form("tricet", options), "level": "obvious"})
    assert found[6:] == pytest.approx(list(map(float, way.distribution.values())))


# From Ota, in seat 1, each habit has a victim of its own.
FIVE = [6, 5, 4, 7, 2]


@pytest.mark.parametrize(
    ("victim", "habit", "words"),
    [
        (3, "leader", "whoever has most lives"),
        (4, "weakest", "whoever has fewest lives"),
        (2, "next", "the next player"),
        (0, "previous", "the previous player"),
    ],
)
def test_hits_show_a_habit_and_the_advice_follows_it(victim, habit, words):
    found = advice(FIVE, lap(5, {1: victim}) * 3)
    assert found["supposed"][1:] == [SHOWN.format(words), VARIES.format("Ida, Jan, and Ema")]
    seats = ["margin:leader", f"obvious:{habit}", *["obvious:mixed"] * 3]
    game = solve_game(Tricet(**SPITE), TricetPosition(FIVE), seats=seats)
    assert values(found, 31) == pytest.approx(solved_values(game, 31), abs=SAMPLING)


@pytest.mark.parametrize(
    ("victims", "words"),
    [
        ([], None),
        ([3], None),  # one who varies hits the leader 5 times in 12
        ([3, 4, 3, 2, 4], None),
        ([3, 3, 3, 2, 3, 3, 3], "whoever has most lives"),
        ([2, 0] * 3, "at random"),
    ],
)
def test_a_habit_takes_more_than_one_hit_and_survives_an_odd_one(victims, words):
    found = advice(FIVE, [move for victim in victims for move in lap(5, {1: victim})])
    expected = SHOWN.format(words) if words else VARIES.format("Ota, Ida, Jan, and Ema")
    assert found["supposed"][1] == expected


def test_a_hit_that_several_habits_explain_shows_little():
    """Ida is both the leader and the weakest, so one who varies would mostly hit her too."""
    found = advice([4, 4, 4, 4, 4], lap(5, {1: 2}) * 3)
    assert found["supposed"][1] == VARIES.format("Ota, Ida, Jan, and Ema")


def test_a_turn_with_no_victim_to_pick_shows_nothing():
    rules = {"variants": ["spite", "healing"], "on": ["29:next:-1"]}
    forced = ["t30", "t29", "t30", "t30"] * 4
    shown = lap(4, {1: 0}) * 3
    found = advice([2, 9, 20, 25], [*forced, *lap(4, {1: 1}) * 9, *shown, *shown], rules)
    assert found["supposed"][2] == SHOWN.format("whoever has fewest lives")
    assert advice([2, 9, 20, 25], forced, rules)["supposed"][1:] == [
        "It does not expect them to heal.",
        VARIES.format("Ota, Ida, and Jan"),
    ]


def test_the_computer_is_known_by_its_level_whatever_it_hit():
    lives, levels = [7, 5, 4, 6], {"level2": "obvious", "level3": "best", "level4": "obvious"}
    found = advice(lives, lap(4, {1: 0}) * 3, more=levels)
    assert found["supposed"] == ["The computer is expected to play at its level."]
    seats = ["margin:leader", "obvious:next", "margin:leader", "obvious:next"]
    game = solve_game(Tricet(**SPITE), TricetPosition(lives), seats=seats)
    assert values(found, 32) == pytest.approx(solved_values(game, 32), abs=SAMPLING)


def test_a_position_always_gets_the_same_advice_and_keeps_agree_with_victims():
    found = advice(FIVE)
    assert advice(FIVE, lap(5, {})) == found
    (both,) = (keep for keep in found["keeps"] if keep["keep"] == [4, 6])
    assert both["value"] == max(values(found, 34).values())


def test_once_the_total_is_in_its_victims_are_told_apart_better():
    def error(**how):
        best, *others = advice([30] * 8, **how)["targets"][33]
        pairs = (zip(best["batches"], use["batches"], strict=True) for use in others)
        return mean(stdev(a - b for a, b in pair) for pair in pairs)

    assert error(made=[33]) < error() / 2


def test_about_equal_comes_from_the_true_error_of_games_played_in_common():
    seats = ["margin:leader", *["obvious:mixed"] * 3]
    game = solve_game(Tricet(**SPITE), TricetPosition([12] * 4), seats=seats)
    misses, correlations, verdicts = [], [], set()
    for lives in ([12] * 4, [9, 11, 10, 8], [5, 12, 9, 11], [11, 6, 7, 8]):
        found = advice(lives)
        for total in range(31, 37):
            best, *others = found["targets"][total]
            solved = solved_values(game.at(TricetPosition(lives)), total)
            for use in others:
                leads = [a - b for a, b in zip(best["batches"], use["batches"], strict=True)]
                error = stdev(leads) / len(leads) ** 0.5
                assert use["close"] == (mean(leads) < 2.5 * error)
                true_lead = solved[best["target"]] - solved[use["target"]]
                misses.append((use["loss"] - true_lead) / error)
                correlations.append(correlation(best["batches"], use["batches"]))
                verdicts.add(use["close"])
    assert verdicts == {True, False}
    assert 0.5 < mean(miss**2 for miss in misses) ** 0.5 < 1.5
    assert mean(correlations) > 0.25  # separate games would give 0


def test_the_review_judges_a_victim_by_what_was_known_then():
    lives, rules = [6, 7, 1], Tricet(**SPITE)

    def best(*habits):
        seats = ["reply", *(f"obvious:{habit}" for habit in habits)]
        return solve_game(rules, TricetPosition(lives), seats=seats).choices(31)[0].victim - 1

    at_first, later = best("mixed", "mixed"), best("leader", "leader")
    assert at_first != later
    first = lap(3, {0: at_first})
    moves = [*first, *lap(3, {1: 0, 2: 1}) * 6, *first]
    assert advice(lives, moves, graded=True)["mistakes"][0] == [21]


def test_a_game_that_all_but_never_ends_has_no_chances():
    assert advice([30] * 8, rules=SPITE | {"on": ["7-36:me:0"]}) is None
