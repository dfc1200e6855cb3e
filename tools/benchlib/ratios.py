"""Timing one command against another. The two take turns, so that noise meets both.

A slow yardstick gets a third as many turns. A command that is several times quicker than its yardstick gives the mean of up to
ten runs for each ratio.
"""

from __future__ import annotations

import math
import shutil
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import Literal

from .system import Failure, on_same_cores, shell

MAX_REPEATS = 10
SLOW_SHARE_OF_RUNS = 1 / 3
OUTPUT = "out"  # the file that a command writes, if it writes one


@dataclass(frozen=True)
class Target:
    job: str
    command: str
    against: str
    yardstick: str
    limit: float | None  # on the command's time over the yardstick's
    kernel: str | None = None
    program: str | None = None  # that the yardstick needs, and that not every machine has
    slow: bool = False  # the yardstick takes seconds, so it gets fewer runs
    same_output: Literal["bytes", "lines in any order"] | None = None  # what the two must agree on
    in_readme: bool = False

    @property
    def name(self) -> str:
        return f"{self.job} against {self.against}"

    def what_is_lacking(self) -> str | None:
        if self.kernel is not None and self.kernel not in Path("/proc/cpuinfo").read_text().split():
            return self.kernel
        return self.program if self.program is not None and shutil.which(self.program) is None else None


@dataclass(frozen=True)
class Result:
    target: Target
    ratio: float
    seconds: float

    def holds(self) -> bool:
        return self.target.limit is None or self.ratio <= self.target.limit


def seconds_of(command: str, folder: Path) -> float:
    # Freeing the last run's file is not part of this one.
    (folder / OUTPUT).unlink(missing_ok=True)
    start = time.perf_counter()
    shell(command, folder)
    return time.perf_counter() - start


def written(target: Target, folder: Path) -> bytes | list[bytes]:
    content = (folder / OUTPUT).read_bytes()
    return content if target.same_output == "bytes" else sorted(content.splitlines())


def measure(target: Target, folder: Path, runs: int) -> Result:
    """The median of `runs` ratios. A far quicker command is repeated: alone it would fall wholly in a quiet or a noisy
    spell, while its yardstick averaged over both."""
    own = seconds_of(target.command, folder)
    wanted = written(target, folder) if target.same_output else None
    pairs = []
    for turn in range(math.ceil(runs * SLOW_SHARE_OF_RUNS) if target.slow else runs):
        with on_same_cores(2 if "-T 2" in target.command else 1, turn):
            other = seconds_of(target.yardstick, folder)
            if turn == 0 and wanted is not None and written(target, folder) != wanted:
                raise Failure(f"`{target.command}` and `{target.yardstick}` do not write the same {target.same_output}")
            own = mean(seconds_of(target.command, folder) for _ in range(min(max(1, int(other / own)), MAX_REPEATS)))
        pairs.append((own, other))
    (folder / OUTPUT).unlink(missing_ok=True)
    return Result(target, median(own / other for own, other in pairs), median(own for own, _ in pairs))
