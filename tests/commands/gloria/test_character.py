import pytest


async def test_a_single_attribute_is_tested_changed_and_removed(marcus):
    await marcus("sheet attribute", name="Strength", value=2)
    await marcus("sheet set", stat="stren", value=3)
    assert (await marcus("roll", 4, test="strength", tn=7)).text.endswith(
        "7 vs TN 7 · ✅ **Success**"
    )
    assert "Strength" not in (await marcus("sheet attribute", name="strength")).details
    assert "skill or PRISM" in (await marcus("sheet attribute", name="archery", value=1)).error


async def test_a_prism_is_averaged_once_the_sheet_has_all_its_attributes(gm, marcus):
    await gm("campaign prism", prism="reflexes", attributes="Agility, Dexterity")
    sheet = await marcus("sheet attribute", name="agility", value=-1)
    assert sheet.rows["Reflexes"] == ["+1"] and "Reflexes: typed" in sheet.details
    sheet = await marcus("sheet attribute", name="Dexterity", value=-2)
    assert sheet.rows["Reflexes"] == ["−1"]
    assert "Reflexes: average of Agility, Dexterity" in sheet.details
    assert "average" in (await marcus("sheet set", stat="reflexes", value=4)).error
    await gm("campaign settings", rounding="down")
    assert "Firearms: 5" in (await marcus("roll", 5, test="firearms")).text
    await gm("campaign prism", prism="reflexes")
    assert "Firearms: 8" in (await marcus("roll", 5, test="firearms")).text


@pytest.mark.parametrize(
    ("options", "dice", "line"),
    [
        ({"level": "technical"}, [8], "Spanish (technical): 11 vs TN 9 · ✅ **Success**"),
        ({"level": "conversation"}, [2], "Spanish (conversation): 5 vs TN 6 · ❌ **Failure**"),
        ({"level": "phrases"}, [], "Spanish (phrases): TN 1 · ✅ **Automatic**"),
        ({"level": "dialect"}, [8], "Spanish (dialect): 11 vs TN 11 · ✅ **Success**"),
        (
            {"level": "phrases", "language": "Basque"},
            [2],
            "Basque (phrases): 5 vs TN 11 · ❌ **Failure**",
        ),
        ({"level": "phrases", "language": "Manx", "tn": 5}, [2], "Manx (phrases): 5 vs TN 5"),
    ],
)
async def test_languages(ann, options, dice, line):
    await ann("sheet create", name="Karolyn", stats="Mental +1, Higher Education +2")
    await ann("sheet languages", names="English, Spanish")
    card = await ann("language", *dice, **{"language": "spanish"} | options)
    assert card.text.startswith(f"Karolyn · {line}")


async def test_trauma_is_announced_and_changes_no_roll(gm, marcus):
    assert not (await marcus("trauma add", kind="physical", description="A limp")).private
    await marcus("trauma add", kind="mental", description="Night terrors", permanent=True)
    assert "Firearms: 8" in (await marcus("roll", 5, test="firearms")).text
    assert "Say which" in (await marcus("trauma heal")).error
    assert "only a GM" in (await marcus("trauma heal", trauma="night terrors")).error
    assert not (await marcus("trauma heal", trauma="a limp")).private
    await gm("trauma heal", character="Marcus")
    assert "Trauma" not in (await marcus("sheet show")).details


async def test_three_12s_on_the_gms_tn_heal_all_but_permanent_trauma(gm, marcus):
    await marcus("trauma add", kind="physical", description="A limp")
    await marcus("trauma add", kind="mental", description="Night terrors", permanent=True)
    await gm("tn set", value=9)
    assert "healed" not in (await marcus("roll", 12, 12, 5, test="firearms")).text
    card = await marcus("roll", 12, 12, 12, 5, test="firearms", visibility="private")
    assert "is healed" in card.text
    assert card.followups[0].text == "Marcus is healed of Trauma: A limp"
    sheet = await marcus("sheet show")
    assert "limp" not in sheet.details and "Night terrors" in sheet.details


async def test_three_12s_on_any_other_tn_heal_only_when_a_gm_confirms(gm, marcus):
    await marcus("trauma add", kind="physical", description="A limp")
    card = await marcus("roll", 12, 12, 12, 5, test="firearms", tn=2)
    await marcus("trauma add", kind="physical", description="A later burn")
    assert "Only a GM" in (await marcus.press(card, "GM tools")).error
    card = await gm.press(card, "GM tools")
    assert (await gm.press(card, "Heal Trauma")).text == "Marcus is healed of Trauma: A limp"
    await marcus("trauma add", kind="physical", description="A limp")
    assert "already healed" in (await gm.press(card, "Heal Trauma")).error


