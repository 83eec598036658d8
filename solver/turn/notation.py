"""How the values of a turn are written for people."""

from typing import NamedTuple

from solver.output.numbers import Number, about, decimal, guessed_loss, probability

GUESS = 0.05  # a guess can be some points off, so it is shown as if it were this unsure


class Notation(NamedTuple):
    are_chances: bool
    are_guesses: bool

    def value(self, value: Number) -> str:
        if self.are_guesses:
            return about(value, GUESS)
        return probability(value) if self.are_chances else decimal(value)

    def loss(self, loss: Number) -> str:
        return guessed_loss(loss) if self.are_guesses else decimal(loss)
