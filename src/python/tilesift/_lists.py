"""Reports and summaries of lists that are in files."""

import json
from typing import Any

from ._commands import output_of
from ._keywords import Keywords, Paths, Value, to_operands
from ._report import Report
from ._scorer import RULES, Scorer

_FOR_REPORT = Keywords("report", "score")
# These choose what the program prints, and here that is always the JSON.
_FOR_STATS = Keywords("stats", "stats", lambda option: option.name not in ("json", "letters", "by", "to"))


@_FOR_REPORT.document
def report(paths: Paths, **options: Value) -> Report:
    """Return the report that `tilesift score` would write on a list, or on several. Nothing is read until it is used."""
    checked = _FOR_REPORT.to_options({name: value for name, value in options.items() if name not in RULES})
    scorer = Scorer(**{name: value for name, value in options.items() if name in RULES})
    return Report._of(scorer, to_operands(paths), checked)


@_FOR_STATS.document
def stats(paths: Paths, **options: Value) -> dict[str, Any]:
    """Return what `tilesift stats --json` prints for a list, or for several."""
    printed = output_of("stats", to_operands(paths), [*_FOR_STATS.to_options(options), ("json", b"")])
    return dict(json.loads(printed or ""))
