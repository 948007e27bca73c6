"""What one unit of work writes, and the SQL that writes it."""

from dataclasses import dataclass, field

from sqlalchemy import ARRAY, Executable, Select, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.rows import Values
from bot.storage.tables import changes, records, rolls

_CHUNK = 500

_AS_READ = (
    records.c.guild_id == bindparam("at_guild"),
    records.c.campaign_id == bindparam("at_campaign"),
    records.c.id == bindparam("at_id"),
    records.c.version == bindparam("at_version"),
)
_UPDATE = update(records).where(*_AS_READ)
_DELETE = delete(records).where(*_AS_READ)
_INSERT = {table: insert(table) for table in (records, changes, rolls)}
_INSERT_ARRAYS = insert(rolls).from_select(
    rolls.c.keys(),
    select(*(func.unnest(bindparam(f"all_{c.name}", type_=ARRAY(c.type))) for c in rolls.c)),
)


async def insert_rolls_at_once(connection: AsyncConnection, rows: list[Values]) -> None:
    """PostgreSQL only. One statement is its own transaction, so it takes one round trip."""
    arrays = {f"all_{name}": [row[name] for row in rows] for name in rolls.c.keys()}  # noqa: SIM118
    await connection.execute(_INSERT_ARRAYS, arrays)


class Conflict(Exception):
    """Another process wrote a record after this one read it."""


@dataclass(slots=True)
class Writes:
    """Applied in this order. `erasures` are statements that remove many rows at once."""

    erasures: list[Executable] = field(default_factory=list)
    deleted: list[Values] = field(default_factory=list)
    updated: list[Values] = field(default_factory=list)
    created: list[Values] = field(default_factory=list)
    changes: list[Values] = field(default_factory=list)
    rolls: list[Values] = field(default_factory=list)

    @property
    def changes_state(self) -> bool:
        return bool(self.erasures or self.deleted or self.updated or self.created or self.changes)

    async def apply(self, connection: AsyncConnection) -> None:
        for statement in self.erasures:
            await connection.execute(statement)
        for guarded, rows in ((_DELETE, self.deleted), (_UPDATE, self.updated)):
            for row in rows:
                if (await connection.execute(guarded, row)).rowcount != 1:
                    raise Conflict
        for table, rows in ((records, self.created), (changes, self.changes), (rolls, self.rolls)):
            # In chunks, so that a large import lets the event loop breathe.
            for start in range(0, len(rows), _CHUNK):
                await connection.execute(_INSERT[table], rows[start : start + _CHUNK])

    def trace(self) -> Select[int] | None:
        """A query that finds a row only if these writes were committed."""
        if self.erasures:
            return None
        for table, rows in ((rolls, self.rolls), (changes, self.changes), (records, self.created)):
            for row in rows:
                key = (column == row[column.name] for column in table.primary_key)
                return select(table.c.id).where(*key)
        return None
