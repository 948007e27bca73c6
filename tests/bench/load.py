"""Driving a bot process through the loopback Discord, and watching what it costs."""

import asyncio
import itertools
import statistics
import time
from contextlib import asynccontextmanager
from pathlib import Path

from tests.bench.seed import user_id
from tests.support.loopback import Loopback, guild_id
from tests.support.processes import running

AT_ONCE = 50


class Driver:
    def __init__(self, discord, bot):
        self.discord = discord
        self.bot = bot
        self._turns = itertools.count()

    def who(self, server, player=None):
        """A server and one of its players. They take turns, to stay under the rate limit."""
        turn = next(self._turns) // AT_ONCE if player is None else player
        return guild_id(server), user_id(server, turn)

    async def roll(self, server):
        asked = await self.discord.slash(*self.who(server), "roll", test="firearms")
        assert "vs TN 9" in asked.text and not asked.deferred, asked.text
        return asked

    async def log(self, server):
        asked = await self.discord.slash(*self.who(server), "log rolls")
        assert asked.text.startswith("Rolls, newest first"), asked.text
        return asked

    async def complete(self, server, typed="fir"):
        asked = await self.discord.complete(*self.who(server), "roll", "test", typed)
        assert asked.message["choices"]
        return asked

    async def complete_all(self, server):
        return await self.complete(server, "")

    async def rate(self, count=2000):
        """Rolls a second, with one always under way in each of 50 servers."""

        async def one_server(server):
            for _ in range(count // AT_ONCE):
                await self.roll(server)

        started = time.perf_counter()
        await asyncio.gather(*map(one_server, range(AT_ONCE)))
        return count / (time.perf_counter() - started)

    async def median(self, action, servers=range(AT_ONCE), laps=4):
        """Seconds for one request at a time, with a pause for the bot to finish the last."""
        seconds = []
        for server in list(servers) * laps:
            seconds.append((await getattr(self, action)(server)).seconds)
            await asyncio.sleep(0.002)
        return statistics.median(seconds)

    def megabytes(self, field="VmRSS"):
        status = Path(f"/proc/{self.bot.process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 10**6


@asynccontextmanager
async def driving(servers, *command, **settings):
    async with (
        Loopback(map(guild_id, range(servers))) as discord,
        running(discord, *command, **settings) as bot,
    ):
        await asyncio.sleep(3 + servers / 2000)  # until discord.py has heard of every server
        yield Driver(discord, bot)
        assert not discord.breaches and "ERROR" not in bot.log, bot.log


async def in_turns(drivers, measure, rounds=7):
    """Each driver's median result. Taking turns spreads the machine's moods evenly."""
    results = [[await measure(driver) for driver in drivers] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*results[1:], strict=True)]
