import json

import pytest

from tests.support.files import sample

WATCH = sample("retinue-current.txt")
NAME = "The Ashen Watch"
INJURY = {"name": "Limp", "attribute": "M", "amount": -1, "doom": True}


@pytest.fixture
async def watch(ann):
    await ann.press(await ann.bring(WATCH), "Confirm")
    return ann


@pytest.fixture
async def entered(watch, gm):
    """It cost 510, so 490 Crowns are left."""
    await gm("league start")
    await watch("league join")
    return watch


async def purse(person, **options):
    return (await person("retinue treasury", **options)).text.partition(" · ")[2]


async def exported(person, **options):
    (data,) = (await person("export", **options)).files.values()
    return data


async def wound(owner, name):
    """By the owner's own file."""
    file = json.loads(await exported(owner))
    fighter = next(each for each in file["fighters"] if each["name"] == name)
    fighter |= {"injuries": [INJURY], "misses": 1}
    await owner.press(await owner.bring(json.dumps(file)), "Confirm")


async def slay(owner, name):
    """The surgeon does it, for 50 Crowns."""
    await wound(owner, name)
    assert "Slain" in (await owner("fighter surgeon", 1, 1, fighter=name)).everything


async def test_the_books_work_with_no_league(watch, bob):
    added = await watch("retinue treasury", crowns=20, relics=12, reason="A bet")
    assert not added.private and "A bet (+20 Crowns, +12 Relics)" in added.text
    assert "1 to 8" in (await watch("retinue sell", relics=9)).error
    for relics in (3, 8):
        await watch("retinue sell", relics=relics)
    assert "has 1" in (await watch("retinue sell", relics=2)).error
    assert "cannot spend more" in (await watch("retinue treasury", crowns=-171)).error
    assert "not yours" in (await bob("retinue treasury", crowns=1, retinue=NAME)).error
    assert (await watch("fighter equip", item="Rapier")).private
    assert await purse(bob, retinue=NAME) == "170 Crowns · 1 Relic"
    assert not (await watch("fighter equip", item="Maul", price=30)).private
    await watch("fighter unequip", item="Maul", stash=True)
    shown = (await watch("retinue treasury")).details
    assert "Stash\nMaul" in shown and "Bought Maul" in shown and "(-30 Crowns)" in shown


async def test_a_league_charges_for_recruits_and_gear(entered):
    ann = entered
    recruit = {"name": "Hand", "ancestry": "Steady", "weapon": "Sword", "count": 2}
    assert "plus 25 Crowns" in (await ann("fighter create", **recruit)).error
    assert "costs 500 Crowns" in (await ann("fighter create", **recruit, price=250)).error
    hired = await ann("fighter create", **recruit, price=75)
    assert not hired.private and "Crowns 490 → 340" in hired.text
    await ann("fighter equip", item="Light Armor")
    bought = await ann("fighter equip", item="Heavy Armor", price=100)
    assert "Crowns 290 → 190" in bought.text and "stash: adds Light Armor" in bought.text
    taken = await ann("fighter equip", item="Light Armor", fighter="Hand 2")
    assert "cost 75 → 125" in taken.text and "Crowns" not in taken.text
    await ann.undo()
    await ann.undo()
    assert await purse(ann) == "290 Crowns · 0 Relics"
    assert "Stash" not in (await ann("retinue show")).details
    await ann("retinue treasury", relics=2)
    assert "one sale after each battle" in (await ann("retinue sell", relics=1)).error


@pytest.mark.parametrize("locked", [False, True])
async def test_the_builders_newer_text_pays_for_what_it_adds(entered, gm, locked):
    ann = entered
    await gm("campaign settings", locked=locked)
    newer = WATCH.replace(b"Armor, Shield", b"Armor, Tower Shield")
    assert "cannot spend more" in (await ann.bring(newer.replace(b"325c", b"900c"))).error
    preview = await ann.bring(newer.replace(b"325c", b"350c"))
    assert "pays 50 Crowns" in preview.text and await purse(ann) == "490 Crowns · 0 Relics"
    (news,) = (await ann.press(preview, "Confirm")).followups
    assert not news.private and "Crowns 490 → 440" in news.text and "Tower Shield" in news.text
    assert "pays" not in (await ann.bring(newer.replace(b"325c", b"350c"))).text
    await gm.undo(change=next(iter((await gm.suggestions("undo", "change", "Imported")).values())))
    assert await purse(ann) == "490 Crowns · 0 Relics"


OTHER_CHANGES = [
    ("fighter set", {"attribute": "Might", "value": 5}),
    ("fighter modify", {"attribute": "Might", "amount": 1, "source": "Boon", "lasts": "always"}),
    ("fighter xp", {"amount": 3}),
    ("fighter details", {"feats": "Null"}),
    ("fighter details", {"cost": 1}),
    ("fighter equip", {"item": "Maul", "price": 0}),
    ("fighter weapon", {"name": "Heirloom", "might": "+3", "skill": "+3"}),
    ("fighter spell", {"name": "Hex", "domain": "Light", "difficulty": 7}),
    ("fighter create", {"name": "Waif", "ancestry": "Keen", "price": 0}),
    ("fighter rename", {"fighter": "Odo", "retinue": "Reserves"}),
    ("fighter delete", {"fighter": "Odo"}),
    ("retinue treasury", {"crowns": 5}),
]


