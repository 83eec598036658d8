"""The win chance that one player gives up by following an estimate where the others play the solve.

Each turn of theirs adds what its advice loses against the best reply, by the solved table. The mean
of that sum over games is the loss; the seat is drawn at random, and ± is a 95% interval.
"""

import numpy as np
from measure import print_table

from solver import Threes, ThreesPosition, Tricet, TricetPosition, solve_game
from solver.games.threes.whole_game.guide import ThreesGuide
from solver.games.tricet.whole_game import grid
from solver.games.tricet.whole_game.guide import TricetGuide
from solver.whole_game import play_outs
from solver.whole_game.floating.batch import best_choices, best_play, slot_chances

GAMES = 6000


def loss(guide, start, true_after) -> str:
    """`true_after(states, slots)` gives the mover's solved chance after each slot."""
    dice = np.random.default_rng(1)
    states, playing = np.tile(guide.state(start), (GAMES, 1)), np.arange(GAMES)
    follower, lost, slots = dice.integers(start.players, size=GAMES), np.zeros(GAMES), None
    while len(playing):
        truth = true_after(states, slots)
        worths, choices = best_choices(guide.outcomes, truth)
        best = best_play(guide.rules, worths)
        moves = slot_chances(guide.outcomes, best.chances, choices, truth.shape[1])
        if (theirs := states[:, 0] == follower[playing]).any():
            moves[theirs] = play_outs.turn(guide, states[theirs])[0]
        lost[playing] += best.value - (moves * truth).sum(axis=1)
        sums = moves.cumsum(axis=1)
        slots = (sums <= dice.random((len(states), 1)) * sums[:, -1:]).sum(axis=1)
        states, over = guide.advance(states, slots)
        states, playing, slots = states[~over], playing[~over], slots[~over]
    return f"{100 * lost.mean():.4f} ± {196 * lost.std() / GAMES**0.5:.4f}"


def tricet(rules: Tricet, players: int, method: int) -> str:
    """Every grid has the levels of the `method`'s full table, though the real ones grow finer."""
    start = TricetPosition([30] * players)
    solved, sizes = solve_game(rules, start).values.values, 30 ** np.arange(players + 1)
    counts = grid.HEALING_LEVELS if rules.heal_cap else grid.LEVELS
    real = dict(counts)
    counts.update(dict.fromkeys(counts, counts[method]))
    guide, truth = (TricetGuide(rules, start, False, float) for _ in range(2))
    counts.update(real)
    tables = enumerate(np.split(solved, sizes[1:-1].cumsum()), 1)
    truth.use([grid.Grid(np.arange(1, 31), table[:, :alive]) for alive, table in tables])
    return loss(guide, start, lambda now, _: truth.after(now)[np.arange(len(now)), :, now[:, 0]])


def threes(rules: Threes, start: ThreesPosition) -> str:
    table = solve_game(rules, start).values
    graph, following = table.graph, None

    def true_after(states, slots):
        nonlocal following
        places = (
            np.full(GAMES, table.place(start)) if slots is None else following[range(GAMES), slots]
        )
        following, seated = graph.successors(places)
        column = np.array(graph.outcomes(0).seatings)[seated, 0]
        return table.values[following, column] * (column >= 0)

    return loss(ThreesGuide(rules, start, False, float), start, true_after)


if __name__ == "__main__":
    spite, healing = Tricet(variants="spite"), Tricet(variants="healing")
    trials = [(Tricet(), 4, n) for n in (6, 8, 12)] + [(spite, 4, n) for n in (6, 8, 12)]
    trials += [(healing, 3, n) for n in (4, 8, 12)]
    rows = [
        [
            " ".join(["tricet", *rules.spelt()]),
            str(method),
            str(players),
            tricet(rules, players, method),
        ]
        for rules, players, method in trials
    ]
    rows.append(
        ["threes --rounds 3", "any", "4", threes(Threes(), ThreesPosition([0] * 4, rounds=3))]
    )
    print_table(["Rules", "Method for", "Tried on", "Points given up"], rows)
