"""Paying once, whichever way a thing arrives; and what the treasury's card can do."""

import json
from dataclasses import replace

import pytest
from sqlalchemy import delete

from bot.models.noctvale.captive import Captivity
from bot.rules.noctvale.retinue import Fallen
from bot.services.noctvale.roster import treasuries
from bot.storage.tables import edits
from tests.commands.noctvale.test_treasury import NAME, WATCH, exported, purse
from tests.support.battle import offers
from tests.support.league import behind, edit, records, sheet

WITH_MAUL = WATCH.replace(b"325c", b"360c").replace(
    b"Feats: To Me", b"  Maul | 2 | - | +3 | - | -\nFeats: To Me"
)


@pytest.fixture
async def entered(ann, gm):
    """It cost 510, so 490 Crowns are left."""
    await bring(ann, WATCH)
    await gm("league start")
    await ann("league join")
    return ann


async def bring(person, file, choice="Confirm"):
    preview = await person.bring(file)
    await person.press(preview, choice)


async def slay(table, name):
    fighter = await sheet(table, name)
    await behind(table, lambda scope: treasuries.slay(scope, fighter, "A fall"))


async def stash(table):
    return next(each.stash for each in await records(table, "retinue") if each.name == NAME)


@pytest.mark.parametrize("locked", [False, True])
async def test_gear_bought_in_the_bot_is_not_bought_again_by_a_text(table, entered, gm, locked):
    await gm("campaign settings", locked=locked)
    await entered("fighter equip", item="Maul", price=30)
    await bring(entered, WATCH)
    assert await stash(table) == ("Maul",)
    preview = await entered.bring(WITH_MAUL)
    assert "Maul for Dame Ysolde, from the stash: 0 Crowns" in preview.details
    await entered.press(preview, "Confirm")
    assert await stash(table) == () and await purse(entered) == "460 Crowns · 0 Relics"
    assert [w.name for w in (await sheet(table, "Dame Ysolde")).weapons] == ["Sword", "Maul"]


async def test_a_text_lists_its_bill_and_stashes_what_it_swaps(table, entered):
    odo = WATCH[WATCH.index(b"---\nOdo") : WATCH.index(b"---\nRules")]
    newer = WATCH.replace(odo, odo + odo.replace(b"Odo", b"Wat")).replace(b"325c", b"205c")
    newer = newer.replace(b"Sword | 1", b"Mace | 1").replace(b"Medium Armor, ", b"")
    preview = await entered.bring(newer)
    assert "pays 90 Crowns, and keeps 400" in preview.text
    assert "Bought Mace for Dame Ysolde: 20 Crowns\nRecruited Wat: 70 Crowns" in preview.details
    await entered.press(preview, "Confirm")
    assert await stash(table) == ("Sword", "Medium Armor")
    assert [w.name for w in (await sheet(table, "Dame Ysolde")).weapons] == ["Mace"]
    await entered.undo()
    assert await stash(table) == () and await purse(entered) == "490 Crowns · 0 Relics"


async def test_replace_stashes_what_a_table_leaves_out(table, entered):
    row = f"Name,Retinue,Ancestry,Cost\nPip,{NAME},Stunty,115"
    await bring(entered, row, "Replace")
    assert await stash(table) == ("Crossbow",)


@pytest.mark.parametrize(
    ("fate", "form"),
    [("delete", "json"), ("delete", "csv"), ("delete", "builder"), ("rename", "json")],
)
async def test_a_player_gets_one_purse_and_one_line(table, entered, bob, form, fate):
    ann = entered
    await bob("fighter create", name="Grukk", ancestry="Stout", retinue="Mire")
    await bob("league join")
    await bob.press(await ann("league report", opponent=bob.member, result="win"), "Confirm")
    await ann("retinue treasury", crowns=-100, relics=2)
    await ann("league leave")
    file = WATCH if form == "builder" else await exported(ann, format=form)
    await ann(f"retinue {fate}", name=NAME if fate == "delete" else "Old")
    await bring(ann, file)
    assert "treasury 390 Crowns" in (await ann("league join", retinue=NAME)).text
    assert await purse(ann, retinue=NAME) == "390 Crowns · 2 Relics"
    shown = await ann("league show")
    assert (
        f"{NAME} leads with 3 points" in shown.text
        and len(shown.details.split("```")[1].split("\n")[2:-1]) == 2
    )


