"""Commits whose answer never came, and processes that have lost their shards."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from sqlalchemy import select, text

from bot.errors import NotSaved
from bot.models.gloria.character import Character
from bot.storage import facts, tables, writer
from bot.storage.database import Database
from bot.storage.fence import Fenced
from bot.storage.locks import ShardLock
from bot.storage.migrate import migrate
from bot.storage.store import Store
from tests.support.databases import POSTGRES, fresh_postgres

pytestmark = pytest.mark.skipif(not POSTGRES, reason="needs TEST_POSTGRES_URL")

SLOW_COMMITS = (
    """CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
       BEGIN PERFORM pg_sleep(1); EXCEPTION WHEN query_canceled THEN PERFORM pg_sleep(0.3); END;
       RETURN NULL; END $$""",
    *(
        f"CREATE CONSTRAINT TRIGGER slow AFTER INSERT OR UPDATE ON {name} "
        "INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION slow()"
        for name in ("records", "rolls")
    ),
)


@pytest.fixture
async def url(monkeypatch):
    monkeypatch.setattr(writer, "_PAUSE_SECONDS", 0.05)
    async with fresh_postgres() as url:
        async with Database(url) as database:
            await migrate(database)
        yield url


async def award(store):
    async with store.unit(1) as unit:
        marcus = unit.get(0, Character, 1) or Character(id=1, name="Marcus")
        unit.put(0, replace(marcus, xp=marcus.xp + 1))


async def roll(store):
    async with store.unit(1) as unit:
        row = dict.fromkeys(tables.rolls.c.keys(), 1) | {"visibility": "public", "body": "{}"}
        unit.writes.rolls.append(row)


async def stored(database):
    return [
        *await database.read(select(tables.records)),
        *await database.read(select(tables.rolls)),
    ]


@pytest.mark.parametrize("write", [award, roll])
async def test_a_commit_that_outlasts_the_wait_is_never_called_unsaved(url, write):
    async with Database(url) as watcher, Database(f"{url}?command_timeout=0.4") as database:
        async with watcher.write() as connection:
            for statement in SLOW_COMMITS:
                await connection.exec_driver_sql(statement)
        told = "saved"
        try:
            await write(Store(database))
        except NotSaved as error:
            told = str(error)
        async with watcher.write() as connection:  # waits for whatever is still committing
            await connection.exec_driver_sql("LOCK records, rolls")
        allowed = ["saved"] if await stored(watcher) else [writer.CANNOT_WRITE]
        assert told in (*allowed, writer.UNSURE)


async def test_a_commit_whose_answer_is_lost_is_saved_once(url, monkeypatch):
    async with Database(url) as database:
        store, write = Store(database), database.write
        await award(store)

        @asynccontextmanager
        async def unanswered():
            async with write() as connection:
                yield connection
            raise TimeoutError

        monkeypatch.setattr(database, "write", unanswered)
        await award(store)
        async with Store(database).unit(1) as unit:
            assert unit.get(0, Character, 1).xp == 2


async def test_a_process_that_has_lost_its_shards_writes_nothing_more(url):
    cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name "
    cut += "LIKE 'nocturne lock%' AND datname = current_database()"
    async with Database(url) as first, Database(url) as second, ShardLock(first, 1, [0]) as lock:
        first.fence, store = lock.fence, Store(first)
        await award(store)
        before = await stored(second)
        under_way, taken = asyncio.Event(), asyncio.Event()

        async def straggle():
            async with first.write() as connection:
                await connection.execute(text("DELETE FROM records"))
                under_way.set()
                await taken.wait()

        straggler = asyncio.create_task(straggle())
        await under_way.wait()
        await second.read(text(cut))
        async with ShardLock(second, 2, [0]):
            taken.set()
            assert isinstance(
                (await asyncio.gather(straggler, return_exceptions=True))[0], Exception
            )
            for write in (award, roll):
                with pytest.raises(NotSaved, match="nothing was saved"):
                    await write(store)
            with pytest.raises(Fenced):
                await facts.remember(first, "key", "value")
        assert await stored(second) == before
