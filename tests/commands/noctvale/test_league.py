import re

import pytest

from bot.errors import UserError
from bot.services.noctvale.league import matches
from tests.support.battle import foot, offers, screen
from tests.support.league import behind, edit, finish_postgame, records, sheet


@pytest.fixture
async def league(gm, ann, bob):
    for player, retinue, names in ((ann, "Watch", "Ysolde Pip"), (bob, "Mire", "Grukk Nettle")):
        for name in names.split():
            await player("fighter create", name=name, ancestry="Steady", retinue=retinue)
    await gm("league start", battles=2)
    await ann("league join")
    await bob("league join")


async def reported(ann, bob, result="win"):
    card = await ann("league report", opponent=bob.member, result=result)
    return await bob.press(card, "Confirm")


async def begun(ann, bob, *dice, **options):
    card = await ann("battle start", opponent=bob.member, **options)
    return await bob.press(card, "Accept", *dice)


async def test_joining_pays_once_and_refuses_overspending(table, gm, ann):
    await ann("fighter create", name="Pip", ancestry="Steady", retinue="Watch")
    await edit(table, "Pip", cost=300)
    assert "No league is running" in (await ann("league join")).error
    assert "Only a GM" in (await ann("league start")).error
    await gm("league start", crowns=250)
    assert "Make it 50 cheaper" in (await ann("league join")).error
    assert "already running" in (await gm("league start")).error
    await gm.undo()
    await gm("league start")
    assert "gains 700 Crowns" in (await ann("league join")).text
    assert "already in this league" in (await ann("league join")).error
    await ann("league leave")
    await edit(table, "Pip", cost=340)
    assert "pays 40 Crowns · treasury 660" in (await ann("league join")).text


async def test_a_report_is_marked_by_both_and_confirmed_once(table, league, ann, bob, cat):
    card = await ann("league report", 3, opponent=bob.member, result="win", scenario="loot the")
    assert "Loot the Dead · Abandoned Village" in card.details and bob.mention in card.text
    assert "waits for Mire" in (await ann.press(card, "Confirm")).error
    assert "two players" in (await cat.press(card, "Confirm")).error
    shown = card.action("Confirm")
    await ann.pick(card, "Who fell: Watch", "Pip")
    await ann.pick(card, "Who felled Pip", "Nettle")
    assert "has changed" in (await bob.send_action(shown)).error
    await bob.pick(card, "Who fell: Mire", "Grukk", "Nettle")
    await bob.pick(card, "Who felled Grukk", "Ysolde")
    assert bob.mention in card.text, "admitting a loss needs nobody's word"
    await bob.pick(card, "something else", "Loot")
    await bob.pick(card, "Add loot: Mire", "10 Crowns")
    assert "waits for Watch" in (await bob.press(card, "Confirm")).error
    await ann.pick(card, "something else", "Who escaped")
    await ann.pick(card, "Who escaped: Watch", "Ysolde")
    await table.restart()
    shown = card.action("Confirm")
    await bob.press(card, "Confirm")
    assert "already confirmed" in (await bob.send_action(shown)).error
    assert "Pip · Out of Action · by Nettle" in card.details and "Ysolde · escaped" in card.details
    (result,) = await records(table, "battle result")
    assert result.loot[1].crowns == 10 and len(await records(table, "league match")) == 1
    standings = await cat("league show")
    assert "Watch leads with 3 points" in standings.text
    assert (
        "   Pt  W  D  L  F\n1  Watch   3  1  0  0  1\n2  Mire    0  0  0  1  1" in standings.details
    )
    assert "Owes a post-game\nWatch\nMire" in standings.details
    again = await bob("league report", opponent=ann.member, result="win")
    assert "finishes its post-game" in again.error
    refusal = (await ann("battle start", opponent=bob.member)).error
    assert "finishes its post-game" in refusal and "set friendly" in refusal


