"""Layered TNs, saved modifiers, and calls that part from their scene."""

from bot.cards.actions import Verb
from tests.player.openings import GMS_VERBS, opening, secret

GMS_VERBS.update((Verb.SYNC_CALL, Verb.HEAL_ON_CALL))


@opening
async def saved_modifiers(game):
    for n in range(12):
        await game.gm("modifier save", name=f"Gale {n}", amount=1)
    await game.gm("modifier delete", name="Gale 0")
    await game.ann("modifier list")


@opening
async def a_call_and_its_scene(game):
    gm, ann = game.gm.at(game.annex), game.ann.at(game.annex)
    await ann("trauma add", kind="mental", description="Night terrors")
    await ann.press(call := await gm("call", test="firearms"), "Roll", 12, 12, 12, 3)
    await gm.press(call, "GM tools")
    await gm("tn modify", amount=2, reason="wounded", character="Marcus")
    await gm("tn set", value=6)
    await gm("tn hide")


@secret
async def a_hidden_modifier(game, secret):
    poison = {"amount": 16 + secret.rating, "reason": f"{secret.word} canary", "hidden": True}
    return [await game.gm("tn modify", character="June", **poison)]
