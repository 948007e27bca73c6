"""The post-game's card and captives, from a league's report to the battle report."""

import re

import pytest

from bot.cards.noctvale.retinue import entry_words
from bot.models.actor import Actor
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.retinue import Retinue
from tests.support.battle import offers
from tests.support.league import finish_postgame

HORN = "There's a Reason They Have a Horn"


@pytest.fixture(autouse=True)
async def league(gm, ann, bob):
    for player, retinue, names in ((ann, "Watch", "Ada Bram Pip"), (bob, "Mire", "Grukk Snag")):
        for name in names.split():
            await player("fighter create", name=name, ancestry="Steady", retinue=retinue)
    await bob("fighter details", fighter="Grukk", keywords="Leader")
    await gm("league start", crowns=100)
    await ann("league join")
    await bob("league join")


@pytest.fixture
def fought(ann, bob):
    async def fought(watch="", mire="", scenario="Loot the Dead", location="Abandoned Village"):
        """Ann wins, and these fall. Ada fells Grukk. Returns Ann's post-game."""
        card = await ann(
            "league report", opponent=bob.member, result="win", scenario=scenario, location=location
        )
        if mire:
            await ann.pick(card, "Who fell: Mire", *mire.split())
            await ann.pick(card, "Who felled Grukk", "Ada")
        if watch:
            await ann.pick(card, "Who fell: Watch", *watch.split())
        await bob.press(card, "Confirm")
        return await ann("postgame")

    return fought


@pytest.fixture
def stored(table):
    async def stored(name):
        actor = Actor(table.guild.id, table.gm.id, "GM", (table.channel.id,))
        found = await table.bot.runner.run(actor, lambda s: [*s.all(Fighter), *s.all(Retinue)])
        return next((each for each in found if each.name == name), None)

    return stored


async def correct(gm, winner, *dice):
    card = await gm("league correct", battle="1")
    if not offers(card, "Who won"):
        await gm.pick(card, "Mark something else", "The winner")
    await gm.pick(card, "Who won", winner)
    return await gm.press(card, "Correct it", *dice)


async def test_the_worked_examples(ann, fought, stored):
    card = await fought("Pip", "Grukk")
    await ann.press(card, "Collect")
    await ann.press(card, "Roll", 3)
    await ann.pick(card, "Attribute", "Might")
    await ann.press(card, "Roll", 1, 4, 2, 5)
    await ann.pick(card, "Sell", "3 Relics for 40 Crowns")
    await ann.press(card, "Finish")
    watch, ada, pip = [await stored(name) for name in ("Watch", "Ada", "Pip")]
    assert (watch.crowns, watch.relics, watch.may_sell) == (155, 0, False)
    assert (ada.xp, pip.xp, pip.base["Mt"], str(*pip.injuries)) == (3, 0, 2, "Scarred (Mt -1)")
    assert entry_words(watch.history[-1]) == "Won Loot the Dead against Mire"
    assert card.text == "**Battle report** · Watch beat Mire" and not card.components
    assert "Survival 9 (1 4 2 5): +1 Relic, +15 Crowns" in card.details
    log = (await ann("log changes")).everything
    assert "+40 Crowns: Sale" in log and "Experience from the battle" in log

    report = card.everything
    await ann("fighter xp", amount=2, fighter="Ada")
    await ann("retinue rename", name="Dawn")
    assert card.everything == report


async def test_two_grievous_casualties_take_ten_taps_and_survive_anything(
    table, gm, ann, bob, fought, stored
):
    card = await fought("Bram Pip", "Grukk")
    collect = card.action("Collect")
    assert "not yours" in (await bob.press(card, "Collect")).error
    await gm.press(card, "Collect")
    assert "moved on" in (await ann.send_action(collect)).text
    await ann.press(card, "Roll", 2)
    await ann.press(card, "Roll", 2)
    await table.wait(days=200)
    await table.restart()
    assert "Finish the post-game of Watch" in (await ann("pending")).everything
    card = await ann("postgame")
    await ann.press(card, "Roll", 2, 2)
    assert offers(card, "Attribute") == ["Close Combat", "Ranged Combat"]
    await ann.pick(card, "Attribute", "Ranged")
    await ann.press(card, "Roll", 4, 4)
    await ann.pick(card, "Attribute", "Will")
    await ann.press(card, "Roll", 1, 2, 1)
    await ann.pick(card, "Sell", "2 Relics")
    finish = card.action("Finish")
    await ann.press(card, "Finish")
    assert "finished" in (await ann.send_action(finish)).text
    assert (await stored("Watch")).crowns == 140 and (await stored("Bram")).injuries[0].doom
    assert "post-game" not in (await ann("pending")).everything
    assert "no post-game" in (await ann("postgame")).error


