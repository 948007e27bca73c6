"""Summons and companions, from their first command to the deletion of their sheets."""

import pytest

from tests.support.battle import foot
from tests.support.files import sample
from tests.support.league import edit, finish_postgame, records, sheet

ANN_FIRST = (6, 6, 1, 1)
SWARM = "Stinging Swarm"


@pytest.fixture(autouse=True)
async def retinues(ann, bob):
    await ann("fighter create", name="Ada", ancestry="Steady", retinue="Watch", weapon="Sword")
    await ann("fighter equip", item=SWARM)
    await bob("fighter create", name="Grukk", ancestry="Steady", retinue="Mire")


async def begin(ann, bob, **options):
    await bob.press(await ann("battle start", opponent=bob.member, **options), "Accept", *ANN_FIRST)


async def summon(ann):
    """It stays for three activations."""
    card = await ann("cast", 6, 6, 6, spell=SWARM, fighter="Ada")
    assert not card.private, card.text
    return card


async def summoned(table):
    return sorted(each.name for each in await records(table, "fighter") if each.summoned)


async def test_a_summons_outlasts_a_correction_and_goes_with_the_next_battle(table, ann, bob):
    await begin(ann, bob)
    table.dice.spare = lambda sides: 1
    blow = await ann("attack", 5, target="Grukk")
    await bob.press(blow, "Defend")
    await bob.press(blow, "Apply")
    await summon(ann)
    sting = await ann("attack", fighter=SWARM, target="Grukk")
    await bob.press(sting, "Defend")
    swarm = await sheet(table, SWARM)
    await table.restart()
    await bob.press(blow, "Reopen")
    await bob.submit(await bob.press(blow, "Add dice…"), 6, 6, red="2", reason="Ward")
    assert not (await bob.press(blow, "Apply")).private
    assert (await sheet(table, "Grukk")).health.wounds == 3 and await sheet(table, SWARM) == swarm
    assert SWARM in foot(ann).text
    await bob("battle concede")
    assert SWARM not in (await ann("retinue show")).details and await summoned(table) == [SWARM]
    await begin(ann, bob)
    assert SWARM not in foot(ann).details and not await summoned(table)


async def test_a_summons_that_is_taken_back_leaves_no_sheet(table, ann, bob):
    await ann("fighter details", keywords="Bell-keepers")
    await ann("fighter create", name="Odo", ancestry="Steady")
    await bob("fighter create", name="Mog", ancestry="Steady")
    await begin(ann, bob)
    await ann("fighter wound", fighter="Odo", amount=9)
    await ann("fighter wound", fighter="Odo", amount=1)
    await ann("act", action="Bell-keepers", fighter="Ada", target="Odo")
    assert await summoned(table) == ["Zombie"]
    await ann.press(foot(ann), "Take back")
    assert not await summoned(table)


async def test_a_league_neither_bills_a_summons_nor_loses_it_before_the_post_game(
    table, ann, bob, gm
):
    await gm("league start")
    for player in (ann, bob):
        await player("league join")
    before = [each.crowns for each in await records(table, "retinue")]
    await begin(ann, bob)
    await summon(ann)
    assert [each.crowns for each in await records(table, "retinue")] == before
    await bob("battle concede")
    await begin(ann, bob, friendly=True)
    assert SWARM not in foot(ann).details
    await bob("battle concede")
    await ann("retinue reset")
    assert await summoned(table) == [SWARM]
    await finish_postgame(ann)
    await ann("retinue reset")
    assert not await summoned(table)


async def test_outside_a_battle_they_are_bounded_and_follow_their_retinue(table, ann):
    for _ in range(25):
        await summon(ann)
    await ann("cast", 6, 6, spell=SWARM)
    assert len(await summoned(table)) == 25
    await ann("retinue rename", name="Vigil")
    assert (await sheet(table, f"{SWARM} 25")).retinue == "Vigil"
    await ann("retinue reset")
    assert not await summoned(table)
    await ann("undo")
    assert len(await summoned(table)) == 25


async def test_a_companion_is_added_by_name_and_follows_its_handler(table, ann, bob, gm):
    await gm("campaign settings", locked=True)
    hound = {"name": "Fang", "ancestry": "hound"}
    assert "handler" in (await ann("fighter create", **hound)).error
    assert "Animal Handling" in (await ann("fighter create", handler="Ada", **hound)).error
    await ann("fighter details", feats="Animal Handling")
    assert "Grukk" in (await ann("fighter create", handler="Grukk", **hound)).error
    assert "Bite" in (await ann("fighter create", handler="Ada", **hound)).details
    assert "has 1" in (await ann("fighter create", name="Tib", ancestry="Cat", handler="Ada")).error
    assert "locked" in (await ann("fighter create", name="Ogre", ancestry="Mauler")).error
    await ann("fighter modify", attribute="will", amount=2, source="Oath", lasts="always")
    assert (await ann("fighter show", fighter="Fang")).attributes["Will"] == "5"
    await bob("fighter create", name="Mog", ancestry="Steady")
    await ann("fighter create", name="Odo", ancestry="Steady")
    await begin(ann, bob)
    await ann.pick(foot(ann), "Activate", "Ada")
    await ann.press(foot(ann), "End activation")
    assert "Bite" in (await ann("attack", *[5] * 6, fighter="Fang", target="Grukk")).text


async def test_a_league_charges_a_companions_listed_price(table, ann, gm):
    await ann("fighter details", feats="Animal Handling")
    await gm("league start")
    await ann("league join")
    await gm("campaign settings", locked=True)
    (before,) = await records(table, "retinue")
    await ann("fighter create", name="Bruin", ancestry="Bear", handler="Ada")
    assert [each.crowns for each in await records(table, "retinue")] == [before.crowns - 150]


@pytest.mark.parametrize("role", ["Hound", "Companion"], ids=["now", "an older release"])
async def test_a_builders_companion_keeps_its_bite_under_a_new_name(table, cat, role):
    await cat.press(await cat.bring(sample("retinue-current.txt")), "Confirm")
    assert (await sheet(table, "Hound")).role == "Hound"
    await edit(table, "Hound", role=role)
    await cat("fighter rename", fighter="Hound", name="Bear")
    assert [each.name for each in (await sheet(table, "Bear")).armed] == ["Bite"]
