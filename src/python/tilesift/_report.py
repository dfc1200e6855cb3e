"""A report, and the ways to read it."""

import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from . import _native, _pandas, _parquet, _streams
from ._keywords import Keywords, Options, describe
from ._messages import Error
from ._tables import Tables
from ._types import Path

if TYPE_CHECKING:
    from ._scorer import Scorer

_FORM = Keywords("score", lambda option: option.group == "Form")


class Report:
    """The rows that a command would write, or that Scorer.score_many() gives. Each use runs it anew, unless it is the game's.

    Iterate over it, call to_pandas() or write(), or give it to pyarrow.table(), polars.DataFrame() or DuckDB.
    """

    _command: str
    _scorer: "Scorer"
    _source: object  # the names of lists, a capsule of words, or the types and cells of a finished table
    _options: Options
    _tables: Tables
    _has_read_a_pipe = False

    def __init__(self) -> None:
        """Refuse: reports come from report(), stats(), check(), diff() and Scorer.score_many()."""
        raise TypeError("a Report comes from tilesift.report(), stats(), check(), diff() or Scorer.score_many()")

    @classmethod
    def _of(cls, command: str, scorer: "Scorer", source: object, options: Options, tables: Tables) -> "Report":
        self = cls.__new__(cls)
        self._command, self._scorer, self._source, self._options, self._tables = command, scorer, source, options, tables
        return self

    def __iter__(self) -> Iterator[Any]:
        """Give each row as a named tuple, with None for an empty number."""
        return _streams.rows(self._open())

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Give the rows in batches, through Arrow's PyCapsule interface. A requested schema is not followed."""
        return self._open()

    def to_pandas(self) -> Any:
        """Return a pandas.DataFrame, whose whole numbers are Int64. It is much quicker if pyarrow is installed."""
        dtypes = self._tables.pandas_dtypes(self._source) if isinstance(self._source, list) else None
        return _pandas.from_stream(self._open(), dtypes)

    @_FORM.document
    def write(
        self, path: Path, *,
        # tools/python-keywords writes the rest from _FORM.
        to: str | None = None, delimiter: str | None = None, excel: bool | None = None, no_header: bool | None = None,
        no_guard: bool | None = None,
    ) -> None:
        """Write the report as the program would, whole or not at all, in the format that the name says.

        With pyarrow, that may be .parquet.
        """
        options, name = _FORM.override(self._options, locals()), os.fsencode(path)
        goes_by_name = not {"to", "delimiter"} & dict(options).keys()
        if goes_by_name and re.search(rb"\.parquet\.(gz|zst)\Z", name, re.IGNORECASE):
            raise Error(f"{os.fsdecode(name)}: Parquet is compressed already; end the name with .parquet")
        if goes_by_name and _parquet.is_named(name):
            self._write_parquet(name, options)
        else:
            _native.write(*self._request([*options, ("output", name)]))

    def __repr__(self) -> str:
        """Show what the report is on, without running it."""
        if isinstance(self._source, tuple):
            return "<tilesift.Report of the game>"
        source = repr([os.fsdecode(path) for path in self._source]) if isinstance(self._source, list) else "words"
        command = "" if self._command == "score" else f" of {self._command}"
        return f"<tilesift.Report{command} on {source}{describe(self._scorer._options + self._options)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the paths, the tables or the words, and not the rows."""
        if isinstance(self._source, (list, tuple)):
            return Report._of, (self._command, self._scorer, self._source, self._options, self._tables)
        words = [row.word for row in Report._of("score", self._scorer, self._source, [("columns", b"word")], Tables())]
        return _report_on_words, (self._scorer, words, self._options, self._tables)

    def _open(self) -> object:
        return _native.open(*self._request(self._options))

    def _request(self, options: Options) -> tuple[str, object, object, Options, list[object]]:
        self._note_opening()
        return self._command, self._scorer._handle, self._source, options, self._tables.handles()

    def _note_opening(self) -> None:
        """To find a field, even opening reads the first rows, and DuckDB opens a report several times for one query."""
        if self._has_read_a_pipe:
            raise Error("a pipe can be read only once, and this report has read its first rows to find its fields; "
                        "name a file, or give DuckDB report.__arrow_c_stream__()")
        if isinstance(self._source, list) and any(_takes_fields(*option) for option in self._options):
            joined = [value for name, value in self._options if name == "join"]
            self._has_read_a_pipe = not all(map(_native.can_be_read_again, self._source + joined))

    def _write_parquet(self, path: bytes, options: Options) -> None:
        pyarrow = _parquet.import_pyarrow(path)
        for name, _ in options:
            if name in ("excel", "no-header"):
                raise Error(f"{os.fsdecode(path)}: {name.replace('-', '_')} is for CSV, and this is Parquet; leave it out")
        named = Keywords(self._command).paths_among(self._scorer._options + options)
        _native.check_not_input(path, named + (self._source if isinstance(self._source, list) else []))
        stream = _native.open(*self._request(options))
        _parquet.write(path, _streams.pyarrow_schema(pyarrow, stream), _streams.pyarrow_batches(pyarrow, stream))


def _takes_fields(option: str, value: bytes) -> bool:
    if option not in ("columns", "sort", "by", "where"):
        return option in ("keep", "weight", "type", "join")
    items = [value] if option == "where" else value.split(b",")
    return not all(_native.is_own_column(re.split(b"[:=~<>!]", item)[0]) for item in items)


def _report_on_words(scorer: "Scorer", words: list[str | None], options: Options, tables: Tables) -> Report:
    return Report._of("score", scorer, _native.pack_words(iter(words)), options, tables)
