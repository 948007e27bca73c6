import pytest


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("D’Arcy St. John", "d'arcy"),
        ("D’Arcy St. John", "darcy st john"),
        ("Éloïse", "eloise"),
        ("Светлана", "свет"),
        ("佐々木 小次郎", "佐々木"),
        ("???", "???"),
    ],
)
async def test_names_are_found_as_people_type_them(ann, name, typed):
    await ann("sheet create", name=name)
    await ann("sheet create", name="Other")
    assert (await ann("roll", 5, test="archery", character=typed)).text.startswith(f"{name} · ")
    assert name in await ann.suggestions("roll", "character", typed)


async def test_a_unicode_minus(ann):
    sheet = await ann("sheet create", name="June", stats="mental −1; Medicine: + 2")
    assert sheet.rows["Mental Performance"][0] == "−1"
    assert sheet.rows["Medicine"] == ["+2", "+1"]


async def test_players_keep_to_the_human_range_and_gms_go_further(gm, marcus):
    assert "from 0 to +4" in (await marcus("sheet set", stat="firearms", value=5)).error
    assert "from -3 to +4" in (await marcus("sheet set", stat="reflexes", value=-4)).error
    await gm("sheet set", stat="firearms", value=10, character="Marcus")
    assert "to +10" in (await gm("sheet set", stat="firearms", value=11, character="Marcus")).error
    form = await marcus.press(await marcus("sheet show"), "Skills")
    sheet = await marcus.submit(form, mental="Medicine 1")
    assert sheet.rows["Firearms"][0] == "+10" and sheet.rows["Medicine"][0] == "+1"


async def test_each_part_has_a_form_that_works_after_a_restart(table, marcus):
    sheet = await marcus("sheet show")
    form = await marcus.press(sheet, "PRISMs")
    assert "Reflexes: 1" in form.inputs["prisms"]["value"]
    await table.restart()
    await marcus.submit(form, prisms="Reflexes 3\nSpirituality -2")
    await marcus.submit(await marcus.press(sheet, "Attributes"), attributes="Agility: 2")
    await marcus.submit(await marcus.press(sheet, "Languages"), languages="English, Latin")
    for name, value in (("Reflexes", "+3"), ("Spirituality", "−2"), ("Agility", "+2")):
        assert sheet.rows[name] == [value]
    assert "English\nLatin" in sheet.details


async def test_an_old_form_cannot_overwrite_a_newer_edit(gm, marcus):
    form = await marcus.press(await marcus("sheet show"), "Skills")
    await gm("sheet set", stat="archery", value=3, character="Marcus")
    assert "changed while that form was open" in (await marcus.submit(form)).error


async def test_the_sheets_menu_rolls_in_public(marcus):
    card = await marcus.pick(await marcus("sheet show"), "skill", "Firearms", dice=[6])
    assert card.text.startswith("Marcus · Firearms: 9") and not card.private


async def test_the_acting_character_follows_thread_channel_and_campaign(table, marcus):
    thread, other = table.thread(), table.guild.create_text_channel("other")

    async def acting(place):
        return (await marcus.at(place)("roll", 5, test="archery")).text.split(" · ")[0]

    await marcus("sheet create", name="June")
    await marcus("sheet use", character="Marcus", here=True)
    assert [await acting(p) for p in (table.channel, thread, other)] == ["Marcus", "Marcus", "June"]
    await marcus.at(thread)("sheet use", character="June", here=True)
    assert [await acting(p) for p in (table.channel, thread)] == ["Marcus", "June"]


async def test_with_several_sheets_and_no_choice_the_bot_asks(marcus, bob):
    await marcus("sheet give", player=bob.member)
    await marcus("sheet create", name="June")
    await marcus("sheet give", player=bob.member)
    assert "Which character: Marcus or June?" in (await bob("roll", test="archery")).error
    assert "no character" in (await marcus("roll", test="archery")).text


async def test_rename_list_and_delete(gm, marcus, bob):
    await bob("sheet create", name="June")
    await marcus("sheet create", name="Spare")
    assert "already a character" in (await marcus("sheet rename", name="marcus")).error
    await marcus("sheet rename", name="Karolyn")
    assert (await marcus("sheet list")).text == "Characters: Karolyn, Marcus"
    await marcus("sheet delete", character="Karolyn")
    assert (
        await gm("sheet list")
    ).text == f"Characters: June {bob.mention}, Marcus {marcus.mention}"
    assert (await marcus("sheet show")).text == "**Marcus**"


async def test_a_player_cannot_touch_anothers_sheet(table, marcus, bob):
    sheet = await marcus("sheet show")
    before = await table.rows()
    for command, options in [
        ("sheet show", {}),
        ("sheet set", {"stat": "firearms", "value": 0}),
        ("sheet rename", {"name": "Mine"}),
        ("sheet give", {"player": bob.member}),
        ("sheet use", {}),
        ("sheet delete", {}),
        ("roll", {"test": "firearms"}),
    ]:
        assert "not yours" in (await bob(command, character="Marcus", **options)).error
    assert "not yours" in (await bob.send_action(sheet.action("Skills"))).error
    assert await bob.suggestions("sheet show", "character") == {}
    assert await table.rows() == before


async def test_two_servers_see_nothing_of_each_other(table, gm, marcus):
    await gm("tn set", value=9)
    card = await marcus("roll", 5, test="firearms")
    away = table.elsewhere(marcus)
    assert "no sheet" in (await away("sheet list")).text
    assert "No TN" in (await away("tn show")).text
    assert await away.suggestions("roll", "character") == {}
    assert "gone" in (await away.send_action(card.action("Roll again"))).error


async def test_a_gm_tells_namesakes_apart(gm, marcus, bob):
    await bob("sheet create", name="Marcus", stats="Firearms 4")
    assert "could mean" in (await gm("roll", test="firearms", character="Marcus")).error
    labels = await gm.suggestions("roll", "character", "mar")
    cards = [await gm("roll", 5, test="firearms", character=label) for label in labels]
    assert [card.text.split()[3] for card in cards] == ["8", "9"]


async def test_a_player_holds_100_characters_and_the_list_pages(ann):
    for number in range(100):
        await ann("sheet create", name=f"Twin {number:03}")
    assert "100 characters" in (await ann("sheet create", name="One more")).error
    listing = await ann("sheet list")
    await ann.press(listing, "Next")
    assert listing.text.startswith("Characters: Twin 010")
    assert len(await ann.suggestions("roll", "character", "twin")) == 25
