"""How our loops are compiled, and how their machine code is kept between runs."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
from numba.core import caching, serialize

from solver.whole_game import fingerprint

F = TypeVar("F", bound=Callable[..., object])

_internals: Any = caching  # which may change, so `pyproject.toml` bounds numba's version


def compiled(function: F) -> F:
    """The function as machine code that releases the interpreter lock."""
    loop = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # with nowhere to keep the code, it is compiled on every run
        vars(loop)["_cache"] = _MachineCode(function)
    return cast(F, loop)


@cache  # so that each function is registered once
def callable_from_loops(function: Callable[..., object]) -> None:
    """Let compiled code call a plain function, which Python goes on running as it is."""
    cast(Any, numba.extending).register_jitable(forceinline=True)(function)


class _Checksummed(_internals.CompileResultCacheImpl):  # type: ignore[misc]
    """Damaged machine code could crash, or give wrong answers in silence."""

    def reduce(self, result: Any) -> tuple[int, bytes]:
        code = cast(Any, serialize).dumps(super().reduce(result))
        return crc32(code), code

    def rebuild(self, context: Any, stored: tuple[int, bytes]) -> Any:
        checksum, code = stored
        if crc32(code) != checksum:
            raise ValueError("the machine code is damaged")
        return super().rebuild(context, pickle.loads(code))


class _MachineCode(_internals.FunctionCache):  # type: ignore[misc]
    """numba's cache, which otherwise notices only changes to the function's own file."""

    _impl_class = _Checksummed

    def __init__(self, function: Callable[..., object]) -> None:
        super().__init__(function)
        stamp = fingerprint.of_file(Path(function.__code__.co_filename))
        self._cache_file = _internals.IndexDataCacheFile(
            self.cache_path, self._impl.filename_base, stamp
        )

    def load_overload(self, signature: Any, context: Any) -> Any:
        """If this returns None, numba compiles the function again."""
        try:
            return super().load_overload(signature, context)
        except Exception:  # a damaged pickle can raise almost anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):  # the disk is full, or a damaged file cannot be replaced
            super().save_overload(signature, result)
