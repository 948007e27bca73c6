import pytest

from tests.support.files import sample

CURRENT = sample("retinue-current.txt")


@pytest.fixture
async def watch(ann):
    await ann.press(await ann.bring(CURRENT), "Confirm")
    return ann


@pytest.mark.parametrize(
    ("file", "fighter", "shown"),
    [
        ("retinue-current.txt", "Dame", ["Lord", "Leader", "325c", "Iron Discipline", "**Heal**"]),
        ("retinue.txt", "Dame", ["330c", "difficulty 11", "Medium Armor · Shield"]),
        ("retinues/blank-name.txt", "Hand 1", ["Mortal", "50c"]),
        ("retinues/bombs.txt", "Ada", ["primer 9", "Single Shot", "Smoke Bomb"]),
        ("retinues/brace.txt", "Ada", ["Equipment", "Brace of Pistols"]),
        ("retinues/claws.txt", "Ada", ["Wolf Beast", "+2 Mt / +1 Sk · axe"]),
        ("retinues/feat.txt", "Ada", ["Feats", "Some Feat", "**Sword**"]),
        ("retinues/same-names.txt", "Hand 2 (2)", ["Hand · Steady"]),
    ],
)
async def test_each_sample_imports_pasted_or_as_a_file(ann, file, fighter, shown):
    await ann.press(await ann.submit(await ann("import"), text=sample(file).decode()), "Confirm")
    card = await ann("fighter show", fighter=fighter)
    assert [each for each in shown if each not in card.details] == [] and not card.buttons
    again = await ann.press(await ann.bring(sample(file)), "Confirm")
    assert "already just as the file has them" in again.text


@pytest.mark.parametrize("choice", ["Confirm", "Replace"])
async def test_a_newer_copy_keeps_what_only_the_bot_knows(watch, choice):
    await watch("fighter wound", amount=1)
    await watch("fighter modify", attribute="skill", amount=1, source="Haste")
    await watch("fighter weapon", name="Heirloom", might="+3", skill="+3")
    await watch("fighter spell", name="Heal", domain="Light", difficulty=7)
    newer = CURRENT[: CURRENT.index(b"---\nOdo")].replace(
        b"Sa 3 \xc2\xb7 W 3", b"Sa 3 \xc2\xb7 W 4"
    )
    preview = await watch.bring(newer.replace(b"Armor, Shield", b"Armor").replace(b"325c", b"300c"))
    for told in ("Odo of The Ashen Watch is not in the file", "cost 325 → 300", "Shield → none"):
        assert told in preview.details
    await watch.press(preview, choice)
    card = await watch("fighter show")
    assert card.text.endswith("W 3/4") and ("Shield" in card.details) == (choice == "Confirm")
    assert all(kept in card.details for kept in ("Haste", "Heirloom", "difficulty 7"))


async def test_a_companion_follows_its_handler(watch):
    roster = await watch("retinue show")
    assert roster.text.endswith("3 fighters · 1 companion · 510c")
    assert "115c\n↳ **Hound**" in roster.details
    assert "3 red + 3 blue" in (await watch("attack", *[2] * 6, fighter="Hound")).details
    assert "follows Pip" in (await watch("fighter rename", fighter="Hound", retinue="B")).error
    await watch("fighter rename", fighter="Pip", name="Pippa", retinue="Scouts")
    hound = (await watch("fighter show", fighter="Hound")).details
    assert "Follows Pippa" in hound and "Scouts" in hound
    assert "with Hound" in (await watch("fighter delete", fighter="Pippa")).text
    await watch.undo()
    assert "↳ **Hound**" in (await watch("retinue show", name="Scouts")).details


async def test_gear_that_differs_updates_in_a_press(ann, bob):
    await ann.press(
        await ann.bring(sample("retinue.txt").replace(b"Sword", b"War Hammer")), "Confirm"
    )
    card = await ann("fighter show")
    assert "**Greathammer** +3 Mt" in card.details and "⚠️" in card.details
    update = card.action("Update gear")
    assert "not yours" in (await bob.send_action(update)).error
    await ann.press(card, "Update gear")
    assert "War Hammer" not in card.details and not card.buttons
    assert "already matches" in (await ann.send_action(update)).error
    await ann.undo()
    assert "War Hammer" in (await ann("fighter show")).details


async def test_a_fighter_is_filled_in_without_the_builder(ann):
    assert "Sword, Dagger" in await ann.suggestions("fighter create", "weapon", "Sword, dag")
    await ann("fighter create", name="Rex", ancestry="Keen")
    await ann("fighter create", name="Ada", ancestry="Keen", weapon="Sword, Dagger")
    assert {"Sword", "Dagger"} <= set(await ann.suggestions("attack", "weapon"))
    assert "no weapon with Spell focus" in (await ann("fighter equip", focus="Will")).error
    assert "as the item" in (await ann("fighter equip", equipment="buckler")).error
    await ann("fighter equip", item="staff", focus="will", equipment="Rope x3, Wand")
    await ann("fighter equip", item="fireball")
    await ann("fighter unequip", item="rope")
    card = await ann(
        "fighter details", keywords="Leader, Caster", cost=90, role="Sage", feats="Null"
    )
    for shown in (
        "focuses Will",
        "Rope ×2, Wand",
        "difficulty 13",
        "Leader · Caster",
        "90c",
        "Null",
    ):
        assert shown in card.details
    assert "Leader" not in (await ann("fighter details", keywords="none")).details
    assert "Follows Ada" in (await ann("fighter details", fighter="Rex", handler="ada")).details
    assert "no companions of its own" in (await ann("fighter details", handler="Rex")).error


@pytest.mark.parametrize(("taken", "amount"), [(1, -2), (2, -2), (2, -5), (0, -5), (2, 3)])
async def test_a_modifier_to_wounds_that_comes_and_goes_heals_nothing(watch, taken, amount):
    if taken:
        await watch("fighter wound", amount=taken)
    await watch("fighter modify", attribute="W", amount=amount, source="Curse")
    await watch("fighter unmodify", source="Curse")
    assert (await watch("fighter show")).text.endswith(f"W {3 - taken}/3")
