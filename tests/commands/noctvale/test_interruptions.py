"""A battle or a post-game that meets an undo, a file, a rename or an erasure halfway."""

import pytest

from tests.support.battle import foot
from tests.support.league import edit, records, sheet

ANN_FIRST = 6, 6, 1, 1


@pytest.fixture(autouse=True)
async def league(gm, ann, bob):
    await gm("league start", crowns=200)
    for player, retinue, names in ((ann, "Watch", "Bram Ada"), (bob, "Mire", "Mog Grukk")):
        for name in names.split():
            await player(
                "fighter create", name=name, ancestry="Steady", retinue=retinue, weapon="Sword"
            )
        await player("league join")


async def begin(ann, bob, **options):
    await bob.press(await ann("battle start", opponent=bob.member, **options), "Accept", *ANN_FIRST)
    ann.table.dice.spare = lambda sides: 1


async def hit(ann, bob):
    card = await ann("attack", 5, fighter="Ada", target="Grukk")
    await bob.press(card, "Defend")
    await bob.press(card, "Apply")
    return card


async def exported(person, command="export", **options):
    (file,) = (await person(command, **options)).files.items()
    return file


async def test_nothing_but_a_move_changes_a_battle_while_an_attack_is_reopened(ann, bob):
    file = await exported(bob)
    await begin(ann, bob)
    await bob("fighter wound", fighter="Grukk", amount=1)
    card = await hit(ann, bob)
    await bob.press(card, "Reopen")
    await bob("fighter condition", fighter="Mog", name="Braced")
    assert "Undone" in (await bob.undo()).text, "a slip since the Reopen"
    assert "Settle it first" in (await bob.undo()).error
    assert "Settle it first" in (await bob("import", file=file)).error
    assert not (await bob.press(card, "Keep first result")).private


async def test_an_undo_brings_no_old_wounds_into_a_new_battle(table, ann, bob):
    await ann("fighter wound", fighter="Ada", amount=2)
    await ann("retinue reset")
    await begin(ann, bob)
    assert "Ada is in a battle" in (await ann.undo()).error
    await ann("fighter wound", fighter="Ada", amount=1)
    await ann.undo()
    assert (await sheet(table, "Ada")).health.wounds == 3


async def test_gear_is_neither_bought_by_file_nor_lost_unasked_in_a_league_battle(table, ann, bob):
    await bob("fighter equip", fighter="Mog", item="Glaive")
    file = await exported(bob, format="csv")
    await bob.undo()
    await begin(ann, bob)
    assert "Mog is in a battle" in (await bob("import", file=file)).error
    assert "stash set to False" in (await bob("fighter unequip", fighter="Mog", item="Sword")).error
    await bob("fighter unequip", fighter="Mog", item="Sword", stash=False)
    assert not (await sheet(table, "Mog")).weapons


async def test_a_campaign_without_its_logs_keeps_open_attacks_and_results(gm, ann, bob):
    report = await ann("league report", opponent=bob.member, result="win", location="Ruins")
    await bob.press(report, "Confirm")
    await begin(ann, bob, friendly=True)
    card = await ann("attack", 5, fighter="Ada", target="Grukk")
    file = await exported(gm, "campaign export", logs=False)
    await gm.press(await gm("campaign import", file=file), "Confirm")
    assert "Apply" in (await bob.press(card, "Defend")).buttons
    assert "Correct it" in (await gm("league correct", battle="1")).buttons


async def test_a_battle_goes_on_when_its_open_attack_is_erased(gm, ann, bob, cat):
    await cat("fighter create", name="Ogre", ancestry="Steady")
    await begin(ann, bob)
    await gm("battle join", fighter="Ogre", neutral=True, player=ann.member)
    await ann("attack", 5, fighter="Ada", target="Ogre")
    await cat.confirm("mydata erase")
    await ann.press(await ann("battle show"), "End activation")
    assert not (await bob.pick(foot(bob), "Activate", "Mog")).private


async def test_a_challenge_follows_its_retinue_through_a_rename(table, ann, bob):
    await ann("fighter create", name="Zed", ancestry="Steady", retinue="Watchmen")
    card = await ann("battle start", opponent=bob.member, retinue="Watch")
    await ann("retinue rename", name="Dawn", retinue="Watch")
    await bob.press(card, "Accept", *ANN_FIRST)
    (battle,) = await records(table, "battle")
    assert battle.sides[0].retinue == "Dawn" and battle.league_id


async def test_binding_slays_no_victim_who_is_in_another_battle(table, ann, bob):
    await ann("fighter equip", fighter="Ada", item="Summon Daemon", price=0)
    await edit(table, "Bram", equipment=("Summoning Crystal",))
    await begin(ann, bob)
    await ann("cast", 6, 5, 3, 4, spell="Summon Daemon", fighter="Ada", target="Bram")
    await ann("battle concede")
    await begin(ann, bob, friendly=True)
    refused = await ann.press(await ann("postgame"), "Roll")
    assert "Bram is in a battle" in refused.error
    assert [each.live for each in await records(table, "battle")] == [True]
