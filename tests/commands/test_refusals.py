"""What Discord refuses or passes over in silence: role pings, AutoMod, and edits of old cards."""

import asyncio

import discord
import pytest

from bot.cards.card import Chart
from bot.cards.chart import draw
from bot.dispatch import edge, editor, wire
from tests.commands.test_waiting import pinged

EDITS = "/channels/*/messages/*"


async def blind(player):
    return (await player("roll", 7, test="firearms", visibility="blind")).followups


@pytest.fixture
async def invited(table):
    """SimCord lets the bot mention every role, which its invite does not ask for."""
    guild = table.bot.get_guild(table.guild.id)
    for role in (each for each in guild.roles if each.managed or each.is_default()):
        allowed = role.permissions.value & ~discord.Permissions(mention_everyone=True).value
        table.env.backend.edit_role(guild.id, role.id, {"permissions": allowed})
    await table.env.settle()
    return guild


async def test_a_role_that_would_notify_nobody_gives_way_to_people(table, gm, marcus, invited):
    await blind(marcus)
    assert pinged(table) == [invited.owner_id]
    role = table.guild.create_role("Keepers")
    keeper = table.join("Keeper", roles=[role])
    await gm("campaign gm", role=role)
    await blind(marcus)
    assert pinged(table) == [invited.owner_id]
    await keeper("tn set", value=5)
    (ping,) = await blind(marcus)
    assert pinged(table) == [keeper.id] and "<@&" not in ping.text
    await keeper("notify", pings=False)
    assert not await blind(marcus)


async def test_a_mentionable_role_is_pinged_in_place_of_people(table, gm, marcus, invited):
    role = table.guild.create_role("Keepers", mentionable=True)
    await gm("campaign gm", role=role)
    await table.join("Keeper", roles=[role])("tn set", value=5)
    await blind(marcus)
    assert pinged(table) == [role.id]


@pytest.mark.parametrize("late", [False, True])
async def test_automod_gets_the_user_a_reply_without_the_words(table, marcus, late, monkeypatch):
    monkeypatch.setattr(edge, "DEFER_AFTER_SECONDS", 0 if late else 2)
    sheet, menu = await marcus("sheet show"), "Roll a skill"
    path, code = ("/webhooks/*", 240000) if late else ("/interactions/*", 200000)
    table.env.inject_error("POST", path, status=400, code=code, message="Blocked: gadzooks")
    told = await marcus("roll", 7, test="firearms", note="gadzooks")
    assert "AutoMod" in told.error and "gadzooks" not in told.everything
    assert "gadzooks" in (await marcus("log rolls")).everything
    table.env.inject_error("POST", "/webhooks/*", status=400, code=240000)
    assert "AutoMod" in (await marcus.pick(sheet, menu, "Firearms", dice=[3])).error


@pytest.fixture
async def fight(table, gm, marcus):
    table.dice.spare = lambda sides: 5
    return await gm("fight start")


@pytest.fixture
def hold(table, monkeypatch):
    """Call it, and edits wait as under Discord's cap. What it returns lets go, and counts them."""
    gate, edit, sent = asyncio.Event(), wire.edit_message, []

    async def rationed(client, at, body):
        sent.append(body)
        await table.env.external_wait(gate.wait(), reason="Discord's cap")
        await edit(client, at, body)

    async def release():
        gate.set()
        await table.env.settle()
        return len(sent)

    return lambda: monkeypatch.setattr(wire, "edit_message", rationed) or release


async def test_edits_that_queue_are_sent_as_one(gm, fight, hold):
    release = hold()
    for name in ("Wolf", "Bear", "Hare"):
        await gm("fight add", foe=name)
    assert "Wolf" not in fight.everything
    assert await release() == 2 and "Wolf" in fight.everything and "Hare" in fight.everything


async def test_a_slow_edit_does_not_undo_a_later_press(gm, marcus, fight, hold):
    release = hold()
    await gm("fight add", foe="Wolf")
    await marcus.press(fight, "Join")
    await release()
    assert "Wolf" in fight.everything and "Marcus" in fight.everything


async def test_a_ping_does_not_wait_for_an_edit(table, gm, marcus, bob, fight, hold):
    await bob("sheet create", name="Zoe", stats="Archery 1")
    for player in (marcus, bob):
        await player.press(fight, "Join")
    fight = await gm("fight next")
    release = hold()
    await gm("fight remove", who="Marcus")
    assert pinged(table) == [bob.id] and "Marcus" in fight.details
    await release()
    assert "Marcus" not in fight.details


async def test_an_edit_over_the_cap_is_tried_again(table, gm, fight, monkeypatch):
    monkeypatch.setattr(editor, "RETRY_SECONDS", 0)
    table.env.inject_error("PATCH", EDITS, status=400, code=30046, times=2)
    await gm("fight add", foe="Wolf")
    assert "Wolf" in fight.everything


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (400, 50083)])
async def test_a_card_out_of_reach_is_said_to_be_stale_once(table, gm, fight, status, code):
    table.env.inject_error("PATCH", EDITS, status=status, code=code, times=2)
    (told,) = (await gm("fight add", foe="Wolf")).followups
    assert told.private and "out of date" in told.text and f"/{fight.message.id}>" in told.text
    assert not (await gm("fight add", foe="Bear")).followups
    await gm("fight add", foe="Crow")
    assert "Wolf" in fight.everything
    table.env.inject_error("PATCH", EDITS, status=404, code=10008)
    assert not (await gm("fight add", foe="Hare")).followups


def test_a_chart_has_letters_for_accents_minus_and_cyrillic():
    drawn = {draw(Chart(each, ["1"], [1], ["1"])) for each in "é−Жя\U0010fffd"}
    assert len(drawn) == 5, "a letter that the font lacks is drawn as the same box as the last"