async def test_joining_with_the_wrong_retinue_is_put_right(ann, gm):
    await ann("fighter create", name="Spare", ancestry="Keen", weapon="Sword", retinue="Spares")
    await bring(ann, WATCH)
    await gm("league start")
    joined = await ann("league join", retinue="Spares")
    assert "gains 975 Crowns" in joined.text and "No cost was given for Spare" in joined.text
    await ann("league leave")
    assert "No cost" not in (await ann("league join", retinue=NAME)).text
    assert await purse(ann, retinue=NAME) == "490 Crowns · 0 Relics"
    assert await purse(ann, retinue="Spares") == "0 Crowns · 0 Relics"
    assert "1 retinue," in (await ann("league show")).text


@pytest.mark.parametrize(
    ("who", "form"),
    [("captive", "json"), ("captive", "builder"), ("captor", "json"), ("captor", "csv")],
)
async def test_a_captivity_outlasts_export_deletion_and_import(table, entered, bob, who, form):
    ann = entered
    await bob("fighter create", name="Grukk", ancestry="Stout", retinue="Mire")
    await bob("league join")
    await capture(table, "Odo", "Mire")
    mover, name = (ann, NAME) if who == "captive" else (bob, "Mire")
    await mover("league leave")
    file = WATCH if form == "builder" else await exported(mover, format=form)
    await mover("retinue delete", name=name)
    await bring(mover, file)
    await mover("league join")
    assert "Captive" in (await ann("fighter show", fighter="Odo")).details
    await ann.press(await bob("captive", ransom=40), "Accept")
    assert await purse(ann) == "450 Crowns · 0 Relics"
    assert await purse(bob) == "1040 Crowns · 0 Relics"


async def capture(table, name, holder):
    fighter = await sheet(table, name)
    (mire,) = (each for each in await records(table, "retinue") if each.name == holder)
    held = {"owner_id": fighter.owner_id, "fighter_id": fighter.id, "holder_id": mire.id}
    await edit(table, name, captor="the enemy")
    await behind(table, lambda scope: scope.put(Captivity(id=scope.new_id(), **held)))


async def test_the_stash_is_sold_from_or_discarded(table, entered, gm, bob):
    ann = entered
    for item in ("Shield", "Sword"):
        await ann("fighter unequip", item=item)
    assert not (await bob("retinue treasury", retinue=NAME)).components
    card = await ann("retinue treasury")
    form = await ann.pick(card, "Sell or discard", "Shield")
    sale = form.result.modal["custom_id"]
    assert "not yours" in (await bob.send_action(sale, form={"price": "12"})).error
    assert "from 0 to" in (await ann.send_action(sale, form={"price": "-1"})).error
    (told,) = (await ann.submit(form, price="12")).followups
    assert not told.private and "Sold Shield (+12 Crowns)" in told.text
    assert "no longer in the stash" in (await ann.send_action(sale, form={"price": "12"})).error
    await ann.undo()
    await gm("campaign settings", locked=True)
    for price in ("12", "0"):
        assert "locked" in (await ann.send_action(sale, form={"price": price})).error
    await gm.send_action(sale, form={"price": "0"})
    assert await stash(table) == ("Sword",) and await purse(ann) == "490 Crowns · 0 Relics"


