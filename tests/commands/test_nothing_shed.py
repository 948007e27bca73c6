"""No detour gets a player past a limit or a GM's ruling."""

import json

import pytest

from bot.models import limits
from bot.models.gloria.character import Character
from tests.support.league import behind, records


async def exported(player):
    (data,) = (await player("export")).files.values()
    return data


@pytest.mark.parametrize("plays", ["roll", "edit"])
async def test_a_gift_counts_against_its_giver_until_it_is_played(table, ann, bob, cat, plays):
    def nearly_full(scope):
        for number in range(limits.CHARACTERS_PER_PLAYER - 1):
            scope.put(Character(id=scope.new_id(), owner_id=ann.id, name=f"Extra {number}"))

    await behind(table, nearly_full)
    await ann("sheet create", name="Gift")
    await ann("sheet give", character="Gift", player=bob.member)
    await bob("sheet give", character="Gift", player=cat.member)
    await table.restart()
    assert "100 characters for one player" in (await ann("sheet create", name="More")).error
    if plays == "roll":
        await cat("roll", 5, test="archery")
    else:
        await cat("sheet rename", name="Mine")
    assert "⚠️" not in (await ann("sheet create", name="More", stats="Reflexes 1")).text
    if plays == "edit":
        assert "⚠️" not in (await cat.undo()).text


async def test_a_full_server_can_still_end_and_delete(table, gm, ann, bob, monkeypatch):
    for player, name in ((ann, "Pip"), (bob, "Grukk")):
        await player("fighter create", name=name, ancestry="Steady", retinue=f"{name}'s")
    await gm("league start")
    await gm("fight start")
    for player in (ann, bob):
        await player("league join")
    await ann("sheet create", name="Marcus")
    await bob.press(await ann("battle start", opponent=bob.member), "Accept", 6, 6, 1, 1)
    monkeypatch.setattr(limits, "RECORDS_PER_SERVER", 1)
    assert "records on a server" in (await ann("sheet create", name="More")).error
    assert "⚠️" not in (await ann("battle end", winner=bob.member)).text
    assert len(await records(table, "post-game")) == 2
    for answer in (await ann("sheet delete", character="Marcus"), await gm("fight end")):
        assert "⚠️" not in answer.text

    (file,) = (await gm("campaign export")).files.items()
    await gm.confirm("campaign erase")
    with monkeypatch.context() as patch:
        patch.setattr(limits, "ENDING_RECORDS", 1)
        assert "records on a server" in (await gm("campaign import", file=file)).error
    await gm.confirm("campaign import", file=file)
    assert len(await records(table, "post-game")) == 2


@pytest.mark.parametrize("fight_ends", [False, True])
async def test_deleting_and_importing_sheds_nothing_that_a_gm_laid_on(
    table, gm, marcus, fight_ends
):
    await marcus.press(await gm("fight start"), "Join", 9)
    await gm("fight harm", who="Marcus", amount=7)
    await gm("fight condition", who="Marcus", name="dazed", modifier=2)
    await gm("tn modify", amount=3, reason="curse", character="Marcus", hidden=True)
    tns, places = await records(table, "tn"), await records(table, "combatant")
    assert len(tns) == len(places) == 1
    file = await exported(marcus)
    await marcus("sheet delete", character="Marcus")
    if fight_ends:
        await gm("fight end")
    preview = await marcus.bring(file)
    done = await marcus.press(preview, "Confirm")
    assert await records(table, "tn") == tns
    assert await records(table, "combatant") == ([] if fight_ends else places)
    log = await marcus("log changes")
    assert "mported" in log.details and "curse" not in log.details + done.everything
    await marcus.undo()
    assert not await records(table, "character")
    await marcus.press(await marcus.bring(file), "Confirm")
    assert await records(table, "tn") == tns


@pytest.mark.parametrize("stage", ["ready", "proposed"])
async def test_a_project_on_a_players_new_sheet_is_a_proposal(table, gm, marcus, bob, stage):
    await gm("craft start", item="Lamp", skill="technology", tn=2, character="Marcus")
    file = (await exported(marcus)).decode()
    assert '"by_gm": true' in json.dumps(json.loads(file))
    await bob.press(await bob.bring(file.replace('"ready"', f'"{stage}"')), "Confirm")
    assert "proposal" in (await bob("craft roll")).error
    target = (await records(table, "project"))[-1].target
    assert (target.value, target.by_gm, target.set_by) == (2, False, bob.id)
    await gm.use_tool(await gm.pick(await gm("pending"), "Post a card", "Marcus's Lamp"), "Approve")
    assert "⚠️" not in (await bob("craft roll", 9)).text
