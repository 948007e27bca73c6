import json
import random

import pytest

from tests.support.battle import foot
from tests.support.files import sample

NAMES = ["Ada", "Bea", "Cy"]


def random_action(draw, table):
    """Who acts, the command and its options. Some will be refused, as they would be in play."""
    gm, player = table.gm, draw.choice([table.ann, table.bob])
    name, number, word = draw.choice(NAMES), draw.randint(1, 3), draw.choice(["Rain", "=Luck", "é"])
    skill = draw.choice(["archery", "medicine"])
    return draw.choice(
        [
            (player, "sheet create", {"name": name, "stats": f"{skill} {number}"}),
            (gm, "sheet create", {"name": name, "npc": True}),
            (player, "sheet set", {"stat": skill, "value": number}),
            (player, "sheet attribute", {"name": word, "value": number}),
            (player, "sheet languages", {"names": word}),
            (player, "sheet rename", {"name": name}),
            (player, "sheet give", {"player": table.bob.member}),
            (player, "sheet delete", {"character": name}),
            (player, "trauma add", {"kind": "mental", "description": word}),
            (player, "trauma heal", {"trauma": word}),
            (gm, "xp award", {"amount": number}),
            (player, "xp spend", {"skill": skill, "cost": 1}),
            (gm, "tn set", {"value": number, "hidden": number == 1}),
            (gm, "tn modify", {"amount": number, "reason": word, "character": name}),
            (gm, "tn clear", {}),
            (player, "craft start", {"item": word, "skill": skill}),
            (gm, "craft modify", {"tn": number, "project": word}),
            (player, "craft abandon", {"project": word}),
            (gm, "campaign settings", {"xp_prices": f"1, {number}"}),
            (gm, "campaign prism", {"prism": "reflexes", "attributes": word}),
            (gm, "campaign gm", {"member": gm.member}),
            (player, "fighter create", {"name": name, "ancestry": "elf", "count": number}),
            (player, "fighter set", {"attribute": "wounds", "value": number}),
            (player, "fighter modify", {"attribute": "wounds", "amount": number, "source": word}),
            (player, "fighter unmodify", {"source": word}),
            (player, "fighter equip", {"item": "sword"}),
            (player, "fighter spell", {"name": word, "domain": "blood", "difficulty": 7}),
            (player, "fighter afflict", {"tokens": number}),
            (player, "fighter wound", {"amount": number}),
            (player, "fighter heal", {}),
            (player, "fighter delete", {"fighter": name}),
            (player, "retinue rename", {"name": word}),
            (player, "retinue reset", {}),
            (player, "retinue delete", {"name": word}),
            (draw.choice([gm, player]), "import", {"file": ("party.csv", sample("party.csv"))}),
            (player, "import", {"file": ("retinue.txt", sample("retinue.txt"))}),
        ]
    )


async def act(person, command, options):
    card = await person(command, **options)
    if card.message and "Confirm" in card.buttons:  # a form is no message
        await person.press(card, "Confirm")


async def state(table):
    """Every record, but for where its card is, who plays which sheet, and open questions."""
    rows = await table.rows("records")
    kept = (row for row in rows if row[3] not in ("choice", "wanted", "approval"))
    return [json.loads(row[-1]) | {"card": None} for row in kept]


@pytest.mark.parametrize("seed", range(4))
async def test_undo_restores_the_state_before_any_action(table, marcus, seed):
    draw, undone = random.Random(seed), 0
    for _ in range(90):
        action, before = random_action(draw, table), await state(table)
        await act(*action)
        if await state(table) != before:
            assert (await action[0].undo()).text.startswith("Undone"), action
            assert await state(table) == before, action
            undone += 1
            await act(*action)
    assert undone > 30


