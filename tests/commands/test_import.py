from datetime import timedelta

from tests.support.files import hostile, many_characters, sample


async def test_a_preview_then_confirm_across_a_restart(table, ann):
    preview = await ann.bring(sample("marcus.txt"))
    assert preview.private and "1 new, 0 replaced" in preview.text
    assert "Firearms +2" in preview.details and "no sheet" in (await ann("sheet list")).text
    confirm = preview.action("Confirm")
    await table.restart()
    assert "already confirmed" in (await table.bob.send_action(confirm)).error
    await ann.press(preview, "Confirm")
    assert "already confirmed" in (await ann.send_action(confirm)).error
    assert (await ann("roll", 6, test="firearms")).text.startswith("Marcus · Firearms: 9")


async def test_a_preview_says_what_it_would_replace_and_goes_stale(gm, marcus):
    await gm("xp award", amount=5)
    preview = await marcus.bring(sample("marcus.txt"))
    assert "**Only on Replace:** XP 5 → 0" in preview.details
    await gm("xp award", amount=1)
    assert "changed since the preview" in (await marcus.press(preview, "Confirm")).error
    await marcus.press(await marcus.bring(sample("marcus.txt")), "Confirm")
    await marcus("undo")
    assert "6 XP" in (await marcus("sheet show")).details


async def test_a_failed_cancelled_or_abandoned_import_stores_nothing(table, marcus):
    before = await table.rows()
    refusal = await marcus.bring("Name,Firearms\nAda,2\nBea,11")
    assert "Row 3, column B (Firearms): The value must be from 0 to 10" in refusal.error
    assert "100 characters" in (await marcus.bring(many_characters(100))).error
    assert "only a GM" in (await marcus.bring("Name,NPC\nAda,yes")).error
    for content, cause in hostile().values():
        assert cause in (await marcus.bring(content)).error
    await marcus.press(await marcus.bring(sample("party.csv")), "Cancel")
    assert await table.rows() == before
    await marcus.bring(sample("party.csv"))
    assert (await marcus("sheet list")).text == "Characters: Marcus"
    table.now += timedelta(days=31)
    await table.restart()
    assert await table.rows() == before


async def test_a_gms_sheets_wait_to_be_claimed(gm, marcus, bob, cat):
    await gm.press(await gm.bring(sample("party.csv")), "Confirm")
    assert "5 XP" in (await marcus("sheet show")).details
    for_bob, for_cat = await bob("sheet list"), await cat("sheet list")
    assert for_bob.buttons == ["Claim June", "Claim Karolyn"]
    assert not (await bob.press(for_bob, "Claim June")).private
    assert "no longer waiting" in (await cat.press(for_cat, "Claim June")).error
    assert (await bob("roll", 5, test="firearms")).text.startswith("June · Firearms: 10")
    assert "June has changed since" in (await gm("undo")).error


async def test_a_rated_sheet_waits_for_a_gm_where_sheets_are_locked(gm, ann):
    await gm("campaign settings", locked=True)
    for content in (sample("marcus.txt"), "Name,XP\nAda,50", sample("retinue.txt")):
        (request,) = (await ann.press(await ann.bring(content), "Confirm")).followups
        assert "locked" in request.details and request.buttons == ["GM tools", "Withdraw"]
    assert "no sheet" in (await ann("sheet list")).text
    await gm.use_tool(request, "Approve")
    assert "Ysolde" in (await ann("fighter show")).text
    assert "approval" not in (await ann.bring("Name: Ada")).text


async def test_an_imported_spell_asks_for_its_numbers_once(ann):
    preview = await ann.bring(sample("retinue.txt").replace(b"Radiant Strike", b"Radiant Lance"))
    assert "“Radiant Lance” has no numbers" in preview.details
    await ann.press(preview, "Confirm")
    form = await ann("cast", spell="radiant", modifier=-1)
    card = await ann.submit(form, 3, 3, *[5] * 5, domain=["Light"], difficulty="9", might="2")
    assert card.plain == "Dame Ysolde · Radiant Lance: 9 vs 9, works · 5 hits"
    assert (await ann("cast", 2, 2, spell="radiant")).plain.endswith("fizzles")


async def test_exports_and_templates_import_again(marcus, bob):
    await marcus.press(await marcus.bring(sample("retinue.txt")), "Confirm")
    exported = (await marcus("export")).files["sheets.json"]
    for content in (await marcus("export", format="csv")).files.values():
        await bob.press(await bob.bring(content), "Confirm")
    assert (await bob("export")).files["sheets.json"] == exported
    for what, row in (("characters", b"Ada"), ("retinues", b"Ada,Watch,elf")):
        (template,) = (await bob("export", what=what, format="template")).files.values()
        assert (await bob.bring(template + row)).text.startswith("Import: 1 new, 0 replaced. ")


async def test_a_long_preview_pages_and_keeps_every_warning(gm):
    unknown = "".join(f",Column {number}" for number in range(30)).encode()
    preview = await gm.bring(many_characters(1000).replace(b",XP", b",XP" + unknown))
    assert preview.files["warnings.txt"].count(b"is unknown") == 30
    await gm.press(preview, "Next")
    assert "Hero 10" in preview.details
    await gm.press(preview, "Confirm")
    assert "1000 new" in preview.text
    await gm.undo()
    assert "no sheet" in (await gm("sheet list")).text
