"""A call's GM tools, and a contest between two players."""

from bot.cards.actions import Verb
from tests.player.openings import GMS_VERBS, opening

GMS_VERBS.update((Verb.STEP_CALL_TN, Verb.PICK_CALL_TN))


@opening
async def calls_under_way(game):
    gm, ann = game.gm.at(game.annex), game.ann.at(game.annex)
    await gm("campaign settings", remind=1)
    contest = await gm("call", test="archery", against="Zoë")
    await ann.press(contest, "Roll", 2)
    await gm.press(contest, "GM tools")
    call = await gm("call", test="medicine", tn=6)
    await ann.press(call, "Roll", 2)
    await gm.press(call, "GM tools")
