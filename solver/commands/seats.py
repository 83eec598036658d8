"""The options `--seats` and `--against`, which say how the players at a table play."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from click import Option

from solver.commands.inputs import Input
from solver.errors import InputError
from solver.rules import Position, Rules
from solver.rules.options import Fields

_WAYS = "an objective, sheet, card, obvious, random or a keep table's file"


def seat_options(also: str = "") -> list[Option]:
    """`also` are the ways that only this command knows."""
    seats = (
        f"How each player plays, as in reply,obvious,card: {also}reply (the best reply to the "
        f"others), {_WAYS}. With spite, add :leader, :weakest, :next, :previous, :random or :mixed "
        "for whom it hits."
    )
    against = "The player to move replies, and all the others play in this way."
    return [
        Option(["--seats"], metavar="WAY,…", help=seats),
        Option(["--against"], metavar="WAY", help=against),
    ]


def friends_option() -> Option:
    """`--against` for a sheet, where it names no seats and implies no number of players."""
    help = (
        f"How the others at the table play: win (perfectly), {_WAYS}. With spite, add a habit such "
        "as :leader. Default: obvious, or obvious:mixed with spite; for a position, win."
    )
    return Option(["--against", "friends"], metavar="WAY", help=help)


def one_way(against: str) -> str:
    way, *more = _listed("--against", against)
    if more:
        raise InputError(f"--against takes one way of playing, not {against!r}")
    return way


def players_named(values: Fields) -> int:
    """How many players these options imply. One way of playing alone implies two."""
    if values.get("seats") is not None:
        return max(len(_listed("--seats", values["seats"])), 2)
    return 0 if values.get("against") is None else 2


def read_seats(values: Fields, position: Position | None, other_objective: str) -> tuple[str, ...]:
    """Take the options out of `values`. `other_objective` is the option that gave one, if any."""
    seats, against = values.pop("seats", None), values.pop("against", None)
    if seats is None and against is None:
        return ()
    if seats is not None and against is not None:
        raise InputError("--against is short for a list of --seats, so give only one of them")
    if position is None:
        given = "--seats" if against is None else "--against"
        raise InputError(
            f"{given} says what each player plays for, so it excludes {other_objective}"
        )
    if seats is not None:
        return tuple(_listed("--seats", seats))
    ways = _listed("--against", against)
    if len(ways) > 1:
        raise InputError("--against takes one way of playing; for several, list them with --seats")
    from solver.whole_game.ways import REPLY  # slow to import, and one turn has no seats

    places = range(position.players)
    return tuple(REPLY.name if seat == position.mover else ways[0] for seat in places)


def spelt(seats: Sequence[str], mover: int) -> str:
    from solver.whole_game.ways import REPLY

    others = {*seats[:mover], *seats[mover + 1 :]}
    if seats[mover] == REPLY.name and len(others) == 1:
        return f"--against {shlex.quote(others.pop())}"
    return f"--seats {shlex.quote(','.join(seats))}"


def keep_tables(rules: Rules, seats: Sequence[str], option: str = "--seats") -> list[Input]:
    if not seats:
        return []
    from solver.simulation.seats import ONLY_SIMULATED, Seat, way_names

    names = (*ONLY_SIMULATED, *way_names(rules))
    ways = [Seat.called(seat).way for seat in seats]
    return [Input(option, Path(way)) for way in ways if way not in names]


def _listed(option: str, seats: str) -> list[str]:
    """Commas part the seats. So do spaces, except in what looks like the name of a file."""
    listed = []
    for part in seats.split(","):
        if not part.strip():
            raise InputError(f"{option} has an empty seat: {seats!r}")
        is_file = "." in part or Path(part.strip()).name != part.strip()
        listed += [part.strip()] if is_file else part.split()
    return listed
