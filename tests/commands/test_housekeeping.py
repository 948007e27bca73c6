from datetime import timedelta

import pytest

from bot.services import housekeeping


async def run_for(table, days):
    """Housekeeping runs on each of these days."""
    for _ in range(days - 1):
        table.now += timedelta(days=1)
        await table.bot.tidy()
    await table.wait(days=1)


async def test_a_server_is_purged_30_days_after_removal_and_never_on_an_outage(table, marcus):
    async def wait(days):
        await run_for(table, days)
        return {name for name in ("Marcus", "Afar") if name in str(await table.rows())}

    away = table.elsewhere(marcus)
    await away("sheet create", name="Afar")
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), "unavailable": True})
    table.env.backend.emit("GUILD_DELETE", {"id": str(away.channel.guild.id)})
    await table.env.settle()
    assert await wait(29) == {"Marcus", "Afar"}
    assert await wait(1) == {"Marcus"}
    assert await wait(31) == {"Marcus"}
    assert str(away.channel.guild.id) not in str(await table.rows())


async def test_inviting_the_bot_back_stops_the_clock(table, marcus):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await table.env.settle()
    assert await table.rows("removals")
    table.now += timedelta(days=40)
    await table.restart()  # and Discord lists the server again
    assert not await table.rows("removals") and "Marcus" in (await marcus("sheet show")).text


@pytest.fixture
def without_the_bot(table, monkeypatch):
    """Discord sends the server's interactions, and nothing else of it."""
    table.bot._connection._guilds.pop(table.guild.id)


async def test_a_server_with_only_the_commands_is_kept_while_it_plays(table, without_the_bot):
    await table.ann("sheet create", name="Marcus")
    for _ in range(3):
        await run_for(table, 25)
        assert "Marcus" in (await table.ann("sheet show")).text
    assert "30 days without use" in (await table.ann("campaign show")).text
    await run_for(table, 30)
    assert "Marcus" not in str(await table.rows())


async def test_only_days_on_which_the_bot_ran_count(table, without_the_bot):
    await table.ann("sheet create", name="Marcus")
    await run_for(table, 10)
    await table.wait(days=45)  # it was off, or its machine slept
    await run_for(table, 18)
    assert "Marcus" in str(await table.rows())
    await run_for(table, 1)
    assert "Marcus" not in str(await table.rows())


async def test_its_threads_find_their_campaign(table, gm, north, without_the_bot):
    thread = gm.at(table.thread(north))
    assert "cannot see which campaign" in (await thread("sheet list")).error
    await gm.at(north)("campaign show")
    assert "Campaign: The North" in (await thread("campaign show")).text


async def test_a_process_tidies_only_its_own_shards(table, marcus):
    runner, own = table.bot.runner, (table.guild.id >> 22) % 2
    for shard, kept in ((1 - own, True), (own, False)):
        for _ in range(31):
            await housekeeping.tidy(runner, lambda guild_id: False, 2, [shard])
            table.now += timedelta(days=1)
        assert ("Marcus" in str(await table.rows())) is kept


async def test_buttons_work_for_100_days_and_then_explain(table, gm, marcus):
    await marcus("fighter create", name="Pip", ancestry="elf")
    early, late = [await gm("call", test="archery", tn=5) for _ in range(2)]
    rolled, check = (
        await marcus("roll", 5, test="archery"),
        await marcus("check", 1, attribute="will"),
    )
    await table.wait(days=99)
    await marcus.press(early, "Roll", 5)
    await table.wait(days=2)
    for card, label in ((late, "Roll"), (rolled, "Roll again"), (check, "Reroll")):
        assert "over 100 days old" in (await marcus.press(card, label)).error
    kinds = {row[3] for row in await table.rows("records")}
    assert kinds == {"campaign", "choice", "character", "fighter"}
    assert len(await table.rows("rolls")) == 3