async def test_real_dice_a_death_and_an_added_reward(ann, bob, fought, stored):
    await fought(mire="Grukk")
    card = await bob("postgame")
    assert "roll for Grukk" in card.text
    for slip in ("7", "1 1", "one"):
        form = await bob.press(card, "Real dice…")
        assert "1 die" in (await bob.submit(form, faces=slip)).error
    await bob.submit(await bob.press(card, "Real dice…"), faces="1")
    assert await stored("Grukk") is None and str(*(await stored("Mire")).dead) == "Grukk"
    assert "Casualty (1, real dice): Slain" in card.text
    assert "real dice" in (await ann("log rolls")).everything
    assert "No d12 or d6" in (await ann("log stats")).everything
    form = await bob.press(card, "Add reward…")
    assert "who earns it" in (await bob.submit(form, xp="1")).error
    snag = [str((await stored("Snag")).id)]
    await bob.submit(await bob.press(card, "Add reward…"), crowns="5", xp="1", fighters=snag)
    await bob.press(card, "Roll", 1, 1, 1)
    snag = await stored("Snag")
    assert (snag.misses, snag.xp, (await stored("Mire")).crowns) == (1, 2, 105)
    assert "Mire lost to Watch" in card.text and not card.components


async def test_a_trap_a_companion_and_the_horn(ann, fought, stored):
    await ann("fighter details", fighter="Pip", handler="Ada")
    card = await fought("Pip", scenario=HORN)
    await ann.press(card, "Collect")
    await ann.pick(card, "Fighter", "Ada")
    await ann.press(card, "Roll", 1)
    await ann.press(card, "Roll", 1, 1, 1, 1)
    assert "meets a trap?" in card.text and offers(card, "Fighter") == ["Ada", "Bram"]
    await ann.pick(card, "Fighter", "Bram")
    await ann.press(card, "Roll", *[1] * 6)
    await ann.press(card, "Roll", 6)
    await ann.press(card, "Keep them")
    ada, bram, pip, watch = [await stored(name) for name in ("Ada", "Bram", "Pip", "Watch")]
    assert (ada.xp, bram.xp, pip.xp, pip.misses) == (2, 2, 0, 1)
    assert (watch.crowns, watch.relics, watch.may_sell) == (130, 2, True)


async def test_an_escort_does_not_scavenge_and_advances_come_from_a_menu(ann, fought, stored):
    await ann("fighter xp", amount=17, fighter="Bram")
    card = await fought("Pip", "Grukk", scenario="Scorched Stores")
    await ann.press(card, "Roll", 5)
    await ann.press(card, "Roll", 2)
    await ann.press(card, "Roll", 4, 5)
    await ann.pick(card, "Escorts", "Ada")
    await ann.press(card, "Roll", 1, 2, 2)
    await ann.pick(card, "Sell", "5 Relics")
    assert "not one" in (await ann("fighter surgeon", fighter="Pip", escort="Bram")).error
    await ann("fighter surgeon", 5, 5, fighter="Pip")
    assert (await stored("Pip")).base["Mt"] == 3 and "130 Crowns" in card.details
    await ann.pick(card, "Fighter", "Bram")
    await ann.pick(card, "Advance Bram", "Might")
    await ann.submit(await ann.pick(card, "Advance Bram", "Might"), answer=["Will"])
    await ann.submit(await ann.pick(card, "Advance Bram", "Feat"), answer="Stalwart")
    bram = await stored("Bram")
    assert (bram.xp, bram.base["Mt"], bram.base["Wi"], bram.feats) == (1, 5, 2, ("Stalwart",))
    assert offers(card, "Advance Ada") == ["Feat · 3 XP"]