async def test_the_organiser_settles_and_corrects(table, league, gm, ann, bob):
    card = await ann("league report", opponent=bob.member, result="win")
    assert "has a report" in (await ann("league leave")).error
    assert "dispute it" in (await bob.press(card, "Withdraw")).error
    await bob.press(card, "Dispute")
    assert "disputed league report" in (await gm("pending")).everything
    assert "Only a GM" in (await ann.press(card, "Organiser: settle")).error
    await gm.pick(card, "something else", "The winner")
    await gm.pick(card, "Who won", "A draw")
    await gm.pick(card, "Who fell: Watch", "Pip")
    await gm.pick(card, "Who felled Pip", "Grukk")
    await gm.press(card, "Organiser: settle")
    assert "Settled by the organiser" in card.text
    assert "Mire leads with 1 point" in (await ann("league show")).text, "by the tie-break"

    (which,) = (await gm.suggestions("league correct", "battle")).values()
    card = await gm("league correct", battle=which)
    assert "Only a GM" in (await bob.pick(card, "Who fell: Watch", "Ysolde")).error
    await gm.pick(card, "something else", "The winner")
    await gm.pick(card, "Who won", "Watch")
    await table.restart()
    await gm.press(card, "Correct it")
    assert not card.private and "organiser corrected" in card.text
    assert "Watch beat Mire · corrected" in (await ann("league show")).details


async def test_the_organiser_sees_a_report_that_nobody_answers(league, gm, ann, bob, cat):
    card = await ann("league report", opponent=bob.member, result="win")
    assert "Settle a league report" in (await gm("pending")).everything
    assert "Nothing waits" in (await cat("pending")).text and gm.mention not in card.text
    await gm.press(card, "Organiser: settle")
    assert "league report" not in (await gm("pending")).everything


async def test_comings_and_goings_spoil_nothing(table, league, gm, ann, bob, cat):
    await reported(ann, bob)
    await finish_postgame(ann)
    await cat("fighter create", name="Rook", ancestry="Keen", retinue="Crows")
    await cat("league join")
    await ann("retinue rename", name="Dawn")
    await bob.confirm("mydata erase")
    await reported(ann, cat, "draw")
    await finish_postgame(ann)
    await finish_postgame(cat)
    assert (
        "stops at battle 2" in (await cat("league report", opponent=ann.member, result="win")).error
    )
    details = (await cat("league show")).details
    assert "Dawn beat Someone" in details and "Yet to play\nCrows · 1 battle left\n" in details
    assert "Mire" not in str(await table.rows())
    await gm("league leave", player=cat.member)
    await gm.confirm("league end")
    await gm("league start")
    assert "finished · Dawn won with 4 points" in (await cat("league show", number=1)).text
    assert "League 2" in (await cat("league show")).text


async def test_a_fighter_misses_exactly_one_league_battle(table, league, ann, bob):
    await edit(table, "Pip", misses=1)
    await edit(table, "Nettle", captor="Watch")
    card = await begun(ann, bob, 6, 6, 1, 1, friendly=True)
    assert "Pip" in card.details and "League" not in card.details
    await bob("battle concede")
    card = await begun(ann, bob, 6, 6, 1, 1)
    assert "League battle" in card.details and card.details.count("●●●") == 2
    assert "must miss" in (await ann("battle join", fighter="Pip")).error
    await ann("battle end")
    assert (await sheet(table, "Pip")).misses == 1 and not await records(table, "league match")

    await begun(ann, bob, 6, 6, 1, 1)
    await ann("battle end", draw=True)
    assert bob.mention in screen(ann)[0].text and (await sheet(table, "Pip")).misses == 0
    await finish_postgame(ann)
    await finish_postgame(bob)
    card = await ann("league report", opponent=bob.member, result="loss")
    assert offers(card, "Who fell") == ["Ysolde", "Pip", "Grukk"]


