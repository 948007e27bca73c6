"""The real bot in a simulated Discord, served to the browser. Nothing is kept afterwards."""

import asyncio
import tempfile
import time
import webbrowser
from datetime import UTC, datetime
from pathlib import Path

import discord

from bot.app import create_bot
from bot.demo_table import set_the_table
from bot.dispatch.limiter import Limiter
from bot.errors import SetupError
from bot.settings import Settings

_FIRST_STEPS = """\
Tap the card to play, or type /play for a fresh one.
"Viewing as" makes you the GM or the other player. Ctrl-C ends the demo."""


async def play(port: int, *, open_browser: bool) -> None:
    try:
        import simcord
    except ModuleNotFoundError:
        raise SetupError(
            'The demo needs an extra. In the project folder, run: pip install ".[demo]"'
        ) from None
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with tempfile.TemporaryDirectory() as scratch:
        # `model_construct` reads no environment, so the host's own settings cannot reach the demo.
        url = f"sqlite:///{Path(scratch, 'demo.db')}"
        settings = Settings.model_construct(database_url=url, shard_count=1)
        # SimCord stops the usual clocks, so a visitor's 30 commands would never run out.
        client = create_bot(settings, clock=lambda: datetime.now(UTC))
        client.edge.limiter = Limiter(time.perf_counter)
        try:
            async with simcord.run(client, check_errors=False, settle_timeout=60) as env:
                env.backend.bot_user.name = "Nocturne"
                guild = env.create_guild("Nocturne demo")
                channel = guild.create_text_channel("the-table")
                role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
                gm = guild.add_member(env.create_user("GM"), roles=[role])
                one, two = (guild.add_member(env.create_user(f"Player {n}")) for n in (1, 2))
                await set_the_table(guild.create_text_channel("set-up"), channel, gm, one, two)
                async with env.preview(
                    channel, viewers=[one, two, gm], layout="channel", port=port or None
                ) as preview:
                    print(f"The demo is at {preview.url}")
                    print(_FIRST_STEPS, flush=True)
                    if open_browser:
                        await asyncio.to_thread(webbrowser.open, preview.url)
                    await preview.wait_closed()
        except simcord.SetupError as error:
            raise SetupError(f"The demo could not start: {error}.") from None
        finally:
            await client.runner.close()
