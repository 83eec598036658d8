"""What a game may add to the model of its turn."""

from typing import TYPE_CHECKING

from solver.errors import InputError
from solver.rules import Rules

if TYPE_CHECKING:  # every command imports this file, and few need these
    from solver.model.prism import Model


class ModelRules(Rules):
    def chain_model(self) -> "Model":
        raise InputError("these rules have no steal chain")