async def test_the_last_blow_is_undone_only_until_a_post_game_begins(table, league, ann, bob):
    async def last_blow():
        while (await sheet(table, "Nettle")).state != "Out of Action":
            await bob("fighter wound", fighter="Nettle", amount=9)

    await edit(table, "Grukk", misses=1)
    await begun(ann, bob)
    await last_blow()
    await bob.undo()
    assert not await records(table, "league match") and (await sheet(table, "Grukk")).misses == 1
    await last_blow()
    await finish_postgame(ann)
    assert "cannot be undone" in (await bob.undo()).error


async def test_loot_and_its_trap(table, league, ann, bob):
    await begun(ann, bob, 6, 6, 1, 1, scenario="The Forest Creeps Ever Onward")
    assert "Hidden Grove" in foot(ann).details
    await ann.pick(foot(ann), "Activate", "Pip")
    assert "other side" in (await bob.press(foot(ann), "Loot")).error
    await ann.press(await ann.press(foot(ann), "Loot"), "Back")
    found = await ann.press(await ann.press(foot(ann), "Loot"), "With a friend inside: +1", 5, 6)
    assert found.text.endswith("**1 Relic**") and "1 action left" in foot(ann).text
    table.dice.spare = lambda sides: 1
    await ann.press(await ann.press(foot(ann), "Loot"), "With a friend inside: +1", 1, 1)
    trap = foot(ann)
    assert "open attack" in (await bob("battle show")).text
    await ann.press(foot(ann), "Apply")
    assert (await sheet(table, "Pip")).health.wounds == 0 and "Apply" not in trap.buttons
    assert f"{bob.mention} picks a fighter" in foot(ann).text
    assert "Loot: 1 Relic" in (await bob("battle concede")).details


async def test_a_correction_reaches_both_post_games(table, league, gm, ann, bob):
    setting = {"scenario": "Loot the Dead", "location": "Ruins"}
    card = await ann("league report", opponent=bob.member, result="win", **setting)
    await bob.press(card, "Confirm")
    waiting = await bob.press(card, "My post-game")
    await ann.press(await ann.press(card, "My post-game"), "Collect")
    card = await gm("league correct", battle="1")
    await gm.pick(card, "Who fell: Mire", "Nettle")
    await gm.pick(card, "something else", "The winner")
    await gm.pick(card, "Who won", "Mire")
    await gm.press(card, "Correct it")
    assert "Mire beat Watch" in waiting.text
    assert "roll for Nettle" in (await bob.press(waiting, "Collect")).text
    assert {r.name: r.relics for r in await records(table, "retinue")} == {"Watch": 0, "Mire": 2}


async def test_what_is_under_way_when_the_league_ends(table, league, gm, ann, bob, cat):
    await cat("fighter create", name="Rook", ancestry="Keen")
    await cat("league join")
    card = await cat("league report", opponent=ann.member, result="win")
    assert "has a report" in (await ann("battle start", opponent=bob.member)).error
    await cat.press(card, "Withdraw")
    await begun(ann, bob, 6, 6, 1, 1)
    assert "league battle" in (await cat("league report", opponent=ann.member, result="win")).error
    await gm("fighter create", name="Wren", ancestry="Keen")
    await gm("league join")
    card = await cat("league report", opponent=gm.member, result="win")
    shown = card.action("Confirm")
    await gm.confirm("league end")
    assert "withdrawn" in (await gm.send_action(shown)).error and not card.components
    assert "league" not in (await bob("battle concede")).text
    assert not await records(table, "league match") + await records(table, "post-game")


async def test_a_league_travels_with_its_campaign(table, league, gm, ann, bob):
    await edit(table, "Pip", misses=1)
    await begun(ann, bob)
    await bob("battle concede")
    await finish_postgame(ann)
    await finish_postgame(bob)
    await bob("league report", opponent=ann.member, result="win")
    before = (await ann("league show")).everything
    (file,) = (await gm("campaign export")).files.items()
    await gm.confirm("campaign erase")
    await gm.confirm("campaign import", file=file)
    after = await ann("league show")
    assert after.everything == before
    await ann("fighter delete", fighter="Pip")
    assert "Confirmed" in (await ann.press(after.followups[0], "Confirm")).text
    assert "Battle report" in (await finish_postgame(ann)).text


