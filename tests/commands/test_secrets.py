"""Two servers differ only in their secrets. Nothing a player can do may tell them apart."""

import itertools
from contextlib import closing
from dataclasses import dataclass, replace
from random import Random

import pytest

from tests.player.game import Game, subjects
from tests.player.openings import GMS_VERBS, SECRETS, party
from tests.player.player import Player, for_gms
from tests.player.saved import SavedGame
from tests.player.session import explained, schedule
from tests.support.crawl import crawl
from tests.support.explorer import Explorer, commands, forget_ids
from tests.support.table import Seen, open_table


@dataclass
class Secrets:
    tn: int
    """Beyond every total that a player can roll here, so the verdicts agree."""
    die: int
    rating: int
    word: str


ONE = Secrets(tn=11, die=3, rating=1, word="first")
OTHER = Secrets(tn=14, die=9, rating=4, word="second")


async def plant(game, secret):
    """The GM and Cat keep secrets from Ann and Bob. Returns the cards that they were shown."""
    gm, ann, cat, dice = game.gm, game.ann, game.cat, game.table.dice
    tn, die, word = secret.tn, secret.die, f"{secret.word} canary"
    await party(game)
    await cat("sheet create", name="June")
    npc = {"character": "Warden"}
    dice.spare = None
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
        await cat("roll", die, test="archery", note=word, visibility="private"),
        await cat("dice", die, expression="d12", note=word, visibility="private"),
        await ann("roll", die, test="archery", visibility="blind"),
        await ann("dice", die, expression="d12", visibility="blind"),
        await gm("call", die, die, die, test="archery", reason=word, mode="secret"),
        await gm("call", test="archery", tn=tn, modifiers=f"{word} +0", mode="hidden"),
        await gm("call", 12, die, test="firearms", against="Warden"),
        blind := await gm("call", test="archery", tn=tn, mode="blind"),
        await cat.press(blind.followups[0], "Roll", die),
        await gm("log rolls"),
        await gm("log changes"),
        await gm("sheet list"),
        await gm("craft list"),
    ]
    for more in SECRETS:
        cards += await more(game, secret)
    return cards


async def try_every_option(table, secret):
    game = Game(table)
    cards = await plant(game, secret)
    faces = itertools.cycle([1, 2, 3])
    table.dice.spare = lambda sides: min(next(faces), sides)
    actions = [control.part["custom_id"] for control in game.controls]
    return await Explorer(table.ann, ["Warden", "June"]).run(cards, actions)


async def play_at_random(table, secret):
    """Returns all that Ann and Bob were shown, and the subjects that they did not reach."""
    random, heard, unused = Random(1), [], subjects(table)
    closed = GMS_VERBS | {f"/{each.qualified_name}" for each in commands(table) if for_gms(each)}

    def still_unused():
        for player in ("Ann", "Bob"):
            done = game.accepted[player] | game.jobs_done[player]
            assert not done & closed, "a player did what is for a GM"
            unused.difference_update(game.accepted[player], game.turned_away[player] & closed)
        return unused

    def listen(when):
        seen = ((what, text) for who, what, text in game.heard if who in (None, "Ann", "Bob"))
        heard.extend((f"{when.__name__}: {what}", forget_ids(text)) for what, text in seen)

    game = Game(table)
    with explained(game, plant):
        # These players add bonuses, so the TNs must be higher, and a d12 must stay low.
        await plant(game, replace(secret, tn=secret.tn + 80))
    listen(plant)
    with closing(SavedGame(game)) as planted:
        for opening, moves, seeking in schedule(unused, moves=8):
            table.dice.spare = lambda sides: random.randint(1, 3 if sides == 12 else sides)
            with explained(game, opening):
                await game.open(opening)
                player = Player(game, random, [game.ann, game.bob], still_unused)
                await player.seek(everywhere=seeking)
                for _ in range(moves):
                    await player.move()
                still_unused()
            listen(opening)
            await planted.load()
    return heard, unused


def assert_alike(one, other):
    for (what, shown), (_, shown_there) in zip(one, other, strict=True):
        assert shown == shown_there, what
        assert "canary" not in shown, what


async def test_no_option_or_autocomplete_leaks_a_secret(table):
    one = await try_every_option(table, ONE)
    assert len(one) > 500
    assert_alike(one, await try_every_option(table, OTHER))


async def read_every_screen(table, secret):
    """As a player in each of the channels that hold secrets, and as a newcomer."""
    game = Game(table)
    await plant(game, secret)
    people = [table.ann, table.ann.at(game.annex), table.join("Dan")]
    shown = [(await crawl(each)).shown for each in people]
    return [(what, forget_ids(text)) for each in shown for what, text in each.items()]


async def test_no_screen_of_play_nor_any_of_its_forms_leaks_a_secret(table):
    one = await read_every_screen(table, ONE)
    assert any("canary" in text for text in (await crawl(table.gm)).shown.values())
    assert_alike(one, await read_every_screen(table, OTHER))


@pytest.mark.long
async def test_no_command_or_verb_leaks_a_secret(tmp_path):
    runs = []
    for secret in (ONE, OTHER):
        async with open_table(f"sqlite:///{tmp_path / secret.word}.db") as table:
            heard, unused = await play_at_random(table, secret)
        assert not unused, "never reached: add an opening, or list the verb in GMS_VERBS"
        runs.append(heard)
    assert_alike(*runs)


async def reveal_after_a_call(table, secret, mode, against):
    """What the table reads when a GM runs /log reveal after each step of a call that stays open."""
    table = table.another()
    gm, ann, word = table.gm, table.ann, f"{secret.word} canary"
    await ann("sheet create", name="Marcus")
    await table.bob("sheet create", name="Zoë")
    await gm("sheet create", name="Warden", stats=f"Archery {secret.rating}", npc=True)
    terms = {"against": against} if against else {"tn": secret.tn}
    if mode == "scene":
        await gm("tn set", value=secret.tn, reason=word, hidden=True)
        mode, terms = "open", {}
    with table.dice.always(3):
        tools = await gm("call", test="archery", modifiers=f"{word} +9", mode=mode, **terms)
        for _ in range(2):
            await gm("log reveal")
            await ann.press(tools.followups[0], "Roll")
            await gm("log reveal")
            await gm.press(tools, "Roll for absentees")
            await gm("log reveal")
            tools = await gm.press(tools, "Call again")
            await gm("log reveal")
    seen = map(Seen, table.channel.history(viewer=table.cat.member))
    return [("/log reveal", forget_ids(each.everything)) for each in seen]


@pytest.mark.parametrize(
    ("mode", "against"),
    [
        *itertools.product(["hidden", "blind"], [None, "Warden", "Zoë"]),
        ("open", "Warden"),
        ("scene", None),
    ],
)
async def test_log_reveal_keeps_the_secrets_of_every_kind_of_open_call(table, mode, against):
    one, other = [await reveal_after_a_call(table, each, mode, against) for each in (ONE, OTHER)]
    assert sum("Roll Archery" in text for _, text in one) >= 2
    assert_alike(one, other)


async def test_the_same_search_finds_the_secrets_when_a_gm_makes_it(table):
    await plant(Game(table), ONE)
    for command in ("log rolls", "tn show", "sheet list", "craft list", "xp log"):
        assert "canary" in (await table.gm(command)).everything, command
