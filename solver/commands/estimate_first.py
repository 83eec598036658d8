"""On a terminal, an estimate to read while longer work goes on."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from solver.commands.output import Output, tell
from solver.commands.question import Question
from solver.errors import LimitError
from solver.output.answer import Answer

_LONG_WAIT, _LONG_WAIT_IN_A_HURRY = 10, 2  # seconds
_STOPGAP_AFTER = 2.5  # seconds


def _is_watched(output: Output) -> bool:
    return output.format == "text" and not output.path and sys.stdout.isatty()


@contextmanager
def stopgap(
    question: Question, output: Output, words: Callable[[], str]
) -> Iterator[Callable[[], None]]:
    """Tell someone who is watching these words, if even a first estimate keeps them waiting.

    Gives a function to call once there is an answer.
    """
    if not (_is_watched(output) and question.position):
        yield lambda: None
        return
    from threading import Timer

    timer = Timer(_STOPGAP_AFTER, lambda: tell(words()))

    def call_off() -> None:
        timer.cancel()
        timer.join()  # so that the words cannot land in the middle of the answer

    timer.start()
    try:
        yield call_off
    finally:
        call_off()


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
    may_estimate = not question.exact and (hurry or not question.estimate)
    if _is_watched(output) and question.position and may_estimate:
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
