"""Two servers differ only in their secrets. Nothing a player can do may tell them apart."""

import itertools
from dataclasses import dataclass

from tests.support.explorer import Explorer


@dataclass
class Secrets:
    tn: int
    """Beyond every total that the player can roll here, so the verdicts agree."""
    die: int
    rating: int
    word: str


async def plant(table, secret):
    """Returns the public cards, and the custom id of everything that the GM was shown."""
    gm, ann, bob = table.gm, table.ann, table.bob
    tn, die, word = secret.tn, secret.die, f"{secret.word} canary"
    await ann("sheet create", name="Marcus")
    await ann("fighter create", name="Pip", ancestry="elf", weapon="Sword")
    await bob("sheet create", name="June")
    npc = {"character": "Warden"}
    cards = [
        await gm("sheet create", name=word, npc=True),
        await gm("sheet create", name="Warden", stats=f"Firearms {secret.rating}", npc=True),
        await gm("sheet attribute", name=word, value=secret.rating, **npc),
        await gm("sheet languages", names=word, **npc),
        await gm("trauma add", kind="mental", description=word, **npc),
        await gm("xp award", amount=tn, reason=word, **npc),
        await gm("craft start", item=word, skill="forge", tn=tn, **npc),
        await gm("roll", die, test="firearms", note=word, **npc),
        await gm("roll", 8 - secret.rating, test="firearms", tn=5, visibility="public", **npc),
        await gm("roll", 1, test="firearms", tn=5, visibility="public", **npc),
        await gm("tn set", value=tn, reason=word, **npc),
        await gm("tn set", value=tn, reason=word, hidden=True),
        await gm("tn modify", amount=0, reason=word),
        await gm("tn set", value=tn, modifiers=f"{word} +0", character="Marcus", hidden=True),
        await gm("roll", 1, test="archery", character="June"),
        await bob("roll", die, test="archery", note=word, visibility="private"),
        await bob("dice", die, expression="d12", note=word, visibility="private"),
        await ann("roll", die, test="archery", visibility="blind"),
        await ann("dice", die, expression="d12", visibility="blind"),
        await gm("call", die, die, test="archery", reason=word, mode="secret"),
        await gm("call", test="archery", tn=tn, modifiers=f"{word} +0", mode="hidden"),
        await gm("call", 12, die, test="firearms", against="Warden"),
        blind := await gm("call", test="archery", tn=tn, mode="blind"),
        await bob.press(blind.followups[0], "Roll", die),
        await gm("log rolls"),
        await gm("sheet list"),
        await gm("craft list"),
    ]
    shown = [each for card in cards for each in (card, *card.followups)]
    return cards, [part["custom_id"] for card in shown for part in card.components]


async def explore(table, secret):
    table.dice.spare = None
    cards, actions = await plant(table, secret)
    faces = itertools.cycle([1, 2, 3])
    table.dice.spare = lambda sides: min(next(faces), sides)
    return await Explorer(table.ann, ["Warden", "June"]).run(cards, actions)


async def test_no_command_autocomplete_or_button_leaks_a_secret(table):
    one = await explore(table, Secrets(tn=11, die=3, rating=1, word="first"))
    other = await explore(table.another(), Secrets(tn=14, die=9, rating=4, word="second"))
    assert len(one) > 500
    for (what, shown), (_, shown_there) in zip(one, other, strict=True):
        assert shown == shown_there, what
        assert "canary" not in shown, what


async def test_the_same_search_finds_the_secrets_when_a_gm_makes_it(table):
    await plant(table, Secrets(tn=11, die=3, rating=1, word="first"))
    for command in ("log rolls", "tn show", "sheet list", "craft list", "xp log"):
        assert "canary" in (await table.gm(command)).everything, command
