"""A table that changes its mind in a battle, and choices that must not be missed."""

import pytest

from tests.support.battle import foot, go_automatic, offers
from tests.support.league import sheet

ANN_FIRST = (6, 6, 1, 1)


@pytest.fixture
async def start(table, ann, bob):
    """Ada and Bram against Grukk, Mog and Grukk's Hound. Past the scripted dice, all miss."""
    for player, retinue, names in ((ann, "Watch", "Ada Bram"), (bob, "Mire", "Grukk Mog Hound")):
        for name in names.split():
            await player("fighter create", name=name, ancestry="Steady", retinue=retinue)
    await bob("fighter details", fighter="Hound", handler="Grukk")

    async def start(*items):
        for item in items:
            await ann("fighter equip", fighter="Ada", item=item)
        card = await bob.press(await ann("battle start", opponent=bob.member), "Accept", *ANN_FIRST)
        news = card.text
        table.dice.spare = lambda sides: 1
        await ann.pick(foot(ann), "Activate", "Ada")
        return news

    return start


async def wound(ann, bob, target, hits):
    await ann.pick(foot(ann), "Target", target, dice=[5] * hits)
    card = foot(bob)
    await bob.press(card, "Defend")
    await bob.press(card, "Apply")
    return card


async def test_a_reopened_stun_gives_the_battle_that_would_have_been(table, start, ann, bob):
    await start("Sword")
    blow = await wound(ann, bob, "Grukk", 4)
    assert "Hound · fled" in foot(ann).details
    await table.restart()
    await bob.press(blow, "Reopen")
    assert "Settle it first" in (await bob("fighter wound", fighter="Grukk", amount=1)).error
    await bob.submit(await bob.press(blow, "Add dice…"), 6, 6, 6, red="3", reason="Ward")
    await bob.press(blow, "Apply")
    assert (await sheet(table, "Grukk")).state == "Active"
    await ann.press(foot(ann), "End activation")
    assert "fled" not in foot(bob).details and "Pass token" not in foot(bob).details
    await bob.pick(foot(bob), "Activate", "Grukk")
    assert "2 actions left" in foot(bob).text


async def test_either_side_reopens_and_the_first_result_can_be_kept(table, start, ann, bob, cat):
    await start("Longbow")
    blow = await wound(ann, bob, "Mog", 1)
    assert (await cat.press(blow, "Reopen")).error
    await ann.press(blow, "Reopen")
    await ann.submit(await ann.press(blow, "More attack dice…"), 5, red="1", reason="Oath")
    assert "2 Wounds to apply" in blow.headline
    await bob.submit(await bob.press(blow, "Add dice…"), 1, stance=["cover"])
    assert "Cover: +1 blue" in blow.details
    assert (await ann.press(blow, "Apply")).error
    await bob.press(blow, "Keep first result")
    assert (await sheet(table, "Mog")).health.wounds == 2 and "Oath" not in blow.details


async def test_a_spell_asks_for_its_target_and_takes_cover(table, start, ann):
    await start("Heal", "Arcane Bolt")
    for spell in ("Heal", "Arcane Bolt"):
        await ann.pick(foot(ann), "Weapon, spell", spell)
        assert "Cast" not in foot(ann).buttons and offers(foot(ann), "Target")
    await ann.pick(foot(ann), "Extras", "Target in cover")
    await ann.pick(foot(ann), "Target", "Mog", dice=[6, 6])
    assert "target in cover" in foot(ann).details


async def test_gang_up_can_be_given_after_the_roll(start, ann):
    await start("Sword")
    await ann.pick(foot(ann), "Target", "Mog")
    card = foot(ann)
    await ann.submit(await ann.press(card, "More attack dice…"), 5, red="1", reason="Gang Up")
    assert card.plain.endswith("1 hit") and "+1 red (Gang Up)" in card.details


