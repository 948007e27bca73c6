import pytest

from tests.support.careers import BAND, refused, sheets
from tests.support.files import sample


@pytest.fixture
async def band(ann):
    await ann.press(await ann.bring(BAND), "Confirm")
    await ann("fighter use", fighter="Odo")
    return ann


async def test_a_steady_fighter_buys_might_twice(table, band):
    given = await band("fighter xp", amount=14, reason="A long war")
    assert "now 14 XP" in given.text and "A long war" in given.text and not given.private
    first = await band("fighter advance", advancement="Might")
    assert "Mt 4 · 7 XP spent · 7 XP left" in first.text and not first.private
    for reduce in ({}, {"reduce": "Mt"}):
        error = await refused(table, band, "fighter advance", advancement="Mt", **reduce)
        assert "another attribute falls by 1" in error
    second = await band("fighter advance", advancement="Might", reduce="Will")
    assert "Mt 5 · Wi 2 · 7 XP spent · 0 XP left" in second.text
    card = await band("fighter show")
    assert (card.attributes["Might"], card.attributes["Will"]) == ("5", "2")
    assert "0 XP" in card.details and "Might +1, Will −1 · 7 XP" in card.details
    assert "Odo spent 7 XP on Might +1" in (await band("log changes")).details
    await band.undo()
    odo = (await sheets(band))["Odo"]
    assert (odo["xp"], odo["profile"]["Mt"], odo["profile"]["Wi"]) == (7, 4, 3)
    assert len(odo["advances"]) == 1


async def test_each_rule_of_advancing_refuses_by_name(table, band, bob):
    async def no(advancement, **options):
        return await refused(table, band, "fighter advance", advancement=advancement, **options)

    assert "Feat costs 3 XP, and Odo has 0" in await no("feat", name="Null")
    assert "only 0 XP" in await refused(table, band, "fighter xp", amount=-1)
    assert "not yours" in await refused(table, bob, "fighter xp", amount=1, fighter="Odo")
    await band("fighter xp", amount=60)
    assert "6 at most" in await no("M", reduce="CC")
    assert "Which feat" in await no("Outside feat")
    assert "no feat" in await no("feat", name="caster")
    assert "needs Will 4, and Odo has 3" in await no("Caster", name="Heal")
    await band("fighter advance", advancement="Wi")
    assert "one Light spell" in await no("Caster")
    assert "Light spell" in await no("Caster", name="Fireball")
    assert "Heal" in await band.suggestions("fighter advance", "name", "hea", advancement="Caster")
    for keyword, rule in (("Mortal", "with a Mortal"), ("Caster", "only one Caster")):
        await band("fighter details", fighter="Ada", keywords=keyword)
        assert rule in await no("Caster", name="Heal")
    await band("fighter details", fighter="Ada", keywords="none")
    assert "9 XP spent" in (await band("fighter advance", advancement="Caster", name="Heal")).text
    await band("fighter details", keywords="Vampire, Caster")
    assert "5 XP spent" in (await band("fighter advance", advancement="feat", name="Null")).text
    assert "already has" in await no("Outside feat", name="null")
    await band("fighter advance", advancement="W")
    card = await band("fighter show")
    assert "W 4/4" in card.text and "**Heal**" in card.details and "30 XP" in card.details
    await band("fighter details", handler="Ada")
    assert "companion" in await no("Skill")


@pytest.mark.parametrize("form", ["json", "csv"])
async def test_a_career_round_trips(table, band, bob, form):
    await band.press(
        await band.bring(b"Name,Retinue,Ancestry,XP,Misses\nAda,Band,Keen,40,1"), "Confirm"
    )
    for options in ({}, {"reduce": "CC"}):
        await band("fighter advance", advancement="Will", fighter="Ada", **options)
    await band("fighter advance", advancement="feat", name='A | "b"', fighter="Ada")
    await band.press(
        await band.bring(b"Name,Retinue,Ancestry,Captor\nAda,Band,Keen,The Mire"), "Confirm"
    )
    sheet = await band("fighter show", fighter="Ada")
    assert [sheet.attributes[each] for each in ("Movement", "Skill", "Will")] == ['6"', "3", "6"]
    assert "Crippled (M −1) · Doom" in (card := sheet.details)
    assert "Captive of The Mire · Misses the next battle" in card
    error = await refused(table, band, "fighter advance", advancement="Mt", fighter="Ada")
    assert "captive" in error
    before = await sheets(band)
    name, content = next(iter((await band("export", format=form)).files.items()))
    await bob.press(await bob.bring(content, name), "Confirm")
    assert await sheets(bob) == before
    assert "already just as" in (await band.press(await band.bring(content, name), "Confirm")).text


@pytest.mark.parametrize("choice", ["Confirm", "Replace"])
async def test_the_builders_newer_text_keeps_a_career(ann, choice):
    text = sample("retinues/feat.txt").replace(b"Mortal", b"Blood")
    await ann.press(await ann.bring(text), "Confirm")
    hurt = b"Name,Retinue,Ancestry,XP,Injuries\nAda,Test Band,Steady,20,Old Wound | W"
    await ann.press(await ann.bring(hurt), "Confirm")
    await ann("fighter advance", advancement="Might")
    await ann("fighter advance", advancement="Feat", name="Null")
    await ann("fighter advance", advancement="Caster", name="Bleed")
    newer = text.replace(b"Sk 3", b"Sk 4").replace(b"Some Feat", b"Other Feat")
    for _ in range(2):
        preview = await ann.bring(newer)
        await ann.press(preview, choice if choice in preview.buttons else "Confirm")
        ada = (await sheets(ann))["Ada"]
        assert [ada["profile"][each] for each in ("Mt", "Sk", "W")] == [4, 4, 2]
        assert (ada["xp"], len(ada["injuries"]), len(ada["advances"])) == (1, 1, 3)
        assert "Null" in ada["feats"] and "Caster" in ada["keywords"]
        assert [spell["name"] for spell in ada["spells"]] == ["Bleed"] and ada["wounds_left"] == 2


async def test_an_older_export_leaves_profile_and_career_in_step(band):
    await band("fighter xp", amount=7)
    name, older = next(iter((await band("export")).files.items()))
    await band("fighter advance", advancement="Might")
    for choice, expected in (("Confirm", (4, 1, 0)), ("Replace", (3, 0, 7))):
        await band.press(await band.bring(older, name), choice)
        odo = (await sheets(band))["Odo"]
        assert (odo["profile"]["Mt"], len(odo["advances"]), odo["xp"]) == expected
