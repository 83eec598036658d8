"""The kinds of rule option.

An option is declared once, as a field of a game's rules. That gives it a keyword, a check, a flag,
a field in JSON, and a place in the search for the rules that a file fits.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import field
from typing import Any, Literal, NamedTuple

from solver.errors import InputError
from solver.rules import arguments

Fields = dict[str, Any]


class Flag(NamedTuple):
    """An option of the command line."""

    name: str
    help: str
    takes: Literal["nothing", "number", "text", "texts"] | tuple[str, ...] = "number"
    metavar: str = "N"


class Change(NamedTuple):
    """Another way to play one rule, to try on a file that fails under the rules given."""

    words: str  # as on the command line
    rule: str  # two changes of the same rule exclude each other
    made: Callable[[Fields], Fields]  # from all the fields, those that it changes
    # When it is worth a try: always, where a whole game shows, where a choice of victim or of
    # healing does, or last of all.
    tried: Literal["always", "game", "choices", "last"] = "always"


class Option:
    """With `between_turns`, it changes nothing within one turn."""

    name: str  # of its field

    def __init__(self, help: str, default: object, *, between_turns: bool = False) -> None:
        self.help = help
        self.default = default
        self.between_turns = between_turns

    def field(self) -> Any:
        return field(default=self.default, metadata={"option": self})

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    def flags(self) -> list[Flag]:
        return [Flag(self.flag, self.help)]

    def read(self, given: Mapping[str, Any]) -> object:
        """Its value, from the flags that were given; None if none of them is its own."""
        return given.get(self.name)

    def checked(self, value: object) -> object:
        raise NotImplementedError

    def usual(self, rules: Any) -> object:
        """Its value if it is left out."""
        return self.default

    def spelt(self, value: Any) -> list[str]:
        """The flags that give it this value."""
        return [f"{self.flag} {value}"]

    def changes(self, rules: Any) -> Iterator[Change]:
        raise NotImplementedError

    def _changes_to(self, values: Iterable[object], rules: Any) -> Iterator[Change]:
        def to(value: object) -> Change:
            words = f"without {self.flag}" if value in (None, False) else self.spelt(value)[0]
            change = Change(words, self.name, lambda fields: {self.name: value})
            return change._replace(tried="game") if self.between_turns else change

        return (to(value) for value in values if value != getattr(rules, self.name))


class OneOf(Option):
    """The first value is the default. If it is None, the rule is off unless asked for."""

    def __init__(
        self,
        values: tuple[object, ...],
        help: str,
        *,
        between_turns: bool = False,
    ) -> None:
        super().__init__(help, values[0], between_turns=between_turns)
        self.values = values

    def flags(self) -> list[Flag]:
        return [Flag(self.flag, self.help, tuple(str(value) for value in self.values if value))]

    def checked(self, value: object) -> object:
        return arguments.choice(self.name, value, self.values)

    def changes(self, rules: Any) -> Iterator[Change]:
        return self._changes_to(self.values, rules)


class Switch(OneOf):
    """Off, unless its flag is given."""

    def __init__(self, help: str, *, between_turns: bool = False) -> None:
        super().__init__((False, True), help, between_turns=between_turns)

    def flags(self) -> list[Flag]:
        return [Flag(self.flag, self.help, "nothing")]

    def spelt(self, value: object) -> list[str]:
        return [self.flag]


class Either(OneOf):
    """Each value is a flag of its own, as `--low` and `--high` are."""

    def __init__(self, helps: Mapping[str, str]) -> None:
        super().__init__(tuple(helps), "")
        self._helps = helps

    def flags(self) -> list[Flag]:
        return [Flag(f"--{value}", help, "nothing") for value, help in self._helps.items()]

    def read(self, given: Mapping[str, Any]) -> object:
        named = [value for value in self._helps if value in given]
        if len(named) > 1:
            raise InputError(f"--{' and --'.join(named)} contradict each other")
        return named[0] if named else None

    def spelt(self, value: object) -> list[str]:
        return [f"--{value}"]


class WholeNumber(Option):
    """`usual` is a default that depends on other rules.

    A file that fails is tried with the `likely` values, and last of all with the `possible` ones.
    """

    def __init__(
        self,
        help: str,
        *,
        default: int | None = None,
        most: int | None = None,
        usual: Callable[[Any], int | None] | None = None,
        likely: Callable[[Any], Iterable[int | None]] = lambda rules: (),
        possible: Callable[[Any], Iterable[int]] = lambda rules: (),
    ) -> None:
        super().__init__(help, default)
        self._most, self._usual, self._likely, self._possible = most, usual, likely, possible

    def checked(self, value: object) -> int | None:
        if value is None and self.default is None:
            return None
        if self._most:
            return arguments.count(self.name, value, 1, self._most)
        return arguments.whole(self.name, value)

    def usual(self, rules: Any) -> object:
        return self._usual(rules) if self._usual else self.default

    def changes(self, rules: Any) -> Iterator[Change]:
        yield from self._changes_to(self._likely(rules), rules)
        for change in self._changes_to(self._possible(rules), rules):
            yield change._replace(tried="last")


def keep_option() -> Any:
    """The one option of the turn that any game can have."""
    return OneOf(
        ("any", "one-face"),
        "one-face: a keep is all the dice of one face.",
    ).field()
