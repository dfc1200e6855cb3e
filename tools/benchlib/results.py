"""Timings by case, and Google Benchmark's JSON as their file format."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Dict, List

from .system import Failure

Timings = Dict[str, List[float]]  # nanoseconds

NANOSECONDS = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}
SUFFIX = "/real_time"


def parse(content: str, origin: str) -> tuple[Timings, str | None]:
    """Also returns the comparison that the timings were interleaved in, if any."""
    timings: Timings = {}
    try:
        document = json.loads(content)
        for row in document["benchmarks"]:
            if row.get("error_occurred"):
                raise Failure(f"{origin}: {row['name']} failed: {row.get('error_message')}")
            if row.get("run_type") != "aggregate":
                time = row["real_time"] * NANOSECONDS[row["time_unit"]]
                if not time > 0:
                    raise ValueError(f"{row['name']} has the time {time}")
                timings.setdefault(row["name"].replace(SUFFIX, ""), []).append(time)
        return timings, document.get("context", {}).get("interleaved_in")
    except (ValueError, LookupError, TypeError, AttributeError) as fault:
        raise Failure(f"{origin}: not Google Benchmark's JSON ({fault!r})") from fault


def save(timings: Timings, comparison: str, path: Path) -> None:
    rows = [{"name": name, "real_time": time, "time_unit": "ns"} for name, times in timings.items() for time in times]
    path.write_text(json.dumps({"context": {"interleaved_in": comparison}, "benchmarks": rows}) + "\n")