async def test_any_other_change_is_announced_and_the_lock_covers_it(entered, gm):
    for command, options in OTHER_CHANGES:
        assert not (await entered(command, **options)).private, command
        await entered.undo()
    await gm("campaign settings", locked=True)
    for command, options in OTHER_CHANGES:
        assert "locked" in (await entered(command, **options)).error, command


async def test_what_is_paid_for_works_when_locked(entered, gm):
    ann = entered
    await ann("fighter xp", amount=10)
    await ann("fighter equip", equipment="One-handed weapon")
    await ann("fighter unequip", item="One-handed weapon")
    await gm("campaign settings", locked=True)
    for command, options in [
        ("fighter advance", {"advancement": "Skill"}),
        ("fighter advance", {"advancement": "feat", "name": "Null"}),
        ("fighter unequip", {"item": "Shield"}),
        ("fighter create", {"name": "Hand", "ancestry": "Steady", "price": 50}),
        ("fighter equip", {"item": "Shield"}),
        ("fighter equip", {"item": "Maul"}),
        ("fighter equip", {"item": "Rapier"}),  # the found weapon, so it is free
        ("fighter wound", {"amount": 1}),
        ("retinue reset", {}),
    ]:
        assert not (await ann(command, **options)).private, command
    await ann("fighter rename", fighter="Pip", name="Pippa")
    assert (await ann("retinue rename", name="Embers")).text.startswith("**Embers**")
    assert await purse(ann, retinue="Embers") == "405 Crowns · 0 Relics"
    await ann.undo()
    assert "Hand" in (await ann("retinue show", name=NAME)).details
    assert "/league leave" in (await ann("retinue delete", name=NAME)).error


async def test_one_sale_after_a_battle_even_when_locked(table, entered, gm, bob):
    ann = entered
    await bob("fighter create", name="Grukk", ancestry="Stout")
    await bob("league join")
    await gm("campaign settings", locked=True)
    await gm("retinue treasury", relics=5, retinue=NAME)
    await bob.press(await ann("league report", opponent=bob.member, result="draw"), "Confirm")
    card = await ann("postgame")
    await ann.press(card, "Roll", 1, 2, 1, 1, 1)
    assert "+40 Crowns, -3 Relics" in (await ann("retinue sell", relics=3)).text
    assert "one sale after each battle" in (await ann("retinue sell", relics=1)).error


async def test_a_player_clears_no_injury(entered):
    await wound(entered, "Odo")
    file = json.loads(await exported(entered))
    for fighter in file["fighters"]:
        fighter["misses"] = 0
    assert "only a GM can clear Odo's" in (await entered.bring(json.dumps(file))).details
    assert "only a GM" in (await entered("fighter rename", fighter="Odo", retinue="Spa")).error


async def test_an_old_export_brings_back_nothing_without_a_gm(watch, gm):
    ann = watch
    await ann("retinue treasury", crowns=5000)
    rich = await exported(ann)
    await slay(ann, "Odo")
    await gm("league start")
    await ann("league join")
    before = await purse(ann)
    for file in (WATCH, rich):
        preview = await ann.bring(file)
        assert "only a GM can bring back the Slain" in preview.details
    await ann("league leave")
    preview = await ann.bring(rich)
    assert "treasury and history back" in preview.details and "the Slain" in preview.details
    (request,) = (await ann.press(preview, "Confirm")).followups
    assert await purse(ann) == before
    await gm.use_tool(request, "Approve")
    assert await purse(ann) == "5000 Crowns · 0 Relics"
    assert "**Odo**" in (await ann("retinue show")).details


async def test_a_retinue_outlives_its_last_fighter_and_travels_whole(table, ann, bob, cat):
    await ann("fighter create", name="Odo", ancestry="Keen", weapon="Sword", retinue="Few")
    await ann("fighter unequip", item="Sword", stash=True)
    await ann("retinue treasury", crowns=80, relics=2, reason="Inheritance")
    await ann("fighter create", name="Escort", ancestry="Keen")
    await slay(ann, "Odo")
    await ann("fighter delete", fighter="Escort")
    await ann("retinue rename", name="None Left")
    await table.restart()
    books = (await ann("retinue treasury")).everything
    assert all(each in books for each in ("30 Crowns", "Sword", "**Odo**", "Inheritance"))
    assert "0 fighters" in (await ann("retinue show")).text
    assert "has no fighters" in (await ann("battle start", opponent=bob.member)).error
    assert "json" in (await ann("export", format="csv")).error
    (mydata,) = (await ann("mydata export")).files.values()
    for person, file in ((bob, await exported(ann, name="None Left")), (cat, mydata)):
        await person.press(await person.bring(file), "Confirm")
        assert (await person("retinue treasury")).everything == books
    await ann("retinue delete", name="None Left")
    await ann.undo()
    assert (await ann("retinue treasury")).everything == books
    assert "None Left" in (await ann("fighter create", name="Heir", ancestry="Keen")).details
    for person in (ann, bob, cat):
        await person.confirm("mydata erase")
    assert "Inheritance" not in str(await table.rows("records", "changes"))
