"""Gloria Nocturna's fights."""

from bot.cards.actions import Verb
from tests.player.openings import GMS_VERBS, opening, secret
from tests.player.words import PLAUSIBLE

GMS_VERBS.update((Verb.NEXT_TURN, Verb.LAST_TURN, Verb.FIGHT_TOOLS, Verb.END_FIGHT))
GMS_VERBS.update((Verb.OPEN_FOES, Verb.ADD_FOES, Verb.HIDE_FOE, Verb.ROLL_FOR_ENTRY))
GMS_VERBS.update((Verb.OPEN_CONDITION, Verb.SAVE_CONDITION, Verb.END_CONDITION, Verb.HARM_ENTRY))
GMS_VERBS.update((Verb.PICK_ENTRY, Verb.OPEN_ENTRY, Verb.SAVE_ENTRY, Verb.REMOVE_ENTRY))
GMS_VERBS.update((Verb.OPEN_HIDDEN_FOES, Verb.ADD_HIDDEN_FOES, Verb.HARM_FROM_ROLL))
PLAUSIBLE.setdefault("limit", ("1", "3"))
PLAUSIBLE.update(
    foe=("Ghoul", "Warden"), order=("3", "8"), harm=("0", "2"), count=("1", "3"), rounds=("1", "2")
)
PLAUSIBLE.setdefault("modifier", ("+1", "-2"))
PLAUSIBLE.setdefault("who", ("Marcus", "Zoë", "Ghoul 1"))


@opening
async def a_fight(game):
    gm, ann, bob = (each.at(game.thread) for each in (game.gm, game.ann, game.bob))

    async def fill(card, label, **typed):
        await gm.press(card, label)
        return await gm.use(game.controls[-1], typed)

    await gm("sheet create", name="Ghoul", npc=True)
    await gm.press(await gm.press(await gm("fight start"), "GM tools"), "Add foes")
    await gm.press(await gm("fight add", foe="Rat", order=1), "End fight")
    await gm("fight start")
    await gm("fight end")
    card = await gm("fight start", name="The crypt")
    await ann("fight join", order=9)
    await bob.press(card, "Join", 3)
    tools = await gm.press(card, "GM tools")
    await fill(tools, "Hidden foes", name="Bat", count="1", order="2", tn="", limit="")
    await fill(tools, "Add foes", name="Ghoul", count="3", order="1", tn="", limit="3")
    await gm("fight harm", who="Ghoul 1", amount=2)
    await gm("fight condition", who="Marcus", name="dazed", modifier=2, rounds=2)
    await gm("fight remove", who="Ghoul 3")
    await gm.pick(tools, "A foe", "Ghoul 1")
    await fill(tools, "Condition", name="prone", modifier="1", rounds="")
    await fill(tools, "Edit", harm="3", order="1", name="Ghoul 1", tn="", limit="9")
    await gm.pick(tools, "Roll a skill", "Archery")
    await gm.pick(tools, "End a condition", "prone")
    for label in ("Harm +1", "Hide", "Remove"):
        await gm.press(tools, label)
    await gm.pick(tools, "A character", "Marcus")
    await gm.press(tools, "Condition")
    await gm.press(tools, "Edit")
    await gm.press(tools, "Everyone")
    for label in ("Begin", "Next", "Back"):
        await gm.press(tools, label)
    card = (await ann.pick(await ann("fight show"), "Roll a skill", "Firearms")).followups[-1]
    await gm.press(await ann.press(card, "End turn"), "GM tools")


@opening
async def a_fight_to_the_end(game):
    gm, ann, bob = (each.at(game.thread) for each in (game.gm, game.ann, game.bob))
    await gm("fight start", reroll=True)
    await ann("fight join", order=9)
    await bob("fight join", order=8)
    await gm("fight add", foe="Ghoul", count=3, order=1, limit=1)
    card = await ann.press(await gm("fight next"), "Delay")
    await bob.pick(card, "Target", "Ghoul 1")
    await gm.use_tool(await bob.pick(card, "Roll a skill", "Archery", dice=[3]), "Harm +1")
    await gm("fight harm", who="Ghoul 1, Ghoul 2", amount=1)
    await ann("roll", 3, test="firearms", target="Ghoul 3")


@secret
async def foes(game, secret):
    gm, word = game.gm, f"{secret.word} canary"
    await gm("fight start")
    numbers = {"harm": secret.tn, "tn": secret.tn, "limit": 200 + secret.die}
    await gm("fight add", foe="Warden", order=100 + secret.die, **numbers)
    await gm("fight add", foe=word, order=secret.die, hidden=True, **numbers)
    return [
        await game.ann("roll", 2, test="archery", target="Warden"),
        await gm("fight condition", who=word, name=word, modifier=secret.rating),
        await gm(
            "fight condition", who="Warden", name="slow", modifier=secret.rating, rounds=secret.die
        ),
        await gm("fight harm", who="Warden", amount=secret.die),
        card := await gm("fight next"),
        await gm.pick(await gm.press(card, "GM tools"), "A foe", "Warden"),
    ]
