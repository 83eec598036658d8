"""On a terminal, an estimate to read while longer work goes on."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from solver.commands.output import Output, tell
from solver.commands.question import Question
from solver.errors import LimitError
from solver.output.answer import Answer

_LONG_WAIT, _LONG_WAIT_IN_A_HURRY = 10, 2  # seconds


def show_estimate_first(
    question: Question,
    output: Output,
    answer: Callable[[Question], Answer],
    patience: float | None = None,
    *,
    hurry: bool = False,
) -> None:
    """Show the answer, after an estimate if someone is watching and the wait will be long.

    `patience` is the seconds beyond which `answer` estimates anyway. In a `hurry`, as at the table,
    even a slow estimate comes after a quick one.
    """
    is_watched = output.format == "text" and not output.path and sys.stdout.isatty()
    if is_watched and question.position and not question.exact and (hurry or not question.estimate):
        from solver.whole_game.request import Request, expected_wait

        # Past a limit, the answer itself is an estimate or a refusal.
        with suppress(LimitError):
            request = Request(
                question.rules,
                question.position,
                patience=patience,
                estimate=question.estimate if hurry else False,
                seats=question.ways,
            )
            if expected_wait(request) > (_LONG_WAIT_IN_A_HURRY if hurry else _LONG_WAIT):
                output.show(answer(replace(question, estimate=True, hurried=hurry)))
                tell(
                    "\nThat is a first estimate. A closer answer follows; Ctrl-C stops the wait.\n"
                )
    output.show(answer(question))
