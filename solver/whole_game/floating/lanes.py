"""A number in each of many lanes, as one value of a compiled function.

numba can vectorise a loop over lanes, but checks its arrays for overlap every time, which costs as
much as the loop. These values are LLVM vectors, which it splits to suit any processor. Arithmetic
and comparisons work lane by lane; a plain number on the right stands in every lane.

They also serve for short rows, such as a chance for each player, where a loop would take longer to
start than to run. `load_eight` then takes eight neighbouring floats, wanted or not.
"""

import operator
from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils, codegen, config
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import DTypeLike, NDArray

from solver.whole_game.arrays import Floats
from solver.whole_game.floating.jit import callable_from_loops

_helpers: Any = cgutils  # which have no types
_ASKED = vars(config)["CPU_FEATURES"]
_FEATURES = vars(codegen)["get_host_cpu_features"]() if _ASKED is None else _ASKED
# Without AVX-512's mask registers, 64 lanes take three times as long as 16.
LANES = 64 if "+avx512bw" in _FEATURES else 16
EIGHT = 8
_CACHE_LINE = 64  # bytes


class Lanes(types.Type):
    def __init__(self, dtype: Any, width: int = 0) -> None:
        # LANES is read only now, since a test sets it to another processor's.
        self.dtype, self.width = dtype, width or LANES
        super().__init__(f"Lanes({dtype}, {self.width})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Lanes) -> None:
        one = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(one, kind.width))  # type: ignore[no-untyped-call]


def empty_rows(count: int, kind: DTypeLike) -> NDArray[Any]:
    """An array (rows, LANES) that starts on a cache line, so that no load spans two."""
    spacious = np.empty(count * LANES + _CACHE_LINE, kind)
    skipped = -spacious.ctypes.data % _CACHE_LINE // spacious.itemsize
    return spacious[skipped : skipped + count * LANES].reshape(count, LANES)


def _operation(typing: Callable[..., Any]) -> Any:
    """`typing` takes the types, and gives that of the result and the code that makes it."""
    return intrinsic(typing)


def _row(context: Any, builder: Any, kind: Any, array: Any, row: Any, row_type: Any) -> Any:
    """A pointer to one row of an array."""
    vector = context.get_value_type(Lanes(kind.dtype))
    rows = builder.bitcast(
        context.make_array(kind)(context, builder, array).data, vector.as_pointer()
    )
    return builder.gep(rows, [context.cast(builder, row, row_type, types.intp)])


def _spread(context: Any, builder: Any, value: Any, kind: Any, wanted: Lanes) -> Any:
    """Lanes as they are, or a plain number in every lane."""
    if isinstance(kind, Lanes):
        return value
    blank = ir.Constant(context.get_value_type(wanted), ir.Undefined)
    first = builder.insert_element(
        blank, context.cast(builder, value, kind, wanted.dtype), cgutils.int32_t(0)
    )
    return builder.shuffle_vector(
        first, blank, ir.Constant(ir.VectorType(cgutils.int32_t, wanted.width), None)
    )


