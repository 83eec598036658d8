"""What a report says of how the game turns out."""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from math import sqrt

from solver.output.data import Document, num, nums
from solver.output.language import Language
from solver.output.numbers import Number, about, percent
from solver.whole_game.outcomes import GameOutcomes


def outcome_fields(outcomes: GameOutcomes | None) -> Document:
    if outcomes is None:
        return {"outcomes": None}
    fields: Document = {}
    if outcomes.places is not None:
        fields["places"] = [list(map(num, row)) for row in outcomes.places]
    if outcomes.turns is not None:
        *usual, (longest, tail) = outcomes.turns.items()
        fields["turns"] = nums(dict(usual)) | {f"{longest}+": num(tail)}
    if outcomes.scores is not None:
        fields["scores"] = list(map(nums, outcomes.scores))
    if outcomes.tie is not None:
        fields["tie"] = num(outcomes.tie)
    fields["within"] = outcomes.within
    if outcomes.error is not None:
        fields["error"] = outcomes.error
    return {"outcomes": fields}


def quantile(chances: Mapping[int, Number], share: float) -> int:
    """The least outcome that at least this share of the games do not exceed."""
    so_far = zip(chances, accumulate(map(float, chances.values())), strict=True)
    return next(outcome for outcome, reached in so_far if reached >= share)


def as_known(chance: Number, outcomes: GameOutcomes, say: Language) -> str:
    """In per cent, with no more digits than a sample has earned."""
    if outcomes.within is None:
        return say.figure(percent(chance, 1))
    return say.figure(about(chance, max(outcomes.within, 0.01), in_percent=True))


def first_out_words(outcomes: GameOutcomes, say: Language) -> str:
    """Nothing for two players, of whom it is simply the loser."""
    if outcomes.places is None or len(outcomes.places) == 2:
        return ""
    last = [float(row[-1]) for row in outcomes.places]
    doubt = outcomes.within or outcomes.error or 0
    likeliest = [str(n) for n, chance in enumerate(last, 1) if max(last) - chance <= 2 * doubt]
    if len(likeliest) > 1 and outcomes.within is None:
        chance = as_known(max(last), outcomes, say)
        return say("game.first_out_level", say.listed(likeliest), chance=chance)
    phrase = "game.first_out" if len(likeliest) == 1 else "game.first_out_close"
    return say(phrase, say.listed(likeliest, "or"), chance=as_known(max(last), outcomes, say))


def length_words(outcomes: GameOutcomes, mean: float | None, say: Language) -> str:
    """Without a solved `mean`, that of the sample is given."""
    if outcomes.turns is None:
        return ""
    if mean is None:
        sampled = sum(length * float(chance) for length, chance in outcomes.turns.items())
        on_average = say("game.length_estimated", round(sampled))
    else:
        on_average = say("game.length", say.decimal(mean, 2))
    least, most = quantile(outcomes.turns, 0.1), quantile(outcomes.turns, 0.9)
    if least == most:
        return on_average
    return f"{on_average} {say('game.usual_length', most, least=least)}"


def sampling_words(outcomes: GameOutcomes, bars: Iterable[float], say: Language) -> str:
    """A bar may pool several outcomes, and so vary more than any one of them."""
    if outcomes.within is None:
        return ""
    pooled, single = max(bar * (1 - bar) for bar in bars), outcomes.largest_variance
    wider = sqrt(pooled / single) if pooled > single > 0 else 1
    return say("chart.sampled", say.margin(wider * outcomes.within))
