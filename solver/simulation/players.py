"""Ways of playing, and whole games between them, roll by roll before a referee."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from solver.errors import StandOffError
from solver.rules import Position
from solver.rules.base import Choice
from solver.rules.dice import Dice
from solver.rules.referee import PlayableRules, Player, Referee
from solver.simulation.bulk import DiceStream
from solver.simulation.kernel_play import kernel_players
from solver.whole_game.mixed_turn import MixedTurn
from solver.whole_game.progress import Progress
from solver.whole_game.solution import GameSolution

Way = Callable[[Referee], Player]  # gives whoever decides the turn that is due
Chooser = Callable[[Referee, int], Choice]  # what to do with a finished turn of this total

AIMS = ("leader", "weakest", "random")

_LONGEST = 100_000  # turns of one game


class Played(NamedTuple):
    winners: list[int]
    turns: int
    rolls: int


def play(
    rules: PlayableRules,
    starts: Sequence[Position],
    ways: Sequence[Way],
    dice: DiceStream,
    games: int,
    progress: Progress,
) -> Iterator[Played]:
    """Of six starts, longest first, a die picks one for each game."""
    for game in range(games):
        start = starts[0] if len(starts) == 1 else starts[6 - dice.throw(1)[0]]
        yield _play_game(rules.referee(start), ways, dice)
        if game % 16 == 0:
            progress(game / games)


def _play_game(referee: Referee, ways: Sequence[Way], dice: DiceStream) -> Played:
    turns = rolls = 0

    def throw(hand: int) -> Dice:
        nonlocal rolls
        rolls += 1
        return dice.throw(hand)

    while referee.phase != "over":
        if len(referee.may_start) > 1:
            referee.skip_to(_drawn(referee.may_start, dice))
        referee.play_turn(throw, ways[referee.mover](referee))
        turns += 1
        if turns > _LONGEST:
            raise StandOffError
    return Played(referee.winners, turns, rolls)


def _drawn(players: list[int], dice: DiceStream) -> int:
    """The highest die wins, and those who tie for it throw again."""
    while len(players) > 1:
        thrown = {player: dice.throw(1) for player in players}
        players = [player for player in players if thrown[player] == max(thrown.values())]
    return players[0]


def by_policy(policy: Callable[[Dice, int], Dice], chooser: Chooser | None = None) -> Way:
    """The same policy in every position; without a `chooser`, always the usual choice."""
    return lambda referee: _Fixed(policy, chooser, referee)


def aiming(way: Way, aim: str, random: Random) -> Way:
    """The same keeps and heals, but its victim is always the one of this aim."""
    return lambda referee: _Aiming(way(referee), aim, random, referee)


def to_win(game: GameSolution[Any], random: Random) -> Way:
    """Our advice. `random` draws a policy where play is mixed."""
    quick = kernel_players(game.values)
    general = lru_cache(maxsize=8000)(lambda position: _Best(game.at(position)))

    def way(referee: Referee) -> Player:
        position = referee.position
        return quick(position) or general(position).drawn(random)

    return way


class _Fixed:
    def __init__(
        self, policy: Callable[[Dice, int], Dice], chooser: Chooser | None, referee: Referee
    ) -> None:
        self._policy = policy
        self._chooser = chooser
        self._referee = referee

    def keep(self, roll: Dice, banked: int) -> Dice:
        return self._policy(roll, banked)

    def choose(self, total: int) -> Choice:
        return self._chooser(self._referee, total) if self._chooser else self._referee.usual_choice


class _Aiming:
    def __init__(self, player: Player, aim: str, random: Random, referee: Referee) -> None:
        self._player = player
        self._aim = aim
        self._random = random
        self._referee = referee

    def keep(self, roll: Dice, banked: int) -> Dice:
        return self._player.keep(roll, banked)

    def choose(self, total: int) -> Choice:
        """Of victims with equal lives, the one who plays soonest."""
        own_choice = self._player.choose(total)
        if own_choice.action == "heal":
            return own_choice
        steals = [choice for choice in self._referee.choices if choice.action == "steal"]
        if self._aim == "random":
            return self._random.choice(steals)
        lives = self._referee.position.standing  # from the mover
        pick = max if self._aim == "leader" else min
        return pick(steals, key=lambda steal: lives[steal.player])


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