async def test_fighters_who_are_renamed_deleted_or_erased_strand_nothing(ann, bob, fought, stored):
    card = await fought("Bram Pip", "Grukk")
    await ann.press(card, "Collect")
    stale = card.action("Roll")
    await ann("fighter delete", fighter="Bram")
    await ann("fighter rename", fighter="Pip", name="Pippa")
    assert "roll for Pippa" in card.text and "moved on" in (await ann.send_action(stale)).text
    await bob.confirm("mydata erase")
    await ann.press(card, "Roll", 4)
    await ann.press(card, "Roll", 2, 2, 2)
    await ann.press(card, "Keep them")
    await ann.press(card, "Finish")
    assert "Watch beat someone" in card.text and "deleted fighter" in card.details
    assert (await stored("Pippa")).misses == 1 and "Mire" not in str(await stored("Watch"))


async def test_a_corrected_winner_moves_the_rewards_and_rolls_nothing_again(
    gm, ann, bob, fought, stored
):
    card = await fought(scenario="Scorched Stores")
    await ann.press(card, "Roll", 3)
    await ann.press(card, "Roll", 4, 4, 1, 1, 1)
    await ann.pick(card, "Sell", "4 Relics")
    report = card.everything
    answer = await correct(gm, "Mire")
    assert "Watch · -40 Crowns" in answer.text
    assert "Watch · Result corrected: -40 Crowns" in answer.followups[-1].text
    assert (await stored("Watch")).crowns == 115 and card.everything == report
    assert "Mire beat Watch" in (await bob("postgame")).text
    await correct(gm, "Watch")
    watch = await stored("Watch")
    assert (watch.crowns, watch.relics) == (155, 0), "the sale is made again"


async def test_a_win_corrected_to_a_loss_and_back_gives_the_first_treasury(gm, ann, fought, stored):
    card = await fought(location="Ruins")
    await ann.press(card, "Collect")
    await ann.press(card, "Roll", 3, 4, 1, 1, 1)
    await ann.pick(card, "Sell", "3 Relics")
    first = await stored("Watch")
    await correct(gm, "Mire")
    lost = await stored("Watch")
    assert [(each.crowns, each.relics) for each in (first, lost)] == [(140, 0), (115, 0)]
    assert "Lost Loot the Dead" in (await ann("retinue treasury")).everything
    assert "Sale: nothing" in (await ann("postgame", retinue="Watch")).details
    await correct(gm, "Watch")
    assert await stored("Watch") == first


async def test_survival_xp_moves_and_what_was_spent_is_a_debt(gm, ann, bob, fought, stored):
    await ann("fighter xp", amount=1, fighter="Ada")
    card = await fought(scenario=HORN, location="Chapel")
    await ann.press(card, "Collect")
    await ann.press(card, "Nobody")
    await ann.press(card, "Roll", 6, 6, 1, 1, 1)
    await ann.pick(card, "Fighter", "Ada")
    await ann.pick(card, "Sell", "4 Relics")
    await ann.submit(await ann.pick(card, "Advance Ada", "Feat"), answer="Stalwart")
    await ann("fighter equip", fighter="Pip", item="Sword", price=185)
    theirs = await bob.press(await bob("postgame"), "Roll", 6, 6, 1, 1)
    await bob.press(theirs, "Keep them")

    await correct(gm, "Mire")
    ada = await stored("Ada")
    assert (ada.xp, ada.feats, (await stored("Watch")).crowns) == (-1, ("Stalwart",), -55)
    assert "owes 55" in (await ann("retinue treasury")).everything.lower()
    assert "owes 55" in (await ann("fighter equip", fighter="Pip", item="Dagger", price=1)).error
    refused = await ann("fighter advance", fighter="Ada", advancement="Feat", name="Swift")
    assert "owes 1 XP" in refused.error
    theirs = await bob.press(await bob("postgame"), "Nobody")
    await bob.pick(theirs, "Fighter", "Snag")
    assert (await stored("Snag")).xp == 2 and "Mire beat Watch" in theirs.text
    await correct(gm, "Watch")
    assert [(await stored(name)).xp for name in ("Ada", "Snag")] == [0, 1]
    assert [(await stored(name)).crowns for name in ("Watch", "Mire")] == [0, 100]


