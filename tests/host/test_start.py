import pytest

from tests.support.loopback import TOKEN, Loopback, guild_id
from tests.support.processes import nocturne, running


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({}, "DISCORD_TOKEN is not set"),
        ({"DATABASE_URL": "mysql://me:hunter2@db/x"}, "DATABASE_URL is wrong: use sqlite:///"),
        ({"DATABASE_URL": "sqlite://"}, "name a file"),
        ({"LOG_LEVEL": "loud"}, "LOG_LEVEL is wrong"),
        ({"DEV_GUILD_ID": "my server"}, "DEV_GUILD_ID is wrong"),
        ({"SHARD_IDS": "0,1"}, "SHARD_IDS needs SHARD_COUNT"),
        ({"SHARD_IDS": "2", "SHARD_COUNT": "2"}, "from 0 to 1"),
    ],
)
def test_a_bad_setting_ends_with_one_plain_line(tmp_path, settings, advice):
    ended = nocturne("run", cwd=tmp_path, **settings)
    (line,) = ended.stderr.splitlines()
    assert ended.returncode == 1 and advice in line and "hunter2" not in line


async def test_a_rejected_token_is_explained_and_not_logged():
    settings = {"DISCORD_TOKEN": "not-the-token", "LOG_LEVEL": "debug"}
    async with Loopback() as discord, running(discord, wait=False, **settings) as bot:
        assert await bot.exit_code() == 1
    assert bot.log.splitlines()[-1].startswith("Discord rejected DISCORD_TOKEN. Get one at")
    assert "not-the-token" not in bot.log and "Traceback" not in bot.log


async def test_a_run_logs_its_invite_link_and_no_secret(database_url):
    guild = guild_id(0)
    settings = {"DATABASE_URL": database_url, "LOG_LEVEL": "debug"}
    async with Loopback([guild]) as discord, running(discord, **settings) as bot:
        await discord.slash(guild, 7, "sheet create", name="Marcus")
        assert "Marcus" in (await discord.slash(guild, 7, "roll", test="archery")).text
        bot.process.terminate()
        assert await bot.exit_code() == 0
    assert "/oauth2/authorize?client_id=" in bot.log
    for secret in (TOKEN, "interaction-token", "Marcus", "Traceback"):
        assert secret not in bot.log


def test_settings_come_from_a_dot_env_file(tmp_path):
    (tmp_path / ".env").write_text(
        "\ufeffDATABASE_URL=sqlite:///a/b.db\r\nSHARD_COUNT=\r\n", "utf-8"
    )
    assert "is migrated" in nocturne("migrate", cwd=tmp_path).stdout
    assert "already up to date" in nocturne("migrate", cwd=tmp_path).stdout
    assert (tmp_path / "a" / "b.db").exists()


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / "notes.db").write_text("my notes " * 100)
    ended = nocturne("migrate", cwd=tmp_path, DATABASE_URL="sqlite:///notes.db")
    assert ended.returncode == 1 and "file is not a database" in ended.stderr
    assert (tmp_path / "notes.db").read_text() == "my notes " * 100
