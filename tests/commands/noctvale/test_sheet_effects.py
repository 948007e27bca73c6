"""Effects on a fighter's sheet: its card, its ties, files, locks and `/rules`."""

import pytest

from bot.formats.files.sheets import read_sheets
from bot.rules.noctvale import names
from bot.rules.noctvale.effects import SPENT, Tag, Tie, Until
from bot.rules.noctvale.gear import Kind
from bot.rules.noctvale.health import Health
from bot.rules.noctvale.rows import ROWS
from tests.support.battle import offers
from tests.support.careers import refused
from tests.support.files import sample
from tests.support.league import edit, sheet
from tests.support.rules_pages import rules_card

NAME = "Name a weapon"
DAMNED = Tag("Damned (permanent)", "damned", Until.ALWAYS)
CRYSTAL = Tag("Summoning Crystal", SPENT, Until.AFTER)
WEREBEAST = """The Pack

---
Fang
Captain · Hunters · Nature · Werebeasts · Leader · Steady
Wolf Beast-mark
300c
M 6" · CC 3 · RC 3 · Mt 3 · Sk 3 · Df 3 · Wi 3 · Sa 4 · W 3
Weapons:
  Name | Slots | Rng | Mt | Sk | Rules
  Sword | 1 | — | +2 | +1 | Parry
  Fighting Claws | 0 | — | +2 | +1 | —
  Brace of Pistols | 1 | — | — | — | —
Dual wielding
Feats: Skilled Craftsman, Blacksmith's Arms, Moon Dancer
Companion — Giant Spider
M 6" · CC 3 · RC — · Mt 2 · Sk 4 · Df undefined · Wi 3 · Sa 4 · W 1
Tether 6" · Large, Tamed · M, Wi, Sa use Handler
Equipment: Summoning Crystal ×2, Rune-stones, Silver upgrade, Smoke Bomb, Adder's Kiss
"""


async def bring(person, content):
    await person.press(await person.bring(content), "Confirm")


@pytest.fixture
async def ada(ann):
    await ann("fighter create", name="Ada", ancestry="Keen", weapon="Sword, Sling", retinue="Band")
    return ann


async def test_the_card_sorts_its_names_by_what_the_bot_does(ada):
    card = await ada("fighter details", feats="Wind Walker, Line Breaker, Conduit, Juggler")
    for line in (
        "**Applied by the bot:** Wind Walker",
        "**Needs a fact from you:** Line Breaker",
        "**Reminder:** Conduit",
        "**Only a label:** Juggler",
        "M +1, Mt −1, Sk +1, Wi −1 · Wind Walker",
    ):
        assert line in card.details
    assert "Fighting Claws" in (await ada("fighter details", keywords="Wolf mark")).details
    feats = await ada.suggestions("fighter details", "feats", "Guard, line b")
    assert list(feats) == ["Guard, Line Breaker"]
    assert "Dynasts" in await ada.suggestions("fighter details", "keywords", "dyn")


async def test_a_timed_effect_shows_until_it_is_taken_off(ada, table):
    await edit(table, "Ada", tags=(Tag("Wither", "withering", Until.NEXT), CRYSTAL))
    card = await ada("fighter show")
    assert card.text.endswith("Withered") and "Summoning Crystal · spent" in card.details
    assert "Withering · Wither · until" in card.details
    assert "loses Withering" in (await ada("fighter unmodify", source="wither")).text
    assert (await ada("fighter show")).text.endswith("W 3/3")
    await ada.undo()
    await ada("retinue reset")
    assert not (await sheet(table, "Ada")).tags


async def test_active_at_no_wounds_is_said(ada):
    await ada("fighter details", feats="Iron Discipline")
    await ada("fighter wound", amount=3)
    assert (await ada("fighter show")).text.endswith("W 0/3, still Active")


async def test_a_player_moves_a_poison_to_another_weapon(ada, bob, table):
    card = await ada("fighter equip", item="adder")
    assert "One hand · *Adder's Kiss*" in card.details
    await ada.pick(card, NAME, "Adder's Kiss on Sling")
    assert "4 red + 6 blue" in (await ada("attack", *[2] * 10, weapon="Sling")).details
    assert "4 red + 5 blue" in (await ada("attack", *[2] * 9, weapon="Sword")).details
    theirs = await bob("fighter show", fighter="Ada")
    assert (await bob.pick(theirs, NAME, "Adder's Kiss on Sword")).error
    await ada.pick(await ada("fighter equip", item="Vitriol"), NAME, "Vitriol on Sling")
    assert (await sheet(table, "Ada")).ties == (Tie("Vitriol", "Sling"),)
    await ada("fighter unequip", item="Sling")
    assert not (await sheet(table, "Ada")).ties
    assert "no longer" in (await ada.pick(card, NAME, "Take Adder's Kiss off Sling")).error


async def test_a_retinue_has_three_heirlooms_and_only_in_melee(ann):
    await ann("fighter create", name="Heir", ancestry="Keen", weapon="Sword, Sling", count=4)
    cards = [await ann("fighter details", keywords="Dynasts", fighter=f"Heir {n}") for n in "1234"]
    assert offers(cards[0], NAME) == ["Heirloom on Sword"]
    for card in cards[:3]:
        await ann.pick(card, NAME, "Heirloom on Sword")
    assert "its 3 Heirlooms" in (await ann.pick(cards[3], NAME, "Heirloom on Sword")).error
    await ann.pick(cards[0], NAME, "Take Heirloom off Sword")
    await ann.pick(cards[3], NAME, "Heirloom on Sword")
    assert "*Heirloom*" in cards[3].details


