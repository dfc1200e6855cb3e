"""Arrow's dates, times and decimals as Python's."""

import functools
import sys
from typing import Any

_TICKS_A_SECOND = {"s": 1, "m": 10**3, "u": 10**6, "n": 10**9}


def convert(form: str, stored: Any) -> object:
    """`form` is Arrow's format. A decimal comes as its text, and the rest as their ticks."""
    # Few reports need these, and they would slow every import of the package.
    import datetime
    if form.startswith("d:"):
        import decimal
        return decimal.Decimal(stored)
    epoch = datetime.datetime(1970, 1, 1)
    kind, unit, zone = form[1], form[2], form[4:]
    if kind == "d":
        return (epoch + (datetime.timedelta(days=stored) if unit == "D" else datetime.timedelta(milliseconds=stored))).date()
    # Only pandas has types that hold nanoseconds.
    pandas = sys.modules.get("pandas") if unit == "n" else None
    if pandas is not None and kind != "t":
        return pandas.Timedelta(stored) if kind == "D" else pandas.Timestamp(stored, tz=_find_zone(zone) if zone else None)
    passed = datetime.timedelta(microseconds=stored * 10**6 // _TICKS_A_SECOND[unit])
    if kind != "s":
        return passed if kind == "D" else (epoch + passed).time()
    return (epoch.replace(tzinfo=datetime.timezone.utc) + passed).astimezone(_find_zone(zone)) if zone else epoch + passed


@functools.cache
def _find_zone(name: str) -> Any:
    import datetime
    import zoneinfo
    if name == "UTC":
        return datetime.timezone.utc
    return datetime.datetime.strptime(name, "%z").tzinfo if name[0] in "+-" else zoneinfo.ZoneInfo(name)
