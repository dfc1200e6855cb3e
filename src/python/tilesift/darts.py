"""Darts checkouts: what `tilesift darts` counts and advises."""

import csv
import operator
from typing import Literal, overload

from ._commands import output_of
from ._keywords import Keywords, Value

__all__ = ["chart", "count", "route"]

_FOR_COUNT = Keywords("count", "darts count")
_FOR_ROUTE = Keywords("route", "darts route")
_FOR_CHART = Keywords("chart", "darts chart", lambda option: option.name != "markdown")


@overload
def count(*, by_score: Literal[False] = False, **rules: Value) -> int: ...


@overload
def count(*, by_score: Literal[True], **rules: Value) -> dict[int, int]: ...


@_FOR_COUNT.document
def count(*, by_score: bool = False, **rules: Value) -> int | dict[int, int]:
    """Return the exact number of checkouts, or with by_score=True a dict of each score's number."""
    printed = output_of("darts count", [], _FOR_COUNT.to_options({**rules, "by_score": by_score})) or ""
    return {int(score): int(ways) for score, ways in _rows(printed)} if by_score else int(printed)


@_FOR_ROUTE.document
def route(score: int, /, **rules: Value) -> str | None:
    """Return the best checkout of a score, such as "T20 T20 D25", or None if it has none."""
    printed = output_of("darts route", [b"%d" % operator.index(score)], _FOR_ROUTE.to_options(rules))
    return printed and printed.strip()


@_FOR_CHART.document
def chart(**rules: Value) -> dict[int, str | None]:
    """Return the best checkout of each score, with None for a score that has none."""
    printed = output_of("darts chart", [], _FOR_CHART.to_options(rules)) or ""
    return {int(score): checkout or None for score, checkout in _rows(printed)}


def _rows(printed: str) -> list[list[str]]:
    return list(csv.reader(printed.splitlines()))[1:]
