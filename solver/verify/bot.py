"""Talk to another program, a line of JSON each way, without ever waiting on it for long."""

import json
import os
import shlex
import signal
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import Empty, Queue, SimpleQueue
from threading import Thread
from typing import IO

from solver.errors import InputError
from solver.rules.dice import Dice, as_dice
from solver.verify.reading.cells import quoted

_LONGEST_LINE = 1 << 16
_GRACE = 0.5  # seconds for last words, once a bot's input or output has closed


class BotFailure(Exception):
    """The bot broke the protocol."""


@contextmanager
def running(command: str | Sequence[str], timeout: float) -> Iterator["Bot"]:
    """A bot that is ended afterwards, with any processes that it started."""
    try:
        words = (
            shlex.split(command, posix=os.name == "posix") if isinstance(command, str) else command
        )
        if not words:
            raise ValueError("the command is empty")
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            words, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot start the bot {command!r}: {getattr(error, 'strerror', error)}"
        ) from None
    bot = None
    try:
        yield (bot := Bot(process, timeout))
    finally:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()
        process.wait()
        if bot:
            bot.release()


class Bot:
    """Each pipe has a thread, so that none that is full or silent can hold us up."""

    def __init__(self, process: "subprocess.Popen[bytes]", timeout: float) -> None:
        self._process, self._timeout, self._last_words = process, timeout, b""
        self._questions: SimpleQueue[bytes] = SimpleQueue()
        self._answers: Queue[bytes] = Queue()
        self._listener = _serve(process.stderr, self._listen)
        _serve(process.stdin, self._write)
        _serve(process.stdout, self._read)

    def ask(self, question: dict[str, object]) -> Dice:
        self._refuse_unasked(wait=0)
        self._questions.put(json.dumps(question).encode() + b"\n")
        try:
            line = self._answers.get(timeout=self._timeout)
        except Empty:
            raise BotFailure(
                f"It gave no answer within {self._timeout:g} s. Does it flush each line?"
            ) from None
        if not line:
            raise self._death()
        if len(line) == _LONGEST_LINE:
            raise BotFailure(f"It flooded its output with a line of over {_LONGEST_LINE:,} bytes.")
        with suppress(ValueError, RecursionError):
            answer = json.loads(line)
            if isinstance(answer, dict) and isinstance(answer.get("keep"), list):
                return as_dice(answer["keep"])
        said = quoted(line.decode(errors="replace").strip())
        raise BotFailure(f'It answered {said}, not a line such as {{"keep": [6, 6]}}.')

    def finish(self) -> None:
        """Close its input, and see that it has nothing more to say."""
        self.release()
        self._refuse_unasked(wait=min(_GRACE, self._timeout))

    def release(self) -> None:
        self._questions.put(b"")

    def _refuse_unasked(self, wait: float) -> None:
        with suppress(Empty):
            if line := self._answers.get(block=wait > 0, timeout=wait or None):
                said = quoted(line.decode(errors="replace").strip())
                raise BotFailure(f"It flooded its output: it wrote {said} without being asked.")
            self._answers.put(b"")

    def _death(self) -> BotFailure:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE)
        self._listener.join(_GRACE)
        status = self._process.returncode
        how = "closed its output" if status is None else f"exited with status {status}"
        lines = self._last_words.decode(errors="replace").strip().splitlines()
        return BotFailure(f"It {how}." + (f" Its last words: {lines[-1][:200]}" if lines else ""))

    def _write(self, pipe: IO[bytes]) -> None:
        while question := self._questions.get():
            pipe.write(question)
            pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        # With a few lines in hand a flood is proven, and we need not store the rest.
        while self._answers.qsize() < 4 and (line := pipe.readline(_LONGEST_LINE)):
            self._answers.put(line)
        self._answers.put(b"")

    def _listen(self, pipe: IO[bytes]) -> None:
        while words := os.read(pipe.fileno(), _LONGEST_LINE):
            self._last_words = (self._last_words + words)[-2000:]


def _serve(pipe: IO[bytes] | None, job: Callable[[IO[bytes]], None]) -> Thread:
    def run() -> None:
        assert pipe is not None
        with suppress(OSError), pipe:
            job(pipe)

    thread = Thread(target=run, daemon=True)
    thread.start()
    return thread
