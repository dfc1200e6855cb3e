"""Reading the library's streams here, so that their errors are ours and not another library's."""

import itertools
from collections.abc import Iterator
from typing import Any

from . import _native
from ._rows import row_type
from ._values import convert


def rows(stream: object) -> Iterator[Any]:
    return itertools.chain.from_iterable(_lists_of_rows(stream))


def pyarrow_schema(pyarrow: Any, stream: object) -> Any:
    return pyarrow.schema(_Exported(stream, None))


def pyarrow_batches(pyarrow: Any, stream: object) -> Iterator[Any]:
    return (pyarrow.record_batch(_Exported(stream, batch)) for batch in _batches(stream))


class _Exported:
    """One batch of a stream, or just its schema, as pyarrow takes them."""

    def __init__(self, stream: object, batch: object) -> None:
        self._stream, self._batch = stream, batch

    def __arrow_c_schema__(self) -> object:
        return _native.schema(self._stream)

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        return self.__arrow_c_schema__(), self._batch


def _batches(stream: object) -> Iterator[object]:
    while (batch := _native.next_batch(stream)) is not None:
        yield batch


def _lists_of_rows(stream: object) -> Iterator[list[Any]]:
    schema = _native.schema(stream)
    row = row_type(tuple(name for name, _, _ in _native.fields(schema)))
    for batch in _batches(stream):
        first = 0
        while some := _native.rows(schema, batch, row, first, convert):
            first += len(some)
            yield some
