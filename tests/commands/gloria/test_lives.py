import pytest

FACE = "https://example.com/a%20b.png?size=2"


async def test_a_bio_is_shown_as_text_and_can_be_undone_and_erased(table, gm, marcus):
    form = await marcus("sheet bio")
    for bad in ("http://example.com/a.png", "https://example.com/a b", "https://", "a.png"):
        assert "https" in (await marcus.submit(await marcus("sheet bio"), portrait=bad)).error
    story = "# Born\n\n[at sea](https://example.org)"
    sheet = await marcus.submit(
        await marcus("sheet bio"), backstory=story, notes="*" * 2000, portrait=FACE
    )
    assert sheet.message.embeds[0].thumbnail.url == FACE
    assert "\\# Born" in sheet.details and "https://" not in sheet.details
    assert sheet.details.count("\\*") == 2000
    assert "changed while" in (await marcus.submit(form, notes="late")).error
    change = await gm.pick(await gm("log changes"), "in full", "Marcus: edited")
    assert "backstory none → “" in change.details and len(change.details) < 500
    await marcus.submit(await marcus.press(sheet, "Bio"), notes="short")
    assert "short" in sheet.details
    await marcus.undo()
    assert "short" not in (await marcus("sheet show")).details
    await marcus.confirm("mydata erase")
    assert "Born" not in str(await table.rows())


async def test_the_retired_are_left_out_until_they_come_back(gm, marcus):
    await marcus("sheet create", name="June")
    assert not (await gm("sheet retire", character="June")).private
    assert "June" not in (await gm("xp award", amount=2)).everything
    assert (await marcus("sheet show")).text == "**Marcus**"
    assert (await marcus("sheet list")).text == "Characters: Marcus, June (retired)"
    assert "retired" in (await marcus("sheet show", character="June")).text
    await marcus("sheet retire", character="June", undo=True)
    assert "June" in (await gm("xp award", amount=2)).everything


async def test_numbered_npcs_share_one_form(gm, ann):
    assert "Only a GM" in (await ann("sheet create", name="Thug", count=2)).error
    await gm("sheet create", name="Thug", count=2, stats="Archery 1")
    form = await gm("sheet create", name="Thug", count=3)
    assert "up to Thug 5" in (await gm.submit(form, skills="Firearms 2")).text
    assert (await gm("sheet show", character="Thug 5")).rows["Firearms"][0] == "+2"
    assert "Firearms" not in (await gm("sheet show", character="Thug 2")).details


async def test_the_first_form_goes_to_the_gms_where_sheets_are_locked(gm, ann):
    await gm("campaign settings", locked=True)
    form = await ann("sheet create", name="June")
    await gm("xp award", amount=3)
    form = await ann.press(form, "Type instead")
    sent = await ann.press(await ann.submit(form, skills="Archery 2"), "Send to the GMs")
    await gm.use_tool(next(c for c in (sent, *sent.followups) if not c.private), "Approve")
    sheet = await ann("sheet show")
    assert sheet.rows["Archery"][0] == "+2" and "3 XP" in sheet.details


async def test_the_prisms_form_says_which_is_averaged(gm, marcus):
    await gm("campaign prism", prism="Reflexes", attributes="Agility")
    await marcus("sheet attribute", name="Agility", value=2)
    sheet = await marcus("sheet show")
    form = await marcus.press(sheet, "PRISMs")
    assert "Reflexes is averaged" in form.result.modal["components"][0]["label"]
    assert "average of Agility" in (await marcus.submit(form, prisms="Reflexes 4")).error
    await marcus.submit(await marcus.press(sheet, "PRISMs"))
    assert (await marcus("sheet attribute", name="Agility")).rows["Reflexes"][0] == "+1"


@pytest.mark.parametrize("form", ["json", "csv"])
async def test_details_travel_and_an_older_file_keeps_them(gm, form):
    header = "Name,Items,Trauma,Counters,Backstory\n"
    full = "Ada,Rope | quantity: 3 | note: wet | modifier: -1 | tests: Reflexes,"
    full += 'Limp | physical | modifier: 2,Shot | 1 | 6,"One\n\nTwo"'
    await gm.press(await gm.bring(header + full), "Confirm")
    before = (await gm("sheet show", character="Ada")).details
    for line in ("Rope ×3", "TN −1 on Reflexes · “wet”", "TN +2 on every test", "Shot **1/6**"):
        assert line in before
    (saved,) = (await gm("export", what="characters", format=form)).files.values()
    await gm.press(await gm.bring("Name,XP,Items,Trauma\nAda,1,Rope,Limp | physical"), "Confirm")
    assert (await gm("sheet show", character="Ada")).details == before.replace("0 XP", "1 XP")
    await gm.press(await gm.bring("Name,Items\nAda,Rope | quantity: 1"), "Confirm")
    assert "×" not in (await gm("sheet show", character="Ada")).details
    await gm.press(await gm.bring(saved), "Confirm")
    assert (await gm("sheet show", character="Ada")).details == before
