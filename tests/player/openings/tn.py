"""Layered TNs, saved modifiers, and calls that part from their scene."""

from bot.cards.actions import Verb
from tests.player.openings import GMS_VERBS, opening, secret

GMS_VERBS.update((Verb.SYNC_CALL, Verb.HEAL_ON_CALL))
GMS_VERBS.update((Verb.ROLL_TOOLS, Verb.JUDGE, Verb.JUDGE_TICK, Verb.JUDGE_PAGE))
GMS_VERBS.update((Verb.JUDGE_BY_SCENE, Verb.UNJUDGE, Verb.TN_CONTROLS, Verb.STEP_TN, Verb.PICK_TN))
GMS_VERBS.update((Verb.TICK_TN, Verb.HIDE_TN, Verb.CLEAR_TN, Verb.OPEN_CALL_MENUS))
GMS_VERBS.update((Verb.PICK_CALLED, Verb.PICK_CALL_MODE, Verb.CALL_FOR))


@opening
async def a_roll_to_judge(game):
    gm = game.gm
    for n in range(26):
        await gm("modifier save", name=f"Mist {n}", amount=1)
    roll = await game.ann("roll", 6, test="firearms", modifiers="mist 1")
    await gm("tn judge", value=8)
    await gm("tn set", value=6)
    await gm.press(roll, "GM tools")
    await gm("tn show")


@opening
async def a_call_by_menus(game):
    await game.gm.at(game.annex)("tn hide")
    await game.gm.press(await game.gm("tn show"), "Call")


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


@secret
async def a_roll_judged_in_secret(game, secret):
    gm = game.gm.at(game.annex)
    await game.ann.at(game.annex)("roll", 5, test="firearms")
    working = f"{secret.word} canary +1"
    return [await gm("tn judge", value=25 + secret.rating, modifiers=working, hidden=True)]
