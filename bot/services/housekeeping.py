"""Forgetting servers that the bot has left, and records that have expired."""

import asyncio
import logging
from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from bot.models import limits
from bot.services import reminders
from bot.services.runner import Runner
from bot.storage import retention, steps

log = logging.getLogger(__name__)

GRACE = timedelta(days=limits.RETENTION_DAYS)


async def note_removal(runner: Runner, guild_id: int) -> None:
    """Start the grace after which a server is purged."""
    await retention.mark_removed(runner.store.database, [guild_id], runner.clock())


async def note_return(runner: Runner, guild_id: int) -> None:
    """Stop it."""
    await retention.unmark(runner.store.database, [guild_id])


async def tidy(
    runner: Runner, present: Callable[[int], bool], shard_count: int, shard_ids: Collection[int]
) -> None:
    """`present` is true of a server that the bot is in, even one that is out of service."""
    database, now = runner.store.database, runner.clock()
    runner.last_used.clear()
    shards = retention.Shards(shard_count, shard_ids)
    for guild_id in await steps.unfinished(database):
        if guild_id in shards:
            await runner.store.finish(guild_id)
    marked = await retention.removed(database, shards)
    stored = await retention.stored(database, shards)
    # This also catches what happened while the bot was offline.
    await retention.unmark(database, [each for each in marked if present(each)])
    await retention.mark_removed(
        database, [g for g in stored - marked.keys() if not present(g)], now
    )
    days = await retention.count_day(database, shards, now)
    for guild_id, since in marked.items():
        waited = days.get(guild_id, 0) >= GRACE.days and now - since >= GRACE
        if waited and not present(guild_id):
            await _purge(runner, guild_id, since)
    async for batch in retention.expired(database, shards, now):
        await asyncio.gather(*(_expire(runner, *server) for server in batch.items()))
    await database.wipe_journal()


async def _purge(runner: Runner, guild_id: int, since: datetime) -> None:
    async with runner.store.unit(guild_id) as unit:
        if guild_id in runner.last_used:  # just now, while other servers were being purged
            return
        await unit.erase_server()
    log.info("Purged server %d, which has been without the bot since %s", guild_id, since.date())


async def _expire(runner: Runner, guild_id: int, keys: reminders.Keys) -> None:
    async with reminders.fetched(runner, guild_id, keys) as records:
        for scope, record in records:
            if reminders.may_expire(scope, record):
                scope.delete(record)
