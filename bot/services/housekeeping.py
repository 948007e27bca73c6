"""Forgetting servers that the bot has left, and questions that were never answered."""

import logging
from collections.abc import Callable, Collection
from datetime import timedelta

from bot.models import limits
from bot.services.runner import Runner
from bot.storage import retention

log = logging.getLogger(__name__)

GRACE = timedelta(days=limits.RETENTION_DAYS)


async def note_removal(runner: Runner, guild_id: int) -> None:
    await retention.mark_removed(runner.store.database, [guild_id], runner.clock())


async def note_return(runner: Runner, guild_id: int) -> None:
    await retention.unmark(runner.store.database, [guild_id])


async def tidy(
    runner: Runner, present: Callable[[int], bool], shard_count: int, shard_ids: Collection[int]
) -> None:
    """`present` is true of a server that the bot is in, even one that is out of service."""
    database, now = runner.store.database, runner.clock()
    shards = retention.Shards(shard_count, shard_ids)
    marked = await retention.removed(database, shards)
    stored = await retention.stored(database, shards)
    # This also catches what happened while the bot was offline.
    await retention.unmark(database, [each for each in marked if present(each)])
    await retention.mark_removed(
        database, [g for g in stored - marked.keys() if not present(g)], now
    )
    for guild_id, since in marked.items():
        if now - since >= GRACE and not present(guild_id):
            async with runner.store.unit(guild_id) as unit:
                unit.erase_server()
            log.info("Purged server %d, which removed the bot on %s", guild_id, since.date())
    await retention.drop_unanswered(database, shards, before=now - GRACE)
