"""Reports, summaries, checks and differences of lists, which are files or tables."""

import json
from collections.abc import Mapping
from typing import Any, Literal, overload

from ._commands import output_of
from ._keywords import Keywords, suggest_keywords
from ._messages import Error
from ._report import Report
from ._scorer import RULES, Scorer
from ._tables import Tables
from ._types import Fields, Path, Range, Texts, WordList, WordLists

_FOR_REPORT = Keywords("score")
# A summary is always the JSON, and Report.write chooses the form of the others.
_FOR_STATS = Keywords("stats", lambda option: option.name not in ("json", "to"))
_FOR_CHECK = Keywords("check", lambda option: option.name != "to")
_FOR_DIFF = Keywords("diff")


@suggest_keywords
@_FOR_REPORT.document
def report(
    paths: WordLists, *,
    # tools/python-keywords writes the rest from _FOR_REPORT.
    columns: Fields | None = None, keep: Fields | None = None, type: Texts | None = None, decimal_mark: str | None = None,
    sort: Fields | None = None, top: int | None = None, strict: bool | None = None, summary: Path | None = None,
    partial: bool | None = None, to: str | None = None, delimiter: str | None = None, excel: bool | None = None,
    no_header: bool | None = None, no_guard: bool | None = None, only: Texts | None = None, score: Range | None = None,
    length: Range | None = None, where: Texts | None = None, lowercase_only: bool | None = None, unique: bool | None = None,
    unique_by: str | None = None, match: Texts | None = None, anagram: Texts | None = None, subanagram: Texts | None = None,
    has: Texts | None = None, lacks: Texts | None = None, count: Texts | None = None, takes_prefix: Texts | None = None,
    takes_suffix: Texts | None = None, lexicon: WordLists | None = None, exclude: WordLists | None = None,
    stems: WordLists | None = None, join: WordLists | None = None, against: WordList | None = None,
    list_format: str | None = None, list_field: int | str | None = None, list_separator: str | None = None,
    list_extract: str | None = None, list_member: Texts | None = None, list_sheet: int | str | None = None,
    list_affixes: Path | None = None, list_skip: int | None = None, list_skip_last: int | None = None,
    list_encoding: str | None = None, list_keep_comments: bool | None = None, list_decimal_mark: str | None = None,
    tiles: Path | None = None, min_length: int | None = None, max_length: int | None = None, blanks: int | None = None,
    rack: str | None = None, no_fold: bool | None = None, kernel: str | None = None, shard: str | None = None,
    format: str | None = None, field: int | str | None = None, separator: str | None = None, extract: str | None = None,
    member: Texts | None = None, sheet: int | str | None = None, affixes: Path | None = None, skip: int | None = None,
    skip_last: int | None = None, encoding: str | None = None, keep_comments: bool | None = None, memory: int | str | None = None,
    threads: int | None = None, quiet: bool | None = None,
) -> Report:
    """Return the report that `tilesift score` would write on a file or a table, or on several.

    No file is read until it is used.
    """
    given, tables = locals(), Tables()
    return _make_report(_FOR_REPORT, tables.name_inputs(paths), given, tables)


