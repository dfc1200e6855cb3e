"""How much slower one set of timings is than another, and how sure that is.

Timings on a shared machine jump between a quiet level and a far slower one, so these are rank methods. Pairs
get the median of their ratios, with the sign test's exact interval: a pair that straddles a jump then counts
as one vote, however wild it is. Other timings get the Hodges-Lehmann shift, with Mann and Whitney's interval.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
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
        return "unsure" if self.high > threshold else "slightly slower" if self.low > 0 else "same"

    def __str__(self) -> str:
        return f"{self.estimate:+.1%}" + f", from {self.low:+.1%} to {self.high:+.1%}" * (self.low < self.high)

    def is_settled(self, threshold: float) -> bool:
        """Whether the interval lies on one side of the threshold, so that more timings would not help."""
        return self.high <= threshold or self.low > threshold


def _change(ratios: list[float], outside: int) -> Change:
    """The interval leaves out `outside` ratios at each end; if that is negative, there are too few."""
    ratios.sort()
    low, high = (ratios[outside], ratios[-1 - outside]) if outside >= 0 else (0, math.inf)
    return Change(median(ratios) - 1, low - 1, high - 1)


def paired_change(base: Sequence[float], candidate: Sequence[float], risk: float) -> Change:
    """For timings taken in turn. The interval misses the truth with a chance of at most `risk`."""
    ratios = [after / before for before, after in zip(base, candidate)]
    tails = accumulate(math.comb(len(ratios), votes) / 2 ** len(ratios) for votes in range(len(ratios)))
    return _change(ratios, sum(tail <= risk / 2 for tail in tails) - 1)


def unpaired_change(base: Sequence[float], candidate: Sequence[float], risk: float) -> Change:
    ratios = [after / before for before in base for after in candidate]
    spread = math.sqrt(len(ratios) * (len(base) + len(candidate) + 1) / 12)
    # The normal approximation errs on the wide side this far out in the tails.
    return _change(ratios, math.floor(len(ratios) / 2 - NormalDist().inv_cdf(1 - risk / 2) * spread))


def affordable(costs: dict[str, float], budget: float) -> list[str]:
    """As many cases as the budget pays for, the cheapest first."""
    cases = sorted(costs, key=costs.__getitem__)
    return [case for case, total in zip(cases, accumulate(costs[case] for case in cases)) if total <= budget]
