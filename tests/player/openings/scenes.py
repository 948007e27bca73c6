"""Prepared scenes."""

from bot.cards.actions import Verb
from tests.player.openings import GMS_VERBS, opening, secret

GMS_VERBS.update((Verb.SCENES_PAGE, Verb.OPEN_SCENE, Verb.DELETE_SCENE))
GMS_VERBS.update((Verb.START_SCENE, Verb.START_PICKED_SCENE, Verb.EDIT_SCENE, Verb.SAVE_SCENE))
GMS_VERBS.update((Verb.OPEN_SCENE_FOES, Verb.ADD_SCENE_FOES, Verb.REMOVE_SCENE_FOES))


@opening
async def prepared_scenes(game):
    gm = game.gm.at(game.annex)
    for n in range(12):
        await gm("scene save", name=f"Road {n}", text="Mud, and more mud.")
    await gm("scene delete", name="Road 0")
    await gm("scene start", name="Road 1")
    await gm.pick(await gm("scene list"), "Start", "Road 1")
    await gm.press(await gm("scene save", name="Ford", text="Cold water."), "Start here")
    await gm.press(await gm("scene save", name="Slip"), "Delete")
    card = await gm.pick(await gm("scene list"), "Look", "Ford")
    await gm.submit(await gm.press(card, "Words and TN"), tn="7", modifiers="current +2")
    for name in ("Eel", "Pike"):
        await gm.submit(await gm.press(card, "Add foes"), name=name, count="2", limit="1")
    await gm.pick(card, "Remove", "Eel")


@secret
async def a_prepared_scene(game, secret):
    """It is saved, and then started with nothing in it that the table may see."""
    gm, word = game.gm.at(game.annex), f"{secret.word} canary"
    await gm("tn set", value=secret.tn, modifiers=f"{word} +0", hidden=True)
    await gm("fight start")
    await gm("fight add", foe=word, order=secret.die, tn=secret.tn, limit=secret.die, hidden=True)
    cards = [await gm("scene save", name=word), await gm("scene save", name="Crypt", text=word)]
    await gm("fight end")
    cards += [await gm("scene start", name=word), await gm("scene list")]
    await gm("fight end")
    await gm("tn clear")
    return cards
