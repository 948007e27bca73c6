"""Noctvale's feats, spells, summons, gear and scenarios."""

from bot.rules.noctvale import league, names
from bot.rules.noctvale.gear import SPELLS
from bot.rules.noctvale.rows import ROWS, Group
from tests.player.openings import bring_in, opening
from tests.support.battle import screen

FEATS = [name for name, row in ROWS.items() if row.group is Group.FEATS and "," not in name]
TRADITIONS = [name for name, row in ROWS.items() if row.group is Group.TRADITIONS]
_ASIDE = ("Take back", "Drop", "Reopen", "Auto-defence", "Pass", "Escape")


def some(game, things, count=1):
    return [things[game.table.dice.spare(len(things)) - 1] for _ in range(count)]


async def gifted(game, player, retinue, fighters):
    """Each gets feats, gear and spells at random, and they share a Tradition."""
    rows, (tradition,) = (
        ["Name;Retinue;Ancestry;Weapons;Keywords;Feats;Equipment;Spells"],
        some(game, TRADITIONS),
    )
    for name in fighters:
        gear = ["Summoning Crystal", *some(game, list(names.EQUIPMENT), 3)]
        spells = dict.fromkeys(each.name for each in some(game, SPELLS, 3))
        lists = (", ".join(each) for each in (some(game, FEATS, 6), gear))
        known = '"' + "\n".join(spells) + '"'
        rows.append(";".join([name, retinue, "Keen", "Sword, Pistol", tradition, *lists, known]))
    await bring_in(player, "\n".join(rows))


async def play_on(game, moves):
    """Whoever the last card calls on uses one of its controls."""
    ann, bob = game.ann, game.bob
    for _ in range(moves):
        cards = [each for each in screen(ann, 2) if each.components]
        if not cards or "Battle over" in cards[-1].text:
            return
        card = cards[-1]
        player = ann if ann.mention in card.text else bob
        menus = [each for each in card.components if "options" in each]
        picks = [(each["placeholder"], o["label"]) for each in menus for o in each["options"]]
        buttons = [b for b in card.buttons if not (b.startswith(_ASIDE) or b.endswith("…"))]
        if buttons and (not picks or game.table.dice.spare(5) == 1):
            await player.press(card, *some(game, buttons))
        elif picks:
            (prompt,) = some(game, [each["placeholder"] for each in menus])
            await player.pick(card, *some(game, [each for each in picks if each[0] == prompt])[0])


@opening
async def effects_outside_a_battle(game):
    ann, bob = game.ann, game.bob
    await ann("fighter details", keywords="Dynasts", feats="Line Breaker, Celerity, Juggler")
    await bob("fighter details", feats="Bone Ward, Last Gasp, Iron Discipline")
    for item in ("Summoning Crystal", "Summon Bats", "Wither", "Shield of Faith", "Vitriol"):
        card = await ann("fighter equip", item=item)
    await ann.pick(card, "Name a weapon", "Heirloom on Sword")
    await ann("cast", 5, 5, spell="Shield of Faith", target="Pip")
    await ann("fighter unmodify", source="Shield of Faith")
    await ann("cast", 5, 5, spell="Summon Bats")
    await ann("act", action="Aim")
    await ann("cast", 5, 5, spell="Wither", target="Grukk")
    card = await ann("attack", 5, 5, *[1] * 8, target="Grukk", facts="charged")
    await bob.press(card, "Defend", *[1] * 7)


@opening
async def a_battle_of_effects(game):
    ann, bob = game.ann, game.bob
    await gifted(game, ann, "Watch", ("Ada", "June"))
    await gifted(game, bob, "Mire", ("Mog", "Warden"))
    (scenario,) = some(game, list(league.SCENARIOS))
    await bob.press(await ann("battle start", opponent=bob.member, scenario=scenario), "Accept")
    await play_on(game, 40)
