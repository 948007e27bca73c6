"""The `nocturne` program. Each command imports what it needs, so that small ones start fast."""

import asyncio
import sys
from typing import Annotated

import typer

from bot.errors import SetupError, UserError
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
    asyncio.run(process.serve(settings))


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


def main() -> None:
    try:
        app(prog_name="nocturne")
    except (SetupError, UserError) as error:
        sys.exit(str(error))
