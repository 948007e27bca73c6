import asyncio
import logging
from datetime import UTC, datetime, timedelta

import aiohttp
import pytest
from sqlalchemy import text

from bot.host.health import diagnose
from bot.host.logs import Redacting
from bot.settings import Settings
from bot.storage import retention
from bot.storage.database import Database
from tests.bench.seed import seed, user_id
from tests.support.campaign import play
from tests.support.crowd import Crowd, live, stored_notes
from tests.support.databases import POSTGRES, fresh_postgres
from tests.support.loopback import Loopback, guild_id
from tests.support.processes import free_port, nocturne, running, until
from tests.support.table import open_table

needs_postgres = pytest.mark.skipif(not POSTGRES, reason="needs PostgreSQL")


async def cli(*arguments, **settings):
    return await asyncio.to_thread(nocturne, *arguments, **settings)


async def test_a_backup_taken_under_load_restores(database_url, tmp_path):
    async with live(database_url) as (discord, _):
        crowd = Crowd(discord)
        async with crowd.busy():
            await crowd.more(50)
            answered = set(crowd.saved)
            made = await cli("backup", "safe/copy.db", cwd=tmp_path, DATABASE_URL=database_url)
            await crowd.more(50)
        assert made.returncode == 0 and not crowd.refused
    assert [path.name for path in (tmp_path / "safe").iterdir()] == ["copy.db"]
    assert (
        "Copied" in (await cli("copy-db", "safe/copy.db", "data/nocturne.db", cwd=tmp_path)).stdout
    )
    restored = f"sqlite:///{tmp_path}/data/nocturne.db"
    assert answered <= set(await stored_notes(restored))
    async with Loopback([guild_id(0)]) as discord, running(discord, DATABASE_URL=restored):
        rolled = await discord.slash(guild_id(0), user_id(0, 1), "roll", test="firearms")
    assert "vs TN 9" in rolled.text


def test_backups_and_copies_overwrite_nothing_and_invent_nothing(tmp_path):
    def refusal(*arguments):
        ended = nocturne(*arguments, cwd=tmp_path)
        assert ended.returncode == 1
        return ended.stderr

    assert "no database at" in refusal("backup", "copy.db")
    assert "no database at" in refusal("copy-db", "typo.db", "new.db")
    assert not list(tmp_path.iterdir())
    asyncio.run(seed(f"sqlite:///{tmp_path}/data/nocturne.db", 1))
    assert nocturne("backup", ".", cwd=tmp_path).returncode == 0
    (dated,) = tmp_path.glob("nocturne-*.db")
    assert "never overwrites" in refusal("backup", dated)
    assert "already holds data" in refusal("copy-db", dated, "data/nocturne.db")


@needs_postgres
async def test_copy_db_moves_a_live_campaign_to_postgres_and_back(tmp_path):
    first, last = f"sqlite:///{tmp_path}/first.db", f"sqlite:///{tmp_path}/last.db"
    async with fresh_postgres() as postgres, open_table(first) as table:
        apply = (await play(table))["attack"].action("Apply")
        for target, check in ((postgres, "1 Wound"), (last, "already applied")):
            before = await table.rows()
            assert nocturne("copy-db", table.database_url, target, cwd=tmp_path).returncode == 0
            table.database_url = target
            await table.restart()
            assert await table.rows() == before
            assert check in (await table.ann.send_action(apply)).text


@needs_postgres
async def test_two_processes_start_together_migrate_once_and_sync_once():
    guilds = [guild_id(0), guild_id(1)]
    async with fresh_postgres() as url, Loopback(guilds) as discord:
        shared = {"DATABASE_URL": url, "SHARD_COUNT": 2, "wait": False}
        async with (
            running(discord, SHARD_IDS=0, **shared) as even,
            running(discord, SHARD_IDS=1, **shared) as odd,
        ):
            await until(lambda: all("Connected to 1 servers" in bot.log for bot in (even, odd)))
            assert (even.log + odd.log).count("Migrated") == 1 and discord.syncs == 1
            for number, guild in enumerate(guilds):
                await discord.slash(guild, 7, "sheet create", name=f"Hero {number}")
            even.process.kill()
            assert "Hero 1" in (await discord.slash(guilds[1], 7, "roll", test="archery")).text


async def test_a_process_purges_only_its_own_servers_and_none_in_an_outage(database_url):
    here, _, long_gone, theirs, in_outage, unmarked_theirs, just_gone = map(guild_id, range(7))
    await seed(database_url, 7)
    everywhere = retention.Shards(1, [0])
    async with Database(database_url) as database, Loopback([here, in_outage]) as discord:
        long_ago = datetime.now(UTC) - timedelta(days=31)
        await retention.mark_removed(database, [long_gone, theirs, in_outage], long_ago)
        for day in range(31):
            await retention.count_day(database, everywhere, long_ago + timedelta(days=day))
        discord.gateway.unavailable.add(in_outage)
        async with running(discord, DATABASE_URL=database_url, SHARD_COUNT=2, SHARD_IDS=0) as bot:
            await until(lambda: "Purged" in bot.log)
        assert (await retention.removed(database, everywhere)).keys() == {theirs, just_gone}
        for table in ("records", "rolls"):
            left = {row[0] for row in await database.read(text(f"SELECT guild_id FROM {table}"))}
            assert len(left) == 6 and long_gone not in left and unmarked_theirs in left


async def test_health_and_metrics(database_url, tmp_path):
    port = free_port()
    async with live(database_url, METRICS_PORT=port) as (discord, bot):
        await discord.slash(guild_id(0), user_id(0, 1), "roll", test="firearms")
        await discord.slash(guild_id(0), user_id(0, 1), "roll", test="nonsense")
        assert (await cli("health", cwd=tmp_path, METRICS_PORT=port)).stdout == "ok\n"
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
            metrics = await response.text()
        for outcome in ("ok", "refused"):
            assert f'nocturne_interactions_total{{name="/roll",outcome="{outcome}"}} 1.0' in metrics
        assert "nocturne_servers 10.0" in metrics and "Marcus" not in metrics
        async with running(discord, wait=False, METRICS_PORT=port) as second:
            assert await second.exit_code() == 1 and "Change METRICS_PORT" in second.log
        bot.process.terminate()
        await bot.exit_code()
    stopped = await cli("health", cwd=tmp_path, METRICS_PORT=port)
    assert stopped.returncode == 1 and "nothing answers" in stopped.stderr


async def test_health_names_what_is_wrong(table):
    assert await diagnose(table.bot) is None
    async with table.bot.runner.store.database.write() as connection:
        await connection.execute(text("DROP TABLE facts"))
    assert await diagnose(table.bot) == "the database is not answering"
    await table.bot.edge.drain(0)
    assert await diagnose(table.bot) == "stopping"


def test_the_log_hides_the_token_and_the_database_password():
    settings = Settings(_env_file=None, discord_token="t0ken", database_url="postgres://u:pw@db/n")
    said = "t0ken postgresql://u:pw@db/n /interactions/12/abc.def/callback"
    line = Redacting(settings).format(logging.makeLogRecord({"msg": said}))
    assert line.endswith("[token] postgresql://u:[password]@db/n /interactions/12/[token]/callback")
