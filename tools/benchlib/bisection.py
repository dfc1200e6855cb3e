"""Finding the first slow commit by halving a range, with measurements that may be noisy and commits that may be unfit."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from .inference import Change


class Bounds(NamedTuple):
    """Places in the range. Any commit between them could not be measured."""

    last_good: int
    first_slow: int


def halfway(gap: Change) -> float:
    """A commit counts as slow once it has this much of the whole change. So of several slowdowns, the search finds the one
    that takes the case past that point, which is the largest if it is more than all the others together."""
    return math.sqrt(1 + gap.estimate) - 1


def narrow(count: int, is_slow: Callable[[int], bool | None]) -> Bounds:
    """The first of `count` commits is good, and the last slow. `is_slow` gives None for one that cannot be measured."""
    good, slow = 0, count - 1
    unfit: set[int] = set()
    while untried := [place for place in range(good + 1, slow) if place not in unfit]:
        place = untried[len(untried) // 2]
        verdict = is_slow(place)
        if verdict is None:
            unfit.add(place)
        elif verdict:
            slow = place
        else:
            good = place
    return Bounds(good, slow)
