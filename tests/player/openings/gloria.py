"""Gloria Nocturna's sheets, rolls, calls and crafting."""

from bot.cards.actions import Verb
from tests.player.openings import GMS_VERBS, bring_in, opening, wide

GMS_VERBS.update(
    (Verb.ROLL_ABSENTEES, Verb.PEEK_AT_CALL, Verb.REVEAL_CALL, Verb.CLOSE_CALL, Verb.CALL_AGAIN)
)
GMS_VERBS.update(
    (Verb.CONFIRM_HEALING, Verb.OPEN_ROLL, Verb.PAY_COST, Verb.EDIT_TERMS, Verb.SAVE_TERMS)
)


@opening
async def long_cards(game):
    gm, ann = game.gm.at(game.thread), game.ann.at(game.thread)
    for n in range(7):
        await ann("trauma add", kind="mental", description=wide(n, 500))
    await ann("sheet show")
    await bring_in(ann, "Name\n" + "\n".join(f"Extra {n}" for n in range(6)))
    modifiers = ", ".join(f"{wide(n, 60)} +1" for n in range(7))
    for n in range(6):
        await gm("tn set", modifiers=modifiers, reason=wide(n, 200), character=f"Extra {n}")
    await ann("tn show")


@opening
async def three_twelves(game):
    gm, ann = game.gm, game.ann.at(game.thread)
    await ann("trauma add", kind="physical", description="A limp")
    await game.gm.press(await ann("roll", 12, 12, 12, 5, test="firearms", tn=2), "GM tools")
    await gm("xp award", amount=20)
    await ann("xp spend", skill="archery", cost=2)
    await ann("trauma add", kind="mental", description="Dread")
    await ann("trauma heal", trauma="Dread")
    await gm.at(game.annex)("tn modify", amount=1, reason="rain")
    await gm.at(game.annex)("tn remove", reason="rain")


@opening
async def secret_business(game):
    gm = game.gm
    await gm("sheet create", name="Spy", npc=True)
    await gm("tn set", value=9, character="Spy", hidden=True)
    await gm("tn reveal", character="Spy")
    await game.ann("dice", expression="d12", visibility="private")
    await game.bob("dice", expression="d12", visibility="private")
    await gm("log reveal")
    await gm("call", test="archery", tn=6, mode="blind")
    await gm.use_tool(await gm("call", test="medicine", tn=6), "Close")


@opening
async def a_workshop(game):
    gm, ann = game.gm, game.ann
    for item, complexity, die in (
        ("Sword", "simple", 9),
        ("Clock", "hard", 9),
        ("Kite", "hard", 2),
    ):
        card = await ann("craft start", item=item, skill="forge", tn=8, complexity=complexity)
        await gm.use_tool(card, "Approve")
        await ann.press(card, "Roll", die)
    await ann("craft upgrade", item="Sword", property="Silvered")
    await ann("craft start", item="Lamp", skill="forge")
    await gm("craft modify", project="Lamp", tn=5)
    await ann("craft roll", project="Lamp")
    await ann("craft discard", item="Sword")
    await ann("craft start", item="Folly", skill="forge")
    await ann("craft abandon", project="Folly")
    await ann("sheet attribute", name="Agility", value=1)
    await gm.use_tool(await ann("craft start", item="Bell", skill="forge"), "Change terms")
