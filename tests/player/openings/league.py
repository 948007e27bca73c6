"""A Noctvale league, its reports, and Loot."""

from bot.cards.actions import Verb
from tests.player.openings import GMS_VERBS, opening
from tests.player.words import PLAUSIBLE

GMS_VERBS.update((Verb.END_LEAGUE, Verb.SETTLE_REPORT))
PLAUSIBLE.update(battles=("2", "10"), number=("1",))


@opening
async def a_league(game):
    gm, ann, bob = game.gm, game.ann, game.bob
    await gm("league start")
    await gm.press(await gm("league end"), "Confirm")
    await gm("league start")
    await ann("league join", retinue="Watch")
    await ann("league leave")
    await ann("league join", retinue="Watch")
    await bob("league join", retinue="Mire")
    await ann.press(await ann("league report", opponent=bob.member, result="draw"), "Withdraw")
    card = await ann("league report", opponent=bob.member, result="loss")
    await bob.press(card, "Dispute")
    await ann.pick(card, "Who fell: Mire", "Grukk")
    await ann.pick(card, "Who felled", "No enemy")
    await ann.pick(card, "Change who felled", "Grukk")
    await ann.pick(card, "something else", "Loot")
    await ann.pick(card, "Add loot: Watch", "5 Crowns")
    await ann.pick(card, "something else", "Scenario and location")
    await ann.pick(card, "Location", "Chapel")
    await ann.pick(card, "something else", "The winner")
    await ann.pick(card, "Who won", "Watch")
    await bob.press(card, "Confirm")
    await bob.press(card, "My post-game")
    await bob.press(await bob("league show"), "Refresh")
    await gm.press(await gm("league correct", battle="1"), "Correct it")


@opening
async def looting(game):
    ann, bob = game.ann, game.bob
    card = await ann("battle start", opponent=bob.member, retinue="Watch", friendly=True)
    await bob.press(card, "Accept", 6, 6, 1, 1)
    await ann.pick(card, "Activate", "Pip")
    await ann.press(await ann.press(card, "Loot"), "Loot alone", 4, 4)
