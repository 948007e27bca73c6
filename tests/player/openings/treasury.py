"""A treasury, a stash, and a history of several pages."""

from bot.cards.actions import Verb
from tests.player.openings import GMS_VERBS, bring_in, opening
from tests.player.words import PLAUSIBLE

GMS_VERBS.add(Verb.BRING_BACK)
PLAUSIBLE.update(price=("0", "10"), relics=("1", "2"))


@opening
async def a_retinue_keeps_its_books(game):
    ann = game.ann
    for number in range(6):
        await ann("retinue treasury", crowns=50, relics=3, reason=str(number).ljust(500, "*"))
    await ann("retinue sell", relics=2)
    await ann("fighter equip", item="Maul", price=30)
    await ann("fighter unequip", item="Maul", stash=True)
    await ann.press(await ann("retinue treasury"), "Next")
    await ann("fighter equip", item="Mace", price=20)
    await ann("fighter unequip", item="Mace", stash=True)
    await ann.submit(await ann.pick(await ann("retinue treasury"), "Sell", "Mace"), price="5")


@opening
async def the_slain_come_back(game):
    ann, gm = game.ann, game.gm
    await ann("retinue treasury", crowns=100)
    hurt = "{},Watch,Keen,Limp | M | -1 | yes"
    await bring_in(ann, "\n".join(["Name,Retinue,Ancestry,Injuries", *map(hurt.format, "AB")]))
    for name in "AB":
        await ann("fighter surgeon", 1, 1, fighter=name)
    await gm.pick(await gm("retinue treasury", retinue="Watch"), "bring back", "A")
