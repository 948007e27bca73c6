"""An undo that was not meant must lose nothing."""

from datetime import timedelta

import pytest


async def test_undo_asks_before_it_removes_a_sheet_and_redo_brings_it_back(marcus):
    await marcus("roll", 5, test="firearms")
    asked = await marcus("undo")
    assert asked.private and "Created Marcus" in asked.text and "removes Marcus" in asked.text
    await marcus.press(asked, "Keep it")
    assert "Marcus" in (await marcus("sheet show")).text
    undone = await marcus.undo()
    redo = undone.action("Redo")
    assert (await marcus.press(undone, "Redo")).text == "Redone: Created Marcus"
    assert "already redone" in (await marcus.send_action(redo)).error
    assert "Firearms: 8" in (await marcus("log rolls", character="Marcus")).text


async def test_even_a_fresh_undo_asks_if_it_removes_a_sheet(marcus):
    assert "removes Marcus" in (await marcus("undo")).text


async def test_a_fresh_edit_is_undone_at_once_however_much_one_looks(marcus):
    await marcus("sheet set", stat="firearms", value=3)
    for look in ("sheet show", "log changes", "help"):
        await marcus(look)
    assert (await marcus("undo")).text == "Undone: Marcus: Firearms +2 → +3"


@pytest.mark.parametrize("since", ["roll", "idle edit", "idle import", "campaign", "hour"])
async def test_undo_asks_if_anything_was_done_since(table, gm, since):
    await gm("sheet create", name="Ada")
    await gm("sheet set", stat="firearms", value=3)
    match since:
        case "roll":
            await gm("roll", 5, test="archery")
        case "idle edit":
            await gm("sheet set", stat="firearms", value=3)
        case "idle import":
            await gm.press(await gm.bring("Name,Firearms\nAda,3"), "Confirm")
        case "campaign":
            await gm("campaign create", name="The North")
        case "hour":
            table.now += timedelta(minutes=61)
    asked = await gm("undo")
    assert asked.buttons == ["Undo", "Keep it"] and "Firearms +0 → +3" in asked.text
    assert (await gm("sheet show")).rows["Firearms"][0] == "+3"


@pytest.mark.parametrize("leaving", ["Escape", "battle end"])
async def test_undo_after_a_battle_takes_no_fighter_unasked(table, ann, bob, leaving):
    table.dice.spare = lambda sides: 3
    for player in (ann, bob):
        await player("fighter create", name="Pip", ancestry="elf", count=3)
    await ann("fighter wound", amount=9, fighter="Pip 3")
    await ann("fighter wound", amount=9, fighter="Pip 3")
    card = await ann("battle start", opponent=bob.member)
    await bob.press(card, "Accept", 6, 6, 1, 1)
    if leaving == "Escape":
        await ann.pick(card, "Activate", "Pip 1")
        await ann.press(card, "Escape")
        await ann.press(card, "Leave the field")
    else:
        await ann("battle end")
    await ann("undo")
    assert "Pip 2" in (await ann("retinue show")).everything


async def test_undo_goes_by_field(gm, marcus):
    await marcus("sheet set", stat="firearms", value=3)
    await gm("xp award", amount=5)
    await gm("sheet set", stat="archery", value=1, character="Marcus")
    await marcus.undo()
    sheet = await marcus("sheet show")
    assert (sheet.rows["Firearms"][0], sheet.rows["Archery"][0]) == ("+2", "+1")
    assert "5 XP" in sheet.details


async def test_on_locked_sheets_a_bought_rank_is_not_refunded(gm, marcus):
    await gm("xp award", amount=5)
    await gm("campaign settings", locked=True)
    await marcus("xp spend", skill="firearms", cost=5)
    await marcus("roll", 5, test="firearms")
    assert "locked" in (await marcus("undo")).error
    label, *_ = await gm.suggestions("undo", "change", "spent")
    await gm.undo(change=label)
    assert "5 XP" in (await marcus("sheet show")).details


async def test_a_player_cannot_undo_or_redo_what_is_not_theirs(gm, marcus, bob):
    await gm("xp award", amount=5)
    award, *_ = (await gm.suggestions("undo", "change")).values()
    assert "Only a GM" in (await marcus("undo", change=award)).error
    await marcus("sheet languages", names="Latin")
    undone = await marcus("undo")
    assert "Only a GM" in (await bob.press(undone, "Redo")).error
    await gm("sheet create", name="Warden", npc=True)
    secret, *_ = (await gm.suggestions("undo", "change")).values()
    assert "no such change" in (await marcus("undo", change=secret)).error


async def test_an_undone_apply_reopens_its_card(table, ann, bob):
    await ann("fighter create", name="Pip", ancestry="elf", weapon="Sword")
    await bob("fighter create", name="Grukk", ancestry="dwarf")
    table.dice.spare = lambda sides: 5
    card = await ann("attack", target="Grukk")
    table.dice.spare = lambda sides: 1
    await bob.press(card, "Defend")
    waiting = card.text
    (apply,) = (label for label in card.buttons if label.startswith("Apply"))
    await bob.press(card, apply)
    assert card.text != waiting
    await bob.undo()
    assert card.text == waiting and apply in card.buttons


async def test_undo_finds_the_last_change_after_the_clock_steps_back(table, marcus):
    await marcus("sheet set", stat="firearms", value=3)
    table.now -= timedelta(days=1)
    await table.restart()
    await marcus("sheet set", stat="archery", value=1)
    assert (await marcus.undo()).text == "Undone: Marcus: Archery +0 → +1"


async def test_an_undone_healing_can_be_confirmed_again(gm, marcus):
    await marcus("trauma add", kind="physical", description="A limp")
    roll = await marcus("roll", 12, 12, 12, 5, test="firearms")
    action = (await gm.press(roll, "GM tools")).action("Heal Trauma")
    await gm.send_action(action)
    await gm.undo()
    assert "is healed" in (await gm.send_action(action)).text
