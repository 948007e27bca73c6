"""Revealing one secret of a call, or of a foe, reveals no other."""

import pytest


@pytest.fixture(autouse=True)
async def cast(gm, marcus):
    await gm("sheet create", name="Orlok", stats="Archery 3", npc=True)


async def test_a_call_made_again_keeps_its_tn_from_log_reveal_until_it_closes(gm, ann):
    tools = await gm("call", test="archery", tn=19, mode="hidden")
    await ann.press(tools.followups[0], "Roll", 5)
    tools = await gm.press(tools, "Call again")
    assert "no such roll" in (await gm("log reveal")).error
    await gm.press(tools, "Close")
    assert "6 vs TN 19" in (await gm("log reveal")).text


async def test_an_opponents_roll_is_not_revealed_while_it_is_a_tn(gm):
    tools = await gm("call", 9, test="archery", against="Orlok")
    assert "no such roll" in (await gm("log reveal")).error
    (named,) = (await gm.suggestions("log reveal", "roll")).values()
    assert "open call's TN" in (await gm("log reveal", roll=named)).error
    await gm.press(tools, "Reveal")
    assert "Orlok · Archery: 12" in (await gm("log reveal")).text


async def test_a_call_keeps_the_tn_of_a_scene_that_is_cleared(gm, ann):
    await gm("tn set", value=19, hidden=True)
    await ann("roll", 5, test="archery")
    await gm("call", test="medicine")
    await gm("tn clear")
    assert "no such roll" in (await gm("log reveal")).error


async def test_a_foe_is_revealed_by_the_name_that_the_table_knows(gm):
    await gm("fight start")
    tools = await gm("fight add", 7, foe="Orlok", hidden=True)
    assert "no such roll" in (await gm("log reveal")).error
    await gm.pick(tools, "A foe", "Orlok")
    await gm.submit(await gm.press(tools, "Edit"), name="The stranger")
    await gm.press(tools, "Reveal")
    shown = await gm("log reveal")
    assert "The stranger" in shown.text and "Orlok" not in shown.everything


@pytest.mark.parametrize(
    ("command", "options"),
    [("tn set", {"value": 9}), ("tn modify", {"amount": 3, "reason": "cursed"})],
)
async def test_revealing_a_characters_tn_updates_the_calls_card(gm, ann, command, options):
    await gm("tn set", value=6)
    await gm(command, character="Marcus", hidden=True, **options)
    call = await gm("call", test="archery")
    await ann.press(call, "Roll", 5)
    assert "6 vs a hidden TN" in call.text
    await gm("tn reveal", character="Marcus")
    assert "6 vs TN 9" in call.text and "6 vs TN 9" in (await ann("log rolls")).text


@pytest.mark.parametrize(("mode", "later"), [("hidden", 19), ("open", 7)])
async def test_it_shows_neither_the_calls_own_secret_nor_an_earlier_tn(gm, ann, mode, later):
    await gm("tn set", value=19, character="Marcus", hidden=True)
    made = await gm("call", test="archery", mode=mode)
    call = (made.followups or [made])[0]
    await ann.press(call, "Roll", 5)
    await gm("tn set", value=later, character="Marcus", hidden=True)
    await gm("tn reveal", character="Marcus")
    assert "6 vs a hidden TN" in call.text
