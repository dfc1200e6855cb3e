"""The C half of the package. Each `object` is a capsule, and a command is named by its words, as "darts count"."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

_Options = list[tuple[str, bytes]]
_Row = TypeVar("_Row")

def version() -> str: ...
def options(command: str, /) -> list[tuple[str, str, str, str, str]]:
    """The name, kind, value, help and group of each."""
def is_own_column(name: bytes, /) -> bool: ...
def run(command: str, operands: list[bytes], options: _Options, tables: Sequence[object], /) -> bool:
    """False where the program would exit 1."""
def new_scorer(options: _Options, /) -> object: ...
def score(scorer: object, word: bytes, /) -> int | None: ...
def pack_words(words: Iterator[object], /) -> object: ...
def import_array(schema: object, array: object, /) -> object | None:
    """None unless it is of strings."""
def import_stream(stream: object, /) -> object | None:
    """None unless it is of strings."""
def pack_table(columns: list[tuple[str, str, int, list[bytes]]], length: int, /) -> object:
    """An Arrow stream of one batch, from each column's name, format, number of nulls and buffers."""
def array_to_stream(schema: object, array: object, /) -> object: ...
def import_table(stream: object, name: bytes, /) -> object:
    """A stream that is not of structs is the table's only column."""
def can_be_read_again(path: bytes, /) -> bool: ...
def check_not_input(output: bytes, inputs: list[bytes], /) -> None: ...
def write_whole(path: bytes, fill: Callable[[int], None], /) -> None:
    """The file takes its name once `fill` has written to its descriptor, and returned."""
def write(command: str, scorer: object, paths_or_words: object, options: _Options, tables: list[object], /) -> None:
    """The options name an output."""
def open(command: str, scorer: object, paths_or_words: object, options: _Options, tables: list[object], /) -> object:
    """An Arrow stream."""
def schema(stream: object, /) -> object: ...
def next_batch(stream: object, /) -> object | None: ...
def fields(schema: object, /) -> list[tuple[str, str, int | None]]:
    """The name of each, its Arrow format or "dictionary", and which column of the tables it is."""
def rows(schema: object, batch: object, row_type: type[_Row], first: int, convert: Callable[[str, Any], object], /) -> list[_Row]:
    """Some of the rows from `first` on; none at the end."""
