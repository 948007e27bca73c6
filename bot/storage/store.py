"""The one write path: lock a server, read from the cache, commit, and only then cache."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from sqlalchemy import Case, Table, bindparam, case, func, select

from bot.errors import NotSaved
from bot.models.campaign import SETTINGS_ID
from bot.models.kinds import KINDS
from bot.storage import rows
from bot.storage.cache import Cache, Server
from bot.storage.database import Database
from bot.storage.ids import Ids
from bot.storage.pacing import paced
from bot.storage.steps import Steps, unfinished
from bot.storage.tables import changes, records, rolls
from bot.storage.unit import Unit
from bot.storage.writer import Writer


def _last_id(table: Table) -> Case[int]:
    """On a campaign's settings row, the highest id that the campaign has in a table."""
    other = table.alias()
    beside = other.c.guild_id == records.c.guild_id, other.c.campaign_id == records.c.campaign_id
    highest = select(func.max(other.c.id)).where(*beside).scalar_subquery()
    return case((records.c.id == SETTINGS_ID, highest))


_RESIDENT = select(
    *records.c["campaign_id", "id", "version", "format", "body"],
    *map(_last_id, (records, changes, rolls)),
).where(
    records.c.guild_id == bindparam("guild"),
    records.c.kind.not_in([name for kind, name in KINDS.items() if not kind.resident]),
)


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.cache = Cache()
        self._writer = Writer(database)
        self._ids = Ids()
        self._locks: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._unfinished: set[int] = set()
        """The servers that may have steps left."""
        self._term: int | None = None

    @asynccontextmanager
    async def unit(self, guild_id: int) -> AsyncIterator[Unit]:
        """A unit of work. Its writes are durable when the block ends, or it raises `NotSaved`."""
        lock = self._locks[guild_id]
        steps = Steps(self.database, self._writer, guild_id)
        await lock.acquire()
        try:
            if self._term != (term := self.database.fence.term if self.database.fence else 0):
                await self._begin_term(term)
            if guild_id in self._unfinished:
                await steps.finish()
                self._unfinished.discard(guild_id)
            server = self.cache.get(guild_id) or await self._load(guild_id)
            unit = Unit(self.database, steps, self._ids, guild_id, server)
            yield unit
            writes = await unit.seal()
        except BaseException:
            lock.release()
            raise
        finally:
            if steps.count:
                self._unfinished.add(guild_id)
        if writes.changes_state:
            done = self._writer.submit(writes)
            # A callback, so that the lock outlasts the commit even if this caller is cancelled.
            done.add_done_callback(lambda _: self._settle(unit, lock, done))
            await asyncio.shield(done)
            if steps.count:
                await self.finish(guild_id)
        else:
            lock.release()
            if writes.rolls:
                await self._writer.submit(writes)

    async def finish(self, guild_id: int) -> None:
        """Deal with a server's steps now. If that fails, its next unit does it first."""
        self._unfinished.add(guild_id)
        with suppress(NotSaved):
            async with self.unit(guild_id):
                pass

    async def close(self) -> None:
        await self._writer.drain()
        await self.database.close()

    async def _begin_term(self, term: int) -> None:
        """Another process may have had these servers until now."""
        self._unfinished.update(await unfinished(self.database))
        if self._term != term:
            self._term = term
            self.cache.clear()

    def _settle(self, unit: Unit, lock: asyncio.Lock, done: asyncio.Future[None]) -> None:
        try:
            if done.exception():
                self.cache.drop(unit.guild_id)
            else:
                self.cache.keep(unit.guild_id, unit.update_cache())
        finally:
            lock.release()

    async def _load(self, guild_id: int) -> Server:
        await self._writer.require_certainty()
        server = Server()
        found = await self.database.read(_RESIDENT, {"guild": guild_id})
        async for campaign_id, row_id, version, form, body, *last_ids in paced(found):
            record = rows.read_record(row_id, form, body)
            if record is None:
                server.set_aside.add((campaign_id, row_id))
            if row_id == SETTINGS_ID:
                record = record or rows.salvage_settings(body)
                server.last_id = max(server.last_id, *filter(None, last_ids), 0)
            if record and record.resident:
                server.put(campaign_id, record, version)
        self.cache.keep(guild_id, server)
        return server
