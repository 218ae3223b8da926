"""Hands a matrix of zeros and ones to the native module, without a loop where it is an array."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from functools import partial
from numbers import Number
from typing import Any, Optional

from . import _native
from ._labels import distinct, is_series, is_table, require_unmasked

MOST_ROWS, MOST_COLUMNS = 50_000_000, 10_000_000

Items = list[tuple[str, Optional[tuple[int, int]]]]
Build = Callable[[Items, list[tuple[int, str]]], _native.Native]


def read(matrix: Any) -> tuple[Sequence[Hashable], Sequence[Hashable], Build]:
    """The labels of the rows and of the columns, and what builds the problem."""
    if hasattr(matrix, "tocsr"):
        (rows, columns), build = _shape(matrix), _sparse(matrix)
    elif hasattr(matrix, "__array__"):
        require_unmasked(matrix, "the matrix")
        array = matrix.__array__()
        (rows, columns), build = _shape(array), _dense(array)
        if is_table(matrix):
            labels = distinct(matrix.index, "the index") if hasattr(matrix, "index") else None
            return labels or range(rows), distinct(matrix.columns, "the columns"), build
    else:
        table = [list(_by_position(row, "a row")) for row in _by_position(matrix, "the matrix")]
        rows, columns, build = len(table), len(table[0]) if table else 0, _lists(table)
    return range(rows), range(columns), build


def _by_position(cells: Any, what: str) -> Any:
    if isinstance(cells, (Mapping, Set)) or is_series(cells):
        raise ValueError(
            f"{what} is a {type(cells).__name__}, whose keys would be misread; "
            "expected a list, an array or a DataFrame"
        )
    require_unmasked(cells, what)
    return cells


def _shape(array: Any) -> tuple[int, int]:
    if len(array.shape) != 2:
        raise ValueError(f"the matrix has the shape {array.shape}; expected rows and columns")
    rows, columns = array.shape
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        raise ValueError(f"the matrix is too large; expected at most {MOST_ROWS} by {MOST_COLUMNS}")
    return rows, columns


def _fault(row: int, column: int, value: object) -> ValueError:
    return ValueError(f"the matrix has {value!r} at [{row}, {column}]; expected 0 or 1")


def _dense(array: Any) -> Build:
    if array.dtype == object:
        # A missing value of pandas cannot be compared.
        return _lists([[_comparable(cell) for cell in row] for row in array])
    ones = array == 1
    if not (sound := ones | (array == 0)).all():
        row, column = divmod(int(sound.argmin()), array.shape[1])
        raise _fault(row, column, array.item(row, column))
    return partial(_native.from_dense, ones.tobytes(), len(array))


def _comparable(cell: object) -> object:
    return cell if isinstance(cell, Number) or hasattr(cell, "dtype") else str(cell)


def _sparse(matrix: Any) -> Build:
    rows = matrix.tocsr(copy=True)
    rows.sum_duplicates()
    rows.eliminate_zeros()
    if not (ones := rows.data == 1).all():
        at = int(ones.argmin())
        raise _fault(
            rows.indptr.searchsorted(at, "right") - 1, rows.indices[at], rows.data.item(at)
        )
    lengths = (rows.indptr[1:] - rows.indptr[:-1]).astype("<u4")
    return partial(_native.from_sparse, lengths.tobytes(), rows.indices.astype("<u4").tobytes())


def _lists(table: list[list[object]]) -> Build:
    cells = bytearray()
    for row, values in enumerate(table):
        if len(values) != len(table[0]):
            raise ValueError(f"row {row} has {len(values)} cells; expected {len(table[0])}")
        if values.count(0) + values.count(1) < len(values):
            column = [value in (0, 1) for value in values].index(False)
            raise _fault(row, column, values[column])
        cells.extend(map(bool, values))
    return partial(_native.from_dense, bytes(cells), len(table))
