"""Target Numbers, and what they say about a task."""

from dataclasses import dataclass
from enum import StrEnum

BASE_TN = 4
EXTREME_MODIFIER = 4


class Realism(StrEnum):
    AUTOMATIC = "Automatic"
    PRACTICALLY_CERTAIN = "Practically Certain"
    VERY_LIKELY = "Very Likely"
    LIKELY = "Likely"
    REASONABLE = "Reasonable"
    QUESTIONABLE = "Questionable"
    UNLIKELY = "Unlikely"
    EXTRAORDINARY = "Extraordinary"
    VIRTUALLY_IMPOSSIBLE = "Virtually Impossible"


class Weight(StrEnum):
    """How badly an Epic Fail goes."""

    MINOR = "minor"
    SERIOUS = "serious"
    DISASTER = "disaster"
    CATASTROPHIC = "catastrophic"


_REALISM_UP_TO = (
    (1, Realism.AUTOMATIC),
    (4, Realism.PRACTICALLY_CERTAIN),
    (5, Realism.VERY_LIKELY),
    (6, Realism.LIKELY),
    (7, Realism.REASONABLE),
    (8, Realism.QUESTIONABLE),
    (9, Realism.UNLIKELY),
    (11, Realism.EXTRAORDINARY),
)
_WEIGHT_UP_TO = ((7, Weight.MINOR), (8, Weight.SERIOUS), (11, Weight.DISASTER))


@dataclass(frozen=True, slots=True)
class Modifier:
    """A named amount. On a TN, negative is Advantage and positive is Disadvantage."""

    name: str
    amount: int

    @property
    def extreme(self) -> bool:
        return abs(self.amount) >= EXTREME_MODIFIER


def realism(tn: int) -> Realism:
    return next((r for top, r in _REALISM_UP_TO if tn <= top), Realism.VIRTUALLY_IMPOSSIBLE)


def epic_fail_weight(tn: int) -> Weight:
    return next((weight for top, weight in _WEIGHT_UP_TO if tn <= top), Weight.CATASTROPHIC)


def is_automatic(tn: int) -> bool:
    return tn <= 1
