import json
from pathlib import Path

import pytest

from tests.support.campaign import play
from tests.support.files import sample
from tests.support.table import open_table


async def test_mydata_holds_ones_own_in_every_campaign(table, ann, north):
    await play(table)
    await ann.at(north)("sheet create", name="Ada")
    main, other = json.loads((await ann("mydata export")).files["mydata.json"])["campaigns"]
    assert [each["name"] for each in main["characters"] + other["characters"]] == ["Marcus", "Ada"]
    assert len(main["fighters"]) == 3 and len(main["rolls"]) == 5 and main["changes"]
    assert "Светлана" not in str(main) and "Warden" not in str(main)


@pytest.mark.parametrize(
    ("who", "gone", "kept"),
    [
        (
            "ann",
            ["Marcus", "Ysolde", "Pip", "Ashen", "Night terrors", "Lamp", "Ada", '"Ann"'],
            "Grukk",
        ),
        ("bob", ["Светлана", "Grukk", "Drums", '"Bob"'], "Marcus"),
        ("gm", ['"GM"'], "Warden"),
    ],
)
async def test_after_mydata_erase_no_table_holds_the_user(table, gm, north, who, gone, kept):
    person, away = getattr(table, who), table.elsewhere(table.cat)
    await play(table)
    await table.ann.at(north)("sheet create", name="Ada")
    await table.ann.at(north)("sheet delete", character="Ada")
    await person("sheet create", name="Gift")
    await person("sheet give", player=table.cat.member)
    await table.cat("roll", 5, test="archery", note=f"for {person.mention}")
    exported = (await gm("campaign export")).files["campaign.json"]
    await gm("campaign import", file=("campaign.json", exported))
    await away("sheet create", name="Afar")
    await person.press(await person("mydata erase"), "Confirm")
    everything = str(await table.rows())
    assert [word for word in (str(person.id), *gone) if word in everything] == []
    assert kept in everything and "Afar" in everything
    assert "Gift" in (await table.cat("roll", 5, test="archery")).text
    await gm("campaign gm", member=gm.member)
    for command in ("log rolls", "log changes", "sheet list", "craft list", "campaign export"):
        assert not (await gm(command)).text.startswith("⚠️")


async def test_mydata_holds_party_awards_and_pending_imports(gm, marcus):
    await gm("xp award", amount=3, reason="The heist")
    await marcus.bring("Name: Waiting")
    (main,) = json.loads((await marcus("mydata export")).files["mydata.json"])["campaigns"]
    assert "+3 XP to the party: The heist" in [each["summary"] for each in main["changes"]]
    assert "Waiting" in str(main["imports"])


async def test_import_takes_the_sheets_in_mydata(table, marcus):
    await marcus.press(await marcus.bring(sample("retinue.txt")), "Confirm")
    held, away = (await marcus("mydata export")).files["mydata.json"], table.another().cat
    await away.press(await away.bring(held), "Confirm")
    assert (await away("sheet show")).rows["Firearms"][0] == "+2"
    assert "Ysolde" in (await away("retinue show")).everything


async def test_an_erasure_leaves_the_partys_awards_whole(gm, marcus, bob):
    await bob("sheet create", name="June")
    await gm("xp award", amount=3, reason="The heist")
    await bob.confirm("mydata erase")
    assert "+3 XP to the party: The heist" in (await marcus("xp log")).details
    assert (await gm.undo()).text == r"Undone: \+3 XP to the party: The heist"
    assert "0 XP" in (await marcus("sheet show")).details


async def test_an_erasure_leaves_a_former_owners_rolls(gm, marcus, bob):
    await marcus("roll", 5, test="firearms")
    await marcus("sheet give", player=bob.member)
    await bob("roll", 9, test="archery")
    await bob.confirm("mydata erase")
    log = (await gm("log rolls")).everything
    assert "Firearms: 8" in log and "Archery" not in log


