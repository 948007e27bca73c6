"""A campaign's one reminder of whatever waits."""

from unittest.mock import patch

import pytest

from bot.dispatch import wire
from tests.commands.test_waiting import reminders


def reminded(table):
    return [list(map(int, each["allowed_mentions"]["users"])) for each in reminders(table)]


@pytest.fixture
async def call(gm, marcus, bob):
    await bob("sheet create", name="June")
    assert "once, after 12 hours" in (await gm("campaign settings", remind=12)).details
    return await gm("call", test="archery", tn=6, players="Marcus, June")


async def test_those_yet_to_roll_are_reminded_once_across_restarts(table, call, ann, bob):
    await table.wait(hours=11)
    await ann.press(call, "Roll", 5)
    assert not reminded(table)
    for _ in range(2):
        await table.restart()
        await table.wait(hours=2)
    assert reminded(table) == [[bob.id]]
    text = reminders(table)[0]["content"]
    assert "Roll Archery · still waiting" in text and str(call.message.id) in text


async def test_one_that_fails_as_it_is_sent_is_not_sent_again(table, call):
    with patch.object(wire, "post", side_effect=ConnectionResetError) as post:
        await table.wait(hours=13)
    await table.restart()
    await table.wait(hours=13)
    assert post.call_count == 1 and not reminded(table)


async def test_none_comes_when_turned_off_or_to_those_who_want_no_pings(table, call, gm, ann, bob):
    await gm("campaign settings", remind=0)
    await table.wait(hours=13)
    await ann("notify", pings=False)
    await bob("notify", pings=False)
    await gm("campaign settings", remind=1)
    await table.wait(hours=13)
    assert not reminded(table)


async def test_turning_them_on_leaves_long_abandoned_calls_alone(table, gm, marcus):
    await gm("call", test="archery", players="Marcus")
    await table.wait(days=20)
    await gm("call", test="medicine", players="Marcus")
    await gm("campaign settings", remind=1)
    await table.wait(hours=2)
    (only,) = reminders(table)
    assert "Medic" in only["content"] and "Archery" not in only["content"]


async def test_each_turn_has_its_own_hours_and_its_own_reminder(table, gm, marcus, bob):
    await bob("sheet create", name="June")
    await gm("campaign settings", remind=12)
    fight = await gm("fight start")
    await marcus.press(fight, "Join", 9)
    await bob.press(fight, "Join", 2)
    fight = await gm("fight next")
    await table.wait(hours=13)
    await marcus.press(fight, "End turn")
    await table.wait(hours=11)
    assert reminded(table) == [[marcus.id]]
    await table.wait(hours=2)
    assert reminded(table) == [[marcus.id], [bob.id]]


async def test_a_noctvale_defence_is_reminded_too(table, gm, ann, bob):
    await gm("campaign settings", remind=1)
    await ann("fighter create", name="Pip", ancestry="elf", weapon="Sword")
    await bob("fighter create", name="Grukk", ancestry="dwarf", weapon="Mace")
    with table.dice.always(5):
        await ann("attack", target="Grukk")
    await table.wait(hours=2)
    assert reminded(table) == [[bob.id]]
