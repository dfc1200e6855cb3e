"""Naming git revisions, and building them outside the work tree."""

from __future__ import annotations

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from .system import ROOT, Failure, as_file_name, build, compiler_version, run, say

CACHED_PROGRAMS = 64


class Commit(NamedTuple):
    id: str
    date: str
    subject: str

    @property
    def short(self) -> str:
        return self.id[:7]


class Recipe(NamedTuple):
    """How one of the project's programs is built for measuring."""

    target: str
    options: tuple[str, ...]


class BuildFailure(Failure):
    """A revision does not build, which a history or a bisection passes over."""


def git(*words: str | Path, env: dict[str, str] | None = None) -> str:
    return run(["git", "-C", ROOT, *words], env).strip()


def resolve(revision: str, kind: str = "commit") -> str:
    try:
        return git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{{kind}}}")
    except Failure as fault:
        raise Failure(f"{revision} is not a git revision here") from fault


def tree_of(revision: str | None, scratch: Path) -> str:
    """The hash of a revision's files; with None, of the work tree as it stands."""
    if revision is not None:
        return resolve(revision, "tree")
    own_index = {"GIT_INDEX_FILE": str(scratch / "work-tree-index")}
    git("add", "--all", env=own_index)
    return git("write-tree", env=own_index)


def log(*selection: str) -> list[Commit]:
    """A subject loses its control characters here, so that nothing that prints it must take care."""
    fields = git("log", "--no-show-signature", "--format=%H%x00%cs%x00%s", "-z", *selection).split("\0")
    return [Commit(name, date, "".join(filter(str.isprintable, subject)))
            for name, date, subject in zip(fields[::3], fields[1::3], fields[2::3])]


def commits_between(first: str | None, last: str) -> list[Commit]:
    """Both ends and the line of first parents between them, the oldest first. With None, from the root."""
    end = resolve(last)
    if first is None:
        return log("--first-parent", "--reverse", end)
    start = resolve(first)
    if git("rev-list", "-1", start, f"^{end}"):
        raise Failure(f"{first} is not an ancestor of {last}; give the older one first")
    # If `first` is on a merged branch, the commits before the merge lack its work, and cannot be compared with it.
    descendants = set(git("rev-list", "--ancestry-path", end, f"^{start}").split())
    line = log("--first-parent", "--reverse", end, f"^{start}")
    return log("-1", start) + [commit for commit in line if commit.id in descendants]


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tilesift-bench"


class Builder:
    """Keeps one checkout and one build folder, so that a revision near the last takes seconds. Built programs are kept by
    the hash of their sources and by compiler."""

    def __init__(self, recipe: Recipe, scratch: Path) -> None:
        self.recipe, self.scratch = recipe, scratch
        self.source = scratch / f"{recipe.target}-source"
        self.source.mkdir()
        self.builds = 0
        compilers = [compiler_version()] + [compiler_version("CXX", "c++")] * ("CXX" in "".join(recipe.options))
        self.suffix = as_file_name(recipe.target, *compilers)

    def program(self, revision: str | None) -> Path:
        """The path is good until `scratch` goes, however the cache is pruned."""
        tree = tree_of(revision, self.scratch)
        cached = cache_folder() / f"{tree}-{self.suffix}"
        if not cached.exists():
            self._build(tree, revision[:12] if revision else "the work tree", cached)
        cached.touch()
        own = self.scratch / cached.name
        return own if own.exists() else Path(shutil.copy(cached, own))

    def _build(self, tree: str, label: str, cached: Path) -> None:
        say(f"building {label}")
        self.builds += 1
        folder = self.scratch / f"{self.recipe.target}-build"
        git(f"--work-tree={self.source}", "read-tree", "--reset", "-u", tree, env={"GIT_INDEX_FILE": f"{self.source}.index"})
        # The objects stay, but no revision inherits another's settings.
        (folder / "CMakeCache.txt").unlink(missing_ok=True)
        try:
            build(self.source, folder, [self.recipe.target], self.recipe.options)
        except Failure as fault:
            raise BuildFailure(f"{label} does not build: {fault}") from fault
        cached.parent.mkdir(parents=True, exist_ok=True)
        Path(shutil.copy(folder / self.recipe.target, f"{cached}.{os.getpid()}")).replace(cached)
        for program in sorted(cached.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-CACHED_PROGRAMS]:
            program.unlink()
