"""The `nocturne` program. Each command imports what it needs, so that small ones start fast."""

import asyncio
import atexit
import gc
import sys
from contextlib import closing
from datetime import UTC, datetime
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Annotated

import typer

from bot.errors import SetupError, UserError
from bot.host import lean
from bot.settings import load_settings

app = typer.Typer(
    help="A Discord bot for Gloria Nocturna and Noctvale.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,  # they print local variables, the token among them
)


@app.command()
def run(
    or_demo: Annotated[
        bool, typer.Option("--or-demo", help="With no token, open the demo.")
    ] = False,
) -> None:
    """Migrate the database, connect to Discord and answer commands."""
    from bot.host import logs, process

    settings = load_settings()
    if or_demo and not settings.discord_token:
        print("DISCORD_TOKEN is not set, so this is the demo. To go live, see docs/discord.md.")
        demo()
        return
    logs.configure(settings)
    try:
        asyncio.run(process.serve(settings))
    except SetupError as error:
        raise SetupError(logs.Redacting(settings).redact(str(error))) from None


@app.command()
def doctor(
    offline: Annotated[bool, typer.Option("--offline", help="Ask Discord nothing.")] = False,
) -> None:
    """Check the settings, the database and the Discord application. Nothing is changed."""
    from bot.host.doctor import report

    if not asyncio.run(report(offline=offline)):
        raise typer.Exit(1)


@app.command()
def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Play with the real bot in a simulated Discord. No token is needed."""
    from bot.demo import play

    asyncio.run(play(port, open_browser=browser))


@app.command()
def migrate() -> None:
    """Create the database, or bring it up to date."""
    from bot.storage import migrate as migrations
    from bot.storage.database import Database

    async def work() -> None:
        async with Database(load_settings().database_url) as database:
            changed = await migrations.migrate(database)
            print(f"{database.name} {'is migrated' if changed else 'was already up to date'}.")

    asyncio.run(work())


@app.command()
def check(file: Path) -> None:
    """Print as JSON what /import would read from FILE. Warnings go to standard error."""
    from bot.formats.files.sheets import read_sheets, write_json
    from bot.models.limits import CAMPAIGN_BYTES

    try:
        with file.open("rb") as stream:
            sheets = read_sheets(stream.read(CAMPAIGN_BYTES + 1))
    except OSError as error:
        raise SetupError(f"Could not read {file}: {error.strerror}.") from None
    for tab in sheets.tabs:
        print(f"Tab {tab}", file=sys.stderr)
    for warning in sheets.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    sys.stdout.buffer.write(write_json(sheets))


@app.command()
def backup(path: Path) -> None:
    """Write a verified copy of the database to PATH, or into that folder. The bot can run on."""
    from bot.storage.copy import back_up
    from bot.storage.database import Database

    if path.is_dir():
        path /= f"nocturne-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"

    async def work() -> None:
        async with Database(load_settings().database_url) as database:
            held = await back_up(database, path)
        print(f"Backed up to {path}")
        print(f"Verified. Records: {held.records:,}. Servers: {held.servers:,}.")

    asyncio.run(work())


@app.command()
def restore(file: Path) -> None:
    """Put the backup FILE in the database's place, and keep the present one aside."""
    from bot.storage import copy
    from bot.storage.database import Database

    async def work() -> None:
        async with Database(load_settings().database_url) as database:
            aside = await copy.restore(file, database)
        print(f"Restored {file} to {database.name}. Start the bot.")
        if aside:
            print(f"The database that was there is now in {aside}. Delete that once all is well.")

    asyncio.run(work())


@app.command("copy-db")
def copy_db(
    source: Annotated[str, typer.Argument(metavar="FROM")],
    target: Annotated[str, typer.Argument(metavar="TO")],
) -> None:
    """Copy or restore into an empty database. Each is a URL, or the path of a SQLite file."""
    from bot.storage.copy import copy_database
    from bot.storage.database import Database

    async def work() -> None:
        old, new = (each if "://" in each else f"sqlite:///{each}" for each in (source, target))
        async with Database(old) as one, Database(new) as other:
            print(f"Copied {await copy_database(one, other):,} rows to {other.name}")

    asyncio.run(work())


@app.command()
def health() -> None:
    """Ask the bot on this machine whether it is well. Exits with 1 if it is not."""
    settings = load_settings()
    if settings.metrics_port is None:
        raise SetupError("METRICS_PORT is not set, so the bot serves no health check.")
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.metrics_host, settings.metrics_host)
    try:
        with closing(HTTPConnection(host, settings.metrics_port, timeout=8)) as connection:
            connection.request("GET", "/health")
            state = connection.getresponse().read().decode()
    except (OSError, HTTPException):
        state = f"nothing answers on port {settings.metrics_port}"
    if state != "ok":
        raise SetupError(f"Unhealthy: {state}.")
    print(state)


def main() -> None:
    # Sweeping as often as Python would, and again on the way out, is a quarter of a short run.
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)
    lean.skip_orm()
    lean.share_one_heap()
    try:
        app(prog_name="nocturne")
    except (SetupError, UserError) as error:
        sys.exit(str(error))
