"""One right TN: its layers, its secrets, and calls that agree with their scene."""

import pytest


async def tn_of(person, **options):
    card = await person("roll", 5, **{"test": "firearms"} | options)
    return int(card.headline.split("vs TN ")[1].split()[0])


async def test_a_wound_lies_on_whatever_the_base_is(gm, marcus, bob):
    await bob("sheet create", name="June")
    await gm("tn set", value=6)
    await gm("tn modify", amount=2, reason="wounded", character="Marcus")
    await gm("tn modify", amount=3, reason="storm")
    assert (await tn_of(marcus), await tn_of(bob)) == (11, 9)
    assert "vs TN 11" in (await marcus("odds test", test="firearms")).text
    shown = await marcus("tn show")
    assert "TN 11 · Extraordinary · for Marcus" in shown.text
    assert "storm +3\nwounded +2, on the character" in shown.details
    assert "It replaces TN 9 (base 6, storm +3)." in (await gm("tn set", value=5)).text
    assert (await tn_of(marcus), await tn_of(bob)) == (7, 5)
    call = await gm("call", test="firearms", tn=8)
    await marcus.press(call, "Roll", 5)
    await bob.press(call, "Roll", 5)
    assert "8 vs TN 10" in call.text and "5 vs TN 8" in call.text and "wounded +2" in call.details
    await gm("tn set", value=3, character="Marcus")
    assert await tn_of(marcus) == 5
    assert await tn_of(marcus, tn=7, modifiers="aim -1") == 8
    await gm("tn remove", reason="wounded", character="Marcus")
    assert await tn_of(marcus) == 3
    await gm.undo()
    assert await tn_of(marcus) == 5


async def test_trauma_makes_no_tn_but_a_gms_modifier_here_does(gm, marcus):
    await gm("trauma add", kind="physical", description="Limp", modifier=2, character="Marcus")
    card = await marcus("roll", 5, test="firearms")
    assert (
        card.text.endswith("8 · no verdict (would need TN 6 or less)") and "Limp +2" in card.details
    )
    await gm("tn modify", amount=1, reason="dazzled", character="Marcus")
    assert await tn_of(marcus) == 7
    removed = await gm("tn remove", reason="dazzled")
    assert removed.text == "No TN is set · for Marcus"


@pytest.mark.parametrize(("command", "options"), [("tn hide", {}), ("tn set", {"hidden": True})])
async def test_hiding_keeps_the_tn_as_built(gm, marcus, command, options):
    await gm("tn set", value=7, modifiers="fog +2")
    card = await gm(command, **options)
    assert card.private and card.headline == "TN 9 · Unlikely · hidden from players"
    assert "already hidden" in (await gm("tn hide")).error
    assert "a hidden TN" in (await marcus("roll", 5, test="firearms")).text
    card = await gm("tn set", value=5)
    assert card.text == "TN 5 · Very Likely"
    (told,) = card.followups
    assert told.private and "the hidden TN 9" in told.text


async def test_a_hidden_modifier_hides_the_sum_everywhere(gm, marcus, bob):
    await bob("sheet create", name="June")
    await gm("tn set", value=6)
    card = await gm("tn modify", amount=7, reason="poison", character="Marcus", hidden=True)
    assert card.private and await tn_of(bob) == 6
    call = await gm("call", test="firearms", tn=8, mode="hidden")
    (call,) = call.followups
    await marcus.press(call, "Roll", 5)
    await gm.use_tool(call, "Reveal")
    seen = [
        call,
        await marcus("roll", 5, test="firearms"),
        await marcus("roll", 5, test="firearms", tn=6),
        await marcus("odds test", test="firearms"),
        await marcus("language", 5, language="Greek", level="dialect"),
        await marcus("tn show"),
        await marcus("log rolls"),
    ]
    assert all("hidden" in card.everything for card in seen)
    assert (await gm("tn remove", reason="poison", character="Marcus")).private
    for card in (*seen, await marcus("log changes")):
        assert not any(word in card.everything for word in ("poison", "TN 13", "TN 15", ": 13"))


async def test_a_modifier_beside_a_lone_hidden_tn_stays_private(gm, marcus):
    await gm("tn set", value=9, character="Marcus", hidden=True)
    card = await gm("tn modify", amount=2, reason="poisoned wine")
    assert card.private and "does not move the TN set for Marcus" in card.text
    assert "wine" not in (await marcus("tn show")).everything


async def test_revealing_a_roll_reveals_no_other_secret(table, gm, marcus):
    await gm("sheet create", name="Guard", npc=True)
    await gm("tn set", value=9, modifiers="ward +2", hidden=True)
    await gm("roll", 4, test="firearms", tn=6, character="Guard")
    card = await gm("log reveal")
    assert "4 vs TN 6" in card.text and "departs" not in card.text
    await marcus("roll", 2, test="archery", visibility="blind")
    await table.wait(minutes=5)
    await marcus("roll", 6, test="firearms")
    card = await gm("log reveal")
    assert "Archery: 3 vs a hidden TN" in card.text and "ward" not in card.everything
    labels = list(await gm.suggestions("log reveal", "roll"))
    assert labels[0].startswith("Marcus Archery: 3 (blind, 5 min ago)")
    await gm("tn clear")
    assert "9 vs TN 11" in (await gm("log reveal")).text


async def test_a_roll_departs_only_when_the_roller_changed_the_tn(gm, marcus):
    await marcus("sheet languages", names="Spanish")
    await gm("tn set", value=9)
    await gm("tn modify", amount=1, reason="wounded", character="Marcus")
    card = await marcus("language", 5, language="Spanish", level="technical")
    assert "vs TN 10" in card.text and "departs" not in card.text
    assert "Automatic" in (await marcus("language", language="Spanish", level="phrases")).text
    assert "departs" not in (await marcus("roll", 5, test="firearms", tn=9)).text
    card = await marcus("roll", 5, test="firearms", tn=9, advantage=3)
    assert "vs TN 7" in card.text and "departs from the GM's TN (10)" in card.text


