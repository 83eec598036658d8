"""Talk to another program, a line of JSON each way, without ever waiting on it for long."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import Empty, Queue, SimpleQueue
from threading import Thread, current_thread, main_thread
from typing import IO, Any, TypeVar

from solver.errors import InputError
from solver.verify.reading.cells import quoted

_LONGEST_LINE = 1 << 16
_GRACE = 0.5  # seconds for last words, once a program's input or output has closed
_POSIX = os.name == "posix"

Command = str | Sequence[str]
T = TypeVar("T")


class Failure(Exception):
    """The program broke the protocol."""


@contextmanager
def running(what: str, command: Command, timeout: float) -> Iterator["Program"]:
    """A bot or an engine that is ended afterwards, with any processes that it started."""
    if not 0 < timeout <= 86_400:
        raise InputError(
            f"the timeout must be more than 0 seconds and at most a day, not {timeout}"
        )
    began = time.time()
    pipe = subprocess.PIPE
    try:
        process = subprocess.Popen(
            _arguments(command), stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot start the {what} {command!r}: {getattr(error, 'strerror', error)}"
        ) from None

    def end() -> None:
        with suppress(OSError):
            if _POSIX:
                os.killpg(process.pid, signal.SIGKILL)
            else:
                _end_family(process, began)

    program = None
    try:
        with _when_terminated(end):
            program = Program(process, timeout)
            yield program
    finally:
        end()
        process.wait()
        if program:
            program.release()


@contextmanager
def _when_terminated(clean_up: Callable[[], None]) -> Iterator[None]:
    """SIGTERM and SIGHUP end Python at once, past any `finally`. They still do, after this.

    A signal that is ignored, or that our caller handles, is left alone.
    """

    def handle(number: int, frame: object) -> None:
        clean_up()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    taken = []
    if current_thread() is main_thread():  # no other may set a handler
        fatal = [one for one in signal.Signals if one.name in ("SIGTERM", "SIGHUP")]
        taken = [one for one in fatal if signal.getsignal(one) == signal.SIG_DFL]
    for one in taken:
        signal.signal(one, handle)
    try:
        yield
    finally:
        for one in taken:
            signal.signal(one, signal.SIG_DFL)


def _arguments(command: Command) -> Command:
    """Windows takes a command line whole, and has its own rules for quotes and backslashes."""
    if isinstance(command, str):
        command = shlex.split(command) if _POSIX else command.strip()
    if not command:
        raise ValueError("the command is empty")
    return command if _POSIX else _with_full_path(command)


def _with_full_path(command: Command) -> Command:
    """Left to itself, Windows looks beside the running Python before PATH, and only for an .exe."""
    if not isinstance(command, str):
        return [shutil.which(command[0]) or command[0], *command[1:]]
    first_word = re.match(r'"([^"]*)"|\S+', command)
    assert first_word
    found = shutil.which(first_word[1] or first_word[0])
    return f'"{found}"{command[first_word.end() :]}' if found else command


def _end_family(process: "subprocess.Popen[bytes]", began: float) -> None:
    """Windows has no group to end, but a process names its parent even after that has exited."""
    import psutil

    # An older process may name an earlier owner of the same number. Clocks differ by a little.
    others = psutil.process_iter(["ppid", "create_time"])
    young = [one for one in others if (one.info["create_time"] or 0) >= began - 1]
    family = [process.pid]
    for parent in family:
        for child in young:
            if child.info["ppid"] == parent and child.pid not in family:
                family.append(child.pid)
                with suppress(psutil.Error):
                    child.kill()
    process.kill()


class Program:
    """Each pipe has a thread, so that none that is full or silent can hold us up."""

    def __init__(self, process: "subprocess.Popen[bytes]", timeout: float) -> None:
        self._process = process
        self._timeout = timeout
        self._last_words = b""
        self._questions: SimpleQueue[bytes] = SimpleQueue()
        self._answers: Queue[bytes] = Queue()
        self._listener = _serve(process.stderr, self._listen)
        _serve(process.stdin, self._write)
        _serve(process.stdout, self._read)

    def ask(self, question: object, meaning: Callable[[dict[str, Any]], T], example: str) -> T:
        """`meaning` reads the answer, and raises `ValueError` if it is nothing like `example`."""
        self._refuse_unasked(wait=0)
        self._questions.put(json.dumps(question).encode() + b"\n")
        try:
            line = self._answers.get(timeout=self._timeout)
        except Empty:
            raise Failure(
                f"It gave no answer within {self._timeout:g} s. Does it flush each line?"
            ) from None
        if not line:
            raise self._death()
        if len(line) == _LONGEST_LINE:
            raise Failure(f"It flooded its output with a line of over {_LONGEST_LINE:,} bytes.")
        with suppress(ValueError, RecursionError):
            answer = json.loads(line)
            if isinstance(answer, dict):
                return meaning(answer)
        said = quoted(line.decode(errors="replace").strip())
        raise Failure(f"It answered {said}, not a line such as {example}.")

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
                raise Failure(f"It flooded its output: it wrote {said} without being asked.")
            self._answers.put(b"")

    def _death(self) -> Failure:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE)
        self._listener.join(_GRACE)
        status = self._process.returncode
        how = "closed its output" if status is None else f"exited with status {status}"
        lines = self._last_words.decode(errors="replace").strip().splitlines()
        # Node and Java follow an error with their stack, and Python leads up to it.
        lines = [line for line in lines if re.match(r"[\w.]*(Error|Exception)\b", line)] or lines
        return Failure(f"It {how}." + (f" Its last words: {lines[-1][:200]}" if lines else ""))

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
