"""Drafting a tile set for a list."""

import os

from . import _native
from ._keywords import Keywords, suggest_keywords
from ._types import Path, Texts

_FOR_DRAFT = Keywords("tiles", lambda option: option.name != "draft")


@suggest_keywords
@_FOR_DRAFT.document
def draft_tiles(
    words: Path, output: Path, *,
    # tools/python-keywords writes the rest from _FOR_DRAFT.
    size: int | None = None, blanks: int | None = None, alphabet: str | None = None, lowercase_only: bool | None = None,
    weight: int | str | None = None, decimal_mark: str | None = None, format: str | None = None, field: int | str | None = None,
    separator: str | None = None, extract: str | None = None, member: Texts | None = None, sheet: int | str | None = None,
    affixes: Path | None = None, skip: int | None = None, skip_last: int | None = None, encoding: str | None = None,
    keep_comments: bool | None = None, threads: int | None = None, quiet: bool | None = None,
) -> None:
    """Write a tile set that suits the list in the file `words`."""
    options = _FOR_DRAFT.to_options(locals())
    _native.run("tiles", [os.fsencode(words)], [*options, ("draft", b""), ("output", os.fsencode(output))], ())
