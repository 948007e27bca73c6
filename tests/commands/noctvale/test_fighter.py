import pytest

from tests.support.careers import sheets


@pytest.fixture
async def pip(ann):
    await ann("fighter create", name="Pip", ancestry="Stunty", weapon="Sword", retinue="Watch")
    return ann


async def test_the_worked_affliction(pip):
    assert "Weakened" in (await pip("fighter afflict", tokens=1)).text
    failed = await pip("check", 5, attribute="might")
    assert failed.text.endswith("❌ **Fail**") and "Might is at 1" in failed.details
    assert "Pass" in (await pip("check", 6, attribute="might")).text
    assert "2 red + 5 blue" in (await pip("attack", *[2] * 7)).details
    assert "1 red + 4 blue" in (await pip("attack", *[2] * 5, weapon="unarmed")).details
    withered = (await pip("fighter afflict", tokens=3)).text
    for line in ("Withered", "Might **1**", "Skill **3**", 'Movement **5"**'):
        assert line in withered


async def test_the_cap_is_on_the_net_sum_and_a_rolls_modifier_is_outside_it(pip):
    await pip("fighter modify", attribute="skill", amount=5, source="Haste")
    card = await pip("fighter modify", attribute="skill", amount=-1, source="Mud")
    assert "Skill **7** (base 4, +4, capped at +3)" in card.text and not card.private
    assert "Skill: 11 vs 8" in (await pip("check", 2, attribute="skill", modifier=2)).text
    assert "Skill **3**" in (await pip("fighter unmodify", source="haste")).text


async def test_wounds_have_no_cap_and_wounds_taken_stay_taken(pip):
    await pip("fighter wound", amount=1)
    await pip("fighter modify", attribute="W", amount=5, source="Giant")
    assert (await pip("fighter show")).text.endswith("W 6/7")
    await pip("fighter unmodify", source="giant")
    assert (await pip("fighter show")).text.endswith("W 1/2")


async def test_campaign_play_stops_growth_at_6(gm, ann):
    await ann("fighter create", name="Nettle", ancestry="Keen")
    await ann("fighter set", attribute="might", value=6)
    for attribute, value in (("might", 7), ("movement", 8)):
        assert "past 6" in (await ann("fighter set", attribute=attribute, value=value)).error
    assert 'Movement **7"**' in (await ann("fighter set", attribute="M", value=7)).text
    await gm("campaign settings", campaign_play=False)
    assert "Might **9**" in (await ann("fighter set", attribute="might", value=9)).text
    await gm("campaign settings", locked=True)
    assert "locked" in (await ann("fighter set", attribute="might", value=2)).error


@pytest.mark.parametrize(
    ("attribute", "command", "options"),
    [
        ("CC", "attack", {}),
        ("RC", "attack", {"weapon": "sling"}),
        ("Wi", "cast", {"spell": "Glow"}),
        ("Sa", "cast", {"spell": "Rot"}),
    ],
)
async def test_an_attribute_at_1_forbids_what_needs_it(pip, attribute, command, options):
    await pip("fighter equip", item="sling")
    await pip("fighter spell", name="Glow", domain="light", difficulty=5)
    await pip("fighter spell", name="Rot", domain="necromancy", difficulty=5)
    await pip("fighter modify", attribute=attribute, amount=-9, source="Curse")
    assert "is at 1" in (await pip(command, **options)).error


async def test_a_one_off_hit_modifier_and_a_forced_defence_still_roll_at_1(pip):
    assert "CC 1 · hits on 6" in (await pip("attack", *[2] * 8, hit=-3)).details
    await pip("fighter modify", attribute="defence", amount=-2, source="Curse")
    card = await pip("defend", *[6] * 6, might_hits=1)
    assert "Defense is at 1" in card.details


