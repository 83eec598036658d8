"""What a report, advice or a table says of described players."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from solver.output import text
from solver.output.data import Document, num
from solver.output.language import Language

if TYPE_CHECKING:  # slow to import, and advice for one turn does not need it
    from solver.whole_game.solution import GameSolution


def seat_fields(game: "GameSolution[Any]") -> Document:
    return {"seats": list(game.seats)} if game.seats else {}


def who_plays_how(game: "GameSolution[Any] | None", say: Language) -> list[str]:
    """Such as "Ways of playing: 1 reply; 2–4 obvious.", or no sentence if all play to win."""
    if game is None or not game.seats:
        return []
    runs = []
    for name, same in groupby(enumerate(game.seats, 1), key=lambda seat: seat[1]):
        first, *rest = (number for number, _ in same)
        numbers = f"{first}–{rest[-1]}" if rest else first
        runs.append(f"{numbers} {text.printable(name)}")
    return [say(f"{game.rules.game}.ways", ways="; ".join(runs))]


class ReplyGain:
    """The replier's chance, beside what it would be if they played like most of the others."""

    def __init__(
        self, games: Sequence["GameSolution[Any]"], alike: Sequence["GameSolution[Any]"]
    ) -> None:
        """Each list has the equally likely games."""
        from solver.whole_game.solution import mean_accuracy, mean_chances

        self._seat = next(seat for seat, way in enumerate(games[0].ways) if way.replies)
        self._way = alike[0].ways[self._seat].name
        self._with, self._without = (
            mean_chances([game.win for game in some])[self._seat] for some in (games, alike)
        )
        self._all_alike = len({way.key for way in alike[0].ways}) == 1
        self._accuracy = mean_accuracy(alike)
        self._estimated = games[0].estimated or alike[0].estimated
        self._game = games[0].rules.game

    def fields(self) -> Document:
        within = self._accuracy.size if self._accuracy.kind == "estimate" else None
        return {"like_the_others": {"way": self._way, "win": num(self._without), "within": within}}

    def words(self, say: Language) -> str:
        return say(
            "game.gain_estimated" if self._estimated else "game.gain",
            say.points(self._with - self._without, 1),
            who=say(f"{self._game}.numbered", self._seat + 1),
            instead=say(
                "game.like_all" if self._all_alike else "game.like_some",
                way=text.printable(self._way),
            ),
            without=say.figure(self._accuracy.percent(self._without)),
        )
