"""The C half of the package. Each `object` is a capsule, and a command is named by its words, as "darts count"."""

from collections.abc import Iterator
from typing import TypeVar

_Options = list[tuple[str, bytes]]
_Row = TypeVar("_Row")

def version() -> str: ...
def options(command: str, /) -> list[tuple[str, str, str, str]]:
    """The name, kind, help and group of each."""
def run(command: str, operands: list[bytes], options: _Options, /) -> bool:
    """False where the program would exit 1."""
def new_scorer(options: _Options, /) -> object: ...
def score(scorer: object, word: bytes, /) -> int | None: ...
def pack_words(words: Iterator[object], /) -> object: ...
def import_array(schema: object, array: object, /) -> object | None:
    """None unless it is of strings."""
def import_stream(stream: object, /) -> object | None:
    """None unless it is of strings."""
def can_be_read_again(path: bytes, /) -> bool: ...
def write(scorer: object, paths_or_words: object, options: _Options, /) -> None:
    """The options name an output."""
def open(scorer: object, paths_or_words: object, options: _Options, /) -> object:
    """An Arrow stream."""
def schema(stream: object, /) -> object: ...
def next_batch(stream: object, /) -> object | None: ...
def fields(schema: object, /) -> list[tuple[str, type]]: ...
def rows(batch: object, row_type: type[_Row], first: int, /) -> list[_Row]:
    """Some of the rows from `first` on; none at the end."""
