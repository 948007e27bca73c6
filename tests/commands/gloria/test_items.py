import json

import pytest


@pytest.fixture
async def zoe(bob):
    await bob("sheet create", name="Zoë")
    return bob


async def sheet(person):
    return json.loads((await person("export")).files["sheets.json"])["characters"][0]


async def pack(person):
    items = (await sheet(person)).get("items", [])
    return [(item["name"], item.get("quantity", 1)) for item in items]


async def needs_approval(person, **fields):
    document = json.loads((await person("export")).files["sheets.json"])
    document["characters"][0] |= fields
    return "approval" in (await person.bring(json.dumps(document))).text


async def test_like_items_stack_and_namesakes_are_asked_about(gm, marcus):
    await marcus("item add", name="Rope", note="Hemp")
    assert "now 4" in (await marcus("item add", name="rope", quantity=3)).text
    assert "only 4" in (await marcus("item remove", name="Rope", quantity=5)).error
    assert "3 left" in (await marcus("craft discard", item="rope")).text
    await gm("item add", name="Rope", quality="superior", character="Marcus")
    assert "could mean" in (await marcus("item remove", name="Rope")).error
    await marcus("item remove", name="Rope (superior)")
    assert await pack(marcus) == [("Rope", 3)]


async def test_a_player_adds_only_plain_gear_and_none_when_locked(gm, marcus):
    assert "crafting" in (await marcus("item add", name="Axe", quality="superior")).error
    assert "Only a GM" in (await marcus("item add", name="Axe", modifier=-1)).error
    assert "too" in (await marcus("item add", name="Axe", tests="archery")).error
    assert not await needs_approval(marcus, items=[{"name": "Axe", "quantity": 2}])
    for name in ("Marcus", "Mule"):
        for crafted in ({"items": [{"name": "A", "properties": ["B"]}]}, {"blueprints": ["Axe"]}):
            assert await needs_approval(marcus, name=name, **crafted) == (name == "Marcus")
    await marcus("item add", name="Axe")
    await gm("campaign settings", locked=True)
    assert "locked" in (await marcus("item add", name="Axe")).error
    own = {"backstory": "Born at sea", "retired": True, "counters": {"Coin": {"value": 3}}}
    assert not await needs_approval(marcus, **own)
    await marcus("item remove", name="Axe")
    await marcus.undo()
    assert await pack(marcus) == [("Axe", 1)]


async def test_a_gift_is_announced_undone_and_redone_but_never_doubled(gm, marcus, zoe):
    await gm("item add", name="Shot", quantity=5, quality="superior", character="Marcus")
    assert "another" in (await marcus("item give", name="Shot", to="Marcus")).error
    card = await marcus("item give", name="shot", to="zoe", quantity=2)
    assert card.text == "Marcus gives Shot ×2 to Zoë." and not card.private
    undone = await marcus.undo()
    assert (await pack(marcus), await pack(zoe)) == ([("Shot", 5)], [])
    await marcus.press(undone, "Redo")
    assert (await pack(marcus), await pack(zoe)) == ([("Shot", 3)], [("Shot", 2)])
    await zoe("item remove", name="Shot")
    assert "built on" in (await marcus.undo()).error
    await zoe("sheet delete", character="Zoë")
    assert "built on" in (await marcus.undo()).error


async def test_a_gift_never_reveals_an_npc(gm, marcus):
    await marcus("item add", name="Coin")
    unknown = (await marcus("item give", name="Coin", to="Spy")).error
    await gm("sheet create", name="Spy", npc=True)
    assert (await marcus("item give", name="Coin", to="Spy")).error == unknown
    assert list(await marcus.suggestions("item give", "to")) == ["Marcus"]
    taken = await gm("item give", name="Coin", to="Spy", character="Marcus")
    given = await gm("item give", name="Coin", to="Marcus", character="Spy")
    assert (taken.text, given.text) == ("Marcus hands over Coin.", "Marcus receives Coin.")
    assert "Spy" not in (await marcus("log changes")).everything


async def test_a_player_neither_sheds_nor_multiplies_a_modifier(gm, marcus, zoe):
    await gm("item add", name="Charm", quantity=2, modifier=-1, character="Marcus")
    await marcus("trauma add", kind="physical", description="A limp")
    ruled = await gm("trauma modify", modifier=2, tests="climb, Reflexes", character="Marcus")
    assert ruled.text == "Marcus · A limp: TN +2 on Infantry Athletics, Reflexes"
    (charm,) = (await sheet(marcus))["items"]
    assert await needs_approval(marcus, items=[charm | {"quantity": 1}] * 2)
    assert await needs_approval(marcus, items=[charm | {"modifier": -5}])
    assert await needs_approval(marcus, name="Twin")
    assert "only a GM" in (await marcus("item give", name="Charm", to="Zoë")).error
    assert "only a GM" in (await marcus("trauma heal")).error
    assert "built on" in (await marcus.undo()).error

    card = await marcus("craft upgrade", item="Charm", property="Gilded")
    await gm.use_tool(card, "Approve")
    await marcus.press(card, "Roll", 11)
    assert [bool(item.get("modifier")) for item in (await sheet(marcus))["items"]] == [True, False]
    last = await marcus("item remove", name="Charm (functional, TN -1)")
    assert "only a GM" in last.error

    await gm("tn set", value=8)
    await marcus("roll", 12, 12, 12, 2, test="firearms")
    assert "no Trauma" in (await marcus("trauma heal")).error
