"""The book's scenarios, from the challenge to the treasuries."""

import pytest

from bot.rules.noctvale.health import Health, State
from bot.rules.noctvale.league import SCENARIOS
from tests.support.battle import foot
from tests.support.league import edit, finish_postgame, records, sheet

LOOT_THE_DEAD, FOREST, HORN, STORES = SCENARIOS
WATCH, MIRE = ["Ada", "Bram", "Cora", "Pip"], ["Grukk", "Snag", "Murk", "Vex"]


@pytest.fixture
async def begin(gm, ann, bob):
    await gm("league start", crowns=0)
    for player, retinue, names in ((ann, "Watch", WATCH), (bob, "Mire", MIRE)):
        for name in names:
            await player("fighter create", name=name, ancestry="Steady", retinue=retinue)
        await player("league join")

    async def begin(scenario):
        card = await ann("battle start", opponent=bob.member, scenario=scenario, location="Ruins")
        return await bob.press(card, "Accept", 6, 6, 1, 1)

    return begin


async def activate(player, name):
    return await player.pick(foot(player), "Activate", name)


async def escape(player):
    return await player.press(await player.press(foot(player), "Escape"), "Leave the field")


async def wait(player, name, *faces):
    await activate(player, name)
    await player.press(foot(player), "End activation", *faces)


async def collected(table, *players):
    """Each treasury's Crowns and Relics, once its rewards are in."""
    for player in players:
        card = await player("postgame")
        if any(each.get("label", "").startswith("Collect") for each in card.components):
            await player.press(card, "Collect")
    return {each.name: (each.crowns, each.relics) for each in await records(table, "retinue")}


async def move_house(gm):
    """Exports the campaign, erases it and imports it, which must change nothing."""
    (file,) = (await gm("campaign export")).files.items()
    await gm.confirm("campaign erase")
    await gm.confirm("campaign import", file=file)
    assert (await gm("campaign export")).files == dict([file])


async def test_worked_example_13(table, ann, bob, begin):
    await begin(FOREST)
    card = await ann.press(await activate(ann, "Ada"), "Loot")
    await ann.press(card, "With a friend inside: +1", 6, 4)
    await escape(ann)
    await bob.press(await bob.press(await activate(bob, "Grukk"), "Loot"), "Loot alone", 5, 6)
    await escape(bob)
    assert "**Relics:** 1–1 · **Escaped:** 1–1" in foot(ann).details
    for ours, theirs in (("Bram", "Snag"), ("Cora", "Murk")):
        for player, name in ((ann, ours), (bob, theirs)):
            await activate(player, name)
            await escape(player)
    await wait(ann, "Pip")
    await activate(bob, "Vex")
    await bob.press(await bob.press(foot(bob), "Escape"), "Leave the field", 2)
    await move_house(table.gm)
    card = await ann("battle show")
    assert '6" from the left edge' in card.details and ann.mention in card.headline
    assert "inside the forest?" in card.headline
    assert "other side" in (await bob.press(card, "Nobody")).error
    await ann.pick(card, "Who of yours", "Pip")
    card = foot(ann)
    assert "Mire wins by the scenario" in card.text
    assert "**Relics:** 1–1 · **Escaped:** 3–4" in card.details
    assert await collected(table, ann, bob) == {"Watch": (0, 1), "Mire": (0, 3)}


async def test_a_purse_reaches_the_winners_treasury(table, ann, bob, begin):
    await begin(LOOT_THE_DEAD)
    await edit(table, "Grukk", health=Health(0, State.STUNNED))
    await ann.pick(await activate(ann, "Ada"), "Weapon, spell", "Mercy Kill")
    await ann.pick(foot(ann), "Target", "Grukk")
    await bob.press(foot(bob), "Apply", 5, 6)
    assert "**Crowns in purses:** 15–0" in foot(ann).details
    await bob("battle concede")
    assert await collected(table, ann, bob) == {"Watch": (15, 2), "Mire": (0, 0)}
    card = await table.gm("league correct", battle="1")
    await table.gm.pick(card, "something else", "The winner")
    await table.gm.pick(card, "Who won", "Mire")
    await table.gm.press(card, "Correct it")
    assert "purses do not follow the winner" in card.text
    assert await collected(table, ann, bob) == {"Watch": (15, 0), "Mire": (0, 2)}


async def test_a_trapped_body_reads_as_a_trap(table, ann, bob, begin):
    await begin(LOOT_THE_DEAD)
    await edit(table, "Grukk", health=Health(0, State.STUNNED))
    await ann.pick(await activate(ann, "Ada"), "Weapon, spell", "Mercy Kill")
    await ann.pick(foot(ann), "Target", "Grukk")
    with table.dice.always(1):
        (trap, *_) = (await bob.press(foot(bob), "Apply")).followups
    assert trap.headline.startswith("Ada · Trap on the body: 2 hits · ❌ **2 Wounds")