async def test_xp_is_spent_at_a_stated_price_or_the_gms(gm, marcus, bob):
    await bob("sheet create", name="June")
    await gm("sheet create", name="Guard", npc=True)
    assert "+20 XP each for 2" in (await gm("xp award", amount=20, reason="The heist")).text
    assert "No price is set" in (await marcus("xp spend", skill="archery")).error
    spent = await marcus("xp spend", skill="archery", cost=1)
    assert spent.text == "Marcus spends 1 XP: Archery +1 · 19 XP left" and not spent.private
    await gm("campaign settings", xp_prices="2, 4, 6, 12")
    assert "price for rank 3 is 6" in (await marcus("xp spend", skill="firearms", cost=1)).error
    await marcus("xp spend", skill="firearms")
    assert "+4 · 1 XP left" in (await marcus("xp spend", skill="firearms")).text
    assert "no further" in (await marcus("xp spend", skill="firearms")).error
    assert "costs 4 XP, and Marcus has 1" in (await marcus("xp spend", skill="archery")).error
    log = await gm("xp log", character="June")
    assert "The heist" in log.details and "Marcus" not in log.details


async def test_locked_sheets_allow_only_xp(gm, marcus):
    await marcus("trauma add", kind="mental", description="Nerves")
    await gm("xp award", amount=3)
    await gm("campaign settings", locked=True)
    for command, options in [
        ("sheet set", {"stat": "firearms", "value": 4}),
        ("sheet attribute", {"name": "Luck", "value": 1}),
        ("sheet create", {"name": "Rated", "stats": "archery 1"}),
        ("trauma add", {"kind": "mental", "description": "Doubt"}),
        ("trauma heal", {}),
    ]:
        assert "locked" in (await marcus(command, **options)).error
    assert "Firearms +3" in (await marcus("xp spend", skill="firearms", cost=3)).text
    assert "go to a GM" in (await marcus("sheet create", name="Blank")).details
    assert "saved" in (await gm("sheet set", stat="archery", value=1, character="Marcus")).text


async def test_private_and_blind_rolls_are_read_and_shared_by_a_gm(gm, marcus, bob):
    private = await marcus("roll", 5, test="firearms", visibility="private")
    blind = await marcus("roll", 9, test="archery", visibility="blind")
    assert private.private and "Firearms: 8" in private.text
    assert blind.private and "10" not in blind.everything
    assert "Archery" not in (await marcus("log rolls")).details
    assert "No roll" in (await bob("log rolls")).text
    assert "Archery: 10" in (await gm("log rolls", character="Marcus")).details
    assert "Archery: 10" in (await gm("log reveal")).text
    (label,) = await gm.suggestions("log reveal", "roll", "firearms")
    shared = await gm("log reveal", roll=label)
    assert "Firearms: 8" in shared.text and not shared.private


async def test_an_npc_rolls_in_private_and_in_public_hides_its_numbers(gm):
    await gm("sheet create", name="Guard", stats="Firearms 7", npc=True)
    assert (await gm("roll", 4, test="firearms", tn=9)).private
    card = await gm("roll", 4, test="firearms", tn=9, visibility="public")
    assert card.text == "Guard · Firearms: 11 vs TN 9 · ✅ **Success**" and "+7" not in card.details
    assert card.followups[0].private and "Firearms +7" in card.followups[0].details


async def test_the_roll_log_pages(marcus):
    for face in range(1, 12):
        await marcus("dice", face, expression="d12")
    log = await marcus("log rolls", player=marcus.member)
    await marcus.press(log, "Next")
    assert log.text.endswith("1d12: **1**") and log.buttons == ["Previous"]


async def test_odds_come_as_text_and_a_chart(gm, marcus):
    await gm("tn set", value=9)
    card = await marcus("odds test", test="firearms")
    assert card.text == "Marcus · Firearms: 58.3% (7/12) vs TN 9"
    assert card.files["chart-1.png"].startswith(b"\x89PNG")
    assert "(11/144) vs TN 14" in (await marcus("odds test", test="swim", disadvantage=5)).text


async def test_the_largest_legal_sheet_pages_and_loses_nothing(gm):
    def longest(label, size=64):
        return label.ljust(size, "*")

    await gm("sheet create", name=longest("Name"))
    sheet = await gm("sheet show")
    form = await gm.press(sheet, "Skills")
    await gm.submit(form, **{k: v["value"].replace("0", "10") for k, v in form.inputs.items()})
    attributes = "\n".join(f"{longest(f'Attribute{n:02}')}: -10" for n in range(20))
    await gm.submit(await gm.press(sheet, "Attributes"), attributes=attributes)
    await gm("sheet languages", names=",".join(longest(f"Language{n:02}") for n in range(25)))
    for number in range(25):
        await gm("trauma add", kind="physical", description=longest(f"Scar{number:02}", 500))
    for number in range(50):
        item = {"item": longest(f"Item{number:02}"), "property": longest("Keen")}
        await gm("craft start", skill="forge", tn=1, **item)
        await gm("craft roll")
    sheet = await gm("sheet show")
    read, first = sheet.details, sheet.rows
    while "Next" in sheet.buttons:
        await gm.press(sheet, "Next")
        read += sheet.details
    counts = [read.count(word) for word in ("Scar", "Item0", "Item4", "Language1")]
    counts.insert(0, [row[0] for row in first.values()].count("+10"))
    assert counts == [24, 25, 10, 10, 10] and "…" not in read
    assert (await gm.press(sheet, "Attributes")).inputs["attributes"]["value"] == attributes
