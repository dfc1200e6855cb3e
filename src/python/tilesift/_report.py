"""A report, and the ways to read it."""

import importlib
import itertools
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from . import _native
from ._keywords import Keywords, Options, Path, Value, describe
from ._messages import Error
from ._rows import row_type

if TYPE_CHECKING:
    from ._scorer import Scorer

_FORM = Keywords("write", "score", lambda option: option.group == "Form")


class Report:
    """The rows that report() or Scorer.score_many() would give. Each use runs the report anew.

    Iterate over it, call to_pandas() or write(), or give it to pyarrow.table(), polars.DataFrame() or DuckDB.
    """

    _scorer: "Scorer"
    _source: object  # paths, or a capsule of words
    _options: Options
    _has_read_a_pipe = False

    def __init__(self) -> None:
        """Refuse: reports come from report() and Scorer.score_many()."""
        raise TypeError("a Report comes from tilesift.report() or Scorer.score_many()")

    @classmethod
    def _of(cls, scorer: "Scorer", source: object, options: Options) -> "Report":
        self = cls.__new__(cls)
        self._scorer, self._source, self._options = scorer, source, options
        return self

    def __iter__(self) -> Iterator[Any]:
        """Give each row as a named tuple, with None for an empty number."""
        return itertools.chain.from_iterable(_lists_of_rows(self._open()))

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Give the rows in batches, through Arrow's PyCapsule interface. A requested schema is not followed."""
        return self._open()

    def to_pandas(self) -> Any:
        """Return a pandas.DataFrame, whose numbers are Int64. It is much quicker if pyarrow is installed."""
        pandas = importlib.import_module("pandas")
        stream = self._open()
        try:
            pyarrow = importlib.import_module("pyarrow")
        except ImportError:
            return _frame_from_rows(pandas, stream)
        # If pyarrow read the stream itself, it would raise its own errors in place of ours.
        batches = [pyarrow.record_batch(_Exported(stream, batch)) for batch in _batches(stream)]
        table = pyarrow.Table.from_batches(batches, pyarrow.schema(_Exported(stream, None)))
        return table.to_pandas(types_mapper={pyarrow.int64(): pandas.Int64Dtype()}.get)

    @_FORM.document
    def write(self, path: Path, **form: Value) -> None:
        """Write the report as the program would, whole or not at all. A name in .zst or .gz is compressed."""
        options = [*_FORM.override(self._options, form), ("output", os.fsencode(path))]
        self._note_opening()
        _native.write(self._scorer._handle, self._source, options)

    def __repr__(self) -> str:
        """Show what the report is on, without running it."""
        source = repr([os.fsdecode(path) for path in self._source]) if isinstance(self._source, list) else "words"
        return f"<tilesift.Report on {source}{describe(self._scorer._options + self._options)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the paths or the words, and not the rows."""
        if isinstance(self._source, list):
            return Report._of, (self._scorer, self._source, self._options)
        words = [row.word for row in Report._of(self._scorer, self._source, [("columns", b"word")])]
        return _report_on_words, (self._scorer, words, self._options)

    def _open(self) -> object:
        self._note_opening()
        return _native.open(self._scorer._handle, self._source, self._options)

    def _note_opening(self) -> None:
        """With `keep`, even opening reads the first rows, and DuckDB opens a report several times for one query."""
        if self._has_read_a_pipe:
            raise Error("a pipe can be read only once, and this report has read its first rows for `keep`; "
                        "name a file, or give DuckDB report.__arrow_c_stream__()")
        self._has_read_a_pipe = isinstance(self._source, list) and "keep" in dict(self._options) and not all(
            map(_native.can_be_read_again, self._source))


def _report_on_words(scorer: "Scorer", words: list[str | None], options: Options) -> Report:
    return Report._of(scorer, _native.pack_words(iter(words)), options)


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
    row = row_type(tuple(name for name, _ in _native.fields(_native.schema(stream))))
    for batch in _batches(stream):
        first = 0
        while rows := _native.rows(batch, row, first):
            first += len(rows)
            yield rows


def _frame_from_rows(pandas: Any, stream: object) -> Any:
    fields = _native.fields(_native.schema(stream))
    rows = list(itertools.chain.from_iterable(_lists_of_rows(stream)))
    frame = pandas.DataFrame({place: pandas.Series([row[place] for row in rows], dtype="Int64" if kind is int else None)
                              for place, (_, kind) in enumerate(fields)})
    frame.columns = [name for name, _ in fields]
    return frame