async def test_a_new_casualty_rolls_and_one_who_never_fell_lives_again(gm, ann, fought, stored):
    async def fell(*names):
        fix = await gm("league correct", battle="1")
        await gm.pick(fix, "Who fell: Watch", *names)
        return await gm.press(fix, "Correct it")

    card = await fought("Pip")
    await ann.press(card, "Collect")
    await ann.press(card, "Roll", 1)
    await finish_postgame(ann)
    assert await stored("Pip") is None
    assert "/postgame has more to do" in (await fell("Bram")).text
    assert (await stored("Pip")).xp == 1 and not (await stored("Watch")).dead
    assert "Finish the post-game" in (await ann("pending")).everything
    card = await ann.press(await ann("postgame"), "Roll", 4)
    bram = await stored("Bram")
    assert (bram.misses, bram.xp) == (1, 0) and "Battle report" in card.text
    await fell("Pip")
    assert await stored("Pip") is None and not (await stored("Bram")).misses


async def test_the_scenario_and_location_are_corrected(gm, ann, fought, stored):
    card = await fought(location="Ruins")
    await ann.press(card, "Collect")
    await ann.press(card, "Roll", 2, 3, 1, 1, 1)
    await ann.press(card, "Keep them")
    assert (await stored("Watch")).stash
    await gm.press(await gm("league correct", battle="1", location="chapel"), "Correct it")
    watch = await stored("Watch")
    assert (watch.crowns, watch.relics, watch.stash) == (115, 2, ())
    for scenario in (HORN, "Loot the Dead"):
        await gm.press(await gm("league correct", battle="1", scenario=scenario), "Correct it")
    assert await stored("Watch") == watch, "the Chapel is back"
    fix = await gm("league correct", battle="1")
    await gm.pick(fix, "Mark something else", "Scenario and location")
    await gm.pick(fix, "Scenario", "Scorched Stores")
    await gm.press(fix, "Correct it")
    card = await ann.press(await ann("postgame"), "Roll", 5)
    assert "Scorched Stores · Chapel" in card.details and (await stored("Watch")).relics == 5
    await gm.press(await gm("league correct", battle="1", scenario="Our own"), "Correct it")
    assert (await stored("Watch")).relics == 0 and "Our own" in (await ann("league show")).details


async def take(player, name):
    card = await player("postgame")
    if "Collect" in card.buttons:
        await player.press(card, "Collect")
    await player.pick(card, "Taken captive", name)
    return (await player.press(card, "Confirm captive")).followups[0]


async def test_a_ransom_needs_both_players_and_the_crowns(ann, bob, cat, fought, stored):
    await fought("Pip")
    card = await take(ann, "Pip")
    assert "held by Mire" in card.text and bob.mention in card.text
    assert (await stored("Pip")).sits_out and "Only the two" in (
        await cat.press(card, "Offer release")
    ).error
    await bob.submit(await bob.press(card, "Ransom…"), crowns="500")
    assert "Both players" in (await bob.press(card, "Accept")).error
    assert "Watch has 100" in (await ann.press(card, "Accept")).error
    dear, card = card.action("Accept"), await ann("captive", ransom=40)
    assert "terms have changed" in (await bob.send_action(dear)).text
    accept = card.action("Accept")
    roll = (await bob.press(card, "Accept")).followups[0]
    assert "no longer a captive" in (await bob.send_action(accept)).error
    assert [(await stored(name)).crowns for name in ("Watch", "Mire")] == [60, 140]
    await ann.press(roll, "Roll", 6, 6)
    await ann.pick(roll, "Attribute", "Will")
    pip = await stored("Pip")
    assert (pip.sits_out, pip.base["Wi"]) == (False, 4) and not roll.components


