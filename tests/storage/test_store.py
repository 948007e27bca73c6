import asyncio
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from sqlalchemy import func, select, text

from bot.errors import NotSaved
from bot.models.gloria.character import Character
from bot.storage.cache import Cache
from bot.storage.database import Database
from bot.storage.ids import Ids
from bot.storage.migrate import migrate
from bot.storage.store import Store
from bot.storage.tables import records

GUILD = 2**62 + 1  # Discord's ids need all 64 bits


@pytest.fixture
async def store(database_url):
    opened = Store(Database(database_url))
    await migrate(opened.database)
    async with opened.unit(GUILD) as unit:
        unit.put(0, Character(id=1, name="Marcus"))
    yield opened
    await opened.close()


async def earn(store, guild=GUILD):
    async with store.unit(guild) as unit:
        marcus = unit.get(0, Character, 1) or Character(id=1, name="Marcus")
        await asyncio.sleep(0)
        unit.put(0, replace(marcus, xp=marcus.xp + 1))


async def xp(store, guild=GUILD):
    async with store.unit(guild) as unit:
        return unit.get(0, Character, 1).xp


async def test_100_increments_at_once_make_100(store):
    await asyncio.gather(*(earn(store) for _ in range(100)))
    assert await xp(store) == await xp(Store(store.database)) == 100


async def test_a_unit_that_fails_changes_nothing(store):
    with pytest.raises(ZeroDivisionError):
        async with store.unit(GUILD) as unit:
            unit.put(0, Character(id=1, name="Marcus", xp=5))
            raise ZeroDivisionError
    assert await xp(store) == await xp(Store(store.database)) == 0


async def test_a_record_that_could_not_be_read_back_is_never_written(store):
    with pytest.raises(ValueError, match="xp"):
        async with store.unit(GUILD) as unit:
            unit.put(0, Character(id=1, name="Marcus", xp=-1))
    assert await xp(Store(store.database)) == 0


async def test_a_second_process_is_caught_and_spoils_no_one_elses_commit(store, database_url):
    await earn(store, guild=2)
    other = Store(Database(database_url))
    await earn(other)
    await other.close()
    stale, innocent = await asyncio.gather(earn(store), earn(store, 2), return_exceptions=True)
    assert isinstance(stale, NotSaved) and innocent is None
    await earn(store)  # the stale cache is gone, and the writer lives on
    assert (await xp(store), await xp(store, 2)) == (2, 2)


async def test_a_cancelled_caller_leaves_the_cache_true_and_the_writer_alive(store):
    caller = asyncio.create_task(earn(store))
    for _ in range(3):
        await asyncio.sleep(0)
    caller.cancel()
    await earn(store)
    assert caller.cancelled()
    assert await xp(store) == await xp(Store(store.database)) == 2


async def test_the_cache_is_bounded(store):
    store.cache = Cache(capacity=10)
    await asyncio.gather(*(earn(store, guild) for guild in range(1, 51)))
    assert store.cache.size <= 10
    assert [await xp(store, guild) for guild in range(1, 51)] == [1] * 50
    assert await store.database.read(select(func.count()).select_from(records)) == [(51,)]


async def test_sqlite_commits_are_durable(tmp_path):
    async with Database(f"sqlite:///{tmp_path}/n.db") as database:
        assert await database.read(text("PRAGMA journal_mode")) == [("wal",)]
        assert await database.read(text("PRAGMA synchronous")) == [(2,)]  # FULL


def test_ids_only_rise():
    source = Ids()
    ids = [source.next(datetime.now(UTC)) for _ in range(10_000)]
    assert ids == sorted(set(ids))
