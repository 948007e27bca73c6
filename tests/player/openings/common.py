"""What both games share: lists, files, undo and campaigns."""

from bot.cards.actions import Verb
from tests.player.openings import GMS_VERBS, bring_in, opening

GMS_VERBS.update((Verb.CONFIRM_CAMPAIGN_IMPORT, Verb.CONFIRM_CAMPAIGN_ERASE, Verb.APPROVE))
GMS_VERBS.add(Verb.APPROVAL_TOOLS)


@opening
async def a_newcomer(game):
    gm, bob = game.gm, game.bob
    await bob("sheet delete", character="Zoë")
    await bob("retinue delete", name="Mire")
    await bob.press(await gm("call", test="archery", tn=5), "Roll")
    await bob("roll", test="archery")
    await bring_in(gm, "Name,Archery\nSpare,1")
    await bob("roll", test="archery")
    await bob("check", attribute="will")


@opening
async def long_lists(game):
    gm, ann = game.gm, game.ann
    await bring_in(ann, "Name\n" + "\n".join(f"Extra {n}" for n in range(11)))
    await bring_in(gm, "Name,Archery\nSpare,1")
    for n in range(11):
        await gm("xp award", amount=1, character="Marcus")
        await ann("craft start", item=f"Lamp {n}", skill="technology", character="Marcus")
        await ann("dice", expression="d6")
    for command in ("sheet list", "craft list", "xp log", "log changes", "log rolls"):
        await ann(command)
    await game.bob("sheet list")
    await ann.press(await ann.bring("Name\n" + "\n".join(f"M {n}" for n in range(11))), "Next")


@opening
async def paperwork(game):
    gm, ann = game.gm, game.ann
    extras = "".join(f"\nExtra {n},0" for n in range(11))
    await bring_in(ann, f"Name,XP{extras}")
    await ann.pick(await ann("log changes"), "See a change", "Imported")
    await ann("undo")
    for _ in range(3):
        asked = await bring_in(ann, f"Name,XP\nMarcus,500{extras}")
    await gm.press(asked.followups[0], "GM tools")
    await gm("campaign settings", locked=True)
    await game.bob("sheet create", name="June", stats="Archery 2")


@opening
async def second_thoughts(game):
    ann = game.ann
    await ann("sheet set", stat="archery", value=1)
    await ann("undo")
    await game.bob("sheet set", stat="archery", value=1)
    await game.bob.press(await game.bob.bring("Name,Medicine\nZoë,1"), "Replace")
    await ann("import", file=("marcus.csv", b"Name,Medicine\nMarcus,1"))
    await game.bob("import", file=("ada.csv", b"Name,Archery,Strength\nAda,1,2"))
    await game.bob("undo")
    await ann("import")


@opening
async def a_leaver(game):
    await game.ann("check", attribute="will")
    await game.bob("mydata erase")


@opening
async def a_second_campaign(game):
    gm = game.gm.at(game.annex)
    await gm("campaign create", name="Annex", channel=game.annex)
    await game.ann.at(game.annex)("sheet create", name="Marcus")
    await gm("campaign gm", member=gm.member)
    (file,) = (await gm("campaign export")).files.items()
    await gm("campaign import", file=file)
    await gm("campaign erase")
