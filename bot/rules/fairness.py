"""Whether a die's faces look fair: Pearson's chi-squared test at the 5% level."""

from collections.abc import Sequence

_ROLLS_PER_FACE = 5
_CRITICAL_VALUE = {6: 11.070, 12: 19.675}

TESTED_SIDES = (12, 6)


def looks_fair(counts: Sequence[int]) -> bool | None:
    """None when there are too few rolls to say. A fair die fails one time in twenty."""
    expected = sum(counts) / len(counts)
    if expected < _ROLLS_PER_FACE:
        return None
    return sum((n - expected) ** 2 / expected for n in counts) <= _CRITICAL_VALUE[len(counts)]
