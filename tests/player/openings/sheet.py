"""Counters, bios, retirement and numbered NPCs."""

from bot.cards.actions import Verb
from tests.player.openings import GMS_VERBS, opening, secret
from tests.player.words import PLAUSIBLE
from tests.support.files import picture

GMS_VERBS.add(Verb.REFILL_COUNTER)
PLAUSIBLE.update(
    portrait=("", "https://example.com/marcus.png"),
    backstory=("Born at sea.\n\n# Raised by *wolves*", ""),
)


@opening
async def counters(game):
    gm, ann = game.gm, game.ann
    for name in ("Shot", "Coin", "Luck", "Spare"):
        await ann("counter set", name=name, value=2, max=9)
    await ann("counter remove", name="Spare")
    await gm("counter set", name="Gloom", value=3, max=9, party=True)
    await gm("counter refill", name="Luck")
    await ann("counter add", name="Luck", amount=-3)
    await ann("counter give", name="Coin", amount=1, to="Zoë")
    await gm("counter set", name="Dawn", value=1, max=6, hidden=True)
    await ann("counter list")
    await ann("sheet show")
    await gm("counter list")


@opening
async def lives(game):
    ann = game.ann
    await game.gm("sheet create", name="Thug", count=3, stats="Reflexes 1")
    form = await ann.press(await ann("sheet create", name="Old Tom"), "Type instead")
    await ann.submit(form, skills="Archery 1")
    await ann.submit(await ann("sheet bio"), backstory="Born at sea.\nLost there.")
    await ann("sheet portrait", picture=picture())
    await ann("sheet retire", character="Old Tom")
    await ann("sheet bio")
    await ann("sheet create", name="Young Tom")


@opening
async def a_character_built_by_menus(game):
    ann, bob = game.ann, game.bob
    await ann.submit(await ann("sheet bio"), portrait="no link")
    await ann("sheet show")
    await bob("sheet delete", character="Zoë")
    form = await bob.press(await bob("sheet list"), "Build by menus")
    await bob.submit(form, name="Zoë")


@secret
async def a_refused_form_about_an_npc(game, secret):
    form = await game.gm("sheet bio", character="Warden")
    refusal = await game.gm.submit(form, notes=f"canary {secret.word}", portrait="no link")
    return [refusal, await game.gm("sheet create", name=f"Built canary {secret.word}", npc=True)]


@secret
async def an_npcs_counters_and_story(game, secret):
    gm, word = game.gm, f"canary {secret.word}"
    made = await gm("sheet create", name=f"Keeper {word}", npc=True, stats="Archery 1")
    told = await gm("counter set", name=word, value=secret.tn, max=200)
    face = await gm("sheet portrait", picture=picture((secret.tn % 256, 0, 0)))
    return [made, told, face, await gm.submit(await gm("sheet bio"), backstory=word)]


@secret
async def clocks(game, secret):
    """Players name counters of their own as one of these is named on one server only."""
    gm, name = game.gm, "Shot" if secret.word == "first" else "Coin"
    return [
        await gm("counter set", name=f"{secret.word} canary", value=secret.die, hidden=True),
        await gm("counter set", name=name, value=secret.rating, max=secret.tn, hidden=True),
        await gm("counter add", name=name, amount=1),
        await gm("counter list"),
    ]
