"""Ids for records, changes and rolls: microseconds since 2020, and never the same one twice.

Making them here lets a unit of work know its ids before it commits, and means that a deleted
record's id never comes back to be hit by an old button.
"""

from datetime import datetime

_EPOCH = 1_577_836_800 * 10**6


class Ids:
    """A source of ids that only rise, whatever the clock does."""

    def __init__(self) -> None:
        self._last = 0

    def next(self, now: datetime) -> int:
        self._last = max(self._last + 1, id_at(now))
        return self._last


def id_at(moment: datetime) -> int:
    """Ids below this one were made before the moment."""
    return int(moment.timestamp() * 10**6) - _EPOCH
