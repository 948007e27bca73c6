"""A refused undo names what is in its way, as far as its reader may know."""


async def test_a_finished_project_is_not_said_to_be_a_deleted_item(gm, marcus):
    project = await marcus("craft start", item="Sabre", skill="forge", tn=7)
    await gm.use_tool(project, "Approve")
    await marcus.press(project, "Roll", 8)
    refusal = (await marcus("undo")).error
    assert "the project “Sabre”" in refusal and "deleted" not in refusal
    assert "In the way: **Marcus finished work on Sabre**" in refusal


async def test_the_change_that_built_on_it_is_named_and_no_bystander(gm, marcus):
    await marcus("sheet set", stat="firearms", value=3)
    await gm("sheet set", stat="firearms", value=4, character="Marcus")
    await gm("xp award", amount=3, character="Marcus")
    assert "In the way: **Marcus: Firearms +3 → +4**" in (await marcus("undo")).error


async def test_what_needs_a_sheet_is_named(gm, marcus):
    await gm("craft start", item="Sabre", skill="forge", character="Marcus")
    assert "the project “Sabre” needs it" in (await marcus("undo")).error


async def test_a_fight_is_named_and_a_secret_is_not(gm, marcus):
    await gm("tn set", value=9, character="Marcus", hidden=True, reason="canary")
    refusal = (await marcus("undo")).error
    assert "needs it" in refusal and "canary" not in refusal and "9" not in refusal
    await gm("fight start", name="The docks")
    await gm("fight join", order=5, character="Marcus")
    await gm("tn clear", character="Marcus")
    assert "Marcus's place in the fight “The docks”" in (await marcus("undo")).error
