"""Joining what the shards of a run wrote."""

import os
from collections.abc import Iterable

from . import _native
from ._keywords import Keywords, suggest_keywords
from ._types import Path

_FOR_MERGE = Keywords("merge")


@suggest_keywords
@_FOR_MERGE.document
def merge(
    parts: Path | Iterable[Path], output: Path, *,
    # tools/python-keywords writes the rest from _FOR_MERGE.
    json: bool | None = None,
) -> None:
    """Write the report of a whole run from the partial reports of its shards, or its summary from theirs."""
    options = _FOR_MERGE.to_options(locals())
    paths = [parts] if isinstance(parts, (str, bytes, os.PathLike)) else parts
    _native.run("merge", [os.fsencode(path) for path in paths], [*options, ("output", os.fsencode(output))], ())
