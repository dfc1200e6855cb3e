"""How much slower one set of timings is than another, and how sure that is.

Timings on a shared machine have long tails, so these are rank methods, on logarithms: the Hodges-Lehmann
estimate, with the interval of Wilcoxon's signed-rank test for pairs and of Mann and Whitney's otherwise.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, median


@dataclass(frozen=True)
class Change:
    """Shares of the base's time: 0.1 is 10% slower. With too few timings the interval is unbounded."""

    estimate: float
    low: float
    high: float

    def verdict(self, threshold: float) -> str:
        if self.low > 0 and self.estimate > threshold:
            return "slower"
        if self.high < 0 and self.estimate < -threshold:
            return "faster"
        return "same" if self.high <= threshold or self.low > 0 else "unsure"

    def is_settled(self, threshold: float) -> bool:
        """Whether the interval lies on one side of the threshold, so that more timings would not help."""
        return self.high <= threshold or self.low > threshold


def _change(shifts: list[float], variance: float, risk: float) -> Change:
    shifts.sort()
    # The normal approximation errs on the wide side this far out in the tails.
    outside = math.floor(len(shifts) / 2 - NormalDist().inv_cdf(1 - risk / 2) * math.sqrt(variance))
    low, high = (shifts[outside], shifts[-1 - outside]) if outside >= 0 else (-math.inf, math.inf)
    return Change(math.expm1(median(shifts)), math.expm1(low), math.expm1(high))


def paired_change(base: Sequence[float], candidate: Sequence[float], risk: float) -> Change:
    """For timings taken in turn. The interval misses the truth with a chance of at most `risk`."""
    ratios = [math.log(after / before) for before, after in zip(base, candidate)]
    count = len(ratios)
    averages = [(ratios[i] + ratios[j]) / 2 for i in range(count) for j in range(i + 1)]
    return _change(averages, count * (count + 1) * (2 * count + 1) / 24, risk)


def unpaired_change(base: Sequence[float], candidate: Sequence[float], risk: float) -> Change:
    shifts = [math.log(after / before) for before in base for after in candidate]
    return _change(shifts, len(shifts) * (len(base) + len(candidate) + 1) / 12, risk)
