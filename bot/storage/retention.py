"""Which servers hold data, and which have removed the bot. A process sees only its own shards."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Table,
    bindparam,
    delete,
    insert,
    literal_column,
    select,
)

from bot.models.kinds import KINDS
from bot.models.transfer import Pending
from bot.models.wanted import Wanted
from bot.storage.database import Database
from bot.storage.ids import id_at
from bot.storage.tables import records, removals

_UNMARK = delete(removals).where(removals.c.guild_id == bindparam("guild"))
_UNANSWERED = [name for kind, name in KINDS.items() if issubclass(kind, Pending | Wanted)]


@dataclass(frozen=True, slots=True)
class Shards:
    count: int
    ids: Collection[int]

    def hold(self, table: Table) -> ColumnElement[bool]:
        return (
            table.c.guild_id.op(">>", return_type=BigInteger)(literal_column("22")) % self.count
        ).in_(self.ids)


async def stored(database: Database, shards: Shards) -> set[int]:
    query = select(records.c.guild_id).where(records.c.kind == "campaign", shards.hold(records))
    return {guild_id for (guild_id,) in await database.read(query)}


async def removed(database: Database, shards: Shards) -> dict[int, datetime]:
    found = await database.read(select(removals).where(shards.hold(removals)))
    return {guild_id: datetime.fromtimestamp(at, UTC) for guild_id, at in found}


async def mark_removed(database: Database, guild_ids: Sequence[int], now: datetime) -> None:
    if guild_ids:
        async with database.write() as connection:
            await connection.execute(_UNMARK, [{"guild": each} for each in guild_ids])
            marks = [{"guild_id": each, "removed_at": int(now.timestamp())} for each in guild_ids]
            await connection.execute(insert(removals), marks)


async def unmark(database: Database, guild_ids: Sequence[int]) -> None:
    if guild_ids:
        async with database.write() as connection:
            await connection.execute(_UNMARK, [{"guild": each} for each in guild_ids])


async def drop_unanswered(database: Database, shards: Shards, before: datetime) -> None:
    old = (records.c.kind.in_(_UNANSWERED), records.c.id < id_at(before), shards.hold(records))
    if await database.read(select(records.c.id).where(*old).limit(1)):
        async with database.write() as connection:
            await connection.execute(delete(records).where(*old))
