# SPDX-License-Identifier: GPL-2.0-only
"""Student's confidence interval for a mean.

Not SciPy's: Debian's package brings in a BLAS, which can change the results of training.
"""

import functools
import math
import statistics
from typing import Optional

CONFIDENCE = 0.95


def get_central_share(angle: float, freedom: int) -> float:
    """Return P(|T| < sqrt(freedom) tan(angle)), by the finite series for whole degrees."""
    odd = freedom % 2
    term, total = math.cos(angle) ** odd, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    total *= math.sin(angle)
    return (angle + total) * 2 / math.pi if odd else total


@functools.cache
def get_critical_value(freedom: int) -> float:
    low, high = 0.0, math.pi / 2
    for _ in range(60):
        middle = (low + high) / 2
        if get_central_share(middle, freedom) < CONFIDENCE:
            low = middle
        else:
            high = middle
    return math.sqrt(freedom) * math.tan(low)


def get_half_width(samples: list[float]) -> Optional[float]:
    count = len(samples)
    if count < 2:
        return None
    return get_critical_value(count - 1) * statistics.stdev(samples) / math.sqrt(count)