async def test_a_long_stash_turns_pages(ann):
    await ann("fighter create", name="Pip", ancestry="Keen")
    await ann("retinue treasury", crowns=1)
    file = json.loads(await exported(ann))
    file["retinues"][0]["stash"] = [f"Thing {n}" for n in range(27)]
    await bring(ann, json.dumps(file))
    card = await ann("retinue treasury")
    await ann.press(card, "Next")
    assert offers(card, "Sell") == ["Thing 25", "Thing 26"] and card.buttons == ["Previous"]


@pytest.mark.parametrize("version", [2, 3])
async def test_edited_figures_and_debts_come_in_as_a_ledger(table, ann, bob, gm, version):
    await ann("fighter create", name="Pip", ancestry="Keen")
    await ann("retinue treasury", crowns=80)
    file = json.loads(await exported(ann)) | {"version": version}
    file["retinues"][0] |= {"crowns": -20, "relics": -1}
    file["fighters"][0]["xp"] = -2
    await bring(ann, json.dumps(file))
    await bring(bob, await exported(ann))
    await bring(gm, await exported(ann, format="csv"))
    assert "owes 2 XP" in (await gm("fighter show")).details
    assert await purse(bob) == "owes 20 Crowns · owes 1 Relic"
    assert "Brought forward (-100 Crowns, -1 Relic)" in (await bob("retinue treasury")).details
    assert "debt" in (await bob("fighter equip", item="Maul", price=5)).error
    assert "owes 15 Crowns" in (await bob("retinue treasury", crowns=5)).text


async def test_a_campaigns_file_with_edited_figures_is_balanced(table, entered, gm):
    ((name, data),) = (await gm("campaign export", logs=False)).files.items()
    await gm.confirm(
        "campaign import",
        file=(name, data.replace(b':490,"relics":0,"stash', b':7,"relics":0,"stash')),
    )
    (retinue,) = await records(table, "retinue")
    assert retinue.crowns == sum(each.crowns for each in retinue.history) == 7


async def test_a_gm_brings_back_the_slain(table, entered, gm):
    ann = entered
    await edit(table, "Pip", xp=4)
    await slay(table, "Pip")
    await ann("retinue rename", name="Embers")
    assert not offers(await ann("retinue treasury"), "bring back")
    card = await gm("retinue treasury", retinue="Embers")
    menu = card.menu("bring back")
    pip = [next(each["value"] for each in menu["options"] if each["label"] == "Pip")]
    assert "Only a GM" in (await ann.send_action(menu["custom_id"], values=pip)).error
    assert "follows Pip" in (await gm.pick(card, "bring back", "Hound")).error
    (told,) = (await gm.pick(card, "bring back", "Pip")).followups
    assert not told.private and "Pip was brought back" in told.text
    roster = (await ann("retinue show")).details
    assert "4 XP\n↳ **Hound**" in roster and "Roll of the dead" not in roster
    assert "no longer on the roll" in (await gm.send_action(menu["custom_id"], values=pip)).error
    await gm.undo()
    assert "Roll of the dead\n**Pip**" in (await ann("retinue show")).details
    await gm.send_action(menu["custom_id"], values=pip)
    assert (await sheet(table, "Hound")).retinue == "Embers"


async def test_the_slain_are_found_by_name_or_else_come_back_by_file(table, entered, gm):
    ann = entered
    await slay(table, "Odo")
    (retinue,) = await records(table, "retinue")
    older = replace(retinue, dead=(Fallen("Odo", "The Barber Surgeon"),))
    await behind(table, lambda scope: scope.put(older))
    card = await gm("retinue treasury", retinue=NAME)
    assert (await gm.pick(card, "bring back", "Odo")).followups
    await gm.undo()
    await table.execute(delete(edits))
    card = await gm("retinue treasury", retinue=NAME)
    assert "/import a file that holds Odo" in (await gm.pick(card, "bring back", "Odo")).error
    (request,) = (await ann.press(await ann.bring(WATCH), "Confirm")).followups
    await gm.use_tool(request, "Approve")
    await gm.pick(card, "bring back", "Odo")
    assert "Roll of the dead" not in card.details