@overload
def stats(
    paths: WordLists, *, by: None = None, letters: Literal[False] | None = None,
    # tools/python-keywords writes the rest from _FOR_STATS.
    html: Path | None = None, weight: int | str | None = None, keep: Fields | None = None, decimal_mark: str | None = None,
    partial: bool | None = None, only: Texts | None = None, score: Range | None = None, length: Range | None = None,
    where: Texts | None = None, lowercase_only: bool | None = None, unique: bool | None = None, unique_by: str | None = None,
    match: Texts | None = None, anagram: Texts | None = None, subanagram: Texts | None = None, has: Texts | None = None,
    lacks: Texts | None = None, count: Texts | None = None, takes_prefix: Texts | None = None, takes_suffix: Texts | None = None,
    lexicon: WordLists | None = None, exclude: WordLists | None = None, stems: WordLists | None = None,
    join: WordLists | None = None, against: WordList | None = None, list_format: str | None = None,
    list_field: int | str | None = None, list_separator: str | None = None, list_extract: str | None = None,
    list_member: Texts | None = None, list_sheet: int | str | None = None, list_affixes: Path | None = None,
    list_skip: int | None = None, list_skip_last: int | None = None, list_encoding: str | None = None,
    list_keep_comments: bool | None = None, list_decimal_mark: str | None = None, tiles: Path | None = None,
    min_length: int | None = None, max_length: int | None = None, blanks: int | None = None, rack: str | None = None,
    no_fold: bool | None = None, kernel: str | None = None, shard: str | None = None, format: str | None = None,
    field: int | str | None = None, separator: str | None = None, extract: str | None = None, member: Texts | None = None,
    sheet: int | str | None = None, affixes: Path | None = None, skip: int | None = None, skip_last: int | None = None,
    encoding: str | None = None, keep_comments: bool | None = None, memory: int | str | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> dict[str, Any]: ...


@overload
def stats(
    paths: WordLists, *, by: Fields, letters: Literal[False] | None = None,
    # tools/python-keywords writes the rest from _FOR_STATS.
    html: Path | None = None, weight: int | str | None = None, keep: Fields | None = None, decimal_mark: str | None = None,
    partial: bool | None = None, only: Texts | None = None, score: Range | None = None, length: Range | None = None,
    where: Texts | None = None, lowercase_only: bool | None = None, unique: bool | None = None, unique_by: str | None = None,
    match: Texts | None = None, anagram: Texts | None = None, subanagram: Texts | None = None, has: Texts | None = None,
    lacks: Texts | None = None, count: Texts | None = None, takes_prefix: Texts | None = None, takes_suffix: Texts | None = None,
    lexicon: WordLists | None = None, exclude: WordLists | None = None, stems: WordLists | None = None,
    join: WordLists | None = None, against: WordList | None = None, list_format: str | None = None,
    list_field: int | str | None = None, list_separator: str | None = None, list_extract: str | None = None,
    list_member: Texts | None = None, list_sheet: int | str | None = None, list_affixes: Path | None = None,
    list_skip: int | None = None, list_skip_last: int | None = None, list_encoding: str | None = None,
    list_keep_comments: bool | None = None, list_decimal_mark: str | None = None, tiles: Path | None = None,
    min_length: int | None = None, max_length: int | None = None, blanks: int | None = None, rack: str | None = None,
    no_fold: bool | None = None, kernel: str | None = None, shard: str | None = None, format: str | None = None,
    field: int | str | None = None, separator: str | None = None, extract: str | None = None, member: Texts | None = None,
    sheet: int | str | None = None, affixes: Path | None = None, skip: int | None = None, skip_last: int | None = None,
    encoding: str | None = None, keep_comments: bool | None = None, memory: int | str | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> Report: ...


@overload
def stats(
    paths: WordLists, *, by: None = None, letters: Literal[True],
    # tools/python-keywords writes the rest from _FOR_STATS.
    html: Path | None = None, weight: int | str | None = None, keep: Fields | None = None, decimal_mark: str | None = None,
    partial: bool | None = None, only: Texts | None = None, score: Range | None = None, length: Range | None = None,
    where: Texts | None = None, lowercase_only: bool | None = None, unique: bool | None = None, unique_by: str | None = None,
    match: Texts | None = None, anagram: Texts | None = None, subanagram: Texts | None = None, has: Texts | None = None,
    lacks: Texts | None = None, count: Texts | None = None, takes_prefix: Texts | None = None, takes_suffix: Texts | None = None,
    lexicon: WordLists | None = None, exclude: WordLists | None = None, stems: WordLists | None = None,
    join: WordLists | None = None, against: WordList | None = None, list_format: str | None = None,
    list_field: int | str | None = None, list_separator: str | None = None, list_extract: str | None = None,
    list_member: Texts | None = None, list_sheet: int | str | None = None, list_affixes: Path | None = None,
    list_skip: int | None = None, list_skip_last: int | None = None, list_encoding: str | None = None,
    list_keep_comments: bool | None = None, list_decimal_mark: str | None = None, tiles: Path | None = None,
    min_length: int | None = None, max_length: int | None = None, blanks: int | None = None, rack: str | None = None,
    no_fold: bool | None = None, kernel: str | None = None, shard: str | None = None, format: str | None = None,
    field: int | str | None = None, separator: str | None = None, extract: str | None = None, member: Texts | None = None,
    sheet: int | str | None = None, affixes: Path | None = None, skip: int | None = None, skip_last: int | None = None,
    encoding: str | None = None, keep_comments: bool | None = None, memory: int | str | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> Report: ...


@overload
def stats(
    paths: WordLists, *, by: Fields | None = None, letters: bool | None = None,
    # tools/python-keywords writes the rest from _FOR_STATS.
    html: Path | None = None, weight: int | str | None = None, keep: Fields | None = None, decimal_mark: str | None = None,
    partial: bool | None = None, only: Texts | None = None, score: Range | None = None, length: Range | None = None,
    where: Texts | None = None, lowercase_only: bool | None = None, unique: bool | None = None, unique_by: str | None = None,
    match: Texts | None = None, anagram: Texts | None = None, subanagram: Texts | None = None, has: Texts | None = None,
    lacks: Texts | None = None, count: Texts | None = None, takes_prefix: Texts | None = None, takes_suffix: Texts | None = None,
    lexicon: WordLists | None = None, exclude: WordLists | None = None, stems: WordLists | None = None,
    join: WordLists | None = None, against: WordList | None = None, list_format: str | None = None,
    list_field: int | str | None = None, list_separator: str | None = None, list_extract: str | None = None,
    list_member: Texts | None = None, list_sheet: int | str | None = None, list_affixes: Path | None = None,
    list_skip: int | None = None, list_skip_last: int | None = None, list_encoding: str | None = None,
    list_keep_comments: bool | None = None, list_decimal_mark: str | None = None, tiles: Path | None = None,
    min_length: int | None = None, max_length: int | None = None, blanks: int | None = None, rack: str | None = None,
    no_fold: bool | None = None, kernel: str | None = None, shard: str | None = None, format: str | None = None,
    field: int | str | None = None, separator: str | None = None, extract: str | None = None, member: Texts | None = None,
    sheet: int | str | None = None, affixes: Path | None = None, skip: int | None = None, skip_last: int | None = None,
    encoding: str | None = None, keep_comments: bool | None = None, memory: int | str | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> dict[str, Any] | Report: ...


@suggest_keywords
@_FOR_STATS.document
def stats(
    paths: WordLists, *, by: Fields | None = None, letters: bool | None = None,
    # tools/python-keywords writes the rest from _FOR_STATS.
    html: Path | None = None, weight: int | str | None = None, keep: Fields | None = None, decimal_mark: str | None = None,
    partial: bool | None = None, only: Texts | None = None, score: Range | None = None, length: Range | None = None,
    where: Texts | None = None, lowercase_only: bool | None = None, unique: bool | None = None, unique_by: str | None = None,
    match: Texts | None = None, anagram: Texts | None = None, subanagram: Texts | None = None, has: Texts | None = None,
    lacks: Texts | None = None, count: Texts | None = None, takes_prefix: Texts | None = None, takes_suffix: Texts | None = None,
    lexicon: WordLists | None = None, exclude: WordLists | None = None, stems: WordLists | None = None,
    join: WordLists | None = None, against: WordList | None = None, list_format: str | None = None,
    list_field: int | str | None = None, list_separator: str | None = None, list_extract: str | None = None,
    list_member: Texts | None = None, list_sheet: int | str | None = None, list_affixes: Path | None = None,
    list_skip: int | None = None, list_skip_last: int | None = None, list_encoding: str | None = None,
    list_keep_comments: bool | None = None, list_decimal_mark: str | None = None, tiles: Path | None = None,
    min_length: int | None = None, max_length: int | None = None, blanks: int | None = None, rack: str | None = None,
    no_fold: bool | None = None, kernel: str | None = None, shard: str | None = None, format: str | None = None,
    field: int | str | None = None, separator: str | None = None, extract: str | None = None, member: Texts | None = None,
    sheet: int | str | None = None, affixes: Path | None = None, skip: int | None = None, skip_last: int | None = None,
    encoding: str | None = None, keep_comments: bool | None = None, memory: int | str | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> dict[str, Any] | Report:
    """Return what `tilesift stats --json` prints; or with `by` or `letters`, a Report of the groups or the tiles."""
    given, tables = locals(), Tables()
    if by is not None and letters:
        raise Error("by and letters each give a report of their own; give one of them")
    names = tables.name_inputs(paths)
    if by is not None or letters:
        return _make_report(_FOR_STATS, names, given, tables)
    options = [*_FOR_STATS.to_options(given, tables), ("json", b"")]
    return dict(json.loads(output_of("stats", names, options, tables.handles()) or ""))


@suggest_keywords
@_FOR_CHECK.document
def check(
    paths: WordLists, *,
    # tools/python-keywords writes the rest from _FOR_CHECK.
    sorted: bool | None = None, ignore: Texts | None = None, tiles: Path | None = None, min_length: int | None = None,
    max_length: int | None = None, blanks: int | None = None, rack: str | None = None, no_fold: bool | None = None,
    kernel: str | None = None, shard: str | None = None, format: str | None = None, field: int | str | None = None,
    separator: str | None = None, extract: str | None = None, member: Texts | None = None, sheet: int | str | None = None,
    affixes: Path | None = None, skip: int | None = None, skip_last: int | None = None, encoding: str | None = None,
    keep_comments: bool | None = None, memory: int | str | None = None, threads: int | None = None, quiet: bool | None = None,
) -> Report:
    """Return a report with a row for each problem that `tilesift check` finds. A sound list gives none."""
    given, tables = locals(), Tables()
    return _make_report(_FOR_CHECK, tables.name_inputs(paths), given, tables)


@suggest_keywords
@_FOR_DIFF.document
def diff(
    old: WordList, new: WordList, *,
    # tools/python-keywords writes the rest from _FOR_DIFF.
    columns: Fields | None = None, keep: Fields | None = None, type: Texts | None = None, decimal_mark: str | None = None,
    to: str | None = None, delimiter: str | None = None, excel: bool | None = None, no_header: bool | None = None,
    no_guard: bool | None = None, only: Texts | None = None, score: Range | None = None, length: Range | None = None,
    where: Texts | None = None, lowercase_only: bool | None = None, unique: bool | None = None, unique_by: str | None = None,
    match: Texts | None = None, anagram: Texts | None = None, subanagram: Texts | None = None, has: Texts | None = None,
    lacks: Texts | None = None, count: Texts | None = None, takes_prefix: Texts | None = None, takes_suffix: Texts | None = None,
    lexicon: WordLists | None = None, exclude: WordLists | None = None, stems: WordLists | None = None,
    join: WordLists | None = None, against: WordList | None = None, list_format: str | None = None,
    list_field: int | str | None = None, list_separator: str | None = None, list_extract: str | None = None,
    list_member: Texts | None = None, list_sheet: int | str | None = None, list_affixes: Path | None = None,
    list_skip: int | None = None, list_skip_last: int | None = None, list_encoding: str | None = None,
    list_keep_comments: bool | None = None, list_decimal_mark: str | None = None, tiles: Path | None = None,
    min_length: int | None = None, max_length: int | None = None, blanks: int | None = None, rack: str | None = None,
    no_fold: bool | None = None, kernel: str | None = None, format: str | None = None, field: int | str | None = None,
    separator: str | None = None, extract: str | None = None, member: Texts | None = None, sheet: int | str | None = None,
    affixes: Path | None = None, skip: int | None = None, skip_last: int | None = None, encoding: str | None = None,
    keep_comments: bool | None = None, memory: int | str | None = None, threads: int | None = None, quiet: bool | None = None,
) -> Report:
    """Return a report with a row for each spelling that only one of two lists has, as `tilesift diff` does."""
    given, tables = locals(), Tables()
    return _make_report(_FOR_DIFF, [tables.name_one(old), tables.name_one(new)], given, tables)


def _make_report(keywords: Keywords, names: list[bytes], given: Mapping[str, Any], tables: Tables) -> Report:
    options = keywords.to_options({name: value for name, value in given.items() if name not in RULES}, tables)
    scorer = Scorer(**{name: value for name, value in given.items() if name in RULES})
    return Report._of(keywords.command, scorer, names, options, tables)