async def test_a_sheet_that_a_gm_made_goes_back_to_unclaimed(gm, bob, cat):
    await gm.press(await gm.bring("Name,Firearms\nJune,3"), "Confirm")
    await bob.press(await bob("sheet list"), "Claim June")
    await bob("trauma add", kind="mental", description="My own words")
    await gm("xp award", amount=4)
    await bob.confirm("mydata erase")
    await cat.press(await cat("sheet list"), "Claim June")
    sheet = await cat("sheet show")
    assert sheet.rows["Firearms"][0] == "+3"
    assert "4 XP" in sheet.details and "My own words" not in sheet.details


async def test_a_call_for_them_alone_does_not_open_to_everybody(gm, marcus, bob):
    await bob("sheet create", name="June")
    roll = (await gm("call", test="archery", tn=5, players=bob.mention)).action("Roll")
    await bob.confirm("mydata erase")
    assert (await marcus.send_action(roll)).error


async def test_erasing_the_only_named_gm_makes_nobody_else_one(gm, bob):
    await gm("campaign gm", member=bob.member)
    asked = await bob("mydata erase")
    assert "only GM of Main" in asked.text
    await bob.press(asked, "Confirm")
    assert "Only a GM" in (await gm("tn set")).error
    assert "GMs: nobody" in (await gm("campaign show")).text
    await gm("campaign gm", member=gm.member)
    assert "TN 4" in (await gm("tn set")).text


async def test_nobody_can_confirm_anothers_erasure_or_turn_it_on_the_campaign(gm, marcus):
    own = (await gm("mydata erase")).action("Confirm")
    assert "already confirmed" in (await marcus.send_action(own)).error
    assert "not erase" in (await gm.send_action(own.replace("mydata", "campaign"))).error
    whole = (await gm("campaign erase")).action("Confirm")
    assert "not erase" in (await gm.send_action(whole.replace("campaign", "mydata"))).error
    assert "Marcus" in (await marcus("sheet show")).text


@pytest.mark.parametrize("command", ["mydata erase", "campaign erase"])
async def test_erased_text_is_gone_from_sqlites_files(tmp_path, command):
    def on_disk():
        return b"".join(each.read_bytes() for each in Path(tmp_path).glob("nocturne.db*"))

    async with open_table(f"sqlite:///{tmp_path / 'nocturne.db'}") as table:
        await table.gm("sheet create", name="Canary")
        await table.gm("roll", 5, test="archery", note="Canary's note")
        assert b"Canary" in on_disk()
        await table.gm.confirm(command)
        assert b"Canary" not in on_disk()


async def test_a_long_log_is_erased_in_batches_that_let_others_write(table, marcus, monkeypatch):
    monkeypatch.setattr("bot.storage.history.BATCH", 5)
    for _ in range(20):
        await marcus("roll", 5, test="archery")
    asked, database = await marcus("mydata erase"), table.bot.runner.store.database
    run, left = database.run, [20]

    async def measured(work, *, transaction=False):
        result = await run(work, transaction=transaction)
        if transaction:
            left.append(len(await table.rows("rolls")))
        return result

    monkeypatch.setattr(database, "run", measured)
    await marcus.press(asked, "Confirm")
    assert sorted(set(left)) == [0, 5, 10, 15, 20]


async def test_their_rolls_go_whole_and_not_just_their_name(table, marcus):
    await marcus("roll", 5, test="firearms", note="My own words")
    await marcus("dice", 3, expression="d6")
    await marcus.confirm("mydata erase")
    assert not await table.rows("rolls")


async def test_a_roll_against_their_tn_stays_without_their_name(table, gm, marcus):
    await gm("tn set", value=9)
    await marcus("roll", 6, test="firearms")
    await gm.confirm("mydata erase")
    assert "9 vs TN 9" in (await marcus("log rolls")).text
    assert str(gm.id) not in str(await table.rows("rolls"))


async def test_an_import_of_several_sheets_forgets_what_it_did_to_theirs(table, gm, marcus, bob):
    await bob("sheet create", name="June")
    file = "Name,Languages\nMarcus,Basque\nJune,Welsh"
    await gm.press(await gm.bring(file), "Confirm")
    assert "Basque" in (await gm("log changes")).details
    await marcus.confirm("mydata erase")
    assert "June (Bob's): languages: adds Welsh" in (await gm("log changes")).details
    assert "Basque" not in str(await table.rows())