async def test_an_exchange_frees_both(ann, bob, fought, stored):
    await fought("Pip", "Grukk")
    ours, theirs = await take(ann, "Pip"), await take(bob, "Grukk")
    await bob.pick(theirs, "Exchange for", "Pip")
    answer = await ann.press(theirs, "Accept")
    await bob.press(answer.followups[0], "Roll", 1, 1)
    await ann.press(answer.followups[1], "Roll", 5, 6)
    grukk, pip = await stored("Grukk"), await stored("Pip")
    assert (grukk.base["Sa"], grukk.base["Wi"], grukk.captor) == (3, 2, "")
    assert pip.has("Fear") and not pip.captor and not ours.components


async def test_a_captive_goes_free_when_its_captor_is_erased(ann, bob, fought, stored):
    await fought("Pip")
    await take(ann, "Pip")
    await bob.confirm("mydata erase")
    roll = (await ann.press(await ann("captive"), "Go free")).followups[0]
    await ann.press(roll, "Roll", 3, 4)
    assert not (await stored("Pip")).captor and "no effect" in roll.text


@pytest.mark.parametrize("ransomed", [False, True])
async def test_an_erased_captor_is_named_nowhere(table, ann, bob, fought, ransomed):
    await fought("Pip")
    await take(ann, "Pip")
    offer = await ann("captive", ransom=40)
    if ransomed:
        await ann.press((await bob.press(offer, "Accept")).followups[0], "Roll", 3, 4)
    await bob.confirm("mydata erase")
    assert not re.findall(".{0,150}Mire.{0,30}", str(await table.rows()))


async def test_no_roll_is_undone_and_a_moved_fighter_still_rolls(ann, fought, stored):
    card = await fought("Bram Pip")
    await ann.press(card, "Collect")
    await ann.press(card, "Roll", 4)
    offered = await ann("undo")
    assert "Casualty" not in offered.everything
    assert (await stored("Bram")).misses == 1 and "roll for Pip" in card.text
    await ann("fighter rename", fighter="Pip", retinue="Reserves")
    await ann.press(card, "Roll", 6)
    assert (await stored("Pip")).xp == 1
    await ann("league leave")
    assert "unfinished post-game" in (await ann("retinue delete", name="Watch")).text
    assert "no post-game" in (await ann("postgame")).error
    await ann.undo()
    assert "**Survival:** roll 3 dice" in (await ann("postgame")).text


async def test_a_post_game_and_a_captive_travel_in_the_campaigns_file(table, gm, ann, fought):
    await fought("Pip")
    await take(ann, "Pip")
    ((name, content),) = (await gm("campaign export")).files.items()
    there = table.elsewhere(ann)
    await there.confirm("campaign import", file=(name, content))
    assert "held by Mire" in (await there("captive")).text
    card = await there.press(await there("postgame"), "Roll", 6, 5, 1, 1)
    assert offers(card, "Sell")[0] == "4 Relics for 55 Crowns"


async def test_a_captive_marked_by_a_slip_is_unmarked_and_another_is_released(ann, bob, fought):
    card = await fought("Pip")
    await ann.press(card, "Collect")
    await ann.pick(card, "Taken captive", "Pip")
    await ann.pick(card, "Taken captive")
    assert "roll for Pip" in card.text
    card = await take(ann, "Pip")
    await ann.press(card, "Offer release")
    assert "Pip was released" in (await bob.press(card, "Accept")).followups[0].text


