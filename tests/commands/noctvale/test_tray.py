"""The picture of an attack's dice, which follows its words and never holds them up."""

import asyncio
import io

import pytest
from PIL import Image

from bot.cards.card import Card
from bot.cards.noctvale.tray import Tray
from bot.cards.noctvale.tray_picture import Fate
from bot.dispatch import live
from bot.dispatch.frame import Frame
from bot.rules.noctvale import combat
from tests.support.skirmish import Seeded

ATTACK = (5, 2, 1, 4, 6, 5, 4, 3, 5)
DEFENCE = (5, 2, 4, 3, 6, 4, 5, 2)


def uploads(table):
    edits = (each.json for each in table.env.backend.http_requests if each.method == "PATCH")
    return [each for each in edits if each.get("attachments")]


def thrown(seed):
    dice = Seeded(seed)
    sizes = [[4] * (dice.roll(8) - 1) for _ in range(4)]
    attack, defence = combat.roll_handful(dice, *sizes[:2]), combat.roll_handful(dice, *sizes[2:])
    return Tray(attack, 6, defence, combat.block(combat.count_hits(attack, 6), defence))


async def test_the_picture_follows_the_dice(table, ann, bob, duel):
    card = await ann("attack", *ATTACK, target="Grukk")
    (rolled,) = card.files.values()
    await bob.press(card, "Defend", *DEFENCE)
    (defended,) = card.files.values()
    assert Image.open(io.BytesIO(defended)).height > Image.open(io.BytesIO(rolled)).height
    assert uploads(table)[-1]["attachments"][0]["description"] == (
        "Might dice: 6 blocks 5, missed with 4 2 1, failed to block with 3 2. "
        "Skill dice: 6 is critical, 5 blocks 5, red 5 and 4 Shove 5, missed with 4 3, "
        "blocks to spare 4, failed to block with 2."
    )
    await bob.press(card, "Apply")
    assert [*card.files.values()] == [defended]
    assert [set(each) for each in uploads(table)] == [{"attachments", "allowed_mentions"}] * 2


async def test_a_dropped_attack_loses_its_picture(ann, duel):
    card = await ann("attack", *ATTACK, target="Grukk")
    assert card.files
    await ann.press(card, "Drop")
    assert not card.files


@pytest.mark.parametrize("fault", ["drawing", "upload"])
async def test_play_goes_on_without_it(table, ann, bob, duel, fault, monkeypatch, caplog):
    card = await ann("attack", *ATTACK, target="Grukk")
    if fault == "drawing":
        monkeypatch.setattr(Tray, "draw", lambda self: 1 / 0)
    else:
        table.env.inject_error("PATCH", "/webhooks/*", status=403, code=50013)
    answer = await bob.press(card, "Defend", *DEFENCE)
    assert "Apply" in card.buttons and not (card.files or answer.followups)
    assert "goes without its picture" in caplog.text


@pytest.mark.parametrize("newer", [None, thrown(2)])
@pytest.mark.parametrize("heard_in_time", [True, False])
async def test_a_picture_that_lands_after_newer_words_is_put_right(newer, heard_in_time):
    frame, shown, under_way, landed = Frame(), [], asyncio.Event(), asyncio.Event()

    async def edit(body):
        under_way.set()
        await landed.wait()
        shown[:] = [each["description"] for each in body.data["attachments"]]

    frame.shows(live.stamped(Card("old", illustration=thrown(1))))
    late = asyncio.create_task(frame.fill(edit))
    await under_way.wait()
    card = live.stamped(Card("new", illustration=newer))
    if not heard_in_time:
        landed.set()
        await late
    frame.shows(card)
    await frame.fill(edit)
    landed.set()
    await late
    assert shown == ([newer.alt] if newer else [])


def test_every_die_is_laid_out_once_and_as_the_rules_count():
    for tray in map(thrown, range(300)):
        stacks = [stack for band in tray.bands for stack in band.stacks]
        fates = [stack.fate for stack in stacks]
        assert sorted(s.top.pips for s in stacks if s.top) == sorted(tray.attack.faces)
        assert sorted(f.pips for s in stacks for f in s.under) == sorted(tray.defence.faces)
        assert sum(map(fates.count, (Fate.CRITICAL, Fate.HIT, Fate.TIE))) == tray.blocking.unblocked
        assert fates.count(Fate.DODGED) == tray.blocking.dodged
        assert fates.count(Fate.SHOVED) == tray.blocking.shoved
