"""The named tuples that are a report's rows."""

import collections
import functools
from typing import Any


@functools.lru_cache
def row_type(columns: tuple[str, ...]) -> Any:
    """The class of rows with these columns. One that cannot be an attribute is named by its place, as _4."""
    row = collections.namedtuple("Row", columns, rename=True)  # type: ignore[misc]
    row.__doc__ = "A row of a report."
    # Pickle cannot find this class by its name.
    setattr(row, "__reduce__", lambda self: (_make_row, (columns, tuple(self))))
    return row


def _make_row(columns: tuple[str, ...], values: tuple[object, ...]) -> Any:
    return row_type(columns)._make(values)
