"""Darts checkouts: what `tilesift darts` counts and advises."""

import csv
import operator
import os
from typing import Literal, NamedTuple, overload

from ._commands import output_of
from ._keywords import Keywords
from ._types import Path, Range, Texts

__all__ = ["Aim", "Play", "aim", "chart", "count", "route", "sigma"]

_FOR_COUNT = Keywords("darts count")
_FOR_ROUTE = Keywords("darts route")
_FOR_CHART = Keywords("darts chart", lambda option: option.name != "markdown")
_FOR_AIM = Keywords("darts aim")
_FOR_SIGMA = Keywords("darts sigma")


class Aim(NamedTuple):
    """A spot, in mm right of and above the centre, with its segment and a dart's mean score from it."""

    x: int
    y: int
    segment: str
    mean: float


class Play(NamedTuple):
    """A player's best route for a score, and their chance to finish with the darts in hand."""

    checkout: str | None
    chance: float


@overload
def count(
    *, by_score: Literal[False] = False,
    # tools/python-keywords writes the rest from _FOR_COUNT.
    darts: int | None = None, exact: bool | None = None, score: Range | None = None, out: str | None = None,
    in_: str | None = None, order: str | None = None, board: Path | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> int: ...


@overload
def count(
    *, by_score: Literal[True],
    # tools/python-keywords writes the rest from _FOR_COUNT.
    darts: int | None = None, exact: bool | None = None, score: Range | None = None, out: str | None = None,
    in_: str | None = None, order: str | None = None, board: Path | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> dict[int, int]: ...


@overload
def count(
    *, by_score: bool,
    # tools/python-keywords writes the rest from _FOR_COUNT.
    darts: int | None = None, exact: bool | None = None, score: Range | None = None, out: str | None = None,
    in_: str | None = None, order: str | None = None, board: Path | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> int | dict[int, int]: ...


@_FOR_COUNT.document
def count(
    *, by_score: bool = False,
    # tools/python-keywords writes the rest from _FOR_COUNT.
    darts: int | None = None, exact: bool | None = None, score: Range | None = None, out: str | None = None,
    in_: str | None = None, order: str | None = None, board: Path | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> int | dict[int, int]:
    """Return the exact number of checkouts, or with by_score=True a dict of each score's number."""
    printed = output_of("darts count", [], _FOR_COUNT.to_options(locals())) or ""
    return {int(score): int(ways) for score, ways in _rows(printed)} if by_score else int(printed)


@_FOR_ROUTE.document
def route(
    score: int, /, *,
    # tools/python-keywords writes the rest from _FOR_ROUTE.
    prefer: Texts | None = None, darts: int | None = None, exact: bool | None = None, out: str | None = None,
    in_: str | None = None, order: str | None = None, board: Path | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> str | None:
    """Return the best checkout of a score, such as "T20 T20 D25", or None if it has none."""
    printed = output_of("darts route", [b"%d" % operator.index(score)], _FOR_ROUTE.to_options(locals()))
    return printed and printed.strip()


@overload
def chart(
    *, sigma: None = None,
    # tools/python-keywords writes the rest from _FOR_CHART.
    html: Path | None = None, prefer: Texts | None = None, darts: int | None = None, exact: bool | None = None,
    score: Range | None = None, out: str | None = None, in_: str | None = None, order: str | None = None,
    board: Path | None = None, threads: int | None = None, quiet: bool | None = None,
) -> dict[int, str | None]: ...


@overload
def chart(
    *, sigma: float,
    # tools/python-keywords writes the rest from _FOR_CHART.
    html: Path | None = None, prefer: Texts | None = None, darts: int | None = None, exact: bool | None = None,
    score: Range | None = None, out: str | None = None, in_: str | None = None, order: str | None = None,
    board: Path | None = None, threads: int | None = None, quiet: bool | None = None,
) -> dict[int, Play]: ...


@_FOR_CHART.document
def chart(
    *, sigma: float | None = None,
    # tools/python-keywords writes the rest from _FOR_CHART.
    html: Path | None = None, prefer: Texts | None = None, darts: int | None = None, exact: bool | None = None,
    score: Range | None = None, out: str | None = None, in_: str | None = None, order: str | None = None,
    board: Path | None = None, threads: int | None = None, quiet: bool | None = None,
) -> dict[int, str | None] | dict[int, Play]:
    """Return the best checkout of each score, or None if it has none. With a sigma, return that player's Play."""
    rows = _rows(output_of("darts chart", [], _FOR_CHART.to_options(locals())) or "")
    if sigma is None:
        return {int(score): checkout or None for score, checkout in rows}
    return {int(score): Play(checkout or None, float(chance)) for score, checkout, chance in rows}


@_FOR_AIM.document
def aim(
    sigma: float, *,
    # tools/python-keywords writes the rest from _FOR_AIM.
    svg: Path | None = None, threads: int | None = None, quiet: bool | None = None,
) -> Aim:
    """Return the aim from which a player scores most."""
    (x, y, segment, mean), = _rows(output_of("darts aim", [], _FOR_AIM.to_options(locals())) or "")
    return Aim(int(x), int(y), segment, float(mean))


@_FOR_SIGMA.document
def sigma(
    path: Path, *,
    # tools/python-keywords writes the rest from _FOR_SIGMA.
    field: int | str | None = None, threads: int | None = None, quiet: bool | None = None,
) -> float:
    """Return a player's likeliest sigma, from a list of the scores of darts that were aimed at the bull."""
    return float(output_of("darts sigma", [os.fsencode(path)], _FOR_SIGMA.to_options(locals())) or "")


def _rows(printed: str) -> list[list[str]]:
    return list(csv.reader(printed.splitlines()))[1:]
