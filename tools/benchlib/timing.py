"""Timing the harness's cases, in two revisions by turns.

The two sides take turns on the same cores, since a virtual machine's cores differ in speed from moment to moment. A case stops
as soon as its interval lies on one side of the threshold, or when its next look would not fit in the time that is left.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from . import corpus, results
from .revisions import Builder, Recipe
from .system import on_same_cores, run

# Without this, a change in one function moves the loops of others across cache lines.
ALIGNED = "-falign-functions=64"
RECIPE = Recipe("tilesift-bench", ("-DTILESIFT_BENCHMARKS=ON", f"-DCMAKE_C_FLAGS={ALIGNED}", f"-DCMAKE_CXX_FLAGS={ALIGNED}"))
REPETITIONS = 5
REPETITION_SECONDS = 0.002
DEFAULT_FILTER = "^(?!yardstick)"

# The chance that any interval of a comparison misses. It is shared among the cases, and among the looks
# that are taken after these numbers of rounds; a case that is settled at one look is timed no further.
RISK = 0.05
LOOKS = (16, 32, 64, 96)


class Harness:
    def __init__(self, program: Path, label: str, corpus_folder: Path) -> None:
        self.program, self.label = program, label
        self.env = {"TILESIFT_CORPUS": str(corpus_folder)}
        self.cases = run([program, "--benchmark_list_tests"]).replace(results.SUFFIX, "").split()
        # From version 1.8 on, the least time takes a unit.
        self.unit = "s" if "<float>s" in run([program, "--help"]) else ""

    def time(self, case: str) -> float:
        """The best of a few short repetitions in a new process: noise only ever adds time."""
        output = run([self.program, f"--benchmark_filter=^{case}{results.SUFFIX}$", "--benchmark_format=json",
                      f"--benchmark_repetitions={REPETITIONS}", f"--benchmark_min_time={REPETITION_SECONDS}{self.unit}"],
                     self.env)
        return min(results.parse(output, self.label).timings[case])


class Harnesses:
    """The harness of any revision, all on one corpus."""

    def __init__(self, scratch: Path) -> None:
        self.builder = Builder(RECIPE, scratch)
        self.corpus = scratch / "corpus"

    def at(self, revision: str | None) -> Harness:
        program = self.builder.program(revision)
        if not self.corpus.exists():
            corpus.write_for_harness(self.corpus)
        return Harness(program, revision or "the work tree", self.corpus)


def time_pair(sides: Sequence[Harness], case: str, turn: int) -> tuple[float, float]:
    """One side straight after the other, so that both meet the same noise. Which goes first changes with `turn`."""
    with on_same_cores(int(case.partition("/threads:")[2] or 1), turn // 2):
        times = {side: sides[side].time(case) for side in ((1, 0) if turn % 2 else (0, 1))}
    return times[0], times[1]