async def test_aim_takes_both_actions(start, ann, bob):
    await start("Longbow")
    await ann.pick(foot(ann), "Extras", "Aim")
    await ann.pick(foot(ann), "Target", "Mog")
    await bob.press(foot(bob), "Defend")
    await bob.press(foot(bob), "No reaction")
    assert f"{bob.mention} picks a fighter" in foot(ann).text


@pytest.mark.parametrize("taken", [True, False])
async def test_a_cleave_is_offered_next_and_lapses_if_declined(table, start, ann, bob, taken):
    await start("Glaive")
    await ann.press(foot(ann), "Take back")
    await go_automatic(bob)
    await ann.pick(foot(ann), "Activate", "Ada")
    blow = await ann.pick(foot(ann), "Target", "Mog", dice=[5] * 5)
    assert "Ada may Cleave" in foot(ann).text and "Mog" not in offers(foot(ann), "Cleave")
    if taken:
        await ann.pick(foot(ann), "Cleave", "Grukk", dice=[5])
    else:
        await ann.press(foot(ann), "No Cleave")
    assert (await sheet(table, "Grukk")).health.wounds == 3 - taken
    assert "1 action left" in foot(ann).text and "Cleave" not in blow.buttons


@pytest.mark.parametrize("free", [False, True])
async def test_a_typed_attack_waits_for_the_open_one(start, ann, free):
    await start("Sword")
    await ann("attack", target="Mog")
    assert "still open" in (await ann("attack", target="Mog", free=free)).error


async def test_a_dropped_single_shot_comes_back(table, start, ann):
    await start("Bomb")
    card = await ann("attack", 6, 6, target="Mog")
    assert (await sheet(table, "Ada")).spent == ("Bomb",)
    await ann.press(card, "Drop")
    assert (await sheet(table, "Ada")).spent == ()


async def test_a_modifier_that_ends_as_the_battle_starts_is_named(start, ann):
    await ann("fighter modify", fighter="Ada", attribute="might", amount=1, source="Oath")
    assert "Ada takes the field fit, without Oath (Mt +1)" in await start()


async def test_only_its_maker_takes_back_a_move_that_rolled_no_die(table, start, ann, bob):
    await start("Sword")
    await ann.press(foot(ann), "Brace")
    assert "whoever made the last move" in (await bob.press(foot(bob), "Take back")).error
    await ann.press(foot(ann), "Take back")
    assert "2 actions left" in foot(ann).text and not (await sheet(table, "Ada")).conditions
    await ann.press(foot(ann), "Take back")
    assert f"{ann.mention} picks a fighter" in foot(ann).text
    await ann.pick(foot(ann), "Activate", "Bram")
    await ann.pick(foot(ann), "Target", "Mog")
    await bob.press(foot(bob), "Defend")
    assert "Take back" not in foot(ann).buttons


async def test_a_pick_that_only_selects_writes_nothing(table, start, ann):
    await start("Sword", "Longbow")
    before = await table.rows()
    await ann.pick(foot(ann), "Weapon, spell", "Longbow")
    await ann.pick(foot(ann), "Extras", "Aim", "Target in cover")
    await ann.press(await ann.press(foot(ann), "Loot"), "Back")
    assert await table.rows() == before


async def test_a_reopened_attack_that_is_dropped_says_so_and_stays_dropped(start, ann, bob):
    await start("Sword")
    blow = await wound(ann, bob, "Mog", 2)
    await bob.press(blow, "Reopen")
    await ann.press(blow, "Drop")
    assert "Sword · Mog: dropped" in foot(ann).text and "Take back" not in foot(ann).buttons


async def test_an_attack_is_not_reopened_once_the_later_moves_are_gone(table, start, ann, bob):
    await start("Sword")
    blow = await wound(ann, bob, "Mog", 1)
    await ann.press(foot(ann), "End activation")
    await bob.pick(foot(bob), "Activate", "Mog")
    await table.wait(days=31)
    assert "for 30 days" in (await ann.press(blow, "Reopen")).error
