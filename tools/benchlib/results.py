"""Timings by case, and Google Benchmark's JSON as their file format."""

from __future__ import annotations

import json
import os
from datetime import datetime, timezone
from pathlib import Path
from typing import Dict, List, NamedTuple

from .system import Failure, compiler_version, cpu_name

Timings = Dict[str, List[float]]  # nanoseconds

NANOSECONDS = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}
SUFFIX = "/real_time"
FORMAT = 2  # of the members that we add to the context; format 1 has only `interleaved_in`
MACHINE = ("cpu", "compiler", "host_name", "num_cpus")


class Record(NamedTuple):
    timings: Timings
    comparison: str | None  # that the timings were interleaved in
    machine: dict[str, object]  # as much as the file says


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
        if context.get("tilesift_format", 1) > FORMAT:
            raise Failure(f"{origin}: the results are of a later format; use later tools")
        return Record(timings, context.get("interleaved_in"), {key: context[key] for key in MACHINE if key in context})
    except (ValueError, LookupError, TypeError, AttributeError) as fault:
        raise Failure(f"{origin}: not Google Benchmark's JSON ({fault!r})") from fault


def save(timings: Timings, comparison: str, revision: str, path: Path) -> None:
    rows = [{"name": name, "real_time": time, "time_unit": "ns"} for name, times in timings.items() for time in times]
    context = {"tilesift_format": FORMAT, "interleaved_in": comparison, "revision": revision,
               "date": datetime.now(timezone.utc).isoformat(timespec="seconds"), "cpu": cpu_name(), "num_cpus": os.cpu_count(),
               "compiler": compiler_version()}
    path.write_text(json.dumps({"context": context, "benchmarks": rows}) + "\n")
