import pytest


@pytest.fixture
async def party(marcus, bob):
    await bob("sheet create", name="June", stats="Mounts 3, Driver 1")


pytestmark = pytest.mark.usefixtures("party")


async def test_one_message_fills_with_results_and_a_second_press_rolls_nothing(table, gm, ann, bob):
    call = await gm("call", test="ride", tn=8, players=f"{ann.mention} june", reason="The chase")
    pinged = table.env.http_requests[-1].json["data"]["allowed_mentions"]
    assert pinged == {"parse": [], "users": [str(ann.id), str(bob.id)]}
    await ann.press(call, "Roll", 8)
    await table.restart()
    assert "already rolled" in (await ann.press(call, "Roll")).error
    assert call.text.splitlines() == [
        "**Roll Mounts** · TN 8 · Questionable",
        "Marcus · Mounts: 9 vs TN 8 · ✅ **Success**",
        f"Waiting for {bob.mention}",
    ]
    assert "other players" in (await table.cat.press(call, "Roll")).error
    assert len(await table.rows("rolls")) == 1


async def test_a_second_sheet_does_not_buy_a_second_roll(gm, ann):
    call = await gm("call", test="ride", tn=8)
    await ann.press(call, "Roll", 2)
    await ann("sheet create", name="Spare")
    assert "already rolled" in (await ann.press(call, "Roll")).error


async def test_an_alternative_gives_two_buttons_and_absentees_roll_their_best(gm, ann):
    call = await gm("call", test="driver", alternative="mounts", modifiers="mud +3")
    await ann.press(call, "Roll Driver", 5)
    await gm.use_tool(call, "Roll for absentees", 5)
    assert "Marcus · Driver: 6 vs TN 7 · ❌ **Failure**\nJune · Mounts: 8 vs TN 7" in call.text
    assert "Roll for absentees" not in (await gm.press(call, "GM tools")).buttons


async def test_a_call_with_no_tn_takes_the_scenes(gm, ann, bob):
    await gm("tn set", value=6, once=True)
    await gm("tn set", value=10, character="June")
    call = await gm("call", test="archery", modifiers="dusk +1")
    await ann.press(call, "Roll", 5)
    await bob.press(call, "Roll", 5)
    assert "Marcus · Archery: 6 vs TN 7" in call.text and "June · Archery: 5 vs TN 11" in call.text
    assert "No TN" in (await ann("tn show")).text


async def test_a_hidden_call_keeps_its_tn_until_it_is_revealed(gm, ann):
    for_gm = await gm("call", test="archery", tn=9, mode="hidden")
    (call,) = for_gm.followups
    assert for_gm.private and "TN 9" in for_gm.text and not call.private
    await ann.press(call, "Roll", 5)
    assert "6 vs a hidden TN · ❌ **Failure**" in call.text and "margin" not in call.details
    await gm.use_tool(call, "Reveal")
    assert "6 vs TN 9 · ❌ **Failure**" in call.text and "margin −3" in call.details


async def test_a_blind_call_shows_only_who_has_rolled(gm, ann, bob):
    (call,) = (await gm("call", test="archery", tn=9, mode="blind")).followups
    await ann.press(call, "Roll", 10)
    assert call.text.splitlines()[1:] == ["Marcus has rolled", f"Waiting for {bob.mention}"]
    assert "No roll" in (await ann("log rolls")).text
    peek = await gm.press(call, "GM tools")
    assert peek.private and "11 vs TN 9 · ✅ **Success**" in peek.text


async def test_a_secret_call_posts_nothing_until_it_is_revealed(table, gm, ann):
    call = await gm("call", 4, 9, test="search", tn=8, mode="secret")
    assert "Marcus · Intel & Investigation: 4 vs TN 8 · ❌ **Failure**" in call.text
    assert "June · Intel & Investigation: 9 vs TN 8 · ✅ **Success**" in call.text
    assert table.channel.history(viewer=table.cat.member) == []
    shared = await gm.press(call, "Reveal")
    assert not shared.private and "9 vs TN 8" in shared.text


async def test_an_opposed_tie_goes_to_the_acting_character(gm, ann, bob):
    await gm("sheet create", name="Guard", stats="Intel 2", npc=True)
    for_gm = await gm("call", 6, test="stealth", against="guard", against_test="search")
    (call,) = for_gm.followups
    await ann.press(call, "Roll", 7)
    await bob.press(call, "Roll", 7)
    assert "Guard" not in call.everything
    await gm.use_tool(call, "Reveal")
    assert "8 vs TN 8 · ✅ **Success**" in call.text and "7 vs TN 8 · ❌ **Failure**" in call.text


async def test_close_and_call_again(gm, ann):
    call = await gm("call", test="archery", tn=9)
    roll = call.action("Roll")
    await gm.use_tool(call, "Close")
    assert "closed" in (await ann.send_action(roll)).error
    fresh = await gm.use_tool(call, "Call again")
    assert "already made again" in (await gm.use_tool(call, "Call again")).error
    await ann.press(fresh, "Roll", 1)
    assert "Weight: disaster" in fresh.details


async def test_someone_with_no_sheet_joins_through_one_form(gm, cat):
    call = await gm("call", test="archery", tn=9)
    await cat.submit(await cat.press(call, "Roll"), 7, name="Karolyn", skills="archery 2")
    assert "Karolyn · Archery: 9 vs TN 9 · ✅ **Success**" in call.text


async def test_a_call_for_an_attribute_that_a_sheet_lacks(gm, ann, bob):
    await ann("sheet attribute", name="Agility", value=2)
    call = await gm("call", test="agility", tn=7)
    await ann.press(call, "Roll", 5)
    assert "Marcus · Agility: 7 vs TN 7" in call.text
    assert "June has no Agility" in (await bob.press(call, "Roll")).error


@pytest.mark.parametrize("count", [25, 48])
async def test_a_full_call_with_the_longest_names_loses_no_result(table, gm, count):
    players = [table.join(f"Player {number}") for number in range(count)]
    for number, player in enumerate(players):
        await player("sheet create", name=f"{number:02}{'*_' * 31}")
    named = {"players": " ".join(player.mention for player in players)} if count == 25 else {}
    modifiers = ", ".join(f"{'*' * 14}{number} +1" for number in range(23))
    call = await gm("call", test="alchemy", modifiers=modifiers, reason="*" * 500, **named)
    for player in players:
        await player.press(call, "Roll", 12, 12, 2)
    assert call.everything.count("26 vs TN 27 ❌ Failure ✨ Divine Intervention") == count
