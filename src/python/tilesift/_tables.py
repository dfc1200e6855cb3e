"""The tables among a call's lists. The library knows each by a name, which stands where a path would."""

import os
from collections.abc import Iterable
from typing import Any

from . import _native, _pandas, _parquet
from ._messages import Error


class _Table:
    """A frame, a column or a stream, which is taken at once, as it may give its rows only once."""

    def __init__(self, name: bytes, original: Any) -> None:
        self.name, self.original = name, original
        self.dtypes: list[Any] | None = None
        if (frame := _pandas.as_frame(original)) is not None:
            stream, self.dtypes = _pandas.to_stream(frame)
        elif hasattr(type(original), "__arrow_c_stream__"):
            stream = original.__arrow_c_stream__()
        else:
            stream = _native.array_to_stream(*original.__arrow_c_array__())
        self.handle = _native.import_table(stream, name)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Table, (self.name, self.original)


class Tables:
    """Gives the library its names for lists, and keeps the tables that those stand for."""

    def __init__(self) -> None:
        self._in_memory: list[_Table] = []
        self._parquet_paths: dict[bytes, None] = {}

    def name_one(self, source: Any) -> bytes:
        """A list's path, or a table's name."""
        if isinstance(source, (str, bytes, os.PathLike)):
            path = os.fsencode(source)
            if _parquet.is_named(path):
                self._parquet_paths[path] = None
            return path
        name = self._take(source)
        if name is None:
            raise _wrong_type(source)
        return name

    def name_all(self, sources: Any) -> list[bytes]:
        """The same for one list, or for several."""
        if isinstance(sources, (str, bytes, os.PathLike)):
            return [self.name_one(sources)]
        name = self._take(sources)
        if name is not None:
            return [name]
        # The lines of an open file would be taken for names.
        if hasattr(type(sources), "read") or not isinstance(sources, Iterable):
            raise _wrong_type(sources)
        return [self.name_one(source) for source in sources]

    def name_inputs(self, sources: Any) -> list[bytes]:
        """The same, where there must be one at least."""
        names = self.name_all(sources)
        if not names:
            raise Error("no list was given")
        return names

    def handles(self) -> list[object]:
        """For one run. Files are read anew for each."""
        return [table.handle for table in self._in_memory] + [
            _native.import_table(_parquet.read(path).__arrow_c_stream__(), path) for path in self._parquet_paths]

    def pandas_dtypes(self, names: list[bytes]) -> list[Any] | None:
        """Of the columns, if these are all pandas frames that agree on them."""
        known = {table.name: table.dtypes for table in self._in_memory}
        first, *others = (known.get(name) for name in names)
        return first if all(other == first for other in others) else None

    def _take(self, source: object) -> bytes | None:
        """None unless it is a table. A single column is one too."""
        kind = type(source)
        is_arrow = hasattr(kind, "__arrow_c_stream__") or hasattr(kind, "__arrow_c_array__")
        if not is_arrow and _pandas.as_frame(source) is None:
            return None
        table = _Table(b"<table %d>" % (len(self._in_memory) + 1) if self._in_memory else b"<table>", source)
        self._in_memory.append(table)
        return table.name


def _wrong_type(source: object) -> TypeError:
    return TypeError(f"give a path, a table or a list of those, not {type(source).__name__}; Scorer.score_many takes words")
