from bot.cards.gloria.terms import COVERS


async def test_five_steps_explain_every_skill_and_each_pick_is_saved(table, ann):
    card = await ann("sheet create", name="June")
    assert card.private and "Step 1 of 5" in card.text
    read = card.details
    await ann.pick(card, "Rate Physical", "Physical Performance −1")
    await ann.press(card, "+1")
    await ann.press(card, "Next")
    await table.restart()
    await ann.pick(card, "skill", "Archery")
    await ann.press(card, "+3")
    await ann.pick(card, "Rate Reflexes", "Reflexes +2")
    assert "rate **Archery**" in card.text
    assert (await ann("sheet show")).rows["Archery"] == ["+3", "+5"]
    while "Next" in card.buttons:
        read += card.details
        await ann.press(card, "Next")
    assert all(covers in read + card.details for covers in COVERS.values())
    await ann.press(card, "Done")
    assert card.rows["Armed Combat"] == ["+1", "+0"]


async def test_with_no_sheet_the_menus_end_in_the_roll(ann):
    form = await ann.press(await ann("roll", test="melee", tn=7), "Build by menus")
    card = await ann.submit(form, name="June")
    await ann.press(card, "+2")
    done = card.action("Done")
    roll = await ann.press(card, "Done", 5)
    assert roll.text.startswith("June · Armed Combat: 7 vs TN 7") and not roll.private
    assert (await ann.send_action(done)).text == "**June**"


async def test_a_slip_is_undone_and_nobody_else_can_pick(marcus, bob):
    card = await marcus.press(await marcus("sheet show"), "Build by menus")
    assert "not yours" in (await bob.send_action(card.action("+4"))).error
    await marcus.press(card, "+4")
    await marcus.undo()
    assert "Armed Combat" not in (await marcus("sheet show")).details
    await marcus("sheet delete", character="Marcus")
    assert "gone" in (await marcus.press(card, "+1")).error


async def test_an_averaged_prism_has_no_menu(gm, marcus):
    await gm("campaign prism", prism="Physical Performance", attributes="Strength")
    await marcus("sheet attribute", name="Strength", value=3)
    card = await marcus.press(await marcus("sheet show"), "Build by menus")
    assert "average of Strength" in card.details
    assert not any("Rate" in each.get("placeholder", "") for each in card.components)


async def test_where_sheets_are_locked_the_picks_go_to_a_gm(gm, ann, bob):
    await gm("campaign settings", locked=True)
    card = await ann("sheet create", name="June")
    await ann.press(card, "+2")
    await ann.pick(card, "Rate Physical", "Physical Performance +1")
    assert "someone else's" in (await bob.send_action(card.action("+4"))).error
    assert "All untrained" in (await ann("sheet show")).details
    offer = await ann.press(card, "Done")
    sent = await ann.press(offer, offer.buttons[0])
    await gm.use_tool(sent.followups[0], "Approve")
    assert (await ann("sheet show")).rows["Armed Combat"] == ["+2", "+3"]


async def test_a_sheet_is_shown_to_the_table_but_never_an_npcs(gm, marcus, bob):
    await marcus.submit(await marcus("sheet bio"), backstory="A spy.", notes="Owes Bob")
    sheet = await marcus("sheet show")
    shown = await marcus.press(sheet, "Show the table")
    assert not shown.private and not shown.components and shown.rows["Firearms"][0] == "+2"
    assert "spy" not in shown.everything and "Owes" not in shown.everything
    assert (await marcus("sheet show", public=True)).everything == shown.everything
    assert "not yours" in (await bob.send_action(sheet.action("Show the table"))).error
    warden = await gm("sheet create", name="Warden", npc=True, stats="Archery 1")
    assert "Show the table" not in warden.buttons
    assert "GMs only" in (await gm("sheet show", public=True)).error
