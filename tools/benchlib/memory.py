"""The targets for memory: a streamed report needs little, and no more for a longer list; a lexicon has a limit too."""

from __future__ import annotations

from typing import NamedTuple

from .inputs import Inputs
from .system import shell
from .targets import WHOLE_LEXICON

NAME = "Peak memory at ten times the input"
LIMIT_MIB = 32
GROWTH_MIB = 4  # that still counts as flat
LEXICON_NAME = "Peak memory of hooks, anagram counts and ranks"
LEXICON_LIMIT_MIB = 476  # 500 MB


class Peaks(NamedTuple):
    """In MiB."""

    once: float
    ten_times: float
    lexicon: float

    def holds(self) -> bool:
        return self.ten_times <= min(LIMIT_MIB, self.once + GROWTH_MIB)


def peak_mebibytes(inputs: Inputs, command: str, fed_by: str = "true") -> float:
    inputs.provide_for(f"{fed_by} {command}")
    shell(f"{fed_by} | env time -f %M -o peak {command}", inputs.folder)
    return round(int((inputs.folder / "peak").read_text()) / 1024, 1)


def measure(inputs: Inputs) -> Peaks:
    """These columns need each entry's tiles, so they take more memory than the default ones."""
    streamed = "tilesift score -T 2 --columns word,alphagram,combinations"
    once, ten_times = (peak_mebibytes(inputs, streamed, "cat" + " english.txt.zst" * copies) for copies in (1, 10))
    return Peaks(once, ten_times, peak_mebibytes(inputs, WHOLE_LEXICON))