@_operation
def load(_: Any, array: Any, row: Any) -> Any:
    """A row of a contiguous array (rows, LANES)."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_row(context, builder, array, values[0], values[1], row), align=1)

    return Lanes(array.dtype)(array, row), code


@_operation
def store(_: Any, array: Any, row: Any, lanes: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = _spread(context, builder, values[2], lanes, Lanes(array.dtype))
        builder.store(vector, _row(context, builder, array, values[0], values[1], row), align=1)
        return context.get_dummy_value()

    return types.none(array, row, lanes), code


def _cell(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """A pointer to eight items. The first two arguments are an array and a tuple of indices."""
    kind, index_types = signature.args[:2]
    given = zip(_helpers.unpack_tuple(builder, values[1]), index_types, strict=True)
    indices = [context.cast(builder, index, its_type, types.intp) for index, its_type in given]
    array = context.make_array(kind)(context, builder, values[0])
    item = _helpers.get_item_pointer(context, builder, kind, array, indices)
    return builder.bitcast(item, context.get_value_type(Lanes(kind.dtype, EIGHT)).as_pointer())


@_operation
def eight_of(_: Any, number: Any) -> Any:
    """This number in each of eight lanes, as doubles."""
    result = Lanes(types.float64, EIGHT)

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _spread(context, builder, values[0], number, result)

    return result(number), code


@_operation
def load_eight(_: Any, array: Any, cell: Any) -> Any:
    """From this cell of a contiguous array on, as doubles. Its memory must reach that far."""
    result = Lanes(types.float64, EIGHT)

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        items = builder.load(_cell(context, builder, signature, values), align=1)
        return builder.fpext(items, context.get_value_type(result))

    return result(array, cell), code


@_operation
def store_eight(_: Any, array: Any, cell: Any, lanes: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = _spread(context, builder, values[2], lanes, Lanes(array.dtype, EIGHT))
        builder.store(vector, _cell(context, builder, signature, values), align=1)
        return context.get_dummy_value()

    return types.none(array, cell, lanes), code


@_operation
def sum_of(_: Any, lanes: Any) -> Any:
    """Of floats, by adding one half to the other, which is the same on every processor."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        (sums,) = values
        while (half := sums.type.count // 2) > 0:
            places = ir.VectorType(cgutils.int32_t, half)
            halves = (ir.Constant(places, [*range(n, n + half)]) for n in (0, half))
            sums = builder.fadd(*(builder.shuffle_vector(sums, sums, one) for one in halves))
        return builder.extract_element(sums, cgutils.int32_t(0))

    return lanes.dtype(lanes), code


@_operation
def prefetch(_: Any, array: Any, cell: Any) -> Any:
    """Ask memory now for a cell that will soon be read."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = builder.bitcast(_cell(context, builder, signature, values), cgutils.voidptr_t)
        arguments = [address, *map(cgutils.int32_t, (0, 3, 1))]  # to read, to keep, as data
        kind = ir.FunctionType(ir.VoidType(), [one.type for one in arguments])
        function = _helpers.get_or_insert_function(builder.module, kind, "llvm.prefetch")
        builder.call(function, arguments)
        return context.get_dummy_value()

    return types.none(array, cell), code


def empty_with_room(*shape: int) -> Floats:
    """An array whose memory lets eight floats be read or written from any cell."""
    return np.empty(prod(shape) + EIGHT)[:-EIGHT].reshape(shape)


def padded(length: int) -> int:
    """The length of a row that has room for whole eights."""
    return -(-length // EIGHT) * EIGHT


callable_from_loops(padded)


@_operation
def where(_: Any, truths: Any, yes: Any, no: Any) -> Any:
    """Lane by lane, as `numpy.where`."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(*values[:2], _spread(context, builder, values[2], no, yes))

    return yes(truths, yes, no), code


@_operation
def first(_: Any, truths: Any) -> Any:
    """The first lane that is true, or LANES."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lane = builder.cttz(builder.bitcast(values[0], ir.IntType(LANES)), cgutils.false_bit)
        return builder.zext(lane, ir.IntType(64))

    return types.uint64(truths), code


@_operation
def lane_of(_: Any, lanes: Any, lane: Any) -> Any:
    """The number in one lane."""

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.extract_element(*values)

    return lanes.dtype(lanes, lane), code


@_operation
def convert(_: Any, lanes: Any, like: Any) -> Any:
    """To the type of an array's items, which they must fit. What is widened cannot be negative."""
    result = Lanes(like.dtype)

    def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if isinstance(like.dtype, types.Float):
            change = builder.sitofp
        elif isinstance(lanes.dtype, types.Float):
            change = builder.fptosi
        else:
            wider = getattr(lanes.dtype, "bitwidth", 1) < like.dtype.bitwidth
            change = builder.zext if wider else builder.trunc
        return change(values[0], context.get_value_type(result))

    return result(lanes, like), code


def _lane_by_lane(function: Any, whole: str, real: str = "") -> None:
    """Give lanes an operator, by LLVM's names for it on whole and on real numbers, or its sign."""
    compares = not whole.isidentifier()

    @_operation
    def apply(_: Any, one: Any, other: Any) -> Any:
        def code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            pair = values[0], _spread(context, builder, values[1], other, one)
            is_real = isinstance(one.dtype, types.Float)
            if compares:
                return (builder.fcmp_ordered if is_real else builder.icmp_signed)(whole, *pair)
            return getattr(builder, real if is_real else whole)(*pair)

        return (Lanes(types.boolean, one.width) if compares else one)(one, other), code

    def for_lanes(one: Any, other: Any) -> Any:
        def run(one: Any, other: Any) -> Any:
            return apply(one, other)

        return run if isinstance(one, Lanes) else None

    overload(function)(for_lanes)


_lane_by_lane(operator.add, "add", "fadd")
_lane_by_lane(operator.sub, "sub", "fsub")
_lane_by_lane(operator.mul, "mul", "fmul")
_lane_by_lane(operator.truediv, "sdiv", "fdiv")
_lane_by_lane(operator.and_, "and_")
_lane_by_lane(operator.xor, "xor")
_lane_by_lane(operator.gt, ">")
_lane_by_lane(operator.lt, "<")
_lane_by_lane(operator.eq, "==")
_lane_by_lane(operator.ne, "!=")