async def test_the_gm_alone_sees_an_opponents_roll(gm, marcus):
    await gm("sheet create", name="Guard", stats="Firearms 8", npc=True)
    card = await gm("call", 1, test="firearms", against="Guard")
    assert (
        card.private and "Against Guard: 🎲 **1** +8 = 9 · Firearms · 💀 **Epic Fail**" in card.text
    )
    (call,) = card.followups
    await gm.use_tool(call, "Reveal")
    assert "TN 9" in call.text and "Guard" not in call.everything


async def test_calling_again_keeps_a_one_roll_tn_and_closes_the_old_card(gm, marcus):
    await gm("tn set", value=9, once=True)
    first = await gm("call", test="firearms", modifiers="rain +1")
    second = await gm.use_tool(first, "Call again")
    assert "TN 10" in second.text and "Roll" in second.buttons
    assert "closed" in first.text and "Roll" not in first.buttons


async def test_the_gm_is_told_when_a_call_and_its_scene_differ(gm, marcus):
    await gm("tn set", value=6, hidden=True)
    (call,) = (await gm("call", test="firearms")).followups
    for command, options, now in (
        ("tn modify", {"amount": 3, "reason": "storm"}, "hidden TN"),
        ("tn reveal", {}, "TN 9"),
        ("tn hide", {}, "hidden TN"),
    ):
        (told,) = (await gm(command, **options)).followups
        assert told.private and "differs from the scene" in told.text
        await gm.press(told, "Use the scene's TN")
        assert now in call.text
    (told,) = (await gm.use_tool(call, "Reveal")).followups
    assert told.private and "still hidden" in told.text
    assert not (await gm("tn reveal")).followups


async def test_three_twelves_on_a_call_with_no_tn_offer_healing(gm, marcus):
    await marcus("trauma add", kind="mental", description="Dread")
    call = await gm("call", test="firearms")
    await marcus.press(call, "Roll", 12, 12, 12, 2)
    assert "a GM may heal Trauma" in call.text
    assert "healed of Trauma: Dread" in (await gm.use_tool(call, "Heal Trauma: Marcus")).text
    assert "Trauma healed" in call.text
    assert "Heal Trauma: Marcus" not in (await gm.press(call, "GM tools")).buttons


async def test_a_call_waits_for_its_players_and_keeps_a_blind_tally_from_them(gm, marcus, bob):
    await bob("sheet create", name="June")
    everyone = await gm("call", test="archery")
    assert bob.mention in everyone.text and not everyone.followups
    assert "Roll Archery" in (await bob("pending")).everything
    await gm.use_tool(everyone, "Close")
    (call,) = (
        await gm("call", test="firearms", tn=8, mode="blind", players="Marcus, June")
    ).followups
    assert call.text.count(bob.mention) == 1
    (ping,) = (await marcus.press(call, "Roll", 5)).followups
    assert "has results" in ping.text
    (ping,) = (await bob.press(call, "Roll", 5)).followups
    assert "All have rolled Firearms" in ping.text and "succeeded" not in ping.text + call.text
    assert "Roll " not in (await bob("pending")).everything


async def test_a_retired_character_is_left_out_of_a_call(gm, marcus, bob):
    await bob("sheet create", name="June")
    await bob("sheet retire", character="June")
    call = await gm("call", test="archery")
    assert (await bob.press(call, "Roll")).private
    await gm.use_tool(call, "Roll for absentees", 5)
    assert "Marcus" in call.text and "June" not in call.text


async def test_a_saved_modifier_needs_no_number(gm, marcus):
    for name, amount in (("Rain", 2), ("rain", 1), ("Smoke and fog", 2), ("Range 50", 3)):
        await gm("modifier save", name=name, amount=amount)
    assert "rain +1\nRange 50 +3" in (await marcus("modifier list")).text
    assert "TN 7" in (await gm("tn set", modifiers="rain, smoke and fog")).text
    assert await tn_of(marcus, modifiers="range 50, aim -1, rain +4") == 13
    assert await tn_of(marcus, modifiers="range 50 and aim -1") == 9
    assert await tn_of(marcus, modifiers="cold and wet +1") == 8
    assert "Did you mean rain" in (await marcus("roll", test="firearms", modifiers="rian")).error
    assert "commas" in (await gm("modifier save", name="wet, cold", amount=1)).error
    call = await gm("call", test="firearms", tn=5, modifiers="rain")
    await gm("modifier delete", name="rain")
    assert "TN 6" in (await gm.use_tool(call, "Call again")).text


async def test_the_worked_examples_of_the_rules(gm, marcus, bob):
    assert "(7/12) vs TN 9" in (await marcus("odds test", test="firearms", tn=9)).text
    await bob("sheet create", name="June", stats="Mental Performance 1, Higher Education 2")
    await bob("sheet languages", names="Spanish")
    card = await bob("language", 8, language="archaic naval Spanish", level="technical")
    assert card.text == "June · archaic naval Spanish (technical): 11 vs TN 9 · ✅ **Success**"
    assert (await bob("roll", 12, 1, test="archery", tn=14)).text.endswith(
        "13 vs TN 14 · ❌ **Failure**"
    )
    assert "(1/12)" in (await bob("odds test", test="archery", tn=13)).text
    assert "(11/144)" in (await bob("odds test", test="archery", tn=14)).text
    await bob("sheet create", name="Ace", stats="Reflexes 4, Firearms 4")
    assert "Weight: minor" in (await bob("roll", 1, test="firearms", tn=5)).details