async def test_the_unicorn_acts_and_its_horn_earns_xp(table, ann, bob, begin):
    card = await begin(HORN)
    assert "**Horn:** with Unicorn" in card.details and "Summoned" not in card.details
    for ours, theirs in zip(WATCH, MIRE, strict=True):
        await wait(ann, ours)
        await wait(bob, theirs)
    card = foot(ann)
    assert "Unicorn" in card.headline and "nearest" in card.text
    await ann.press(card, "End activation")
    await table.restart()
    await move_house(table.gm)
    await ann("battle show")
    await edit(table, "Unicorn", health=Health(1))
    player, name = (ann, "Ada") if ann.mention in foot(ann).headline else (bob, "Grukk")
    await activate(player, name)
    await player.pick(foot(player), "Target", "Unicorn (neutral)", dice=(6, 6, 6, 1, 1, 1))
    await ann.press(foot(ann), "Defend", *[1] * 8)
    await ann.press(foot(ann), "Apply")
    assert "**Horn:** loose" in foot(ann).details
    await player("act", action="Take the Horn")
    assert f"**Horn:** with {name}" in foot(ann).details
    other, names = (bob, MIRE) if player is ann else (ann, WATCH)
    own = WATCH if player is ann else MIRE
    for theirs, ours in zip(names, own[1:], strict=False):
        await wait(other, theirs)
        await wait(player, ours)
    await wait(other, names[-1])
    if other.mention in foot(ann).headline:
        await wait(other, names[0])
    await activate(player, name)
    await escape(player)
    assert "wins by the scenario" in foot(ann).text
    assert (30, 2) in (await collected(table, ann, bob)).values()
    assert (await sheet(table, name)).xp == 1
    for each in (ann, bob):
        await finish_postgame(each)
    assert [(await sheet(table, each)).xp for each in own[:2]] == [2, 1]
    await move_house(table.gm)
    card = await table.gm("league correct", battle="1")
    await table.gm.pick(card, "something else", "The winner")
    await table.gm.pick(card, "Who won", "Mire" if player is ann else "Watch")
    await table.gm.press(card, "Correct it")
    assert (await sheet(table, name)).xp == 1
    await other.pick(await other("postgame"), "Fighter", names[1])
    assert (await sheet(table, names[1])).xp == 2


async def test_a_stockpile_burns(table, ann, bob, begin):
    await begin(STORES)
    await ann.press(await activate(ann, "Ada"), "Loot")
    assert "finds a Relic" in foot(ann).text
    await ann.pick(foot(ann), "Weapon, spell", "Light the Stockpile")
    assert "Watch whole · Mire alight" in foot(ann).details
    await wait(bob, "Grukk")
    await ann("act", fighter="Bram", action="Interact", facts="at the Stockpile")
    assert "Watch wins by the scenario" in foot(ann).text
    assert "Mire destroyed" in foot(ann).details


async def test_a_kill_that_is_ruled_away_takes_its_purse_back(table, ann, bob, begin):
    await begin(LOOT_THE_DEAD)
    await edit(table, "Grukk", health=Health(0, State.STUNNED))
    await ann.pick(await activate(ann, "Ada"), "Target", "Grukk", dice=(6, 1, 1, 1, 1, 1))
    card = await bob.press(foot(bob), "Defend", 1, 1, 1)
    card = await bob.press(card, "Apply", 6, 6)
    assert "finds 20 Crowns" in card.text + card.details and "20–0" in foot(ann).details
    card = await bob.press(card, "Reopen")
    await ann.press(card, "Drop")
    assert "0–0" in foot(ann).details and "Crowns ×" not in foot(ann).details


async def test_whoever_has_the_initiative_runs_the_unicorn(table, ann, bob, begin):
    card = await ann("battle start", opponent=bob.member, scenario=HORN)
    await bob.press(card, "Accept", 1, 1, 6, 6)
    for ours, theirs in zip(WATCH, MIRE, strict=True):
        await wait(bob, theirs)
        await wait(ann, ours)
    assert bob.mention in foot(bob).headline
    await bob.pick(foot(bob), "Weapon, spell", "Move")
    card = await bob("attack", *[6] * 10, fighter="Unicorn", target="Ada")
    assert "Horn and Hooves: 10 hits" in card.plain


@pytest.mark.parametrize("typed", ["The Horn", "horn"])
async def test_a_scenario_is_known_by_its_short_name(begin, ann, typed):
    await begin(typed)
    assert "Unicorn" in foot(ann).everything
