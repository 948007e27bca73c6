"""What Nocturne exports, it takes back."""

import json

import pytest

from tests.support.files import many_characters


async def export(person, **options):
    (file,) = (await person("export", **options)).files.items()
    return file


async def test_export_delete_import_keeps_projects_rolls_and_the_active_sheet(gm, marcus):
    await marcus("roll", 5, test="firearms")
    await gm.use_tool(await marcus("craft start", item="Lamp", skill="forge"), "Approve")
    await marcus("sheet create", name="Ada")
    file = await export(marcus, name="Marcus")
    await marcus("sheet delete", character="Marcus")
    await marcus.confirm("import", file=file)
    assert "Ada" in (await marcus("sheet show")).text
    assert "Lamp" in (await marcus("craft list")).everything
    assert "Firearms: 8" in (await marcus("log rolls", character="Marcus")).text


async def test_a_gms_own_character_comes_back_as_theirs(gm):
    await gm("sheet create", name="Ada")
    file = await export(gm)
    await gm("sheet delete", character="Ada")
    await gm.confirm("import", file=file)
    assert (await gm("roll", 5, test="archery")).text.startswith("Ada")
    assert not (await gm("sheet list")).buttons


async def test_a_rating_that_a_gm_gave_comes_back(gm, marcus):
    await gm("sheet set", stat="firearms", value=5, character="Marcus")
    file = await export(marcus)
    assert "already just as" in (await marcus.confirm("import", file=file)).text
    await marcus("sheet delete", character="Marcus")
    await marcus.confirm("import", file=file)
    assert (await marcus("sheet show")).rows["Firearms"][0] == "+5"


@pytest.mark.parametrize("form", ["json", "csv"])
async def test_two_players_namesakes_stay_with_their_owners(gm, marcus, bob, form):
    await bob("sheet create", name="Marcus", stats="Archery 4")
    file = await export(gm, format=form)
    await gm.confirm("campaign erase")
    await gm.confirm("import", file=file)
    assert (await marcus("sheet show")).rows["Firearms"][0] == "+2"
    assert (await bob("sheet show")).rows["Archery"][0] == "+4"


async def test_an_export_past_the_upload_limit_imports(gm):
    await gm.press(await gm.bring(many_characters(2000)), "Confirm")
    name, content = await export(gm)
    await gm.confirm("campaign erase")
    padded = content + b" " * max(0, 2 * 2**20 + 1 - len(content))
    assert "2000 new" in (await gm.confirm("import", file=(name, padded))).text
    assert await export(gm) == (name, content)


async def test_a_17_mb_campaign_imports(table, gm, marcus):
    await marcus("roll", 5, test="firearms")
    document = json.loads((await gm("campaign export")).files["campaign.json"])
    (roll,) = document["rolls"]
    count = 17 * 2**20 // len(json.dumps(roll, separators=",:"))
    document["rolls"] = [roll | {"id": roll["id"] + n} for n in range(count)]
    file = "campaign.json", json.dumps(document, separators=",:").encode()
    assert f"{count} rolls" in (await gm.confirm("campaign import", file=file)).text
    assert len(await table.rows("rolls")) == count


async def test_a_campaign_import_keeps_the_gms_here_and_says_who_they_are(table, gm, bob):
    (file,) = (await gm("campaign export")).files.items()
    await gm("campaign gm", member=bob.member)
    preview = await gm("campaign import", file=file)
    assert f"The GMs would be: {bob.mention}" in preview.text
    assert bob.mention in (await gm.press(preview, "Confirm")).followups[0].text
    assert "TN 4" in (await bob("tn set")).text


async def test_a_campaign_file_meets_the_bounds_of_typing(table, gm):
    await gm("tn set", value=5)
    document = json.loads((await gm("campaign export")).files["campaign.json"])
    settings, tn = document["records"]
    huge = tn | {"target": {"modifiers": [{"name": "a", "amount": "2000000000"}]}}
    many = [tn | {"id": n + 1, "channel_id": n} for n in range(1001)]
    before = await table.rows()
    for records, cause in (([huge], "amount” holds an impossible"), (many, "1,000 TNs")):
        file = "c.json", json.dumps(document | {"records": [settings, *records]}).encode()
        assert cause in (await gm("campaign import", file=file)).error
    assert await table.rows() == before


async def test_an_erasure_finds_a_person_in_a_campaign_file_that_waits(gm, marcus):
    (file,) = (await gm("campaign export")).files.items()
    preview = await gm("campaign import", file=file)
    await marcus.confirm("mydata erase")
    assert "Run the command again" in (await gm.press(preview, "Confirm")).error
