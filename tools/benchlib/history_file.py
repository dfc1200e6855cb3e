"""The stored history: JSON Lines that are only ever added to, so an interrupt loses at most the line being written.

The first line gives the format. Each other has a `commit`, the `method` by which it was measured, and either `figures` by case
or `failure`. A figure is a count, or a list of ratios, or null where the commit lacks the case."""

from __future__ import annotations

import fcntl
import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Dict, List, Optional, Union

from .system import Failure

FORMAT = 1
KIND = "tilesift-bench-history"

Figures = Dict[str, Optional[Union[float, List[float]]]]
Method = Dict[str, str]  # figures can be compared only if this is the same


class HistoryFile:
    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path, self.file = path, file
        self.methods: list[Method] = []  # by their latest use
        self._figures: dict[str, Figures] = defaultdict(dict)
        self._failures: dict[str, str] = {}
        self._read()

    def _read(self) -> None:
        self.file.seek(0)
        *lines, unfinished = self.file.read().split(b"\n")
        if not lines and not unfinished:
            self._write({"kind": KIND, "format": FORMAT})
            return
        number = 1
        try:
            header = json.loads(lines[0] if lines else b"")
            if header["kind"] != KIND:
                raise ValueError(header["kind"])
            if header["format"] > FORMAT:
                raise Failure(f"{self.path}: the history is of a later format; use later tools")
            for number, line in enumerate(lines[1:], 2):
                self._take(json.loads(line))
        except (ValueError, LookupError, TypeError, AttributeError) as fault:
            raise Failure(f"{self.path}:{number}: not a line of a history; mend it, or name another file") from fault
        self.file.truncate(sum(len(line) + 1 for line in lines))

    @staticmethod
    def _key(method: Method, commit: str) -> str:
        return json.dumps([method, commit], sort_keys=True)

    def _take(self, record: dict[str, Any]) -> None:
        key = self._key(record["method"], record["commit"])
        self.methods = [method for method in self.methods if method != record["method"]] + [record["method"]]
        if "failure" in record:
            self._failures[key] = record["failure"]
        else:
            kinds = (list,) if record["method"]["measure"] == "times" else (int, float)
            if not all(figure is None or type(figure) in kinds for figure in record["figures"].values()):
                raise TypeError(record)
            self._failures.pop(key, None)
            self._figures[key].update(record["figures"])

    def _write(self, record: dict[str, Any]) -> None:
        self.file.write(json.dumps(record).encode() + b"\n")
        self.file.flush()

    def add(self, method: Method, commit: str, **outcome: Figures | str) -> None:
        record = {"commit": commit, "method": method, **outcome}
        self._write(record)
        self._take(record)

    def figures(self, method: Method, commit: str) -> Figures:
        return self._figures[self._key(method, commit)]

    def failure(self, method: Method, commit: str) -> str | None:
        return self._failures.get(self._key(method, commit))


@contextmanager
def open_history(path: Path) -> Iterator[HistoryFile]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as fault:
            raise Failure(f"{path}: another run is using it; wait for that to end") from fault
        yield HistoryFile(path, file)
