"""How answers travel: uploads, menus, late forms and lagging taps."""

import copy

import pytest

from bot.dispatch import edge, wire
from bot.dispatch.router import route
from tests.player.seat import Control, Move, Seat
from tests.support import openapi
from tests.support.battle import foot, go_automatic, offers
from tests.support.limits import request_breaches
from tests.support.table import CLICK


@pytest.fixture
def slow(monkeypatch):
    """Call it, and every answer from then on is deferred."""
    return lambda: monkeypatch.setattr(edge, "DEFER_AFTER_SECONDS", 0)


async def test_a_pick_that_posts_a_card_resets_its_menu_and_leaves_it_as_it_was(marcus, slow):
    sheet = await marcus("sheet show")
    before = (sheet.everything, sheet.components)
    menu = next(part for part in sheet.components if "options" in part)
    for deferred in (False, True):
        rolled = await marcus.pick(
            sheet, menu["placeholder"], menu["options"][0]["label"], dice=[5]
        )
        assert "Firearms: 8" in rolled.text and not rolled.private and not rolled.followups
        assert rolled.result.deferred == deferred and (sheet.everything, sheet.components) == before
        slow()


async def test_a_form_that_comes_too_late_says_whether_anything_was_saved(gm, slow):
    slow()
    late = await gm("sheet create", name="Thug", count=2)
    assert late.private and "is saved" in late.text and "Thug" in late.text
    assert "Try it again" in (await gm.press(await gm("sheet show"), "Skills")).text


@pytest.mark.parametrize("overlapping", [False, True])
async def test_a_second_tap_on_target_leaves_the_result(table, ann, bob, overlapping, monkeypatch):
    for player in (ann, bob):
        await player("fighter create", name="Pip", ancestry="human", weapon="Sword")
    await bob.press(await ann("battle start", opponent=bob.member), "Accept", 6, 6, 1, 1)
    await go_automatic(ann, bob)
    if ready := offers(foot(ann), "Activate"):
        await ann.pick(foot(ann), "Activate", ready[0])
    table.dice.spare = lambda sides: 1
    card, seat = foot(ann), Seat(None, ann)
    menu = card.menu("Target")
    tap = Move(seat, "", {"values": [menu["options"][0]["value"]]}, Control(menu, card, seat))
    follow_up = wire.follow_up

    async def tap_before_the_next_card(first, body):
        monkeypatch.setattr(wire, "follow_up", follow_up)
        second = copy.copy(first)
        record = table.env.backend.new_interaction(CLICK, ann.channel.id, ann.id, table.guild.id)
        record.source_message_id = card.message.id
        second.id, second.token = record.id, record.token
        await route(second)
        assert record.responded
        return await follow_up(first, body)

    if overlapping:
        monkeypatch.setattr(wire, "follow_up", tap_before_the_next_card)
    await ann._act(seat._send(tap), (), picked=True)
    result = card.everything
    assert "0 hits" in card.text and not offers(card, "Target")
    assert (await ann._act(seat._send(tap), (), picked=True)).error and card.everything == result


@pytest.mark.skipif(not openapi.SPEC, reason="needs TEST_DISCORD_OPENAPI")
def test_the_spec_check_tells_good_requests_from_bad():
    path = "/interactions/1/token/callback"
    assert not request_breaches("POST", path, {}, {"type": 4, "data": {"content": "Hello"}})
    assert request_breaches("POST", path, {}, {"type": 4, "data": {"content": ["Hello"]}})
    assert request_breaches("POST", path, {"wait": "1"}, {"type": 6})
    assert request_breaches("GET", "/nowhere", {}, None)
