"""Ids for records, changes and rolls: microseconds since 2020, and never the same one twice.

Making them here lets a unit of work know its ids before it commits, and means that a deleted
record's id never comes back to be hit by an old button.
"""

import time
from datetime import datetime

_EPOCH = 1_577_836_800 * 10**6
_last = 0


def new_id() -> int:
    global _last
    _last = made = max(_last + 1, time.time_ns() // 1000 - _EPOCH)
    return made


def id_at(moment: datetime) -> int:
    """Ids below this one were made before the moment."""
    return int(moment.timestamp() * 10**6) - _EPOCH
