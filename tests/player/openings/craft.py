"""Items, the modifiers of Trauma and items, and mishaps."""

from bot.cards.actions import Verb
from tests.player.openings import GMS_VERBS, opening, secret
from tests.player.words import PLAUSIBLE

GMS_VERBS.update((Verb.OPEN_MISHAP, Verb.SAVE_MISHAP, Verb.REVEAL_QUALITY, Verb.ANSWER_HELP))
GMS_VERBS.add(Verb.PROJECT_TOOLS)
PLAUSIBLE.update(tests=("firearms", "Reflexes, medicine"), to=("Marcus", "Zoë"))


@opening
async def packs_and_scars(game):
    gm, ann = game.gm, game.ann
    await ann("item add", name="Lamp", quantity=9, note="Brass")
    await ann("item remove", name="Lamp")
    await ann("item give", name="Lamp", to="Zoë", quantity=2)
    await ann("item add", name="Watch")
    await gm("item modify", name="Watch", modifier=-1, tests="Reflexes", character="Marcus")
    await ann("trauma add", kind="physical", description="A burn")
    await gm("trauma modify", trauma="A burn", modifier=1, character="Marcus")


@opening
async def mishaps(game):
    gm, ann = game.gm, game.ann
    for item in ("Bomb", "Flare", "Fuse"):
        card = await ann("craft start", item=item, skill="chemistry", tn=9)
        await gm.use_tool(card, "Approve")
        await ann.press(card, "Roll", 2)
        form = await gm.use_tool(card, "Cost: mishap")
        if item == "Bomb":
            await gm.submit(form, mishap="The watch smells smoke")
        elif item == "Flare":
            await gm.use_tool(card, "Cost: time")


@opening
async def helping_hands(game):
    gm, ann, bob = (each.at(game.annex) for each in (game.gm, game.ann, game.bob))
    await bob("sheet set", stat="Technology", value=1)
    cards = [await ann("craft start", item=item, skill="technology") for item in ("Cog", "Pump")]
    for card in cards:
        await bob.press(card, "Assist")
    await gm.pick(await gm.press(cards[0], "GM tools"), "offer", "Accept")
    await gm("tn modify", amount=1, reason="damp", character="Marcus", hidden=True)
    for item in ("Vice", "Lathe"):
        card = await gm("craft start", item=item, skill="technology", character="Marcus")
        await ann.press(card, "Roll", 9)
    await gm.use_tool(card, "Reveal quality")
    await ann("craft start", item="Winch", skill="technology")


@secret
async def work_of_hidden_quality(game, secrets):
    """It is a Masterwork on one server, and functional on the other."""
    gm, ann = game.gm.at(game.annex), game.ann.at(game.annex)
    await gm("tn modify", amount=secrets.rating, reason="canary", character="Marcus", hidden=True)
    card = await gm("craft start", item="Charm", skill="forge", character="Marcus")
    await ann.press(card, "Roll", 9)
    await gm("tn clear")
    return [card]


@secret
async def a_smugglers_pack(game, secrets):
    gm, word = game.gm, f"{secrets.word} canary"
    npc = {"character": "Smuggler"}
    await gm("sheet create", name="Smuggler", npc=True)
    await gm("item add", name="Key", **npc)
    return [
        await gm("item add", name=word, quantity=secrets.die, modifier=secrets.rating, **npc),
        await gm("item give", name="Key", to="Marcus", **npc),
        await gm("craft upgrade", item=word, property=word, **npc),
    ]
