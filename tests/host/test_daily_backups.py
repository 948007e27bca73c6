"""The copies that the running bot makes by itself, and putting one back."""

import asyncio
import os
import shutil
import time
from datetime import UTC, date, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.errors import SetupError
from bot.host import backups
from bot.settings import Settings
from bot.storage.copy import restore
from bot.storage.database import Database
from bot.storage.migrate import migrate
from tests.bench.seed import seed, user_id
from tests.support.crowd import Crowd, live, stored_notes
from tests.support.loopback import guild_id
from tests.support.processes import ROOT, nocturne, running, until


def settings(**given):
    return Settings(_env_file=None, **given)


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture(scope="module")
def seeded(tmp_path_factory):
    file = tmp_path_factory.mktemp("seeded") / "nocturne.db"
    asyncio.run(seed(f"sqlite:///{file}", 1))
    return file


@pytest.fixture
def copies(seeded, tmp_path):
    file = shutil.copyfile(seeded, tmp_path / "nocturne.db")
    return backups.Copies.of(file, settings(backup_keep=2))


@pytest.fixture
async def database(copies):
    async with Database(f"sqlite:///{copies.file}") as opened:
        yield opened


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(backups, "_LOOK_SECONDS", 0.01)
    monkeypatch.setattr(backups, "_RETRY_SECONDS", 0.01)


async def test_the_bot_backs_up_under_load_and_plays_on_after_a_restore(tmp_path):
    file = tmp_path / "nocturne.db"
    url, copies = f"sqlite:///{file}", backups.Copies.of(file, settings())
    copies.folder.mkdir()
    (placeholder := copies.on(datetime.now(UTC).date())).touch()  # until the load is on

    async def put_back():
        newest = copies.existing()[0]
        return await asyncio.to_thread(nocturne, "restore", newest, cwd=tmp_path, DATABASE_URL=url)

    async with live(url) as (discord, bot):
        crowd = Crowd(discord)
        async with crowd.busy():
            await crowd.more(50)
            answered = set(crowd.saved)
            placeholder.unlink()
            await until(lambda: "Backed up to" in bot.log)
            await crowd.more(20)
        refused = await put_back()
        assert refused.returncode == 1 and "The bot is running" in refused.stderr
        assert not crowd.refused
        bot.process.kill()  # which leaves a write-ahead log that is newer than the copy
        await bot.exit_code()
        file.write_bytes(b"ruined" * 1000)
        restored = await put_back()
        (aside,) = tmp_path.glob("before-restore-*")
        assert restored.returncode == 0 and str(aside) in restored.stdout
        assert files_in(aside)["nocturne.db"] == b"ruined" * 1000
        assert "nocturne.db-wal" in files_in(aside)
        async with running(discord, DATABASE_URL=url):
            who = (guild_id(0), user_id(0, 1))
            rolled = await discord.slash(*who, "roll", test="firearms", note="afterwards")
    assert "vs TN 9" in rolled.text
    assert answered | {"afterwards"} <= set(await stored_notes(url))


def test_only_the_oldest_daily_copies_go(copies):
    copies.folder.mkdir()
    (copies.folder / "nocturne-20200101-120000.db").touch()
    (copies.folder / ".nocturne-unfinished").mkdir()
    for day in (1, 2, 3, 20):
        copies.make(date(2030, 1, day))
    assert sorted(os.listdir(copies.folder)) == [
        "nocturne-20200101-120000.db",
        "nocturne-daily-2030-01-03.db",
        "nocturne-daily-2030-01-20.db",
    ]
    copies.make(date(2029, 1, 1))  # the clock was wrong
    assert copies.on(date(2029, 1, 1)) in copies.existing()


def test_a_damaged_database_pushes_no_copy_out(copies):
    for day in (1, 2):
        copies.make(date(2030, 1, day))
    before = files_in(copies.folder)
    os.truncate(copies.file, copies.file.stat().st_size // 2)
    with pytest.raises(SetupError, match="is damaged"):
        copies.make(date(2030, 1, 3))
    assert files_in(copies.folder) == before and len(os.listdir(copies.folder)) == 2


async def test_a_full_disk_costs_a_backup_until_there_is_room(
    copies, database, hurried, monkeypatch, caplog
):
    copies.make(old := date(2020, 1, 1))
    disk = SimpleNamespace(free=backups.LEAST_FREE)  # enough for play, and no more
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk)
    making = asyncio.create_task(backups.keep_making(database, settings(backup_keep=1)))
    await until(lambda: "Make room, or change BACKUP_DIR" in caplog.text)
    assert copies.existing() == [copies.on(old)]
    disk.free *= 2
    await until(lambda: copies.on(old) not in copies.existing())
    assert len(copies.existing()) == 1 and not making.done()
    making.cancel()


async def test_a_new_database_is_copied_once_it_holds_something(tmp_path, hurried, caplog):
    async with Database(url := f"sqlite:///{tmp_path}/new.db") as database:
        await migrate(database)
        elsewhere = settings(backup_dir=tmp_path / "far/away")
        making = asyncio.create_task(backups.keep_making(database, elsewhere))
        await asyncio.sleep(0.1)
        assert not (tmp_path / "far").exists()
        await seed(url, 1)
        await until(backups.Copies.of(database.file, elsewhere).existing)
        making.cancel()
    assert "failed" not in caplog.text


@pytest.mark.parametrize("given", [{"backup_keep": 0}, {"shard_count": 2, "shard_ids": [1]}])
async def test_some_processes_make_none(copies, database, hurried, given):
    await backups.keep_making(database, settings(**given))
    assert not copies.folder.exists()


async def test_the_doctor_gives_the_newest_copys_age(copies, database):
    def said(in_use=False, **given):
        return str(backups.finding(database, settings(**given), in_use=in_use))

    assert said().startswith("ok    Backups: None yet") and said(True).startswith("warn")
    assert "makes none" in said(backup_keep=0)
    assert "is not a folder" in said(backup_dir=copies.file)
    copies.make(day := date(2030, 1, 1))
    for hours, verdict, age in ((3, "ok", "3 hours old"), (80, "warn", "3 days old")):
        os.utime(copies.on(day), (time.time() - hours * 3600,) * 2)
        assert said().startswith(verdict) and age in said()
    postgres = SimpleNamespace(file=None)
    assert "the host's" in backups.finding(postgres, settings(), in_use=False).text


async def test_a_restore_that_fails_changes_nothing(
    copies, database, seeded, tmp_path, monkeypatch
):
    (notes := tmp_path / "notes.txt").write_text("my notes " * 100)
    before, rename = files_in(tmp_path), Path.rename

    def failing(path, target):
        if path.name == "copy.db":
            raise OSError("the disk is full")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", failing)
    for file, cause in ((notes, "damaged"), (tmp_path / "typo", "no database"), (seeded, "full")):
        with pytest.raises(SetupError, match=cause):
            await restore(file, database)
        assert files_in(tmp_path) == before


async def test_an_old_backup_restores_where_there_is_no_database(database_url):
    async with Database(database_url) as database:
        assert await restore(ROOT / "tests/fixtures/v1/nocturne.db", database) is None
        assert not await migrate(database) and await backups.examine.has_records(database)
