"""What one unit of work writes, and the SQL that writes it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Connection,
    Executable,
    Select,
    Table,
    bindparam,
    delete,
    func,
    insert,
    select,
    text,
    update,
)

from bot.storage.fence import Fence, Fenced
from bot.storage.rows import Values
from bot.storage.tables import changes, edits, records, rolls

_CHUNK = 500

AT_ONCE = 120
"""Rolls in one statement. An old SQLite takes 999 values."""
_COLUMNS = rolls.c.keys()


def _at(table: Table, given: Callable[[str], Any] = bindparam) -> list[ColumnElement[bool]]:
    return [table.c[column] == given(name) for name, column in _AT.items() if column in table.c]


def _arrays(table: Table, columns: dict[str, str]) -> Select[*tuple[Any, ...]]:
    """Many rows as one array for each column, which PostgreSQL takes in one statement."""
    arrays = {n: bindparam(f"all_{n}", type_=ARRAY(table.c[c].type)) for n, c in columns.items()}
    return select(*(func.unnest(array).label(name) for name, array in arrays.items()))


def _as_arrays(rows: list[Values]) -> Values:
    return {f"all_{name}": [row[name] for row in rows] for name in rows[0]}


_AT = {"at_guild": "guild_id", "at_campaign": "campaign_id", "at_id": "id", "at_version": "version"}
_NEW = {name: name for name in ("version", "format", "body")}
_GONE, _CHANGED = _arrays(records, _AT).subquery(), _arrays(records, _AT | _NEW).subquery()
_DELETE = (
    delete(records).where(*_at(records)),
    delete(records).where(*_at(records, _GONE.c.get)),
)
_UPDATE = (
    update(records).where(*_at(records)),
    update(records).where(*_at(records, _CHANGED.c.get)).values({n: _CHANGED.c[n] for n in _NEW}),
)
_DROP = {table: delete(table).where(*_at(table)[:3]) for table in (records, changes, edits, rolls)}
_INSERT = {table: insert(table) for table in (records, changes, edits, rolls)}


@cache
def _insert_arrays(allowed: str) -> Executable:
    given = _arrays(rolls, {n: n for n in _COLUMNS}).where(text(allowed))
    return insert(rolls).from_select(_COLUMNS, given).execution_options(preserve_rowcount=True)


def insert_rolls_at_once(connection: Connection, rows: list[Values], fence: Fence | None) -> None:
    """One statement is its own transaction, so it takes one round trip."""
    if connection.dialect.name == "sqlite":
        marks = ", ".join([f"({', '.join('?' * len(_COLUMNS))})"] * len(rows))
        values = tuple(row[name] for row in rows for name in _COLUMNS)
        statement = f"INSERT INTO rolls ({', '.join(_COLUMNS)}) VALUES {marks}"
        connection.exec_driver_sql(statement, values)
        return
    inserting = _insert_arrays(fence.holds if fence else "true")
    if not connection.execute(inserting, _as_arrays(rows)).rowcount:
        raise Fenced("this process does not hold its shards")


class Conflict(Exception):
    """Another process wrote a record after this one read it."""


@dataclass(slots=True)
class Writes:
    """Applied in this order. `erasures` are statements that remove many rows at once."""

    erasures: list[Executable] = field(default_factory=list)
    dropped: dict[Table, list[Values]] = field(default_factory=dict)
    deleted: list[Values] = field(default_factory=list)
    updated: list[Values] = field(default_factory=list)
    created: list[Values] = field(default_factory=list)
    changes: list[Values] = field(default_factory=list)
    edits: list[Values] = field(default_factory=list)
    rolls: list[Values] = field(default_factory=list)

    @classmethod
    def together(cls, units: Iterable["Writes"]) -> "Writes":
        """Units from different servers as one, which takes as few statements as each alone."""
        merged = cls()
        for unit in units:
            for table, keys in unit.dropped.items():
                merged.dropped.setdefault(table, []).extend(keys)
            for part in ("erasures", "deleted", "updated", "created", "changes", "edits", "rolls"):
                getattr(merged, part).extend(getattr(unit, part))
        return merged

    @property
    def changes_state(self) -> bool:
        gone = self.erasures or self.dropped or self.deleted
        return bool(gone or self.updated or self.created or self.changes or self.edits)

    def apply(self, connection: Connection) -> None:
        for statement in self.erasures:
            connection.execute(statement)
        for table, keys in self.dropped.items():
            connection.execute(_DROP[table], keys)
        _as_read(connection, _DELETE, self.deleted)
        _as_read(connection, _UPDATE, self.updated)
        inserts = (self.created, self.changes, self.edits, self.rolls)
        for inserting, rows in zip(_INSERT.values(), inserts, strict=True):
            for chunk in _chunks(rows):
                connection.execute(inserting, chunk)

    def trace(self) -> Select[int] | None:
        """A query that finds a row only if these writes were committed."""
        if self.erasures or self.dropped:
            return None
        for table, rows in ((rolls, self.rolls), (changes, self.changes), (records, self.created)):
            for row in rows:
                key = (column == row[column.name] for column in table.primary_key)
                return select(table.c.id).where(*key)
        return None


def _chunks(rows: list[Values]) -> Iterator[list[Values]]:
    """So that a large import lets the event loop breathe."""
    return (rows[start : start + _CHUNK] for start in range(0, len(rows), _CHUNK))


def _as_read(
    connection: Connection, guarded: tuple[Executable, Executable], rows: list[Values]
) -> None:
    """Change records, or raise `Conflict` if one is no longer at the version that was read."""
    by_row, by_arrays = guarded
    for chunk in _chunks(rows):
        if connection.dialect.name == "sqlite" or len(chunk) == 1:
            changed = connection.execute(by_row, chunk)
        else:  # PostgreSQL gives no count of rows for a statement that is repeated
            changed = connection.execute(by_arrays, _as_arrays(chunk))
        if changed.rowcount != len(chunk):
            raise Conflict
