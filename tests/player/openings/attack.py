"""What an attack leads to, spells' effects, and the actions that are no attack."""

from tests.player.openings import bring_in, opening
from tests.support.battle import foot
from tests.support.files import sample


def last_choice(form):
    return [form.inputs["targets"]["options"][-1]["value"]]


async def fill(game, **given):
    """Ann submits the form that has just opened, as a move that the referee sees."""
    form = game.fresh[0]
    blank = {part["custom_id"]: [] if "options" in part else "" for part in form.inputs}
    return await game.ann.use(form, blank | given)


@opening
async def a_cleaving(game):
    ann, bob = game.ann, game.bob
    await ann("fighter create", name="Hew", ancestry="human", weapon="War Axe, Bomb")
    card = await ann("attack", 5, 5, 5, *[1] * 6, target="Grukk")
    await bob.press(card, "Defend", *[1] * 7)
    for label in ("Apply", "Reopen", "Apply"):
        await bob.press(card, label)
    form = await ann.press(card, "Cleave")
    await ann.press(await fill(game, targets=last_choice(form)), "Drop")
    await ann.press(card, "Attack again")
    form = await ann.press(await ann("attack", 1, 2, weapon="Bomb"), "Who is caught?")
    await fill(game, targets=last_choice(form))


@opening
async def second_thoughts_in_battle(game):
    ann, bob = game.ann, game.bob
    await ann("fighter create", name="Hew", ancestry="human", weapon="War Axe", retinue="Watch")
    await bob("fighter create", name="Mog", ancestry="goblin", count=2)
    await bob.press(await ann("battle start", opponent=bob.member), "Accept")
    await ann.pick(foot(ann), "Activate", "Pip")
    await ann.press(foot(ann), "Take back")
    await ann.pick(foot(ann), "Activate", "Hew")
    with game.table.dice.always(5):
        await ann.pick(foot(ann), "Target", "Mog 1")
    card = foot(bob)
    with game.table.dice.always(1):
        await bob.press(card, "Defend")
    for label in ("Apply", "Reopen", "Keep first result"):
        await bob.press(card, label)
    await ann.press(foot(ann), "No Cleave")
    await ann.pick(foot(ann), "Target", "Grukk", dice=[5])
    await ann.press(foot(ann), "More attack dice…")


@opening
async def tricks(game):
    ann = game.ann
    await ann("fighter brace")
    await ann("fighter hurl", target="Grukk")
    await ann("fighter condition", name="Hidden")
    await ann("fighter spell", name="Veil", domain="light", difficulty=7)
    card = await ann("cast", 5, 5, spell="Veil")
    await ann.press(card, "Effect…")
    await fill(game, condition=["Hidden"])
    await bring_in(ann, sample("retinue.txt").decode().replace("Radiant Strike", "Odd Light"))
    await ann("cast", spell="Odd Light", fighter="Dame Ysolde")
    await fill(game, domain=["Light"], difficulty="9")


@opening
async def effects_by_command(game):
    ann, bob = game.ann, game.bob
    await ann("fighter create", name="Vex", ancestry="human", weapon="Shortbow")
    await ann("fighter equip", item="Venom", equipment="Rune-stones, Rune-stones")
    await ann.press(await ann("check", 2, attribute="will", facts="rout"), "Rune-stones")
    await ann("act", action="Aim")
    card = await ann("attack", 1, target="Grukk", facts="moved")
    await ann.press(card, "Go on")
    await bob.press(card, "Defend: cover")
    await bob.press(await ann("cast", 6, 6, spell="Venom", target="Grukk"), "Resist")
    await ann("act", action="Falling", height=4)
