"""Counting a job's instructions, and the peak of its heap, under Valgrind. Noise changes neither."""

from __future__ import annotations

import os
import platform
import re
import subprocess
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from . import jobs
from .revisions import Recipe
from .system import Failure, compiler_version, failure_of, say

# Line tables name each function's file, and do not change the code. Older Valgrinds cannot read DWARF 5.
RECIPE = Recipe("tilesift", ("-DCMAKE_C_FLAGS=-gdwarf-4 -g1",))
PACKAGES = ("build", "valgrind", "zstd", "git")
REFUSAL = 2


class Count(NamedTuple):
    total: float
    by_function: dict[str, float]  # for memory, by the function that allocated


class Refused(Failure):
    """The program would not do the job, as when it is from before the option was added."""


def toolchain() -> str:
    """Counts can be compared only if this is the same."""
    return f"{compiler_version()} on {platform.machine()}"


def parse_cachegrind(content: str) -> dict[str, float]:
    """Code that was inlined from a header counts for the function that it went into."""
    by_file: dict[str, Counter[str]] = defaultdict(Counter)
    file = function = ""
    for line in content.splitlines():
        if line[:1].isdigit():
            by_file[function][file] += int(line.split()[1])
        elif line.startswith(("fl=", "fi=", "fe=")):
            file = os.path.basename(line[3:])
        elif line.startswith("fn="):
            function = line[3:]
    counts: dict[str, float] = {}
    for function, files in by_file.items():
        sources = [name for name, _ in files.most_common() if name.endswith(".c")]
        counts[f"{function} ({sources[0]})" if sources else function] = sum(files.values())
    return counts


def parse_massif(content: str) -> Count:
    """The highest snapshot, and its callers of malloc."""
    peak = max(content.split("snapshot=")[1:], key=lambda snapshot: (heap_of(snapshot), "heap_tree=peak" in snapshot))
    callers: Counter[str] = Counter()
    for size, function in re.findall(r"^ n\d+: (\d+) 0x\w+: (\S+)", peak, re.MULTILINE):
        callers[function] += int(size)
    return Count(round(heap_of(peak) / 1024, 1), {function: size / 1024 for function, size in callers.items()})


def heap_of(snapshot: str) -> int:
    return int(snapshot.partition("mem_heap_B=")[2].split()[0])


def profile(program: Path, case: str, scratch: Path, is_large: bool) -> str:
    folder = jobs.folder_for(scratch, is_large)
    output = folder / case.replace("/", "-")
    tool = (["--tool=massif", "--peak-inaccuracy=0", "--depth=2", "--alloc-fn=buffer_grow", "--alloc-fn=arena_grow",
             f"--massif-out-file={output}"] if jobs.is_memory(case) else
            ["--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={output}"])
    output.unlink(missing_ok=True)
    done = subprocess.run(["valgrind", "-q", *tool, program, *jobs.arguments_of(case, is_large), "-o", os.devnull],
                          cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode != jobs.job_of(case).status or not output.exists():
        fault = failure_of(f"{case} could not be counted", done)
        raise Refused(fault) if done.returncode == REFUSAL and isinstance(fault, Failure) else fault
    return output.read_text(errors="replace")


def count(program: Path, case: str, scratch: Path) -> Count:
    if jobs.is_memory(case):
        return parse_massif(profile(program, case, scratch, True))
    small, large = (parse_cachegrind(profile(program, case, scratch, is_large)) for is_large in (False, True))
    units = jobs.job_of(case).units
    return Count(round((sum(large.values()) - sum(small.values())) / units, 1),
                 {function: (large.get(function, 0) - small.get(function, 0)) / units for function in {*small, *large}})


def measure(program: Path, cases: list[str], scratch: Path, may_lack: bool = False) -> dict[str, Count]:
    """With `may_lack`, the cases that the program refuses or fails in are left out."""
    def attempt(case: str) -> Count | None:
        try:
            if (found := count(program, case, scratch)).total <= 0:
                raise Failure(f"{case} cost nothing, so the program did not do the job")
            return found
        except Failure as fault:
            if not may_lack:
                raise
            if not isinstance(fault, Refused):
                say(str(fault))
            return None

    for case in cases:
        jobs.provide(scratch, case)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return {case: found for case, found in zip(cases, pool.map(attempt, cases)) if found is not None}


def describe_growth(before: Count, after: Count, most: int = 5) -> list[str]:
    """The functions that grew the most, as lines to print."""
    growth = {function: size - before.by_function.get(function, 0) for function, size in after.by_function.items()}
    notable = [function for function in growth if growth[function] > before.total / 1000]
    return [f"    {growth[function]:+9.1f}  {function}" + "  new" * (function not in before.by_function)
            for function in sorted(notable, key=lambda function: (-growth[function], function))[:most]]
