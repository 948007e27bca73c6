"""Fifty people, or one impatient one, all at the same moment."""

import asyncio

import pytest

from tests.bench.seed import user_id
from tests.support.crowd import live
from tests.support.files import many_characters
from tests.support.loopback import guild_id

GUILD, GM, PLAYER = guild_id(0), 7, user_id(0, 1)


@pytest.fixture
async def discord(database_url):
    async with live(database_url) as (loopback, _):
        yield loopback


async def fifty(action):
    """The texts of the answers that were not refusals."""
    answers = await asyncio.gather(*map(action, range(50)))
    return [each.text for each in answers if not each.text.startswith("⚠️")]


async def test_one_roll_for_a_call(discord):
    call = await discord.slash(GUILD, GM, "call", test="archery", tn=8, manager=True)
    players = [user_id(0, n % 2) for n in range(50)]  # 25 each, within the rate limit
    answered = await fifty(lambda n: discord.click(GUILD, players[n], call.action("Roll")))
    assert sorted(text.count("Marcus · Archery") for text in answered) == [1, 2]
    log = await discord.slash(GUILD, GM, "log rolls")
    assert log.message["embeds"][0]["description"].count("Archery") == 2


async def test_one_use_of_a_one_roll_tn(discord):
    await discord.slash(GUILD, GM, "tn set", value=7, once=True, manager=True)
    rolled = await fifty(lambda n: discord.slash(GUILD, user_id(0, n), "roll", test="archery"))
    assert len(rolled) == 50 and sum("vs TN 7" in text for text in rolled) == 1


async def test_no_xp_is_spent_twice(discord):
    await discord.slash(GUILD, PLAYER, "sheet rename", name="Ada")
    await discord.slash(GUILD, GM, "xp award", amount=5, character="Ada", manager=True)
    spend = {"skill": "archery", "cost": 2, "character": "Ada", "manager": True}
    spent = await fifty(lambda n: discord.slash(GUILD, 100 + n, "xp spend", **spend))
    assert sorted(spent) == [
        "Ada spends 2 XP: Archery +1 · 3 XP left",
        "Ada spends 2 XP: Archery +2 · 1 XP left",
    ]


async def test_apply_wounds_once(discord):
    await discord.slash(GUILD, PLAYER, "fighter create", name="Pip", ancestry="elf")
    card = await discord.slash(GUILD, PLAYER, "defend", criticals=1)
    applied = await fifty(
        lambda n: discord.click(GUILD, 100 + n, card.action("Apply"), manager=True)
    )
    assert len(applied) == 1
    assert (await discord.slash(GUILD, PLAYER, "fighter show")).text.endswith("W 2/3")


async def test_rolls_are_answered_while_a_large_file_is_read(discord):
    upload = discord.upload("party.csv", many_characters(4000))
    reading = asyncio.create_task(discord.slash(GUILD, GM, "import", file=upload, manager=True))
    for player in range(5):
        rolled = await discord.slash(GUILD, user_id(0, player), "roll", test="archery")
        assert "vs TN 9" in rolled.text and not reading.done()
    assert "4000 new" in (await reading).text
