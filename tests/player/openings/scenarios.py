"""The book's scenarios, each at the point where it differs from a plain battle."""

from bot.rules.noctvale.league import SCENARIOS
from tests.player.openings import opening
from tests.support.battle import foot

LOOT_THE_DEAD, FOREST, HORN, STORES = SCENARIOS


async def begin(game, scenario, rounds=0):
    card = await game.ann("battle start", opponent=game.bob.member, scenario=scenario)
    await game.bob.press(card, "Accept", 6, 6, 1, 1)
    for player, name in ((game.ann, "Pip"), (game.bob, "Grukk")) * rounds:
        await player.press(await player.pick(foot(player), "Activate", name), "End activation")


@opening
async def a_body_to_search(game):
    await game.bob("fighter create", name="Mog", ancestry="dwarf", retinue="Mire")
    await game.ann("battle start", opponent=game.bob.member, scenario=LOOT_THE_DEAD)
    await game.bob.press(foot(game.bob), "Accept")
    await game.bob("fighter wound", fighter="Mog", amount=4)


@opening
async def the_forest_advances(game):
    await begin(game, FOREST, rounds=1)


@opening
async def the_unicorn_acts(game):
    await begin(game, HORN, rounds=1)


@opening
async def a_stockpile_alight(game):
    await begin(game, STORES)
    await game.ann("act", action="Light the Stockpile", fighter="Pip")
