"""On PostgreSQL, a process can lose its shards and not know it yet. So each write asks.

The session that holds the shards also holds a lock that says that the process lives. A write goes
ahead only if that is held, and takes a second lock, by which the next holder finds and ends it.
"""

import secrets
from dataclasses import dataclass, field

from sqlalchemy import TextClause, text

_LIVES, _WRITES = ord("L") << 24, ord("W") << 24
_OURS = """
    locktype = 'advisory' AND objsubid = 2 AND granted
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
END_STRAY_WRITES = text(f"""
    SELECT pg_terminate_backend(pid) FROM pg_locks
    WHERE {_OURS} AND classid = {_WRITES} AND objid NOT IN (
        SELECT objid FROM pg_locks WHERE {_OURS} AND classid = {_LIVES} AND mode = 'ExclusiveLock'
    )
""")
"""Has a row for each write, still open, of a process that has lost its shards."""


class Fenced(OSError):
    """This process does not hold its shards, so the write was not made."""


@dataclass(slots=True)
class Fence:
    token: int = field(default_factory=lambda: secrets.randbits(31))
    term: int = 0
    """How often the shards have been taken. Another process may have written in between."""

    @property
    def claim(self) -> TextClause:
        return text(f"SELECT pg_advisory_xact_lock({_LIVES}, {self.token})")

    @property
    def holds(self) -> str:
        """A condition in SQL."""
        return (
            f"(SELECT CASE WHEN pg_try_advisory_xact_lock_shared({_WRITES}, {self.token}) "
            f"THEN NOT pg_try_advisory_xact_lock_shared({_LIVES}, {self.token}) END)"
        )
