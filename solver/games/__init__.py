"""The games. Each has a folder here, and `docs/architecture.md` says what goes in it."""

import unicodedata

from solver.games.game import Game
from solver.games.threes.game import Threes
from solver.games.tricet.game import Tricet

GAMES: dict[str, type[Game]] = {kind.game: kind for kind in (Tricet, Threes)}

_CZECH_NAMES = {"třicet": "tricet", "trojky": "threes"}


def game_named(word: str) -> str:
    """The key in `GAMES` for a game's Czech name; any other word stays as it is."""
    return _CZECH_NAMES.get(unicodedata.normalize("NFC", word).casefold(), word)
