"""The win chance that one player gives up by following an estimate where the others play the solve.

Each turn of theirs adds what its advice loses against the best reply, by the solved table. The mean
of that sum over games is the loss; the seat is drawn at random, and ± is a 95% interval.
"""

import numpy as np
from coarse import levels_for
from measure import print_table

from solver import Threes, ThreesPosition, Tricet, TricetPosition, solve_game
from solver.games.threes.whole_game.guide import ThreesGuide
from solver.games.tricet.whole_game.grid import Grid
from solver.games.tricet.whole_game.guide import TricetGuide
from solver.whole_game import play_outs
from solver.whole_game.floating.batch import best_choices, best_play, slot_chances
from solver.whole_game.progress import no_progress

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


class SolvedGuide(TricetGuide):
    """Its guesses are the solved chances."""

    def grids(self, players, top):
        solved = solve_game(self.rules, TricetPosition([30] * players)).values
        first, found = 0, []
        for alive in range(1, players + 1):
            table = solved.values[first : first + 30**alive, :alive].reshape(*[30] * alive, alive)
            up_to_the_top = table[(slice(top),) * alive].reshape(-1, alive)
            found.append(Grid(np.arange(1, top + 1), up_to_the_top))
            first += 30**alive
        return found


def tricet(rules: Tricet, players: int, method: int) -> str:
    start = TricetPosition([30] * players)
    truth = SolvedGuide(rules, start, False, no_progress)

    def true_after(states, slots):
        return truth.after(states)[np.arange(len(states)), :, states[:, 0]]

    with levels_for(method):
        return loss(TricetGuide(rules, start, False, no_progress), start, true_after)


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

    return loss(ThreesGuide(rules, start, False, no_progress), start, true_after)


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
