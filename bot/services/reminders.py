"""Pings that come of time passing. Each is kept on its record once sent, and so is sent once."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from bot.models import limits
from bot.models.actor import Actor
from bot.models.record import NOBODY, Live, Record
from bot.models.waiting import Ping, Reminder
from bot.services import waiting
from bot.services.runner import Runner
from bot.services.scope import Scope
from bot.storage import retention
from bot.storage.ids import id_at

Keys = list[tuple[int, int]]
"""The campaign and id of each of a server's records."""


@asynccontextmanager
async def fetched(
    runner: Runner, guild_id: int, keys: Keys
) -> AsyncIterator[list[tuple[Scope, Record]]]:
    """A unit of work that is nobody's, with each record in its campaign."""
    async with runner.store.unit(guild_id) as unit:
        scope = Scope(unit, Actor(guild_id, NOBODY, "", (NOBODY,)), runner.dice, runner.clock())
        yield [
            (scope.within(campaign_id), record)
            for campaign_id, together in groupby(keys, itemgetter(0))
            for record in await unit.fetch_these(campaign_id, [each for _, each in together])
        ]


async def expiring(
    runner: Runner, shard_count: int, shard_ids: Collection[int]
) -> AsyncIterator[tuple[int, Keys]]:
    """By server, the records that could be waiting and have no more than the notice left."""
    shards, then = retention.Shards(shard_count, shard_ids), runner.clock() + limits.NOTICE
    async for batch in retention.expired(runner.store.database, shards, then, waiting.kinds()):
        for server in batch.items():
            yield server


async def due(runner: Runner, guild_id: int, keys: Keys, why: Reminder) -> list[tuple[int, Ping]]:
    """The pings for those that still wait and have not had this reminder, with their campaigns."""
    found = []
    async with fetched(runner, guild_id, keys) as records:
        for scope, record in records:
            if isinstance(record, Live) and why not in record.reminded:
                waits = [wait for wait in record.waits(scope) if wait.ping]
                for first in waits[:1]:
                    errand = waiting.errand(_marked(scope, record, why), first.what)
                    owners = record.owners if why is Reminder.EXPIRY else ()
                    whom = [*(wait.user_id for wait in waits), *owners]
                    found.append((scope.campaign_id, await waiting.ping(scope, errand, whom)))
    return found


async def note_sent(runner: Runner, guild_id: int, keys: Keys, why: Reminder) -> None:
    """Keep that these have had the reminder."""
    async with fetched(runner, guild_id, keys) as records:
        for scope, record in records:
            if isinstance(record, Live):
                scope.unit.put(scope.campaign_id, _marked(scope, record, why))


def may_expire(scope: Scope, record: Record) -> bool:
    """What waits gets its whole notice, however long the bot was off."""
    if not (isinstance(record, Live) and any(wait.ping for wait in record.waits(scope))):
        return True
    told = record.reminded.get(Reminder.EXPIRY)
    return told is not None and not id_at(scope.now - limits.NOTICE) < told <= id_at(scope.now)


def _marked(scope: Scope, record: Live, why: Reminder) -> Live:
    return replace(record, reminded=record.reminded | {why: id_at(scope.now)})
