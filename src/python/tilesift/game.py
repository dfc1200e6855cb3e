"""The crossword game: the tables that `tilesift game` writes, as reports."""

import csv
import io
import os
import re
from collections.abc import Iterable, Mapping

from ._commands import output_of
from ._keywords import Keywords, suggest_keywords
from ._report import Report
from ._scorer import Scorer
from ._tables import Tables
from ._types import Fields, Path, Texts

__all__ = ["analyse", "moves", "selfplay", "solve"]

_FOR_MOVES = Keywords("game moves")
_FOR_ANALYSE = Keywords("game analyse")
_FOR_SOLVE = Keywords("game solve")
_FOR_SELFPLAY = Keywords("game selfplay")

_TYPES = {**dict.fromkeys(["score", "line", "best_score", "spread", "game", "moves", "bingos"], "i"), "equity": "r", "loss": "r"}
_GUARD = re.compile(r"^'(?=\s*[-=+@\uff0d\uff1d\uff0b\uff20])")


@suggest_keywords
@_FOR_MOVES.document
def moves(
    path: Path | None = None, /, *,
    # tools/python-keywords writes the rest from _FOR_MOVES.
    position: str | None = None, top: int | None = None, turn: int | None = None, encoding: str | None = None,
    strategy: str | None = None, leaves: Path | None = None, lexicon: Path | None = None, list_format: str | None = None,
    list_field: int | str | None = None, list_separator: str | None = None, list_extract: str | None = None,
    list_member: Texts | None = None, list_sheet: int | str | None = None, list_affixes: Path | None = None,
    list_skip: int | None = None, list_skip_last: int | None = None, list_encoding: str | None = None,
    list_keep_comments: bool | None = None, lowercase_only: bool | None = None, board: Path | None = None,
    tiles: Path | None = None, rack_size: int | None = None, bonus: int | None = None, ending: str | None = None,
    threads: int | None = None, quiet: bool | None = None,
) -> Report:
    """Return the legal moves in a saved game, a record or a position, best first."""
    return _run(_FOR_MOVES, path, locals())


@suggest_keywords
@_FOR_ANALYSE.document
def analyse(
    paths: Path | Iterable[Path], /, *,
    # tools/python-keywords writes the rest from _FOR_ANALYSE.
    html: Path | None = None, encoding: str | None = None, strategy: str | None = None, leaves: Path | None = None,
    lexicon: Path | None = None, list_format: str | None = None, list_field: int | str | None = None,
    list_separator: str | None = None, list_extract: str | None = None, list_member: Texts | None = None,
    list_sheet: int | str | None = None, list_affixes: Path | None = None, list_skip: int | None = None,
    list_skip_last: int | None = None, list_encoding: str | None = None, list_keep_comments: bool | None = None,
    lowercase_only: bool | None = None, board: Path | None = None, tiles: Path | None = None, rack_size: int | None = None,
    bonus: int | None = None, ending: str | None = None, threads: int | None = None, quiet: bool | None = None,
) -> Report:
    """Return each turn of the records beside the best move."""
    return _run(_FOR_ANALYSE, paths, locals())


@suggest_keywords
@_FOR_SOLVE.document
def solve(
    path: Path | None = None, /, *,
    # tools/python-keywords writes the rest from _FOR_SOLVE.
    position: str | None = None, turn: int | None = None, encoding: str | None = None, lexicon: Path | None = None,
    list_format: str | None = None, list_field: int | str | None = None, list_separator: str | None = None,
    list_extract: str | None = None, list_member: Texts | None = None, list_sheet: int | str | None = None,
    list_affixes: Path | None = None, list_skip: int | None = None, list_skip_last: int | None = None,
    list_encoding: str | None = None, list_keep_comments: bool | None = None, lowercase_only: bool | None = None,
    board: Path | None = None, tiles: Path | None = None, rack_size: int | None = None, bonus: int | None = None,
    ending: str | None = None, threads: int | None = None, quiet: bool | None = None,
) -> Report:
    """Return the best line of the endgame in a saved game, a record or a position."""
    return _run(_FOR_SOLVE, path, locals())


@suggest_keywords
@_FOR_SELFPLAY.document
def selfplay(
    *,
    # tools/python-keywords writes the rest from _FOR_SELFPLAY.
    games: int | None = None, players: Fields | None = None, seed: int | None = None, strategy: Fields | None = None,
    leaves: Path | None = None, lexicon: Path | None = None, list_format: str | None = None, list_field: int | str | None = None,
    list_separator: str | None = None, list_extract: str | None = None, list_member: Texts | None = None,
    list_sheet: int | str | None = None, list_affixes: Path | None = None, list_skip: int | None = None,
    list_skip_last: int | None = None, list_encoding: str | None = None, list_keep_comments: bool | None = None,
    lowercase_only: bool | None = None, board: Path | None = None, tiles: Path | None = None, rack_size: int | None = None,
    bonus: int | None = None, ending: str | None = None, threads: int | None = None, quiet: bool | None = None,
) -> Report:
    """Return a row for each player of each game."""
    return _run(_FOR_SELFPLAY, None, locals())


def _run(keywords: Keywords, operands: Path | Iterable[Path] | None, given: Mapping[str, object]) -> Report:
    """The work is done once, now: it may be long, and without a seed it would differ each time."""
    paths = [] if operands is None else [operands] if isinstance(operands, (str, bytes, os.PathLike)) else operands
    printed = output_of(keywords.command, [os.fsencode(path) for path in paths], keywords.to_options(given)) or ""
    rows = list(csv.reader(io.StringIO(printed, newline="")))
    types = "".join(_TYPES.get(heading, "t") for heading in rows[0])
    cells = "".join(_GUARD.sub("", cell) + "\x1f" for row in rows for cell in row)
    return Report._of("score", Scorer(), (types, cells.encode()), [], Tables())
