"""Which servers hold data, and which have removed the bot. A process sees only its own shards."""

from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Table,
    bindparam,
    delete,
    insert,
    literal,
    literal_column,
    or_,
    select,
    tuple_,
    update,
)
from sqlalchemy.exc import DBAPIError

from bot.errors import NotSaved
from bot.models.kinds import KINDS
from bot.models.record import Record
from bot.storage.database import Database
from bot.storage.history import BATCH
from bot.storage.ids import id_at
from bot.storage.tables import records, removals
from bot.storage.writer import CANNOT_WRITE

_DAY = 86_400
_UNMARK = delete(removals).where(removals.c.guild_id == bindparam("guild"))


@dataclass(frozen=True, slots=True)
class Shards:
    count: int
    ids: Collection[int]

    def __contains__(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.count in self.ids

    def hold(self, table: Table) -> ColumnElement[bool]:
        return (
            table.c.guild_id.op(">>", return_type=BigInteger)(literal_column("22")) % self.count
        ).in_(self.ids)


async def stored(database: Database, shards: Shards) -> set[int]:
    query = select(records.c.guild_id).where(records.c.kind == "campaign", shards.hold(records))
    return {guild_id for (guild_id,) in await database.read(query)}


async def reminding(database: Database, shards: Shards) -> list[tuple[int, int]]:
    """The server and id of each campaign that asks for reminders, without loading the others."""
    asks = records.c.body.contains('"remind":') & ~records.c.body.contains('"remind":0')
    query = select(*records.c["guild_id", "campaign_id"])
    found = await database.read(
        query.where(records.c.kind == "campaign", asks, shards.hold(records))
    )
    return [(row.guild_id, row.campaign_id) for row in found]


async def removed(database: Database, shards: Shards) -> dict[int, datetime]:
    found = await database.read(
        select(*removals.c["guild_id", "removed_at"]).where(shards.hold(removals))
    )
    return {guild_id: datetime.fromtimestamp(at, UTC) for guild_id, at in found}


async def mark_removed(database: Database, guild_ids: Sequence[int], now: datetime) -> None:
    if not guild_ids:
        return
    at = int(now.timestamp())
    marks = [{"guild_id": each, "removed_at": at, "counted_on": at // _DAY} for each in guild_ids]
    try:
        async with database.write() as connection:
            await connection.execute(_UNMARK, [{"guild": each} for each in guild_ids])
            await connection.execute(insert(removals), marks)
    except (DBAPIError, OSError) as error:
        raise NotSaved(CANNOT_WRITE) from error


async def count_day(database: Database, shards: Shards, now: datetime) -> dict[int, int]:
    """Count today, once. Returns on how many days the bot has run without each server."""
    today, ours = int(now.timestamp()) // _DAY, shards.hold(removals)
    counting = update(removals).where(ours, removals.c.counted_on < today)
    async with database.write() as connection:
        await connection.execute(counting.values(days=removals.c.days + 1, counted_on=today))
    found = await database.read(select(*removals.c["guild_id", "days"]).where(ours))
    return {row.guild_id: row.days for row in found}


async def unmark(database: Database, guild_ids: Sequence[int]) -> None:
    if guild_ids:
        async with database.write() as connection:
            await connection.execute(_UNMARK, [{"guild": each} for each in guild_ids])


async def expired(
    database: Database, shards: Shards, now: datetime, kinds: Collection[type[Record]] = KINDS
) -> AsyncIterator[dict[int, list[tuple[int, int]]]]:
    """In batches: by server, the campaign and id of each record that has expired."""
    old = (
        (records.c.kind == name) & (records.c.id < id_at(now - kind.traits.expires))
        for kind, name in KINDS.items()
        if kind.traits.expires and kind in kinds
    )
    key = records.c["guild_id", "campaign_id", "id"]
    first = select(*key).where(or_(*old), shards.hold(records)).order_by(*key).limit(BATCH)
    query = first
    while found := await database.read(query):
        servers = groupby(found, lambda row: row.guild_id)
        yield {guild_id: [(row.campaign_id, row.id) for row in each] for guild_id, each in servers}
        last = (literal(part, BigInteger) for part in found[-1])
        query = first.where(tuple_(*key) > tuple_(*last))
