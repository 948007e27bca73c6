"""Pings that come of time passing. Each is noted on its record, and so is sent once."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta
from itertools import groupby
from operator import itemgetter

from bot.models import limits
from bot.models.actor import Actor
from bot.models.record import NOBODY, Live, Record
from bot.models.waiting import Ping, Reminder, Wait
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
    async with _nobody(runner, guild_id) as scope:
        yield [
            (scope.within(campaign_id), record)
            for campaign_id, together in groupby(keys, itemgetter(0))
            for record in await scope.unit.fetch_these(campaign_id, [each for _, each in together])
        ]


async def expiring(
    runner: Runner, shard_count: int, shard_ids: Collection[int]
) -> AsyncIterator[tuple[int, Keys]]:
    """By server, the records that could be waiting and have no more than the notice left."""
    shards, then = retention.Shards(shard_count, shard_ids), runner.clock() + limits.NOTICE
    async for batch in retention.expired(runner.store.database, shards, then, waiting.kinds()):
        for server in batch.items():
            yield server


async def reminding(
    runner: Runner, shard_count: int, shard_ids: Collection[int]
) -> list[tuple[int, int]]:
    """The server and id of each campaign that asks for reminders."""
    shards = retention.Shards(shard_count, shard_ids)
    return await retention.reminding(runner.store.database, shards)


async def overdue(runner: Runner, guild_id: int, campaign_id: int) -> Keys:
    """A campaign's records whose reminder is due."""
    async with _nobody(runner, guild_id) as server:
        scope = server.within(campaign_id)
        found = await waiting.candidates(scope)
        return [(campaign_id, each.id) for each in found if _owed(scope, each, Reminder.OVERDUE)]


async def due(runner: Runner, guild_id: int, keys: Keys, why: Reminder) -> list[tuple[int, Ping]]:
    """The pings for those that still wait and have not had this reminder, with their campaigns.

    An `OVERDUE` one is better lost than repeated, so it is noted here, before it is sent.
    """
    found = []
    async with fetched(runner, guild_id, keys) as records:
        for scope, record in records:
            if isinstance(record, Live) and (waits := _owed(scope, record, why)):
                marked, whom = _marked(scope, record, why), [wait.user_id for wait in waits]
                if why is Reminder.OVERDUE:
                    scope.unit.put(scope.campaign_id, marked)
                else:
                    whom += record.owners
                errand = waiting.errand(marked, waits[0].what)
                errand = replace(errand, overdue=why is Reminder.OVERDUE)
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
    if not (isinstance(record, Live) and any(w.ping and w.warn for w in record.waits(scope))):
        return True
    told = record.reminded.get(Reminder.EXPIRY)
    return told is not None and not id_at(scope.now - limits.NOTICE) < told <= id_at(scope.now)


@asynccontextmanager
async def _nobody(runner: Runner, guild_id: int) -> AsyncIterator[Scope]:
    async with runner.store.unit(guild_id) as unit:
        yield Scope(unit, Actor(guild_id, NOBODY, "", (NOBODY,)), runner.dice, runner.clock())


def _owed(scope: Scope, record: Live, why: Reminder) -> list[Wait]:
    if why in record.reminded or (why is Reminder.OVERDUE and not _has_waited(scope, record)):
        return []
    return [w for w in record.waits(scope) if w.ping and (w.warn or why is not Reminder.EXPIRY)]


def _has_waited(scope: Scope, record: Live) -> bool:
    """What was abandoned long before reminders were turned on is left in peace."""
    began_by = scope.now - timedelta(hours=scope.campaign.remind)
    recent = record.waiting_since or record.id > id_at(began_by - limits.NOTICE)
    since = record.waiting_since or record.id
    return bool(scope.campaign.remind and recent and since <= id_at(began_by))


def _marked(scope: Scope, record: Live, why: Reminder) -> Live:
    return replace(record, reminded=record.reminded | {why: id_at(scope.now)})
