"""Which totals can put the roller out, for the sheet's line against doing that."""

from solver.games.tricet.rules import TricetRules
from solver.sheet.safeguard import Safeguard


def safeguard(rules: TricetRules) -> Safeguard | None:
    losses = {total: rules.effect(total).own_loss for total in rules.totals}
    return Safeguard(rules.turn, losses) if any(losses.values()) else None
