import ast
import re
from pathlib import Path

import bot
from bot.cards.help import GUIDES, HELP
from bot.cards.rules import RULES, rule_topics
from bot.commands.help import library
from bot.dispatch.slash import game_of
from bot.errors import NotFound
from bot.models.game import Game
from bot.models.gloria.call import Mode
from bot.models.visibility import Visibility
from bot.rules.gloria import crafting
from bot.rules.gloria.character import TraumaKind
from bot.rules.gloria.languages import Level
from bot.rules.gloria.skills import PRISM_OF, Prism
from bot.rules.gloria.target import Realism, Weight
from bot.rules.gloria.test import Verdict
from bot.rules.noctvale import gear, league, rows
from bot.rules.noctvale.advances import Training
from bot.rules.noctvale.attributes import Ancestry, Attribute
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.health import State
from tests.support.explorer import commands
from tests.support.rules_pages import rules_card

CONTROLS = ("button", "menu", "option", "Job")
PRINTED = {
    "Gloria Nocturna": (
        *(Prism, Realism, Weight, Verdict, Level, Mode, TraumaKind, Visibility),
        *(crafting.Complexity, crafting.Resources, crafting.Quality, crafting.Cost, crafting.Study),
        ("initiative", "Action Star Dice", "margins", "target"),
    ),
    "Noctvale": (
        *(
            Attribute,
            Ancestry,
            State,
            gear.Kind,
            gear.Keyword,
            gear.Armor,
            gear.Shield,
            gear.Domain,
            Condition,
            Training,
        ),
        (*league.LOCATIONS, *league.SCENARIOS, "XP", "Relic", "Crowns", "Doom", "Fear", "league"),
        [
            row.name
            for each in (league.CASUALTY, league.DOOM, league.CAPTIVE)
            for row in each.values()
        ],
        [attribute.full_name for attribute in Attribute],
        [each.name for each in (*gear.WEAPONS, *gear.SPELLS)],
        ("armor", "parry", "cover", "initiative", "dodge", "shove", "pass token", "hurl"),
    ),
}


def offered(card):
    return [pick["value"] for menu in card.components for pick in menu["options"]]


async def test_the_menus_lead_to_every_command_and_option(table, ann):
    waiting, pages = offered(await ann("help")), {}
    while waiting:
        if (topic := waiting.pop()) not in pages:
            page = await ann.send_action("help-topic", values=[topic])
            assert page.text.startswith("**Nocturne help: ") and "more line" not in page.text
            assert page.menu("More")["placeholder"] == "More help…", "the menu was cut short"
            pages[topic] = page.text
            waiting += offered(page)
    assert set(HELP) < set(pages)
    for command in commands(table):
        for option in command.parameters:
            assert re.search(rf"`\[?{option.display_name}\]?`", pages[f"/{command.qualified_name}"])
        assert f"/{command.qualified_name}" in pages


async def test_the_guides_name_every_command_and_no_other(table):
    known = {command.qualified_name for command in commands(table)}
    groups = {name.split()[0] for name in known if " " in name}
    texts = [*HELP.values(), *(rules_card(topic).text for topic in rule_topics(Game.BOTH))]
    named = [each.split() for each in re.findall(r"`/([^`]+)`", "".join(texts))]
    assert {words[0] for words in named} == {name.split()[0] for name in known}
    assert {" ".join(words[: 1 + (words[0] in groups)]) for words in named} <= known | groups


async def test_help_takes_a_guide_or_a_command_as_typed(ann):
    pages = {"craft": "/craft", "crafti": "Crafting", "dice": "Dice", "/dice": "/dice"}
    for typed, title in (pages | {"/TN  set": "/tn set", "xp aw": "/xp award"}).items():
        assert (await ann("help", topic=typed)).headline == f"**Nocturne help: {title}**"
    assert "/craft start" in await ann.suggestions("help", "topic", "/cra")
    assert "Did you mean /recap" in (await ann("help", topic="recpa")).error


async def test_every_rule_opens_from_the_menu(ann):
    card = await ann("rules", topic="advantage")
    assert "Target Numbers" in card.headline and offered(card) == list(RULES)
    for topic, text in RULES.items():
        assert text in (await ann.send_action("rules-topic", values=[topic])).text
    card = await ann("rules", topic="sneaking")
    assert card.headline == "**Gloria Nocturna: Cloak & Dagger**"
    await ann.pick(card, "More", "Medicine")
    assert "Mental Performance" in card.text and "surgery" in card.text


def test_every_word_on_a_card_has_a_rule_that_fits_a_message():
    for game, kinds in PRINTED.items():
        for word in (str(word) for kind in kinds for word in kind):
            assert f"**{game}: " in rules_card(word).text, word
    for skill, prism in PRISM_OF.items():
        assert f"under **{prism}**" in rules_card(skill).text
    assert all(len(rules_card(topic).text) <= 2000 for topic in rule_topics(Game.BOTH))


