"""The one write path: lock a server, read from the cache, commit, and only then cache."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import bindparam, select

from bot.models.kinds import KINDS
from bot.storage import rows
from bot.storage.cache import Cache, Server
from bot.storage.database import Database
from bot.storage.pacing import paced
from bot.storage.tables import records
from bot.storage.unit import Unit
from bot.storage.writer import Writer

_RESIDENT = select(records.c.campaign_id, records.c.version, records.c.body).where(
    records.c.guild_id == bindparam("guild"),
    records.c.kind.in_([name for kind, name in KINDS.items() if kind.resident]),
)


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.cache = Cache()
        self._writer = Writer(database)
        self._locks: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    @asynccontextmanager
    async def unit(self, guild_id: int) -> AsyncIterator[Unit]:
        """A unit of work. Its writes are durable when the block ends, or it raises `NotSaved`."""
        lock = self._locks[guild_id]
        await lock.acquire()
        try:
            server = self.cache.get(guild_id) or await self._load(guild_id)
            unit = Unit(self.database, self._writer, guild_id, server)
            yield unit
            writes = await unit.seal()
        except BaseException:
            lock.release()
            raise
        if writes.changes_state:
            done = self._writer.submit(writes)
            # A callback, so that the lock outlasts the commit even if this caller is cancelled.
            done.add_done_callback(lambda _: self._settle(unit, lock, done))
            await asyncio.shield(done)
        else:
            lock.release()
            if writes.rolls:
                await self._writer.submit(writes)

    async def close(self) -> None:
        await self._writer.drain()
        await self.database.close()

    def _settle(self, unit: Unit, lock: asyncio.Lock, done: asyncio.Future[None]) -> None:
        try:
            if done.exception():
                self.cache.drop(unit.guild_id)
            else:
                self.cache.keep(unit.guild_id, unit.update_cache())
        finally:
            lock.release()

    async def _load(self, guild_id: int) -> Server:
        server = Server()
        found = await self.database.read(_RESIDENT, {"guild": guild_id})
        async for campaign_id, version, body in paced(found):
            server.put(campaign_id, rows.read_record(body), version)
        self.cache.keep(guild_id, server)
        return server
