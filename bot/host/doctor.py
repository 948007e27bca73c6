"""`nocturne doctor`: every check in turn. It creates, migrates and changes nothing."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator

import discord
from pydantic import ValidationError

from bot.dispatch.client import invite_link
from bot.dispatch.tree import Tree
from bot.errors import SetupError
from bot.host import backups, health, logs, machine, portal
from bot.host.findings import Finding, Verdict
from bot.host.token import token_of
from bot.models.game import Game
from bot.settings import Settings, load_settings
from bot.storage import examine, migrate
from bot.storage.database import Database
from bot.storage.locks import held_shards

_DISCORD_SECONDS = 45


async def report(*, offline: bool) -> bool:
    """Print a line for each check. Returns whether none failed."""
    try:
        settings = load_settings()
    except SetupError as error:
        for finding in _wrong_settings(error):
            print(finding)
        return False
    passed, redact = True, logs.Redacting(settings).redact
    async for finding in _findings(settings, offline=offline):
        print(redact(str(finding)), flush=True)
        passed &= finding.verdict is not Verdict.FAIL
    return passed


def _wrong_settings(first: SetupError) -> Iterator[Finding]:
    """A start names the first wrong setting. This names the others too."""
    yield Finding(Verdict.FAIL, "Settings", str(first))
    if isinstance(invalid := first.__context__, ValidationError):
        for problem in invalid.errors()[1:]:
            name, cause = str(problem["loc"][0]), problem["msg"].removeprefix("Value error, ")
            yield Finding(Verdict.FAIL, "Settings", f"{name.upper()} is wrong too: {cause}.")
    yield Finding(Verdict.SKIP, "The rest", "The other checks need the settings.")


async def _findings(settings: Settings, *, offline: bool) -> AsyncIterator[Finding]:
    try:
        token = token_of(settings)
        yield Finding(Verdict.OK, "DISCORD_TOKEN", "Set.")
    except SetupError as error:
        token = None
        yield Finding(Verdict.FAIL, "DISCORD_TOKEN", str(error))
    for name in Settings.model_fields:
        if name != "discord_token":  # no values, since a secret may be pasted on the wrong line
            given = name in settings.model_fields_set
            yield Finding(Verdict.OK, name.upper(), "Set." if given else "The default.")
    in_use, database = False, None
    try:
        async with Database(settings.database_url) as database:
            yield machine.disk(database.file)
            async for finding in _database(database):
                yield finding
            held = await held_shards(database)
        in_use, shards = bool(held), ", ".join(map(str, sorted(held)))
        busy = f"A Nocturne process serves {shards}. Stop it before you start another for the same."
        yield Finding(
            Verdict.WARN if held else Verdict.OK, "In use", busy if held else "By no process."
        )
    except SetupError as error:
        yield Finding(Verdict.FAIL, "Database", str(error))
    if database:  # a damaged one too, which is when the copies matter
        yield backups.finding(database, settings, in_use=in_use)
    if settings.metrics_port:
        yield _port(settings.metrics_host, settings.metrics_port, in_use=in_use)
    yield await machine.worker()
    if offline or not token:
        why = "Not asked, because of --offline." if offline else "Not asked without a token."
        yield Finding(Verdict.SKIP, "Discord", why)
    else:
        for finding in await _discord(settings, token):
            yield finding


async def _database(database: Database) -> AsyncIterator[Finding]:
    schema = await examine.schema_of(database)
    state = "is reachable and intact" if schema else "holds no data yet"
    yield Finding(Verdict.OK, "Database", f"{database.name} {state}.")
    migrate.require_known(schema)
    latest = migrate.revisions(migrate.SCRIPTS)[-1]
    if schema == latest:
        yield Finding(Verdict.OK, "Format", f"Schema {schema}, which is this release's.")
    elif schema:
        text = f"Schema {schema}. Take a backup; nocturne run then migrates it to {latest}."
        yield Finding(Verdict.WARN, "Format", text)
    else:
        yield Finding(Verdict.OK, "Format", f"nocturne run will create schema {latest}.")
    if obstacle := await examine.obstacle_to_writing(database, migrating=schema != latest):
        yield Finding(Verdict.FAIL, "Writable", f"{obstacle}. {migrate.CHECK_DATABASE}")
    else:
        yield Finding(Verdict.OK, "Writable", "Yes.")


def _port(host: str, port: int, *, in_use: bool) -> Finding:
    if in_use:
        return Finding(Verdict.SKIP, "Metrics", "The bot is running, so ask nocturne health.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        return Finding(Verdict.FAIL, "Metrics", health.cannot_listen(host, port, error))
    return Finding(Verdict.OK, "Metrics", f"Port {port} is free.")


async def _discord(settings: Settings, token: str) -> list[Finding]:
    """A plain client, which has no database to migrate and never opens the gateway."""
    found = []
    async with discord.Client(intents=discord.Intents.none()) as client:
        try:
            with portal.explained(client, settings.dev_guild_id):
                async with asyncio.timeout(_DISCORD_SECONDS):
                    await client.login(token)
                    app = client.application
                    assert app
                    found.append(Finding(Verdict.OK, "Discord", f"The token is {app.name}'s."))
                    found += portal.application(app)
                    found.append(await portal.shards(client, app, settings.shard_count))
                    tree = Tree(client, games=Game(settings.games))
                    found.append(await portal.commands(tree, settings.dev_guild_id))
        except SetupError as error:
            found.append(Finding(Verdict.FAIL, "Discord", str(error)))
        if client.application_id:
            found.append(Finding(Verdict.OK, "Invite", invite_link(client)))
    return found