@pytest.mark.parametrize(
    ("command", "wounds", "outcomes"),
    [
        ("recover", 2, ["→ Stunned", "stays Downed", "stays Downed", "1 W", "1 W", "one action"]),
        ("help", 2, ["Out of Action", *["stays Downed"] * 4, "Active with 1 W"]),
        ("help", 3, ["Out of Action", *["stays Stunned"] * 2, *["→ Downed"] * 2, "with 1 W"]),
    ],
)
async def test_recover_and_help(pip, command, wounds, outcomes):
    assert "is Active" in (await pip(f"fighter {command}")).error
    for face, outcome in enumerate(outcomes, start=1):
        await pip("fighter wound", amount=wounds)
        assert (await pip(f"fighter {command}", face)).text.endswith(outcome)
        await pip("retinue reset")


async def test_own_weapons_and_gear(pip):
    made = await pip("fighter weapon", name="Flail", might="6", skill="+1", keywords="impact reach")
    assert "**Flail** 6 Mt / +1 Sk · melee · Impact · Reach" in made.details
    assert "6 red + 5 blue" in (await pip("attack", *[2] * 11, weapon="flail")).details
    assert "Write +1" in (await pip("fighter weapon", name="X", might="lots", skill="-")).error
    gun = {"name": "Gun", "might": "-", "skill": "-", "kind": "firearm"}
    assert "primer" in (await pip("fighter weapon", **gun)).error
    await pip("fighter equip", item="tower")
    assert "Flail" not in (await pip("fighter unequip", item="flail")).details
    assert "Tower" not in (await pip("fighter unequip", item="tower shield")).details


async def test_a_reset_keeps_only_lasting_modifiers(pip):
    for lasts in ("round", "battle", "always"):
        await pip("fighter modify", attribute="will", amount=1, source=lasts, lasts=lasts)
    await pip("fighter afflict", tokens=2)
    await pip("fighter wound", amount=5)
    assert "Stunned · Enfeebled" in (await pip("retinue show")).details
    assert "**Pip** ●● · Stunty" in (await pip("retinue reset")).details
    assert (await pip("fighter show")).attributes["Will"] == "4"


async def test_retinues_are_renamed_and_deleted_only_by_their_side(pip, bob):
    await pip("fighter create", name="Pip", ancestry="elf", retinue="Reserve")
    assert list(await pip.suggestions("check", "fighter")) == ["Pip (Watch)", "Pip (Reserve)"]
    assert "already a retinue" in (await pip("retinue rename", name="watch")).error
    await pip("fighter rename", name="Nettle", retinue="watch")
    assert (await pip("retinue rename", name="Ash")).text == "**Ash** · 2 fighters"
    assert "Nettle" in (await bob("retinue show", name="ash")).details
    assert "Keen" in (await bob("fighter show", fighter="nettle")).details
    for command, options in [
        ("retinue delete", {"name": "Ash"}),
        ("fighter wound", {"amount": 1, "fighter": "Pip"}),
        ("fighter delete", {"fighter": "Pip"}),
    ]:
        assert "not yours" in (await bob(command, **options)).error
    await pip("fighter delete", fighter="nettle")
    assert "its 1 fighter" in (await pip("retinue delete", name="ash")).text


async def test_200_fighters_page_and_the_201st_is_refused(ann):
    for batch in range(8):
        await ann("fighter create", name=f"{batch}{'*' * 58}", ancestry="orc", count=25)
    assert "200 fighters" in (await ann("fighter create", name="More", ancestry="orc")).error
    roster = await ann("retinue show")
    listed = roster.details.count("●●●")
    while "Next" in roster.buttons:
        await ann.press(roster, "Next")
        listed += roster.details.count("●●●")
    assert listed == 200


async def test_undoing_a_retinues_rename_takes_later_recruits_along(ann):
    await ann("fighter create", name="Ada", ancestry="Keen", retinue="Watch")
    await ann("retinue rename", name="Dawn")
    await ann("fighter create", name="Odo", ancestry="Keen")
    (rename,) = (await ann.suggestions("undo", "change", "Renamed")).values()
    undone = await ann.undo(change=rename)
    assert [each["retinue"] for each in (await sheets(ann)).values()] == ["Watch"] * 2
    await ann.press(undone, "Redo")
    assert [each["retinue"] for each in (await sheets(ann)).values()] == ["Dawn"] * 2
