"""Simulated players, and whole games between them, roll by roll before a referee."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from random import Random
from typing import Any, NamedTuple

from solver.errors import StandOffError
from solver.rules import Position, Rules
from solver.rules.base import Choice
from solver.rules.dice import Dice
from solver.rules.referee import PlayableRules, Player, Referee
from solver.simulation.dice_stream import DiceStream
from solver.whole_game.mixed_turn import MixedTurn
from solver.whole_game.progress import Progress
from solver.whole_game.solution import GameSolution
from solver.whole_game.ways import Way

Decider = Callable[[Referee], Player]  # gives whoever decides the turn that is due

_LONGEST = 100_000  # turns of one game


class Played(NamedTuple):
    winners: list[int]
    turns: int
    rolls: int
    # These three are as they stood before any play-off.
    lasted: list[int]  # the turns that each player survived
    standing: list[int]
    tied: bool


def play(
    rules: PlayableRules,
    starts: Sequence[Position],
    deciders: Sequence[Decider],
    dice: DiceStream,
    games: int,
    progress: Progress,
) -> Iterator[Played]:
    """Of six starts, longest first, a die picks one for each game."""
    for game in range(games):
        start = starts[0] if len(starts) == 1 else starts[6 - dice.throw(1)[0]]
        yield _play_game(rules.referee(start), deciders, dice)
        if game % 16 == 0:
            progress(game / games)


def _play_game(referee: Referee, deciders: Sequence[Decider], dice: DiceStream) -> Played:
    turns = rolls = 0
    lasted, standing = [0] * len(deciders), referee.standing
    while referee.phase != "over":
        regular = not referee.in_play_off
        if len(referee.may_start) > 1:
            referee.skip_to(_drawn(referee.may_start, dice))
        thrown_before = dice.throws
        referee.play_turn(dice.throw, deciders[referee.mover](referee))
        turns += 1
        rolls += dice.throws - thrown_before
        if regular:
            for player in referee.alive:
                lasted[player] += 1
            standing = referee.standing.copy()
        if turns > _LONGEST:
            raise StandOffError
    tied = referee.in_play_off or len(referee.winners) > 1
    return Played(referee.winners, turns, rolls, lasted, standing, tied)


def _drawn(players: list[int], dice: DiceStream) -> int:
    """The highest die wins, and those who tie for it throw again."""
    while len(players) > 1:
        thrown = {player: dice.throw(1) for player in players}
        players = [player for player in players if thrown[player] == max(thrown.values())]
    return players[0]


def described(rules: Rules, way: Way, random: Random) -> Decider:
    """`random` draws the keeps and the victims that the way leaves to chance."""
    legal_keeps = cache(rules.turn.legal_keeps)
    how_often = lru_cache(maxsize=1 << 15)(partial(way.how_often, rules))

    def at_random(roll: Dice, banked: int) -> Dice:
        return random.choice(legal_keeps(roll))

    def choose(referee: Referee, total: int) -> Choice:
        if not (way.chooser or way.habit):
            return referee.usual_choice
        return _drawn_choice(how_often(referee.position.standing, total), random)

    def decide(referee: Referee) -> Player:
        here = way.at(referee.position.standing) if way.in_one_view else way
        return _Parts(here.keep or at_random, partial(choose, referee))

    # Unless the keeps depend on the position, one player serves for the referee's whole game.
    return decide if way.in_one_view else lru_cache(maxsize=1)(decide)


def with_habit(decider: Decider, habit: str, random: Random) -> Decider:
    """The same keeps and heals, but its victims are those of this habit."""
    hitter = Way(habit, habit=habit)

    def decide(referee: Referee) -> Player:
        own = decider(referee)

        def choose(total: int) -> Choice:
            if (choice := own.choose(total)).action == "heal":
                return choice
            lives = referee.position.standing
            return _drawn_choice(hitter.how_often(referee.rules, lives, total), random)

        return _Parts(own.keep, choose)

    return decide


def to_win(game: GameSolution[Any], random: Random) -> Decider:
    """Our advice, against the game's seats if it has any. `random` draws a policy in mixed play."""
    from solver.simulation.kernel_play import kernel_players  # which loads numba

    quick = kernel_players(game.values)
    general = lru_cache(maxsize=8000)(
        lambda position, seats: _Best(game.at(position, seats or None))
    )

    def decide(referee: Referee) -> Player:
        position = referee.position
        seats = tuple([game.ways[player] for player in referee.listed]) if game.ways else ()
        return quick(position, seats) or general(position, seats).drawn(random)

    return decide


class _Parts:
    """A player who is put together from two functions."""

    def __init__(self, keep: Callable[[Dice, int], Dice], choose: Callable[[int], Choice]) -> None:
        self.keep = keep
        self.choose = choose


def _drawn_choice(weights: dict[Choice, float], random: Random) -> Choice:
    (choice,) = random.choices(list(weights), list(weights.values()))
    return choice


class _Best:
    """Our play in one position."""

    def __init__(self, game: GameSolution[Any]) -> None:
        self._game = game
        self._turn = game.turn
        self._choices: dict[int, Choice | None] = {}  # by total, of the policy drawn

    def drawn(self, random: Random) -> "_Best":
        """Ready for a turn, with one policy drawn if play is mixed."""
        mix = self._game.turn
        if isinstance(mix, MixedTurn):
            (part,) = random.choices(mix.parts, [part.weight for part in mix.parts])
            self._turn, self._choices = part.turn, part.choices
        return self

    def keep(self, roll: Dice, banked: int) -> Dice:
        return self._turn.keep(roll, banked)

    def choose(self, total: int) -> Choice:
        return self._choices.get(total) or self._game.choices(total)[0].as_choice
