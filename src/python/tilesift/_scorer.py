"""Scoring words that are in memory."""

import contextlib
import functools
from collections.abc import Iterable
from typing import Any

from . import _native
from ._keywords import Keywords, describe, suggest_keywords
from ._report import Report
from ._tables import Tables
from ._types import ArrowArray, ArrowStream, Fields, Path, Texts, WordList

RULES = Keywords("score", lambda option: option.group == "Rules")
_FOR_MANY = Keywords("score", lambda option: option.name in ("columns", "against", "threads", "quiet")
                     or option.name.startswith("list-"))


@RULES.document
class Scorer:
    """A tile set and its rules, made ready for use. It never changes, so threads may share one."""

    def __init__(
        self, *,
        # tools/python-keywords writes the rest from RULES.
        tiles: Path | None = None, min_length: int | None = None, max_length: int | None = None, blanks: int | None = None,
        rack: str | None = None, no_fold: bool | None = None, kernel: str | None = None,
    ) -> None:
        """Read the rules, and raise Error if they are wrong."""
        self._options = RULES.to_options(locals())
        self._handle = _native.new_scorer(self._options)

    def score(self, word: str) -> int | None:
        """Return a word's score, or None if it is rejected."""
        if not isinstance(word, str):
            raise TypeError(f"a word must be a str, not {type(word).__name__}")
        return _native.score(self._handle, word.encode("utf-8", "surrogatepass"))

    @suggest_keywords
    @_FOR_MANY.document
    def score_many(
        self, words: Iterable[str | None] | ArrowArray | ArrowStream, *,
        # tools/python-keywords writes the rest from _FOR_MANY.
        columns: Fields | None = None, against: WordList | None = None, list_format: str | None = None,
        list_field: int | str | None = None, list_separator: str | None = None, list_extract: str | None = None,
        list_member: Texts | None = None, list_sheet: int | str | None = None, list_affixes: Path | None = None,
        list_skip: int | None = None, list_skip_last: int | None = None, list_encoding: str | None = None,
        list_keep_comments: bool | None = None, list_decimal_mark: str | None = None, threads: int | None = None,
        quiet: bool | None = None,
    ) -> Report:
        """Return a report with a row for each word, in order. None gives a row of nulls.

        An Arrow array of strings is read where it lies. Anything else is copied now, so it may be a generator.
        """
        given, tables = locals(), Tables()
        options = _FOR_MANY.to_options(given, tables)
        return Report._of("score", self, _take_words(words), options, tables)

    def __repr__(self) -> str:
        """Show the rules."""
        return f"<tilesift.Scorer{describe(self._options)}>"

    def __getstate__(self) -> dict[str, Any]:
        """Pickle the rules alone, so that another process can make its own scorer."""
        return {"options": self._options}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Read the pickled rules."""
        self._options = state["options"]
        self._handle = _native.new_scorer(self._options)


@RULES.document
def score(
    word: str, *,
    # tools/python-keywords writes the rest from RULES.
    tiles: Path | None = None, min_length: int | None = None, max_length: int | None = None, blanks: int | None = None,
    rack: str | None = None, no_fold: bool | None = None, kernel: str | None = None,
) -> int | None:
    """Return a word's score, or None if it is rejected. For many words under other rules, make a Scorer."""
    rules = {name: value for name, value in locals().items() if value is not None and name != "word"}
    return (Scorer(**rules) if rules else _default_scorer()).score(word)


@functools.cache
def _default_scorer() -> Scorer:
    return Scorer()


def _take_words(words: Any) -> object:
    # Each of these can be iterated, but not for its words.
    if isinstance(words, (str, bytes)):
        raise TypeError(f"give several words, not one {type(words).__name__}; score takes one, and report a path")
    kind = type(words)  # since a pandas Series has an attribute for each label
    if hasattr(kind, "columns"):
        raise TypeError(f"give one column of words, not a whole {kind.__name__}")
    is_pandas = hasattr(kind, "isna")
    taken = None
    # pandas converts through pyarrow, which may be missing, and cannot say which item is wrong.
    with contextlib.suppress(*(ImportError, TypeError, ValueError) if is_pandas else ()):
        if hasattr(kind, "__arrow_c_array__"):
            taken = _native.import_array(*words.__arrow_c_array__())
        elif hasattr(kind, "__arrow_c_stream__"):
            taken = _native.import_stream(words.__arrow_c_stream__())
    if taken is not None:
        return taken
    # These would otherwise give scalars of their own, or NaN for None.
    if hasattr(kind, "to_pylist"):
        words = words.to_pylist()
    elif is_pandas:
        words = [None if is_missing else word for word, is_missing in zip(words, words.isna())]
    return _native.pack_words(iter(words))
