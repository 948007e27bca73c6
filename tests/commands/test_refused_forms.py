AGAIN = "Edit and try again"


async def test_a_refused_form_opens_again_as_typed_even_after_a_restart(table, marcus):
    form = await marcus.press(await marcus("sheet show"), "Skills")
    refusal = await marcus.submit(form, mental="Medicine 9\n\tSurvival  1", physical="")
    assert "from 0 to +4" in refusal.error
    await table.restart()
    again = await marcus.press(refusal, AGAIN)
    assert again.result.modal["title"] == form.result.modal["title"]
    assert again.inputs["mental"]["value"] == "Medicine 9\n\tSurvival  1"
    assert "value" not in again.inputs["physical"]
    again = await marcus.press(await marcus.submit(again, mental="Medecin 1 1"), AGAIN)
    assert (await marcus.submit(again, mental="Medicine 3")).rows["Medicine"][0] == "+3"


async def test_menus_keep_their_picks_and_the_public_card_follows(gm, marcus):
    project = await marcus("craft start", item="Sabre", skill="forge")
    form = await gm.use_tool(project, "Change terms")
    hard = form.inputs["complexity"]["options"][2]["value"]
    again = await gm.press(await gm.submit(form, tn="x", complexity=[hard]), AGAIN)
    assert [o["value"] for o in again.inputs["complexity"]["options"] if o["default"]] == [hard]
    await gm.submit(again, tn="11", complexity=[hard])
    assert "TN 11" in project.everything and "Roll" in project.buttons


async def test_it_is_its_senders_alone_and_goes_with_their_data(table, gm, marcus):
    refusal = await marcus.submit(await marcus("sheet bio"), notes="canary", portrait="no link")
    assert "no longer kept" in (await gm.send_action(refusal.action(AGAIN))).error
    await marcus.confirm("mydata erase")
    assert "canary" not in str(await table.rows())


async def test_a_form_that_is_outdated_or_forgotten_is_quoted(table, gm, marcus):
    sheet = await marcus("sheet show")
    form = await marcus.press(sheet, "Skills")
    await gm("sheet set", stat="archery", value=3, character="Marcus")
    refusal = await marcus.submit(form, mental="Medicine 1")
    assert "Medicine 1" in refusal.details and not refusal.buttons
    form = await marcus.press(sheet, "Skills")
    await table.restart()
    assert "Medicine 9" in (await marcus.submit(form, mental="Medicine 9")).details


async def test_a_picker_keeps_its_pick(table, gm):
    manage = await gm.press(await gm.pick(await gm("play"), "Go to", "Campaign"), "Manage ›")
    form = await gm.press(manage, "New campaign…")
    again = await gm.press(await gm.submit(form, name="Main", channel=[table.channel]), AGAIN)
    picked = again.inputs["channel"]["default_values"]
    assert picked == [{"id": str(table.channel.id), "type": "channel"}]
