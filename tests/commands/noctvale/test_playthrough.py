"""Paths that cross several features, as players meet them."""

import pytest

from tests.support.battle import foot, offers
from tests.support.league import finish_postgame, records, sheet


def picked(form, *names):
    values = {each["label"]: each["value"] for each in form.inputs["targets"]["options"]}
    return [values[name] for name in names]


@pytest.fixture
async def sides(ann, bob):
    for player, retinue, names in ((ann, "Watch", "Ada Bram"), (bob, "Mire", "Grukk Hound")):
        for name in names.split():
            await player("fighter create", name=name, ancestry="Steady", retinue=retinue)
    await bob("fighter details", fighter="Grukk", keywords="Leader")
    await bob("fighter details", fighter="Hound", handler="Grukk")


async def strike(table, ann, bob, target):
    """Every die of the attack hits, and none of the defence blocks."""
    table.dice.spare = lambda sides: 5
    await ann.pick(foot(ann), "Target", target)
    table.dice.spare = lambda sides: 1
    card = foot(bob)
    await bob.press(card, "Defend")
    await bob.press(card, "Apply")
    table.dice.spare = None
    return card


async def test_a_battle_in_the_bot_runs_on_through_both_post_games(table, sides, gm, ann, bob):
    await gm("league start", crowns=100)
    for player in (ann, bob):
        await player("league join")
    # Not Loot the Dead: there the last blow rolls for a purse, and so is reopened, not undone.
    setting = {"scenario": "Ambush", "location": "Ruins"}
    await bob.press(await ann("battle start", opponent=bob.member, **setting), "Accept")
    late = await ann("fighter details", fighter="Bram", handler="Ada")
    assert "in a battle" in late.error, "a companion would be spared its casualty roll"
    await bob.pick(foot(bob), "Activate", "Grukk")
    for _ in ("Grukk", "Hound"):
        await bob.press(foot(bob), "End activation")
    await ann.pick(foot(ann), "Activate", "Ada")
    await strike(table, ann, bob, "Hound")
    assert offers(foot(ann), "Target") == ["Grukk", "Bram (friend)"], "the companion has fled"
    await strike(table, ann, bob, "Grukk")
    await ann.pick(foot(ann), "Activate", "Bram")
    blow = await strike(table, ann, bob, "Grukk")
    assert len(await records(table, "post-game")) == 2

    await bob.undo()
    assert not await records(table, "post-game") + await records(table, "league match")
    assert (await sheet(table, "Grukk")).state == "Stunned"
    assert "open attack" in (await ann("battle show")).text
    await bob.press(foot(bob), "Apply")
    assert "Apply" not in blow.buttons

    await table.restart()
    won, lost = await finish_postgame(ann), await finish_postgame(bob)
    assert "Watch beat Mire" in won.text and "+3 XP: Bram" in won.details
    assert (await sheet(table, "Ada")).xp == 1, "a companion earns nobody XP"
    assert "Grukk · Casualty (5)" in lost.details and "Hound · Companion (5)" in lost.details
    assert "cannot be undone" in (await bob.undo()).error
    assert "Watch leads with 3 points" in (await bob("league show")).text
    card = await bob.press(await ann("battle start", opponent=bob.member), "Accept")
    assert "League battle" in card.details and card.details.count("●●●") == 4


async def test_a_fireball_that_fails_goes_off_on_whoever_is_caught(table, sides, ann):
    await ann("fighter equip", fighter="Ada", item="Fireball")
    await ann("fighter equip", fighter="Bram", domain="Light")
    dice = 2, 3, 6, *[1] * 9, 4  # the last is its scatter
    card = await ann("cast", *dice, fighter="Ada", spell="Fireball", target="Grukk, Hound")
    assert "elsewhere" in card.text and not card.followups
    form = await ann.press(card, "Who is caught?")
    (second,) = (await ann.submit(form, targets=picked(form, "Bram", "Ada"))).followups
    assert card.headline.startswith("Ada → Bram") and card.plain.endswith("1 critical")
    assert second.plain.startswith("Ada → Ada") and second.plain.endswith("1 hit")
    await ann.press(second, "Defend", *[1] * 6)
    await ann.press(second, "Apply")
    assert (await sheet(table, "Ada")).health.wounds == 2


async def test_a_fireballs_mishap_centres_on_its_caster(sides, ann):
    await ann("fighter equip", fighter="Ada", item="Fireball")
    card = await ann("cast", 1, 1, 6, *[1] * 9, fighter="Ada", spell="Fireball", target="Grukk")
    assert "Mishap and goes off on its caster" in card.headline
    form = await ann.press(card, "Who is caught?")
    (second,) = (await ann.submit(form, targets=picked(form, "Bram"))).followups
    assert card.headline.startswith("Ada → Ada") and second.headline.startswith("Ada → Bram")


async def test_a_pool_over_15_is_cut_once_for_every_target(sides, ann, bob):
    await ann("fighter equip", fighter="Ada", item="Blunderbuss")
    order = {"fighter": "Ada", "target": "Grukk, Hound", "extra_might": 8}
    await ann.press(await ann("attack", **order), "Drop")
    await ann.pick(await ann("attack", **order), "Which", "10 red", dice=[1, 2])
    assert "Defend" not in (await bob("pending")).everything
    card = await ann("attack", **order)
    assert not card.followups and "Defend" not in (await bob("pending")).everything
    second, ping = (await ann.pick(card, "Which", "10 red", dice=[4, 4, *[5] * 15])).followups
    assert bob.mention in ping.text
    for each, state in ((card, "Stunned"), (second, "Out of Action")):
        assert each.plain.endswith("15 hits") and "Cut to 15" in each.details
        await bob.press(each, "Defend", *[1] * 6)
        assert (await bob.press(each, "Apply")).plain.endswith(f"3 → {state}")


async def test_the_new_fighter_form_carries_on_with_the_command(table, ann):
    form = await ann.press(await ann("attack", weapon="sling"), "Create a fighter")
    gear = {"weapon": ["Sword"], "ranged": ["Sling"]}
    answer = await ann.submit(form, *[5] * 8, name="Ada", ancestry=["Steady"], **gear)
    assert [each.name for each in (await sheet(table, "Ada")).weapons] == ["Sword", "Sling"]
    assert "Ada · Sling: 8 hits" in [each.plain for each in (answer, *answer.followups)]
