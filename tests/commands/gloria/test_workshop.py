import pytest


async def forged_under_a_curse(gm, marcus, die):
    await gm("tn modify", amount=3, reason="cursed", character="Marcus", hidden=True)
    card = await marcus("craft start", item="Sword", skill="forge", tn=5)
    await gm.use_tool(card, "Approve")
    await marcus.press(card, "Roll", die)
    return card


@pytest.mark.parametrize(("die", "quality"), [(8, "functional"), (11, "Masterwork")])
async def test_a_hidden_modifier_counts_in_a_quality_that_a_gm_reveals(gm, marcus, die, quality):
    card = await forged_under_a_curse(gm, marcus, die)
    assert "a GM reveals its quality" in card.text and "Margins: hidden" in card.details
    sheet = (await marcus("sheet show")).details
    assert "Sword" in sheet and "Masterwork" not in sheet
    assert "reveal its quality" in (await gm("pending")).everything
    assert "finished" in (await marcus("craft roll")).error
    assert "finished" in (await gm("craft modify", successes=3)).error
    assert "Only a GM" in (await marcus.press(card, "GM tools")).error
    await gm.use_tool(card, "Reveal quality")
    assert card.headline.endswith(f"{quality}**") and not card.buttons
    assert ("Masterwork" in (await marcus("sheet show")).details) == (quality == "Masterwork")


async def test_a_reveal_is_undone_and_makes_no_second_item(gm, marcus):
    card = await forged_under_a_curse(gm, marcus, 11)
    await gm.use_tool(card, "Reveal quality")
    await gm.undo()
    assert "Masterwork" not in (await marcus("sheet show")).details
    await marcus("item remove", name="Sword")
    await gm.use_tool(card, "Reveal quality")
    assert card.headline.endswith("Masterwork**") and "left the sheet" in card.details
    assert "Sword" not in (await marcus("sheet show")).details


async def test_a_trained_helper_whom_a_gm_accepts_eases_the_tn(gm, marcus, bob):
    card = await marcus("craft start", item="Sword", skill="forge", tn=8)
    await gm.use_tool(card, "Approve")
    await bob("sheet create", name="Zoë")
    assert "own project" in (await marcus.press(card, "Assist")).error
    assert "must be trained" in (await bob.press(card, "Assist")).error
    await bob("sheet set", stat="Man Skills", value=1)
    await bob.press(card, "Assist")
    await bob.undo()
    assert "Zoë" not in card.details
    await bob.press(card, "Assist")
    assert "already offered" in (await bob.press(card, "Assist")).error
    assert "Zoë offers to help" in (await gm("pending")).everything
    offers = (await gm.press(card, "GM tools")).menu("offer")
    accept = await bob.send_action(offers["custom_id"], values=[offers["options"][0]["value"]])
    assert "Only a GM" in accept.error
    await gm.pick(await gm.press(card, "GM tools"), "offer", "Decline")
    assert "TN 8" in card.details and "Zoë" not in card.details
    await bob.press(card, "Assist")
    await gm.pick(await gm.press(card, "GM tools"), "offer", "Accept")
    assert "Helping: Zoë" in card.details
    assert "vs TN 7" in (await marcus.press(card, "Roll", 7)).followups[0].text


async def test_three_helpers_are_the_most(gm, marcus, bob):
    card = await marcus("craft start", item="Sword", skill="forge", tn=8)
    assist = card.action("Assist")
    for number in range(4):
        await bob("sheet create", name=f"Smith {number}", stats="Man Skills 1")
        await bob.press(card, "Assist")
    for _ in range(3):
        await gm.pick(await gm.press(card, "GM tools"), "offer", "Accept")
    assert "Helpers −3" in card.details and card.buttons == ["GM tools"]
    assert "Smith 3" not in (await gm("pending")).everything
    await bob.send_action(assist)
    assert "Offering" not in card.details


async def test_an_npcs_gift_is_in_the_players_log_without_its_giver(gm, marcus):
    await gm("sheet create", name="Smuggler", npc=True)
    await gm("item add", name="Key")
    await gm("item give", name="Key", to="Marcus")
    log = await marcus("log changes", character="Marcus")
    assert "Marcus received Key" in log.everything and "Smuggler" not in log.everything
    told = await marcus.pick(log, "", log.menu("")["options"][0]["label"])
    assert "Key" in told.details and "Smuggler" not in told.everything


async def test_unappraised_work_travels_and_goes_with_its_sheet(gm, marcus, table):
    await forged_under_a_curse(gm, marcus, 11)
    (file,) = (await marcus("export")).files.items()
    other = table.another()
    await other.ann.confirm("import", file=file)
    assert "reveals its quality" in (await other.ann("craft list")).details
    await marcus("craft abandon")
    await marcus.undo()
    await gm("sheet delete", character="Marcus")
    await gm.undo()
    card = await gm.pick(await gm("craft list"), "Open", "Sword")
    assert (await gm.use_tool(card, "Reveal quality")).headline.endswith("Masterwork**")