async def test_a_correction_moves_the_horn_and_the_xp_for_a_kill(gm, ann, bob, fought, stored):
    card = await fought(mire="Grukk", scenario=HORN)
    await ann.press(card, "Collect")
    await ann.pick(card, "Fighter", "Bram")
    await ann.press(card, "Roll", 1, 2, 1, 1, 1)
    await ann.press(card, "Keep them")
    theirs = await bob("postgame")
    await bob.press(theirs, "Roll", 1)
    fix = await gm("league correct", battle="1")
    await gm.pick(fix, "Change who felled", "Grukk")
    await gm.pick(fix, "Who felled", "Pip")
    await gm.press(fix, "Correct it")
    assert [(await stored(name)).xp for name in ("Ada", "Bram", "Pip")] == [1, 2, 3]
    await correct(gm, "Mire")
    watch = await stored("Watch")
    assert ((await stored("Bram")).xp, watch.crowns, watch.relics) == (1, 100, 0)
    await bob.press(theirs, "Collect")
    assert "horn?" in theirs.text and (await stored("Mire")).crowns == 130


async def test_a_winner_is_asked_for_an_unknown_location_and_parries_a_trap(ann, fought):
    await ann("fighter equip", fighter="Bram", item="Sword", price=0)
    card = await fought(scenario="Our own", location="The old mill")
    await ann.pick(card, "Location", "Abandoned Village")
    await ann.press(card, "Roll", *[1] * 5)
    await ann.pick(card, "Fighter", "Bram")
    await ann.press(card, "Roll", 6, 6, 6, 6, 6, 1, 6)
    assert "0 unblocked, still standing" in card.details and not card.components


async def test_a_casualty_who_was_deleted_does_not_come_back_unrolled(gm, ann, fought, stored):
    card = await fought("Pip")
    await ann("fighter delete", fighter="Pip")
    await ann.undo()
    assert "roll for Pip" in (await ann.press(card, "Collect")).text
    await ann("fighter delete", fighter="Pip")
    await finish_postgame(ann)
    assert "roll still to make" in (await ann.undo()).error
    deletion = next(iter((await gm.suggestions("undo", "change", "Deleted Pip")).values()))
    await gm.undo(change=deletion)
    assert await stored("Pip")


async def test_a_caster_is_bought_from_the_menu(ann, fought, stored):
    await ann("fighter equip", fighter="Ada", domain="Light")
    await ann("fighter xp", amount=14, fighter="Ada")
    card = await fought(scenario="Our own", location="Ruins")
    await ann.press(card, "Roll", 2, 2, 1, 1, 1)
    assert "Caster · 9 XP" not in offers(card, "Advance Ada"), "it needs Will 4"
    await ann.pick(card, "Advance Ada", "Will")
    await ann.submit(await ann.pick(card, "Advance Ada", "Caster"), answer=["Heal"])
    ada = await stored("Ada")
    assert ada.has("Caster") and (ada.xp, ada.spells[0].name) == (0, "Heal")
    assert "Caster: Heal" in card.details and not card.components


async def test_a_locked_league_lets_a_player_undo_a_move_to_the_stash(gm, ann, stored):
    await ann("fighter equip", fighter="Ada", item="Dagger")
    await gm("campaign settings", locked=True)
    await ann("fighter unequip", fighter="Ada", item="Dagger")
    await ann.undo()
    assert (await stored("Ada")).weapons and not (await stored("Watch")).stash


async def won_and_finished(ann, bob, fought):
    """Ada has 3 XP."""
    card = await fought(mire="Grukk", location="Ruins")
    await ann.press(card, "Collect")
    await ann.press(card, "Roll", 3, 4, 1, 1, 1)
    await finish_postgame(ann)
    await finish_postgame(bob)


async def test_a_death_that_is_corrected_back_gives_the_first_xp(gm, ann, bob, fought, stored):
    async def mark(*names):
        card = await gm("league correct", battle="1")
        await gm.pick(card, "Who fell: Watch", *names)
        await gm.press(card, "Correct it")

    await won_and_finished(ann, bob, fought)
    await mark("Ada")
    await ann.press(await ann("postgame"), "Roll", 1)
    await mark()
    assert (await stored("Ada")).xp == 3


async def test_a_correction_names_a_retinue_that_it_cannot_reach(gm, ann, bob, fought):
    await won_and_finished(ann, bob, fought)
    await ann("league leave")
    await ann("fighter create", name="Zed", ancestry="Steady", retinue="New")
    await ann("league join", retinue="New")
    assert "New came into the league after this battle" in (await correct(gm, "Mire")).everything
