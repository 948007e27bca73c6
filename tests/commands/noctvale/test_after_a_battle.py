"""What feats, summons and gear do in a post-game, and the Shadow Market."""

import pytest

from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.career import Injury
from bot.rules.noctvale.effects import Tie
from tests.support.battle import foot, go_automatic
from tests.support.league import edit, finish_postgame, records, sheet

CRYSTAL, SMOKE = "Summoning Crystal", "Smoke Bomb"


@pytest.fixture(autouse=True)
async def league(table, gm, ann, bob):
    sides = (ann, "Watch", "Bram Pip Ada"), (bob, "Mire", "Grukk Mog Vex")
    for player, retinue, names in sides:
        for name in names.split():
            await player("fighter create", name=name, ancestry="Steady", retinue=retinue)
    await ann("fighter equip", fighter="Ada", item="Summon Daemon")
    await edit(table, "Bram", equipment=(CRYSTAL,))
    await edit(table, "Ada", equipment=(SMOKE,), feats=("Second Sight",))
    await gm("league start", crowns=200)
    for player in (ann, bob):
        await player("league join")


async def test_a_daemon_is_bound_and_only_the_crystal_is_used_up(table, ann, bob):
    await bob.press(await ann("battle start", opponent=bob.member), "Accept", 6, 6, 1, 1)
    await go_automatic(ann, bob)
    await ann("act", fighter="Ada", action=f"{SMOKE}: drop")
    assert not (await sheet(table, "Ada")).carried(SMOKE)
    await ann("cast", 6, 5, 3, 4, spell="Summon Daemon", fighter="Ada", target="Bram")
    assert "Imp ●" in foot(ann).details and "Summoned" in foot(ann).details
    await ann("battle concede")
    card = await ann("postgame")
    assert "Let it go" in card.buttons and (await bob.press(card, "Let it go")).private
    await ann.press(card, "Roll", 6)
    assert CRYSTAL in card.details and SMOKE not in card.details
    await finish_postgame(ann)
    watch = {f.name: f for f in await records(table, "fighter") if f.retinue == "Watch"}
    assert watch.keys() == {"Ada", "Pip", "Imp"} and not watch["Imp"].summoned
    assert watch["Ada"].carried(SMOKE) == 1


async def test_a_real_table_tells_what_it_spent_and_buys_more_at_the_market(table, ann, bob):
    await bob.press(await ann("league report", opponent=bob.member, result="loss"), "Confirm")
    card = await ann("postgame")
    assert CRYSTAL in card.text
    await ann.pick(card, "How many", "1")
    assert not (await sheet(table, "Bram")).equipment and SMOKE not in card.text
    await ann.press(card, "Roll", 3, 4, 1, 1, 1)
    assert "Second Sight" in card.text
    await ann.press(card, "Keep it")
    assert "Shadow Market" in (await ann("fighter equip", fighter="Bram", item=CRYSTAL)).error
    card = await ann("postgame", market=True)
    await ann.press(card, "Roll", 2, 3, 4)
    for _ in range(2):
        last = await ann("fighter equip", fighter="Bram", item=CRYSTAL)
    assert "nothing more" in last.error and (await sheet(table, "Bram")).equipment == (CRYSTAL,)
    assert (await ann("postgame", market=True)).private
    purses = {each.name: each.crowns for each in await records(table, "retinue")}
    assert purses["Watch"] == 155 - 35 - 20


async def test_a_daemon_cast_for_a_real_table_can_be_bound(table, ann, bob):
    await ann("cast", 6, 5, 3, 4, spell="Summon Daemon", fighter="Ada", target="Bram")
    await bob.press(await ann("league report", opponent=bob.member, result="loss"), "Confirm")
    card = await ann("postgame")
    await ann.pick(card, "How many", "1")
    assert "Let it go" in card.buttons
    await ann.press(card, "Roll", 6)
    await finish_postgame(ann)
    watch = {f.name: f for f in await records(table, "fighter") if f.retinue == "Watch"}
    assert watch.keys() == {"Ada", "Pip", "Imp"} and not watch["Imp"].summoned


async def test_a_recruit_takes_its_retinues_tradition_but_a_companion_does_not(table, ann):
    await edit(table, "Ada", keywords=("Rank", "Bone-priests"), feats=("Animal Handling",))
    await ann("fighter create", name="Bones", ancestry="Skeleton", price=40)
    await ann("fighter create", name="Rex", ancestry="Hound", handler="Ada")
    assert [(await sheet(table, each)).keywords for each in ("Bones", "Rex")] == [
        ("Bone-priests",),
        (),
    ]


async def test_the_surgeons_victim_leaves_its_heirloom_to_one_who_is_free(table, ann, bob):
    await ann("fighter equip", fighter="Bram", item="Sword")
    for name in ("Ada", "Pip"):
        await edit(table, name, keywords=("Dynasts",), feats=())
    await edit(
        table,
        "Bram",
        keywords=("Dynasts",),
        equipment=(),
        ties=(Tie("Dynasts", "Sword"),),
        injuries=(Injury("Limp", Attribute.MOVEMENT, -1, True),),
        may_see_surgeon=True,
    )
    await edit(table, "Pip", captor="Mire")
    await edit(table, "Ada", may_escort=True)
    assert "Slain" in (await ann("fighter surgeon", 1, 1, fighter="Bram")).everything
    assert (await sheet(table, "Ada")).tie("Dynasts") == Tie("Dynasts", "Sword")
    assert not (await sheet(table, "Pip")).weapons
