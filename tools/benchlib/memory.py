"""The target for memory: a streamed report needs little, and no more for a longer list."""

from __future__ import annotations

from typing import NamedTuple

from .inputs import Inputs
from .system import shell

NAME = "Peak memory at ten times the input"
LIMIT_MIB = 32
GROWTH_MIB = 4  # that still counts as flat


class Peaks(NamedTuple):
    """In MiB."""

    once: float
    ten_times: float

    def holds(self) -> bool:
        return self.ten_times <= min(LIMIT_MIB, self.once + GROWTH_MIB)


def peak_mebibytes(inputs: Inputs, copies: int) -> float:
    """These columns need each entry's tiles, so they take more memory than the default ones."""
    names = " ".join([inputs.path("english.txt.zst").name] * copies)
    shell(f"cat {names} | env time -f %M -o peak tilesift score -T 2 --columns word,alphagram,combinations", inputs.folder)
    return round(int((inputs.folder / "peak").read_text()) / 1024, 1)


def measure(inputs: Inputs) -> Peaks:
    return Peaks(peak_mebibytes(inputs, 1), peak_mebibytes(inputs, 10))
