"""Noctvale's fighters, attacks and battles."""

from tests.player.openings import bring_in, opening, wide
from tests.support.battle import foot, go_automatic, tap
from tests.support.files import sample


@opening
async def a_laden_retinue(game):
    ann = game.ann
    for n in range(25):
        await ann("fighter modify", attribute="will", amount=1, source=wide(n), lasts="always")
    for n in range(7):
        await ann("fighter weapon", name=wide(n), might="+1", skill="+1", keywords="Parry, Impact")
        await ann("fighter spell", name=wide(n), domain="light", difficulty=7, might="4", skill="4")
    await ann("fighter show")
    for n in range(2):
        await ann("fighter create", name=wide(n, 60), ancestry="elf", count=25)
    await ann("retinue show")


@opening
async def a_skirmish(game):
    ann, bob = game.ann, game.bob
    await ann("fighter modify", attribute="might", amount=1, source="Oath")
    await ann("fighter unmodify", source="Oath")
    await ann("fighter wound", amount=1)
    await ann("fighter heal")
    await ann("odds attack", target="Grukk")
    await ann("odds check", attribute="will", facts="fear")
    await ann("attack", extra_might=9)
    await ann.press(await ann("attack", *[5] * 9, target="Grukk"), "Reroll attack")
    await bob.press(await ann("attack", *[5] * 9, target="Grukk"), "Defend with…")
    await ann("attack", *[5] * 9, target="Grukk")
    await bob.press(await bob("defend", *[1] * 7, might_hits=2), "Reroll defence")
    await bring_in(ann, sample("retinue.txt").decode().replace("Radiant Strike", "Moon Lance"))
    await ann("cast", spell="Moon Lance", fighter="Dame Ysolde")


@opening
async def a_challenge(game):
    ann, bob = game.ann, game.bob
    await bob("fighter create", name="Mog", ancestry="dwarf", retinue="Fen")
    await bob.pick(await ann("battle start", opponent=bob.member), "Accept with", "Fen")
    await ann("battle end")
    await bob.press(await ann("battle start", opponent=bob.member), "Decline")
    await ann("battle start", opponent=bob.member)


@opening
async def a_battle(game):
    ann, bob = game.ann, game.bob
    await ann("fighter spell", name="Veil", domain="light", difficulty=7)
    await bob("fighter create", name="Mog", ancestry="dwarf", count=2)
    await bob.press(await ann("battle start", opponent=bob.member), "Accept")
    await ann.press(foot(ann), "Pass")
    await bob("fighter wound", amount=3, fighter="Grukk")
    await bob.pick(foot(bob), "Activate", "Grukk")
    await bob.press(foot(bob), "Recover", 1)
    await ann.pick(foot(ann), "Activate", "Pip")
    await ann.pick(foot(ann), "Weapon", "Veil")
    await ann.press(foot(ann), "Cast", 1, 2)
    await ann.press(foot(ann), "Brace")
    await bob.pick(foot(bob), "Activate", "Mog 1")
    await bob.press(foot(bob), "Escape")
    await bob.press(foot(bob), "Stay")
    await bob.press(foot(bob), "End activation")
    await bob("fighter wound", amount=4, fighter="Mog 2")
    await ann.press(foot(ann), "Next round")
    await bob.pick(foot(bob), "Morale", "Grukk")


@opening
async def a_melee(game):
    ann, bob = game.ann, game.bob
    await bob("fighter create", name="Mog", ancestry="dwarf", count=2)
    await bob("fighter wound", amount=3, fighter="Grukk")
    await bob("fighter recover", 1, fighter="Grukk")
    await bob("fighter help", fighter="Grukk")
    await bob.press(await ann("battle start", opponent=bob.member), "Accept")
    await ann("fighter create", name="Imp", ancestry="goblin")
    await ann("battle join", fighter="Imp")
    await ann.pick(foot(ann), "Activate", "Pip")
    await ann.pick(foot(ann), "Extras", "Gang Up: +1 red")
    await ann.pick(foot(ann), "Target", "Mog 1")
    await ann("battle show")


@opening
async def facts_and_falls(game):
    ann, bob = game.ann, game.bob
    await ann("fighter details", feats="Line Breaker")
    await bob("fighter create", name="Mog", ancestry="dwarf", count=2)
    await bob.press(await ann("battle start", opponent=bob.member), "Accept")
    await go_automatic(ann, bob)
    aside = await bob.press(foot(bob), "Out of turn…")
    await bob.pick(aside, "Which fighter", "Mog 1")
    await bob.pick(aside, "Weapon", "Falling")
    with game.table.dice.always(1):
        await bob.pick(aside, "height", '2"')
        await ann.pick(foot(ann), "Activate", "Pip")
        for label in ("☐ Charged", "☑ Charged"):
            await ann.press(foot(ann), label)
        await ann.pick(foot(ann), "Target", "Mog 2")
        await ann.press(foot(ann), "Again: Mog 2")


@opening
async def a_whole_battle(game):
    ann, bob = game.ann, game.bob
    await bob("fighter create", name="Mog", ancestry="goblin")
    await bob.press(await ann("battle start", opponent=bob.member), "Accept")
    await go_automatic(ann, bob)
    while "Battle over" not in foot(ann).text:
        await tap(ann, bob, lambda labels: labels[game.table.dice.spare(len(labels)) - 1])
    await bob.press(await ann("battle start", opponent=bob.member), "Accept")
    await bob("battle concede")
