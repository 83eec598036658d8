"""Which of our columns a header means, in English or Czech."""

import re
import unicodedata
from collections.abc import Mapping

from solver.errors import InputError

# Without case, accents, spaces or signs.
_OTHER_NAMES = {
    "game": "gameid gameno hra cislohry partie",
    "player": "playername hrac hracka jmenohrace",
    "roll": "rolled dicerolled hod hozeno padlo hozenekostky",
    "keep": "keeps odlozeno odlozit odlozene odlozenekostky ponechano ponechat",
    "choice": "victim volba obet",
    "lives": "life zivoty zivot zivotu",
    "scores": "score skore",
    "dice": "diceleft diceremaining kostky kostek pocetkostek zbyvakostek zbyvajicikostky",
    "kept": "odlozenokostek pocetodlozenych",
    "banked": "bank bankedsum body odlozenebody odlozenobodu nasbirano mezisoucet",
    "value": "expectedvalue ev hodnota",
    "win": "winchance vyhra sancenavyhru",
    "total": "soucet celkem",
    "hits": "zasahy zasahu pocetzasahu",
    "probability": "chance prob pravdepodobnost sance",
    "count": "counts pocet cetnost",
    "payoff": "worth vyplata zisk odmena",
    "to_beat": "tobeat",
    "shared_by": "sharedby",
    "to_come": "tocome",
    "waiting_scores": "waitingscores",
    "rounds": "",
    "seat": "",
    "note": "",
}
LABELS = ("game", "player", "choice", "note")  # the others hold dice or numbers
_PERCENT = re.compile(r"%|\b(pct|percent)\b|_(pct|percent)$", re.I)


def plain(header: str) -> str:
    letters = unicodedata.normalize("NFKD", _PERCENT.sub("", header).casefold())
    return "".join(letter for letter in letters if letter.isalnum())


def in_percent(header: str) -> bool:
    return bool(_PERCENT.search(header))


def meanings(foreign: Mapping[str, str]) -> dict[str, str]:
    """Our name for each plain header, with `foreign` giving their header for some of our names."""
    if unknown := [name for name in foreign if name not in _OTHER_NAMES]:
        raise InputError(f"there is no column {unknown[0]!r}: ours are {', '.join(_OTHER_NAMES)}")
    if len(set(map(plain, foreign.values()))) < len(foreign):
        raise InputError("one of their columns cannot stand for two of ours")
    usual = {
        header: name
        for name, others in _OTHER_NAMES.items()
        for header in (name, *others.split())
        if name not in foreign
    }
    return usual | {plain(theirs): name for name, theirs in foreign.items()}