@pytest.mark.parametrize("seed", range(3))
async def test_export_erase_and_import_gives_back_the_same_campaign(table, gm, marcus, seed):
    draw = random.Random(seed)
    table.dice.spare = lambda sides: draw.randint(1, sides)
    for _ in range(60):
        await act(*random_action(draw, table))
        roller = draw.choice([table.ann, table.bob, gm])
        await roller("roll", test="archery", visibility=draw.choice(["public", "private", "blind"]))
    exported, before = (await gm("campaign export")).files["campaign.json"], await state(table)
    logs = await table.rows("rolls", "changes")
    await act(gm, "campaign erase", {})
    assert [row[3] for row in await table.rows("records", "rolls", "changes")] == ["campaign"]
    await act(gm, "campaign import", {"file": ("campaign.json", exported)})
    assert (await state(table), await table.rows("rolls", "changes")) == (before, logs)
    assert (await gm("campaign export")).files["campaign.json"] == exported


async def test_undo_walks_back_and_is_announced(marcus):
    await marcus("sheet set", stat="firearms", value=3)
    await marcus("roll", 5, test="firearms")
    undone = await marcus.undo()
    assert undone.text == "Undone: Marcus: Firearms +2 → +3" and not undone.private
    assert (await marcus.undo()).text == "Undone: Created Marcus"
    assert "no such change" in (await marcus("undo")).error
    assert (await marcus("log changes")).details.count("· undone") == 2
    assert "Firearms: 9" in (await marcus("log rolls")).text


async def test_undo_never_overwrites_a_later_edit(table, gm, marcus, bob):
    await marcus("sheet set", stat="firearms", value=3)
    await gm("sheet set", stat="firearms", value=4, character="Marcus")
    before = await table.rows()
    assert "Marcus has changed since" in (await marcus("undo")).error
    *_, label = await gm.suggestions("undo", "change", "firearms")
    assert "Only a GM" in (await bob("undo", change=label)).error
    assert await table.rows() == before
    await gm("undo")
    assert "Firearms +2 → +3" in (await gm("undo", change=label)).text
    assert "already undone" in (await gm("undo", change=label)).error


async def test_undo_refuses_what_was_built_on_or_is_no_longer_allowed(gm, marcus):
    await gm("tn set", character="Marcus")
    assert "“Marcus”, and the TN set for Marcus needs it" in (await marcus("undo")).error
    await marcus("sheet set", stat="firearms", value=1)
    await gm("campaign settings", locked=True)
    assert "locked" in (await marcus("undo")).error
    await marcus("sheet delete", character="Marcus")
    await marcus("sheet create", name="marcus")
    label, *_ = await marcus.suggestions("undo", "change", "deleted")
    assert "already a character" in (await marcus("undo", change=label)).error


async def test_what_a_roll_did_is_never_undone(gm, marcus):
    await marcus("fighter create", name="Pip", ancestry="elf")
    await marcus("fighter wound", amount=3)
    await marcus("fighter recover", 1)
    assert "Pip has changed since" in (await marcus("undo")).error
    assert not await gm.suggestions("undo", "change", "recover")


async def test_undoing_the_last_blow_brings_the_battle_back(ann, bob):
    for player in (ann, bob):
        await player("fighter create", name="Pip", ancestry="elf")
    battle = await ann("battle start", opponent=bob.member)
    await bob.press(battle, "Accept", 6, 6, 1, 1)
    await ann("fighter modify", attribute="will", amount=1, source="Oath")
    await bob("fighter wound", amount=9)
    await bob("fighter wound", amount=9)
    assert "Battle over" in foot(bob).text
    await bob("undo")
    assert "Round 1" in foot(bob).text and "Oath" in (await ann("fighter show")).details


async def test_stats_chart_the_faces_against_a_fair_die(gm, marcus):
    await marcus("roll", 12, 3, test="archery")
    await marcus("roll", 7, test="archery", visibility="blind")
    await marcus("dice", *list(range(1, 7)) * 10, expression="60d6")
    card = await marcus("log stats")
    assert card.text.splitlines() == [
        "d12: 2 rolled · mean 7.50 (fair: 6.5) · too few to judge",
        "d6: 60 rolled · mean 3.50 (fair: 3.5) · in line with a fair die",
    ]
    assert len(card.files) == 2
    await gm("dice", *[6] * 30, expression="30d6")
    assert "d12: 3 rolled" in (await gm("log stats")).text
    assert "uneven" in (await gm("log stats", player=gm.member)).text
