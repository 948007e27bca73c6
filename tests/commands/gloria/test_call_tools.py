"""A call by post: who is told, the GM's tools, and one player against another."""

import pytest

from bot.cards.actions import Verb, encode
from tests.commands.test_waiting import pinged, reminders


@pytest.fixture(autouse=True)
async def party(gm, marcus, bob):
    await gm("campaign gm", member=gm.member)
    await bob("sheet create", name="June", stats="Archery 2")


async def test_the_party_is_pinged_and_the_gm_gets_the_tally(table, gm, ann, bob, cat):
    await cat("sheet create", name="Quiet")
    await cat("notify", pings=False)
    call = await gm("call", test="archery", tn=7)
    assert pinged(table) == [ann.id, bob.id] and call.buttons == ["Roll", "GM tools"]
    assert not (await ann.press(call, "Roll", 2)).followups
    assert not (await cat.press(call, "Roll", 9)).followups
    (told,) = (await bob.press(call, "Roll", 5)).followups
    assert pinged(table) == [gm.id] and "All have rolled Archery: 2 of 3 succeeded" in told.text
    assert str(call.message.id) in told.text and call.text.endswith("**2 of 3 succeeded**")
    assert (await gm("pending")).text == "Nothing waits for you."


async def test_a_party_call_that_is_left_expires_without_a_word(table, gm):
    await gm("call", test="archery")
    await table.wait(days=95)
    assert not reminders(table)


async def test_taps_change_the_tn_for_those_who_have_rolled_and_back(table, gm, ann, bob):
    call = await gm("call", test="archery", tn=5, modifiers="dusk +1")
    await ann.press(call, "Roll", 5)
    before, logged = call.everything, await table.rows("rolls")
    assert "Only a GM" in (await ann.press(call, "GM tools")).error
    tools = await gm.press(call, "GM tools")
    harder = tools.action("TN +1")
    assert "Only a GM" in (await ann.send_action(harder)).error
    await gm.press(tools, "TN +1")
    await gm.press(tools, "TN −1")
    assert (call.everything, await table.rows("rolls")) == (before, logged)
    for _ in range(2):
        await gm.send_action(harder)
    assert "TN changed" in call.text and "6 vs TN 7 · ❌ **Failure**" in call.text
    assert "6 vs TN 7 · ❌ **Failure**" in (await ann("log rolls")).text
    await bob.press(call, "Roll", 5)
    await gm.pick(tools, "Change the TN", "TN 9")
    assert (
        "7 vs TN 9 · ❌ **Failure**" in call.text
        and "0 of 2" in tools.text
        and "dusk" in call.details
    )
    assert "TN 9" in (await gm.press(tools, "Call again")).text


async def test_a_tn_given_late_heals_and_a_hidden_one_stays_hidden(gm, ann):
    await ann("trauma add", kind="mental", description="Dread")
    tools = await gm("call", test="archery", mode="hidden")
    (call,) = tools.followups
    await ann.press(call, "Roll", 12, 12, 12, 2)
    await gm.pick(tools, "Set a TN", "TN 17")
    assert "vs a hidden TN · ✅ **Success**" in call.text and "Trauma healed" in call.text
    (again,) = (await gm.press(tools, "Call again")).followups
    assert "TN 17" not in call.everything + again.everything + (await ann("log rolls")).everything


async def test_the_scenes_tn_judges_again_all_but_a_characters_own(gm, ann, bob, cat):
    await cat("sheet create", name="Late")
    await gm("tn set", value=5)
    await gm("tn set", value=10, character="June")
    call = await gm("call", test="archery")
    await ann.press(call, "Roll", 5)
    await bob.press(call, "Roll", 5)
    (drift,) = (await gm("tn set", value=8)).followups
    await gm.press(drift, "Use the scene's TN")
    assert "6 vs TN 8 · ❌ **Failure**" in call.text and "7 vs TN 10" in call.text


async def test_a_gms_button_on_an_older_public_card_keeps_its_secrets(gm, ann):
    (call,) = (await gm("call", test="archery", tn=19, mode="hidden")).followups
    gm._pressed, call_id = call, int(call.action("GM tools").partition(":")[2])
    await gm.send_action(encode(Verb.CLOSE_CALL, call_id))
    assert "closed" in call.text and "TN 19" not in call.everything and call.buttons == ["GM tools"]


@pytest.mark.parametrize("rival_first", [True, False])
async def test_a_contest_comes_out_the_same_in_either_order(table, gm, ann, bob, rival_first):
    await gm("tn modify", amount=1, reason="winded", character="Marcus")
    call = await gm("call", test="archery", against="June")
    assert set(pinged(table)) == {ann.id, bob.id} and "June · Archery: yet to roll" in call.text
    first, last = ((bob, 4), (ann, 6)) if rival_first else ((ann, 6), (bob, 4))
    await first[0].press(call, "Roll", first[1])
    assert "already rolled" in (await first[0].press(call, "Roll")).error
    (told,) = (await last[0].press(call, "Roll", last[1])).followups
    assert (
        "Against June: 🎲 **4** +2 = 6" in call.text and "7 vs TN 7 · ✅ **Success**" in call.text
    )
    assert "1 of 1 succeeded" in told.text
    assert "7 vs TN 7 · ✅ **Success**" in (await ann("log rolls")).everything


async def test_a_blind_contest_and_an_absent_rival(gm, ann):
    tools = await gm("call", test="archery", against="June", players="Marcus", mode="blind")
    (call,) = tools.followups
    assert "TN +1" not in tools.buttons
    await gm.press(tools, "Roll for absentees", 9, 3)
    assert "4 vs TN 11 · ❌ **Failure**" in tools.text and "🎲" not in call.everything
    assert "No roll" in (await ann("log rolls")).text
    await gm.press(tools, "Reveal")
    assert "Against June: 🎲 **9**" in call.text


async def test_a_contest_needs_someone_else_and_outlives_its_rival(gm, ann, bob):
    assert "Nobody is left" in (await gm("call", test="ride", against="June", players="June")).error
    call = await gm("call", test="archery", against="June")
    await ann.press(call, "Roll", 5)
    await bob.confirm("mydata erase")
    await gm.pick(await gm.press(call, "GM tools"), "Set a TN", "TN 6")
    assert "6 vs TN 6 · ✅ **Success**" in call.text and "June" not in call.everything


async def test_a_revealed_secret_call_follows_a_change_of_tn(gm):
    tools = await gm("call", 4, 4, test="archery", tn=5, mode="secret")
    call = await gm.press(tools, "Reveal")
    await gm.press(tools, "TN +1")
    assert "5 vs TN 6 · ❌ **Failure**" in call.text


async def test_a_rivals_blind_roll_leaves_pending_once_the_tools_have_shown_it(gm, bob):
    (call,) = (await gm("call", test="archery", against="June", mode="blind")).followups
    await bob.press(call, "Roll", 5)
    assert "rolled blind" in (await gm("pending")).text
    await gm.press(call, "GM tools")
    assert "rolled blind" not in (await gm("pending")).text
