"""How our loops are compiled, and how their machine code is kept between runs."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
from numba.core import caching, runtime, serialize

from solver.whole_game import fingerprint

F = TypeVar("F", bound=Callable[..., object])

_internals: Any = caching  # which may change, so `pyproject.toml` bounds numba's version


def compiled(function: F) -> F:
    """The function as machine code that releases the interpreter lock."""
    return _compiled(function)


def compiled_inner(function: F) -> F:
    """The same for a function that makes no array, which then need not count references to any.

    numba counts them with atomic instructions, and those can cost more than a short loop does.
    """
    return _compiled(function, _nrt=False)


def _compiled(function: F, **options: bool) -> F:
    loop = cast(Any, numba).njit(nogil=True, error_model="numpy", **options)(function)
    with suppress(RuntimeError):  # with nowhere to keep the code, it is compiled on every run
        vars(loop)["_cache"] = _MachineCode(function)
    return cast(F, loop)


@cache  # so that each function is registered once
def callable_from_loops(function: Callable[..., object]) -> None:
    """Let compiled code call a plain function, which Python goes on running as it is.

    It must make no array, as under `compiled_inner`.
    """
    cast(Any, numba.extending).register_jitable(forceinline=True, _nrt=False)(function)


class _ChecksummedFiles(_internals.IndexDataCacheFile):  # type: ignore[misc]
    """Damaged machine code could crash, and stale code would give wrong answers in silence.

    numba writes its index before the code, so after a failed write a fresh index names an old file.
    Each file therefore says itself what it was compiled from and for.
    """

    def save(self, key: Any, code: Any) -> None:
        stored = cast(Any, serialize).dumps((self._origin(key), code))
        super().save(key, (crc32(stored), stored))

    def load(self, key: Any) -> Any:
        found = super().load(key)
        if found is None:
            return None
        checksum, stored = found
        if crc32(stored) != checksum:
            raise ValueError("the machine code is damaged")
        origin, code = pickle.loads(stored)
        return code if origin == self._origin(key) else None

    def _origin(self, key: Any) -> tuple[str, str, Any]:
        """The key holds the types of the arguments, and the processor."""
        return self._source_stamp, self._version, key


class _MachineCode(_internals.FunctionCache):  # type: ignore[misc]
    """numba's cache, which otherwise notices only changes to the function's own file."""

    def __init__(self, function: Callable[..., object]) -> None:
        super().__init__(function)
        stamp = fingerprint.of_file(Path(function.__code__.co_filename))
        self._cache_file = _ChecksummedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """If this returns None, numba compiles the function again.

        numba's own would first import all that compiling needs. Running needs only its runtime.
        """
        try:
            cast(Any, runtime).rtsys.initialize(context)
            return self._load_overload(signature, context)
        except Exception:  # a damaged pickle can raise almost anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):  # the disk is full, or a damaged file cannot be replaced
            super().save_overload(signature, result)
