"""The project's speed targets. Each is the ratio of two commands that take turns, so that noise meets both."""

from __future__ import annotations

import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

from .system import Failure, on_same_cores


@dataclass(frozen=True)
class Target:
    job: str
    command: str
    against: str
    yardstick: str
    limit: float | None  # on the command's time over the yardstick's
    kernel: str | None = None


MOST_REPEATS = 10

ONE_THREAD = "tilesift score -T 1 english.txt"
PLAIN_C = "tilesift-plain < english.txt"
UNPACK = "zstd -qt english.txt.zst"
STATS = "tilesift stats --json -T 1 english.txt"

TARGETS = [
    Target("Score a .zst, 2 threads", "tilesift score -T 2 english.txt.zst", "zstd -t", UNPACK, 1.05),
    Target("Score a packed list, 2 threads", "tilesift score -T 2 packed.zst", "zstd -t", UNPACK, 0.7),
    Target("Score plain text, 1 thread", ONE_THREAD, "plain C", PLAIN_C, 1 / 20),
    Target("The same with AVX2", f"{ONE_THREAD} --kernel avx2", "plain C", PLAIN_C, 1 / 16, "avx2"),
    Target("The same, portable kernel", f"{ONE_THREAD} --kernel portable", "plain C", PLAIN_C, 1 / 8),
    Target("Score plain text, 2 threads", "tilesift score -T 2 english.txt", "1 thread", ONE_THREAD, 1 / 1.7),
    Target("stats, 1 thread", STATS, "wc -l", "wc -l english.txt", 4),
    Target("The top 100", f"{ONE_THREAD} --top 100", "stats", STATS, 1.5),
    Target("Polish", "tilesift score -T 1 --tiles polish polish.txt", "English", ONE_THREAD, 2),
    Target("CRLF", "tilesift score -T 1 crlf.txt", "LF", ONE_THREAD, 1.3),
    Target("A two-column table", "tilesift score -q -T 1 table.txt", "one column", ONE_THREAD, 2),
    Target("List 5 darts, 1 thread", "tilesift darts list -T 1 --darts 5", "plain C", "tilesift-plain 5", 1 / 15),
    Target("List 6 darts, 2 threads", "tilesift darts list -T 2 --darts 6", "1 thread",
           "tilesift darts list -T 1 --darts 6", 1 / 1.7),
    Target("Play 400 games, 1 thread", "tilesift game selfplay -q -T 1 --games 400 --seed 1 --lexicon lexicon.txt",
           "plain C scoring", PLAIN_C, 1),
    *(Target(f"Shard 8/16 of {kind}", f"tilesift score -T 1 --shard 8/16 {name}", "all of it",
             f"tilesift score -T 1 {name}", None)
      for kind, name in (("plain text", "english.txt"), ("a packed list", "packed.zst"), ("a .zst", "english.txt.zst"))),
]


@dataclass(frozen=True)
class Result:
    target: Target
    ratio: float
    seconds: float

    def holds(self) -> bool:
        return self.target.limit is None or self.ratio <= self.target.limit


def seconds_of(command: str, folder: Path) -> float:
    start = time.perf_counter()
    if subprocess.run(command, shell=True, cwd=folder, stdout=subprocess.DEVNULL).returncode != 0:
        raise Failure(f"`{command}` failed")
    return time.perf_counter() - start


def measure(target: Target, folder: Path, runs: int) -> Result:
    """The median of `runs` ratios. A far quicker command is repeated: alone it would fall wholly in a quiet or a noisy
    spell, while its yardstick averaged over both."""
    lead = seconds_of(target.yardstick, folder) / seconds_of(target.command, folder)
    repeats = min(max(1, int(lead)), MOST_REPEATS)
    pairs = []
    for turn in range(runs):
        with on_same_cores(2 if "-T 2" in target.command else 1, turn):
            own = mean(seconds_of(target.command, folder) for _ in range(repeats))
            pairs.append((own, seconds_of(target.yardstick, folder)))
    return Result(target, median(own / other for own, other in pairs), median(own for own, _ in pairs))


def in_words(ratio: float, limit: float | None) -> str:
    return f"{1 / ratio:.1f}× as fast" if limit is not None and limit < 0.6 else f"{ratio:.2f}× the time"
