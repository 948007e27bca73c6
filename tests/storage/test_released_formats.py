"""What earlier releases stored must open whole. Add a folder for a new format; never edit one."""

import json
import random

import pytest

from bot.formats.files.sheets import read_sheets, write_json
from tests.support.battle import foot, go_automatic, tap
from tests.support.league import sheet
from tests.support.released import Release, includes, repost

V1 = Release(1)
TABLE = V1.table


@pytest.fixture(params=["database", "export"])
async def old(request, database_url):
    async with V1.open(database_url, request.param) as table:
        yield table


async def test_everything_is_still_there(old):
    now = json.loads((await old.gm("campaign export")).files["campaign.json"])
    then = json.loads(V1.read("campaign.json").replace(b'"overwatch"', b'"pass_tokens"'))
    (battle,) = (each for each in then["records"] if each["kind"] == "battle")
    del battle["activation"]["move"], battle["activation"]["edges"]  # its posted card holds these
    assert includes(now | {"version": 1}, then)


async def test_its_sheets_roll_and_its_buttons_work(old):
    gm, ann, bob, buttons = old.gm, old.ann, old.bob, TABLE["buttons"]
    assert (
        await ann("roll", 6, test="firearms")
    ).text == "Marcus · Firearms: 9 vs TN 9 · ✅ **Success**"
    assert "attempt 3" in (await ann.send_action(buttons["roll again"], 5)).text
    assert "Marcus · Mounts: 8" in (await ann.send_action(buttons["call"], 7)).text
    assert "ready to roll" in (await gm.send_action(buttons["approve"])).text
    assert "1 Wound: 2 → 1" in (await ann.send_action(buttons["apply"])).text
    ended = await bob.send_action(buttons["end activation"])
    assert ann.mention in ended.text
    assert "Swimming +0 → +1" in (await bob.undo()).text


def test_exported_sheets_still_read():
    then = json.loads(V1.read("sheets.json"))
    for name, parts in [
        ("sheets.json", ["characters", "fighters"]),
        ("characters.csv", ["characters"]),
        ("retinues.csv", ["fighters"]),
    ]:
        now = json.loads(write_json(read_sheets(V1.read(name))))
        assert all(then[part] and includes(now[part], then[part]) for part in parts)


async def test_its_battle_can_be_fought_to_a_result(old):
    ann, bob, generator = old.ann, old.bob, random.Random(1)
    old.dice.spare = lambda sides: generator.randint(1, sides)
    ended = await bob.send_action(TABLE["buttons"]["end activation"])
    assert "Grukk's activation ends." in ended.text
    await go_automatic(ann, bob)
    while "Battle over" not in foot(ann).text:
        await tap(ann, bob, generator.choice)
    assert "Grukk" in (await bob("battle show")).details


async def test_its_defence_is_rerolled_and_its_picked_weapon_strikes(database_url):
    """`posted.json` is the battle's card as that format's code draws it from this database."""
    reroll = TABLE["buttons"]["apply"].replace("apply", "defence-reroll-form")
    async with V1.open(database_url) as old:
        ann, bob = old.ann, old.bob
        await ann.submit(await ann.send_action(reroll), 6, 6, dice=["0", "1"], rule="Lucky")
        assert (await sheet(old, "Pip")).health.wounds == 2, "the rerolled dice block the hit"
        battle = repost(old, **json.loads(V1.read("posted.json"))["battle"])
        await bob.pick(battle, "Target", "Pip", dice=[5, *[2] * 8])
        await ann.press(foot(ann), "Defend", *[2] * 6)
        await ann.press(foot(ann), "Apply")
        assert (await sheet(old, "Pip")).health.wounds == 1
