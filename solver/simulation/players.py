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
from solver.whole_game.mixed_turn import MixedTurn
from solver.whole_game.progress import Progress
from solver.whole_game.solution import GameSolution

Way = Callable[[Referee], Player]  # gives whoever decides the turn that is due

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

    rolls = 0

    def throw(hand: int) -> Dice:
        nonlocal rolls
        rolls += 1
        return dice.throw(hand)

    for game in range(games):
        referee = rules.referee(starts[-dice.throw(1)[0]] if starts[1:] else starts[0])
        turns = rolls = 0
        while referee.phase != "over":
            referee.play_turn(throw, ways[referee.mover](referee))
            if (turns := turns + 1) > _LONGEST:
                raise StandOffError
        yield Played(referee.winners, turns, rolls)
        if not game % 16:
            progress(game / games)


def by_policy(rules: PlayableRules, policy: Callable[[Dice, int], Dice]) -> Way:
    """The same policy in every position, and always the usual choice."""
    player = _Fixed(rules, policy)
    return lambda referee: player


def to_win(game: GameSolution[Any], lots: Random) -> Way:
    """Our advice. `lots` draw a policy where play is mixed."""
    players = lru_cache(maxsize=8000)(lambda position: _Best(game.at(position)))
    return lambda referee: players(referee.position).drawn(lots)


class _Fixed:
    def __init__(self, rules: PlayableRules, policy: Callable[[Dice, int], Dice]) -> None:
        self._rules, self._policy = rules, policy

    def keep(self, roll: Dice, banked: int) -> Dice:
        return self._policy(roll, banked)

    def choose(self, total: int) -> Choice:
        assert self._rules.usual_choice
        return self._rules.usual_choice


class _Best:
    """Our play in one position."""

    def __init__(self, game: GameSolution[Any]) -> None:
        self._game, self._turn, self._choices = game, game.turn, dict[int, Choice | None]()

    def drawn(self, lots: Random) -> "_Best":
        """Ready for a turn, with one policy drawn if play is mixed."""
        if isinstance(mix := self._game.turn, MixedTurn):
            (part,) = lots.choices(mix.parts, [part.weight for part in mix.parts])
            self._turn, self._choices = part.turn, part.choices
        return self

    def keep(self, roll: Dice, banked: int) -> Dice:
        return self._turn.keep(roll, banked)

    def choose(self, total: int) -> Choice:
        return self._choices.get(total) or self._game.choices(total)[0].as_choice
