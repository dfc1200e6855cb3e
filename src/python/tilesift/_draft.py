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
) -> None:
    """Write a tile set that suits the list in the file `words`."""
    options = _FOR_DRAFT.to_options(locals())
    _native.run("tiles", [os.fsencode(words)], [*options, ("draft", b""), ("output", os.fsencode(output))], ())