async def test_the_largest_report_fits(table, gm, ann, bob):
    await gm("league start")
    for player in (ann, bob):
        for first in "ABCDE":
            name = first.ljust(60, "*")
            await player(
                "fighter create", name=name, ancestry="Keen", retinue="x".ljust(64, "_"), count=5
            )
        await player("league join")
    card = await ann("league report", opponent=bob.member, result="win", scenario="Z" + "*" * 63)
    for prompt in [menu["placeholder"] for menu in card.components[:2]]:
        await ann.pick(card, prompt, *offers(card, prompt))
    await bob.press(card, "Confirm")
    assert card.details.count("Out of Action") == 50


async def test_a_wounded_companion_rolls_to_recover(table, league, ann, bob):
    await edit(table, "Pip", handler="Ysolde")
    await begun(ann, bob)
    await ann("fighter wound", fighter="Pip", amount=(await sheet(table, "Pip")).health.wounds)
    assert "Pip · fled" in (await bob("battle concede")).details
    assert "Pip" in (await finish_postgame(ann)).details.partition("Casualties")[2]
    await finish_postgame(bob)

    card = await ann("league report", opponent=bob.member, result="win")
    await ann.pick(card, "Who fell: Watch", "Pip")
    assert not offers(card, "Who felled")
    await ann("retinue rename", name="Dawn")
    await bob.press(card, "Confirm")
    assert "Mire lost to Dawn" in (await bob("postgame")).text
    assert "Pip" in (await finish_postgame(ann)).details.partition("Casualties")[2]


async def test_a_trap_is_defended_automatically(table, league, ann, bob):
    await edit(table, "Ysolde", misses=1)
    await ann.press(await begun(ann, bob), "Auto-defence on/off")
    table.dice.spare = lambda sides: 1
    await ann.pick(foot(ann), "Activate", "Pip")
    await ann.press(await ann.press(foot(ann), "Loot"), "Loot alone")
    assert f"{bob.mention} picks a fighter" in foot(ann).text and "🔴 Pip" in foot(ann).details


async def test_a_result_is_withdrawn_only_until_a_post_game_begins(table, league, ann, bob):
    async def withdraw():
        result = max(await records(table, "battle result"), key=lambda each: each.id)
        await behind(table, lambda scope: matches.withdraw(scope, result, [pip.id]))

    await edit(table, "Pip", misses=1)
    pip = await sheet(table, "Pip")
    await reported(ann, bob)
    await withdraw()
    assert not await records(table, "league match") + await records(table, "post-game")
    assert await sheet(table, "Pip") == pip
    await reported(ann, bob)
    await finish_postgame(bob)
    with pytest.raises(UserError, match="Mire has begun its post-game"):
        await withdraw()


async def test_an_erased_players_retinue_is_named_nowhere(table, league, gm, ann, bob):
    card = await ann("league report", opponent=bob.member, result="win")
    await ann.pick(card, "Who fell: Watch", "Pip")
    await ann.pick(card, "Who felled Pip", "Nettle")
    await bob.press(card, "Confirm")
    await finish_postgame(ann)
    await finish_postgame(bob)
    (which,) = (await gm.suggestions("league correct", "battle")).values()
    card = await gm("league correct", battle=which)
    await gm.pick(card, "something else", "The winner")
    await gm.pick(card, "Who won", "Mire")
    await gm.press(card, "Correct it")
    await finish_postgame(ann)
    await finish_postgame(bob)
    await begun(ann, bob, 6, 6, 1, 1)
    assert "⚠️" not in (await ann("battle end", winner=bob.member)).text
    await bob("retinue rename", name="Bog")
    await bob.confirm("mydata erase")
    assert not re.findall(".{0,150}(?:Mire|Bog).{0,30}", str(await table.rows()))
    assert "Watch" in (await ann("league show")).everything
