"""Where a series of measurements steps up or down.

A step in a count is a change from the commit before of at least the threshold. Timings are cut into the level runs that fit them
best, with a penalty for each cut.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import NormalDist, mean, median
from typing import NamedTuple

# What a step must gain in squared deviations, for each unit of the logarithm of the series' length. Schwarz's rule has 2,
# which raises a false alarm in most histories of fifty cases.
PENALTY = 6
DEVIATIONS_PER_MEDIAN = 1 / NormalDist().inv_cdf(0.75)


class Step(NamedTuple):
    place: int  # of the first value at the new level
    change: float  # as a share


def exact_steps(values: Sequence[float], threshold: float) -> list[Step]:
    """For counts, which have no noise."""
    changes = (Step(place, values[place] / values[place - 1] - 1) for place in range(1, len(values)))
    return [step for step in changes if abs(step.change) > threshold]


def standard_error(ratios: Sequence[float]) -> float:
    """Of the logarithm of their median."""
    logs = [math.log(ratio) for ratio in ratios]
    middle = median(logs)
    return DEVIATIONS_PER_MEDIAN * median(abs(value - middle) for value in logs) * math.sqrt(math.pi / 2 / len(logs))


def best_cuts(values: list[float], weights: list[float], penalty: float) -> list[int]:
    """The starts of the level runs that fit best, by dynamic programming over the place of the last."""
    best: list[tuple[float, list[int]]] = [(0, [])]
    for end in range(1, len(values) + 1):
        weight = total = squares = 0.0
        options = []
        for start in reversed(range(end)):
            weight += weights[start]
            total += weights[start] * values[start]
            squares += weights[start] * values[start] ** 2
            options.append((best[start][0] + penalty + squares - total ** 2 / weight, start))
        cost, start = min(options)
        best.append((cost, [*best[start][1], start]))
    return best[-1][1]


def noisy_steps(samples: Sequence[Sequence[float]], threshold: float) -> list[Step]:
    """For each commit's paired ratios. Builds differ by more than their timings do, from where the code happens to lie, so
    the scatter between neighbours counts as noise too."""
    logs = [math.log(median(ratios)) for ratios in samples]
    if len(logs) < 2:
        return []
    jumps = [abs(after - before) for before, after in zip(logs, logs[1:])]
    # In a short series, most of the jumps may be steps.
    scatter = DEVIATIONS_PER_MEDIAN * median(jumps) / math.sqrt(2) if len(jumps) > 4 else 0
    weights = [max(standard_error(ratios), scatter, threshold / 8, 1e-6) ** -2 for ratios in samples]
    starts = best_cuts(logs, weights, PENALTY * math.log(max(len(logs), 8)))
    levels = [math.exp(mean(logs[start:end])) for start, end in zip(starts, [*starts[1:], len(logs)])]
    return [Step(starts[step.place], step.change) for step in exact_steps(levels, threshold)]
