"""Timings by case, and Google Benchmark's JSON as their file format."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Dict, List, NamedTuple

from .system import Failure

Timings = Dict[str, List[float]]  # nanoseconds

NANOSECONDS = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}
SUFFIX = "/real_time"


class Record(NamedTuple):
    timings: Timings
    comparison: str | None  # that the timings were interleaved in
    machine: tuple[object, ...]


def parse(content: str, origin: str) -> Record:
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
        context = document.get("context", {})
        return Record(timings, context.get("interleaved_in"), (context.get("host_name"), context.get("num_cpus")))
    except (ValueError, LookupError, TypeError, AttributeError) as fault:
        raise Failure(f"{origin}: not Google Benchmark's JSON ({fault!r})") from fault


def save(timings: Timings, comparison: str, path: Path) -> None:
    rows = [{"name": name, "real_time": time, "time_unit": "ns"} for name, times in timings.items() for time in times]
    path.write_text(json.dumps({"context": {"interleaved_in": comparison}, "benchmarks": rows}) + "\n")
