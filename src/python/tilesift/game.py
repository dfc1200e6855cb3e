"""The crossword game: the tables that `tilesift game` writes, as reports."""

import csv
import io
import os
import re
from collections.abc import Iterable, Mapping

from . import _native
from ._commands import output_of
from ._keywords import Keywords, suggest_keywords
from ._report import Report
from ._scorer import Scorer
from ._tables import Tables
from ._types import Fields, Path, Texts

__all__ = ["analyse", "balance", "learn", "moves", "playability", "selfplay", "solve", "tune"]

_FOR_MOVES = Keywords("game moves")
_FOR_ANALYSE = Keywords("game analyse")
_FOR_SOLVE = Keywords("game solve")
_FOR_SELFPLAY = Keywords("game selfplay")
_FOR_LEARN = Keywords("game learn")
_FOR_BALANCE = Keywords("game balance", lambda option: option.name != "tune")
_FOR_TUNE = Keywords("game balance", lambda option: option.group != "Balance")
_FOR_PLAYABILITY = Keywords("game playability")

_INTEGERS = {"score", "line", "best_score", "spread", "game", "moves", "bingos", "games", "count", "points"}
_REALS = {"equity", "loss", "mean_score", "exchanges", "first_wins", "imbalance", "value", "turns_held", "left_over", "plays"}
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


@suggest_keywords
@_FOR_BALANCE.document
def balance(
    sets: Path | Iterable[Path] | None = None, /, *,
    # tools/python-keywords writes the rest from _FOR_BALANCE.
    by: str | None = None, html: Path | None = None, games: int | None = None, seed: int | None = None,
    players: Fields | None = None, lexicon: Path | None = None, list_format: str | None = None,
    list_field: int | str | None = None, list_separator: str | None = None, list_extract: str | None = None,
    list_member: Texts | None = None, list_sheet: int | str | None = None, list_affixes: Path | None = None,
    list_skip: int | None = None, list_skip_last: int | None = None, list_encoding: str | None = None,
    list_keep_comments: bool | None = None, lowercase_only: bool | None = None, board: Path | None = None,
    tiles: Path | None = None, rack_size: int | None = None, bonus: int | None = None, ending: str | None = None,
    threads: int | None = None, quiet: bool | None = None,
) -> Report:
    """Return a row for each tile set, or with by="tile" for each of their tiles."""
    return _run(_FOR_BALANCE, sets, locals())


@suggest_keywords
@_FOR_PLAYABILITY.document
def playability(
    *,
    # tools/python-keywords writes the rest from _FOR_PLAYABILITY.
    games: int | None = None, seed: int | None = None, players: Fields | None = None, strategy: str | None = None,
    leaves: Path | None = None, lexicon: Path | None = None, list_format: str | None = None, list_field: int | str | None = None,
    list_separator: str | None = None, list_extract: str | None = None, list_member: Texts | None = None,
    list_sheet: int | str | None = None, list_affixes: Path | None = None, list_skip: int | None = None,
    list_skip_last: int | None = None, list_encoding: str | None = None, list_keep_comments: bool | None = None,
    lowercase_only: bool | None = None, board: Path | None = None, tiles: Path | None = None, rack_size: int | None = None,
    bonus: int | None = None, ending: str | None = None, threads: int | None = None, quiet: bool | None = None,
) -> Report:
    """Return how often each word is the best move, most first."""
    return _run(_FOR_PLAYABILITY, None, locals())


@suggest_keywords
@_FOR_TUNE.document
def tune(
    output: Path, *,
    # tools/python-keywords writes the rest from _FOR_TUNE.
    games: int | None = None, seed: int | None = None, players: Fields | None = None, lexicon: Path | None = None,
    list_format: str | None = None, list_field: int | str | None = None, list_separator: str | None = None,
    list_extract: str | None = None, list_member: Texts | None = None, list_sheet: int | str | None = None,
    list_affixes: Path | None = None, list_skip: int | None = None, list_skip_last: int | None = None,
    list_encoding: str | None = None, list_keep_comments: bool | None = None, lowercase_only: bool | None = None,
    board: Path | None = None, tiles: Path | None = None, rack_size: int | None = None, bonus: int | None = None,
    ending: str | None = None, threads: int | None = None, quiet: bool | None = None,
) -> None:
    """Write the tile set again, with points that balance it better."""
    _native.run("game balance", [], [*_FOR_TUNE.to_options(locals()), ("tune", b""), ("output", os.fsencode(output))], ())


@suggest_keywords
@_FOR_LEARN.document
def learn(
    output: Path, *,
    # tools/python-keywords writes the rest from _FOR_LEARN.
    games: int | None = None, seed: int | None = None, lexicon: Path | None = None, list_format: str | None = None,
    list_field: int | str | None = None, list_separator: str | None = None, list_extract: str | None = None,
    list_member: Texts | None = None, list_sheet: int | str | None = None, list_affixes: Path | None = None,
    list_skip: int | None = None, list_skip_last: int | None = None, list_encoding: str | None = None,
    list_keep_comments: bool | None = None, lowercase_only: bool | None = None, board: Path | None = None,
    tiles: Path | None = None, rack_size: int | None = None, bonus: int | None = None, ending: str | None = None,
    threads: int | None = None, quiet: bool | None = None,
) -> None:
    """Write the value of every leave, as KLV2 if the name says so, and else as CSV."""
    _native.run("game learn", [], [*_FOR_LEARN.to_options(locals()), ("output", os.fsencode(output))], ())


def _run(keywords: Keywords, operands: Path | Iterable[Path] | None, given: Mapping[str, object]) -> Report:
    """The work is done once, now: it may be long, and without a seed it would differ each time."""
    paths = [] if operands is None else [operands] if isinstance(operands, (str, bytes, os.PathLike)) else operands
    printed = output_of(keywords.command, [os.fsencode(path) for path in paths], keywords.to_options(given)) or ""
    rows = list(csv.reader(io.StringIO(printed, newline="")))
    reals = _REALS | {"bingos"} if keywords is _FOR_BALANCE else _REALS
    types = "".join("r" if heading in reals else "i" if heading in _INTEGERS else "t" for heading in rows[0])
    cells = "".join(_GUARD.sub("", cell) + "\x1f" for row in rows for cell in row)
    return Report._of("score", Scorer(), (types, cells.encode()), [], Tables())