async def test_in_a_battle_a_weapon_is_named_once(ada, bob):
    await bob("fighter create", name="Mog", ancestry="Stout")
    card = await ada("fighter details", feats="Skilled Craftsman")
    await bob.press(await ada("battle start", opponent=bob.member), "Accept", 6, 6, 1, 1)
    await ada.pick(card, NAME, "Skilled Craftsman (+1 Sk) on Sword")
    moved = await ada.pick(card, NAME, "Skilled Craftsman (+1 Mt) on Sling")
    assert "stays named" in moved.error


@pytest.fixture
async def league(ada, gm):
    await gm("league start")
    await ada("league join")


async def test_a_league_charges_for_gear_and_keeps_what_is_spent(league, ada, gm, table):
    assert "955 → 920" in (await ada("fighter equip", item="Climbing Rope")).text
    await edit(table, "Ada", equipment=("Summoning Crystal",), tags=(DAMNED, CRYSTAL))
    for source in ("damned", "Summoning Crystal"):
        assert "only a GM" in await refused(table, ada, "fighter unmodify", source=source)
    assert "only a GM" in await refused(table, ada, "fighter rename", retinue="Elsewhere")
    await ada("fighter unequip", item="Summoning Crystal", stash=True)
    assert "Stash" not in (await ada("retinue show")).details
    await gm("fighter unmodify", source="damned", fighter="Ada")
    assert not (await sheet(table, "Ada")).tags


async def test_in_a_locked_league_a_poison_moves_but_silver_does_not(league, ada, gm, table):
    await edit(table, "Ada", equipment=("Silver upgrade", "Vitriol"))
    await gm("campaign settings", locked=True)
    card = await ada("fighter show")
    for label in ("Silver on Sword", "Vitriol on Sword", "Vitriol on Sling"):
        await ada.pick(card, NAME, label)
    assert "only a GM" in (await ada.pick(card, NAME, "Silver on Sling")).error
    assert (await sheet(table, "Ada")).ties == (Tie("Silver", "Sword"), Tie("Vitriol", "Sling"))


def test_the_builders_spellings_find_their_rows():
    read = read_sheets(WEREBEAST.encode())
    fang, spider = (each.sheet for each in read.parcels)
    assert names.labels(fang) == ["Moon Dancer"] and not names.labels(spider)
    assert sum("only a label" in each for each in read.warnings) == 1
    assert not any("Claws" in each for each in read.warnings)
    assert [each.kind for each in fang.armed] == [Kind.SWORD, Kind.AXE]
    assert fang.tie("Silver") and fang.carried("Summoning Crystal") == 2
    assert spider.has("Large") and spider.armed[0].name == "Bite"


async def test_the_preview_names_labels_and_a_craftsmans_weapon_is_not_outdated(ann):
    preview = await ann("import", file=("pack.txt", WEREBEAST.encode()))
    assert "Moon Dancer” is not in this edition" in preview.everything
    await ann.press(preview, "Confirm")
    card = await ann("fighter show", fighter="Fang")
    assert "Update gear" not in card.buttons
    assert not any("Craftsman" in each for each in offers(card, NAME))


@pytest.fixture
async def marked(ann, table):
    await bring(ann, sample("retinue-current.txt"))
    shielded = Tag("Shield of Faith", "shielded", Until.NEXT, (await sheet(table, "Pip")).id, 2)
    tags = shielded, Tag("Silversbane", "lamed", count=2), DAMNED
    ties = (Tie("Skilled Craftsman", "Sword", "Sk"),)
    await edit(table, "Dame Ysolde", tags=tags, ties=ties, health=Health(0))
    return await sheet(table, "Dame Ysolde")


@pytest.mark.parametrize("form", ["json", "csv"])
async def test_a_sheet_file_brings_back_tags_and_ties(marked, ann, table, form):
    (content,) = (await ann("export", format=form)).files.values()
    await edit(table, "Dame Ysolde", tags=marked.tags[:1], ties=(), health=Health(2))
    await bring(ann, content)
    assert await sheet(table, "Dame Ysolde") == marked


async def test_a_campaign_file_and_a_new_paste_keep_them(marked, ann, gm, table):
    ((name, content),) = (await gm("campaign export")).files.items()
    await ann("retinue reset")
    told = await ann.pick(await ann("log changes"), "See a change", "Reset")
    assert "Silversbane (lamed ×2)" in told.everything
    await gm.confirm("campaign import", file=(name, content))
    await bring(ann, sample("retinue-current.txt").replace(b"325c", b"330c"))
    now = await sheet(table, "Dame Ysolde")
    assert (now.cost, now.tags, now.ties, now.health) == (330, marked.tags, marked.ties, Health(0))


def test_rules_explain_every_row():
    for name, row in ROWS.items():
        word = name if name.endswith("!") else name.split(", ")[0]
        assert row.says in rules_card(word).text, name
    assert 'Sling: 3–12"' in rules_card("ranges").text
    assert rules_card("deathbolt").text.count("**Noctvale: Deathbolt**") == 1


def test_a_feat_hides_no_gloria_skill():
    assert "**Gloria Nocturna: " in rules_card("climb").text
    assert "**Gloria Nocturna: " in rules_card("climbing").text
