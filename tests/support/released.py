"""Opening what an earlier release stored and posted, from its folder in `tests/fixtures`."""

import json
import shutil
import sqlite3
import tempfile
from contextlib import asynccontextmanager, closing
from datetime import datetime
from pathlib import Path

from simcord.results import ResponseMessage
from sqlalchemy import MetaData, Table, insert

from bot.storage.database import Database
from bot.storage.migrate import SCRIPTS, migrate
from tests.support.files import FIXTURES
from tests.support.table import Seen, open_table


class Release:
    def __init__(self, version):
        self.version = version
        self.folder = FIXTURES / f"v{version}"
        self.table = json.loads(self.read("table.json"))
        self.export = json.loads(self.read("campaign.json"))

    def read(self, name):
        return (self.folder / name).read_bytes()

    @asynccontextmanager
    async def open(self, url, source="database"):
        """Its server as it was left, from its `database` or from its `export`."""
        if source == "database":
            await self._restore(url)
        async with open_table(url, self.table | self.table.get("people", {})) as table:
            if source == "export":
                file = "campaign.json", self.read("campaign.json")
                await table.gm.confirm("campaign import", file=file)
            table.now = datetime.fromisoformat(self.export["rolls"][-1]["at"])
            await table.env.advance_time(600)  # so that new messages come after the stored cards
            yield table

    async def _restore(self, url):
        """The database at its own schema, for the bot to migrate."""
        file = self.folder / "nocturne.db"
        async with Database(url) as database:
            if database.file:
                shutil.copy(file, database.file)
                return
            with tempfile.TemporaryDirectory() as scratch:
                scripts = shutil.copytree(SCRIPTS, Path(scratch, "scripts"), ignore=self._later)
                await migrate(database, scripts)
            async with database.write() as connection:
                tables = MetaData()
                await connection.run_sync(tables.reflect)
                with closing(sqlite3.connect(f"file:{file}?immutable=1", uri=True)) as old:
                    old.row_factory = sqlite3.Row
                    for name in {"records", "changes", "edits", "rolls"} & tables.tables.keys():
                        rows = [dict(row) for row in old.execute(f"SELECT * FROM {name}")]
                        await connection.execute(insert(Table(name, tables)), rows)

    def _later(self, folder, names):
        return [name for name in names if name[:4].isdigit() and int(name[:4]) > self.version]


def repost(table, id, content, components, embeds=()):
    """Puts one of the bot's old messages back in the channel, under the id that it had."""
    with table.next_id(id):
        message = table.env.backend.create_message(
            table.channel.id, table.bot.user.id, content, embeds=[*embeds], components=components
        )
    return Seen(ResponseMessage(table.env, message))


def includes(now, then):
    """A later release may add fields, but may lose or change none."""
    if isinstance(then, dict):
        return all(key in now and includes(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(includes, now, then))
    return now == then
