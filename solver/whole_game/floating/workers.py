"""Threads for the compiled loops, which release the interpreter lock."""

import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from math import ceil

import numba
import numpy as np
from numba.core import event

from solver.whole_game.arrays import Ints

_BATCH = 2048  # positions: enough to hide the interpreter, few enough to stay in the CPU's cache
_BATCH_BYTES = 8_000_000  # about what one needs on its way
_FEWEST = 64  # that are worth a thread

_log = logging.getLogger("solver")


class Workers(ThreadPoolExecutor):
    def __init__(self, threads: int) -> None:
        super().__init__(threads)
        self.threads = threads

    def pieces(self, cycles: Ints, light: bool = False) -> list[Ints]:
        """Even batches, as many for each thread, unless that would make them tiny.

        `light` work, with a turn to solve in each cycle and not in each position, gets larger ones.
        """
        each = ceil((len(cycles) if light else cycles.size) / (self.threads * _BATCH))
        count = min(self.threads * each, cycles.size // _FEWEST, len(cycles))
        return np.array_split(cycles, max(count, 1))


class _CompileNotice(event.Listener):
    told = False

    def on_start(self, _: object) -> None:
        if not _CompileNotice.told:
            _CompileNotice.told = True
            _log.info(
                "Compiling code for this kind of game. That takes some seconds, the first time."
            )

    def on_end(self, _: object) -> None:
        pass


@contextmanager
def workers(threads: int | None = None) -> Iterator[Workers]:
    # glibc hands freed memory back to the system, which must then clear it anew for every batch,
    # unless it has seen a larger block freed. This one is never touched, and so costs nothing.
    np.empty(_BATCH_BYTES, np.uint8)
    pool = Workers(threads or int(vars(numba.config)["NUMBA_NUM_THREADS"]))
    try:
        with event.install_listener("numba:compile", _CompileNotice()):
            yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # so that Ctrl-C need not wait
