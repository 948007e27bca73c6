"""Runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

import discord

from bot.app import create_bot
from bot.dispatch.client import Nocturne
from bot.host import backups, health, machine, portal
from bot.host.findings import Finding, Verdict
from bot.host.token import token_of
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.locks import ShardLock

log = logging.getLogger(__name__)

_LEVELS = {Verdict.WARN: logging.WARNING, Verdict.FAIL: logging.ERROR}


async def serve(settings: Settings) -> None:
    token = token_of(settings)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    client = create_bot(settings)
    gc.collect()
    gc.freeze()  # what is loaded by now lives forever, so sweeping it is waste
    # While a thread plans a large import, each step of a roll waits this long for its turn.
    sys.setswitchinterval(0.0005)
    async with (
        Database(settings.database_url) as database,
        # Held from before the client migrates until after its last write.
        ShardLock(database, settings.shard_count, settings.shard_ids) as lock,
        health.serving(client),
    ):
        client.runner.store.database.fence = lock.fence
        await _run_until_stopped(client, token, lock)


async def _run_until_stopped(client: Nocturne, token: str, lock: ShardLock) -> None:
    """A signal stops the bot. So does a failure to connect, or another process taking a shard."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(RuntimeError):  # Windows has no such handlers; there Ctrl-C cancels us
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    tasks = [
        asyncio.create_task(work) for work in (_connect(client, token), lock.keep(), stop.wait())
    ]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in ended:
            task.result()
        log.info("Stopping")
    finally:
        await client.close()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _connect(client: Nocturne, token: str) -> None:
    settings = client.settings
    with portal.explained(client, settings.dev_guild_id):
        await client.login(token)
        assert client.application
        _advise(*portal.application(client.application))
        with suppress(discord.GatewayNotFound):  # with SHARD_COUNT set, the bot can do without
            _advise(await portal.shards(client, client.application, settings.shard_count))
        database = client.runner.store.database
        _advise(machine.disk(database.file), await machine.worker())
        copying = asyncio.create_task(backups.keep_making(database, settings))
        try:
            await client.connect()
        finally:
            copying.cancel()


def _advise(*findings: Finding) -> None:
    """Log the faults that need not stop the bot."""
    for finding in findings:
        if level := _LEVELS.get(finding.verdict):
            log.log(level, "%s", finding.text)
