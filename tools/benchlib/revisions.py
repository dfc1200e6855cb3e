"""Building the harness at a git revision, outside the work tree, and timing its cases."""

from __future__ import annotations

import os
import re
import shutil
from pathlib import Path

from . import results
from .system import ROOT, Failure, build, compiler_version, run, say

# Without this, a change in one function moves the loops of others across cache lines.
ALIGNED = "-falign-functions=64"
CACHED_PROGRAMS = 20
REPETITIONS = 5
REPETITION_SECONDS = 0.002


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tilesift-bench"


def prune_cache() -> None:
    for program in sorted(cache_folder().iterdir(), key=lambda path: path.stat().st_mtime)[:-CACHED_PROGRAMS]:
        program.unlink()


def tree_of(revision: str | None, scratch: Path) -> str:
    """The hash of a revision's files; with None, of the work tree as it stands."""
    git: list[str | Path] = ["git", "-C", ROOT]
    if revision is None:
        own_index = {"GIT_INDEX_FILE": str(scratch / "index")}
        run([*git, "add", "--all"], own_index)
        return run([*git, "write-tree"], own_index).strip()
    try:
        return run([*git, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{tree}}"]).strip()
    except Failure as fault:
        raise Failure(f"{revision} is neither a git revision nor a result file") from fault


class Harness:
    """Built programs are kept by the hash of their sources and by compiler."""

    def __init__(self, revision: str | None, tree: str, corpus: Path, scratch: Path) -> None:
        self.label = revision or "the work tree"
        self.env = {"TILESIFT_CORPUS": str(corpus)}
        compiler = re.sub(r"\W+", "-", f"{compiler_version()} {compiler_version('CXX', 'c++')}")
        self.program = cache_folder() / f"{tree}-{compiler}"
        if not self.program.exists():
            self._build(tree, scratch / tree)
        self.program.touch()
        self.cases = run([self.program, "--benchmark_list_tests"]).replace(results.SUFFIX, "").split()
        # From version 1.8 on, the least time takes a unit.
        self.unit = "s" if "<float>s" in run([self.program, "--help"]) else ""

    def _build(self, tree: str, source: Path) -> None:
        say(f"building {self.label}")
        source.mkdir()
        run(["git", "-C", ROOT, "archive", "-o", source / "tree.tar", tree])
        run(["tar", "-C", source, "-xf", source / "tree.tar"])
        build(source, source / "build", ["tilesift-bench"],
              ["-DTILESIFT_BENCHMARKS=ON", f"-DCMAKE_C_FLAGS={ALIGNED}", f"-DCMAKE_CXX_FLAGS={ALIGNED}"])
        self.program.parent.mkdir(parents=True, exist_ok=True)
        Path(shutil.copy(source / "build" / "tilesift-bench", f"{self.program}.{os.getpid()}")).replace(self.program)
        prune_cache()

    def time(self, case: str) -> float:
        """The best of a few short repetitions in a new process: noise only ever adds time."""
        output = run([self.program, f"--benchmark_filter=^{case}{results.SUFFIX}$", "--benchmark_format=json",
                      f"--benchmark_repetitions={REPETITIONS}", f"--benchmark_min_time={REPETITION_SECONDS}{self.unit}"],
                     self.env)
        return min(results.parse(output, self.label).timings[case])