async def test_rules_give_a_weapon_or_a_spell_and_name_the_edition_once(ann):
    for typed, words in {
        "war hammer": "Greathammer**\nMight +3 / Skill —\nHammer · two hands · 45 Crowns\nImpact",
        "long rifle": 'primer 10\nFirearm · two hands · 125 Crowns\nRange: 3–30"',
        "bone blast": "Sanity against 11\nRange: Self\nMight 4 / Skill +3 · hits with Close Combat",
        "heavy armor": "Heavy Armor: +2 red, −1 blue · 185 Crowns",
        "buckler": "Tower Shield: red +1 +1, blue −1 · 50 Crowns",
        "sword": "critical for a sword against an axe",
    }.items():
        text = (await ann("rules", topic=typed)).text
        assert words in text and text.count("edition 2026-07-26") == 1


async def test_rules_print_the_leagues_tables(ann):
    for typed, words in {
        "doom": "`2` Slain\n`3` Crippled: M −1\n`4` Severed Hand: CC or RC −1",
        "loot": "`3–4` nothing\n`5–6` 5 Crowns",
        "chapel": "`2` Mishap: Sa −1 until the next battle",
        "ransom": "`12` Hardened: Sa or Wi +1",
        "barber surgeon": "`6–8` Patched up: cured, causes Fear",
        "advances": "`7` Might or Skill\n`8` Wounds",
    }.items():
        assert words in (await ann("rules", topic=typed)).text


def labels():
    """The fixed words of each button and menu in the source, with the game that shows them."""
    for path in Path(bot.__file__).parent.glob("c[ao]*/**/*.py"):
        game = next((each for each in Game if each in path.parts[-4:]), Game.BOTH)
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if getattr(getattr(call, "func", None), "id", "") in (
                "button",
                "menu",
                "Job",
                "option",
            ):
                yield from ((game, label) for first in call.args[:1] for label in texts(first))
            elif isinstance(call, ast.Tuple) and any(map(is_verb, call.elts)):
                yield from ((game, label) for each in call.elts for label in texts(each))


def is_verb(node):
    return isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "Verb"


def texts(node):
    if isinstance(node, ast.IfExp):
        return [*texts(node.body), *texts(node.orelse)]
    if isinstance(node, ast.JoinedStr):
        return [" ".join(text for part in node.values for text in texts(part))]
    return [node.value] if isinstance(getattr(node, "value", None), str) else []


def test_the_words_on_every_button_and_menu_find_a_page():
    found = {(game, label) for game, label in labels() if re.search("[A-Za-z]{4}", label)}
    assert len(found) > 120
    lost = []
    for game, label in found:
        for ask in (library(game).help, library(game).rules):
            try:
                ask(label)
            except NotFound:
                lost.append(label)
    assert not lost, "name these in a guide"


def test_a_battles_buttons_find_the_page_that_is_about_them():
    pages = library(Game.NOCTVALE)
    for key, rule in rows.USES.items():
        assert rows.ROWS[rule.name].says in pages.help(key).text, key
    for label in (
        "Reopen",
        "Resist",
        "Drop",
        "Keep first result",
        "Attack again",
        "Who is caught?",
    ):
        assert pages.help(label).text.startswith("**Nocturne help: Answering an attack**"), label
    for label, title in (("Go free", "Captive"), ("Stay away", "Keep it"), ("Nobody", "Nobody")):
        assert pages.help(label).text.startswith(f"**Noctvale: {title}**")


async def test_either_command_finds_a_word_wherever_it_is(ann):
    for command, typed, title in (
        ("help", "hidden", "Gloria Nocturna: Hidden"),
        ("help", "redo", "Nocturne help: Import and undo"),
        ("rules", "redo", "Nocturne help: Import and undo"),
        ("rules", "Auto-defence on/off", "Nocturne help: Battles"),
        ("rules", "privacy", "Nocturne help: Privacy"),
        ("help", "parry", "Noctvale: Parry"),
        ("help", "no verdict", "Gloria Nocturna: Tests"),
        ("help", "protection", "Noctvale: Protection"),
    ):
        assert (await ann(command, topic=typed)).headline == f"**{title}**"
    assert "a GM peek at" in (await ann("help", topic="peek")).text
    assert "Import and undo" in await ann.suggestions("help", "topic", "redo")
    for typed in ("xyzzy", "how do I", "…", "12"):
        assert "No rules topic matches" in (await ann("rules", topic=typed)).error


async def test_a_campaigns_game_narrows_the_pages_and_suggestions(gm):
    await gm("campaign settings", game="gloria")
    assert (await gm("rules", topic="wound")).headline == "**Gloria Nocturna: Medicine**"
    assert "Wounds" not in await gm.suggestions("rules", "topic", "wou")
    assert "Casualties and Doom" not in offered(await gm("rules", topic="tests"))
    assert "/battle" not in await gm.suggestions("help", "topic", "/ba")
    await gm("campaign settings", game="noctvale")
    card = await gm("help")
    assert card.headline == "**Nocturne help: Noctvale**" and "Crafting" not in offered(card)
    assert "/odds test" not in (await gm("help", topic="/odds")).text


def test_one_games_pages_name_none_of_the_others_commands():
    for game in (Game.GLORIA, Game.NOCTVALE):
        pages = [*GUIDES[game].values(), *(rules_card(t, game).text for t in rule_topics(game))]
        named = set(re.findall(r"`/([a-z ]+)`", "".join(pages)))
        assert [name for name in named if not game_of(name).meets(game)] == []
