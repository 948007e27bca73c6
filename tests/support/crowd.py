"""Many people at once, against a real process, keeping track of what each was told."""

import asyncio
import itertools
import json
from collections import defaultdict
from contextlib import asynccontextmanager

from sqlalchemy import select

from bot.storage import tables
from bot.storage.database import Database
from tests.bench.seed import seed, user_id
from tests.support.loopback import Loopback, guild_id
from tests.support.processes import running, until

SERVERS = 10


class Crowd:
    """Rolls, and awards XP, each with a note of its own to find in the database."""

    def __init__(self, discord):
        self.discord = discord
        self.saved, self.refused = set(), {}
        self._numbers = itertools.count()
        self._turns = defaultdict(itertools.count)

    async def act(self, server):
        number = next(self._numbers)
        note, guild = f"note-{number}", guild_id(server)
        if number % 4:
            who = user_id(server, next(self._turns[server]))
            asked = await self.discord.slash(guild, who, "roll", test="firearms", note=note)
        else:
            options = {"amount": 1, "reason": note, "manager": True}
            asked = await self.discord.slash(guild, number + 1, "xp award", **options)
        if asked.text.startswith("⚠️"):
            self.refused[note] = asked.text
        else:
            self.saved.add(note)

    async def more(self, count):
        """Wait until so many more actions have been saved."""
        goal = len(self.saved) + count
        await until(lambda: len(self.saved) >= goal)

    @asynccontextmanager
    async def busy(self):
        async def lane(server):
            for _ in range(2000):
                await self.act(server)
                await asyncio.sleep(0.08)  # which keeps each player under the rate limit

        lanes = [asyncio.create_task(lane(number % SERVERS)) for number in range(2 * SERVERS)]
        try:
            yield
        finally:
            for each in lanes:
                each.cancel()
            await asyncio.gather(*lanes, return_exceptions=True)


async def stored_notes(url):
    """Each note as often as it is stored. Checks too that the sheets agree with the log."""
    async with Database(url) as database:
        rolls, changes, records = [
            [json.loads(body) for (body,) in await database.read(select(table.c.body))]
            for table in (tables.rolls, tables.changes, tables.records)
        ]
    awards = [each["summary"]["values"]["why"] for each in changes if each["topic"] == "xp"]
    assert sum(record.get("xp", 0) for record in records) == 10 * len(awards)
    return [roll["note"] for roll in rolls if roll["note"]] + awards


@asynccontextmanager
async def live(url, **settings):
    """A seeded database, a loopback Discord, and `nocturne run` between them."""
    await seed(url, SERVERS)
    async with (
        Loopback(map(guild_id, range(SERVERS))) as discord,
        running(discord, DATABASE_URL=url, **settings) as bot,
    ):
        yield discord, bot
        assert not discord.breaches
