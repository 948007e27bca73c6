"""Setting a league's scene, and looking behind its cards."""

from dataclasses import replace

from bot.models.actor import Actor
from bot.models.kinds import KINDS
from tests.support.battle import offers


async def behind(table, use_case):
    actor = Actor(table.guild.id, table.gm.id, "GM", (table.channel.id,))
    return await table.bot.runner.run(actor, use_case)


async def records(table, name):
    (kind,) = (each for each, stored_as in KINDS.items() if stored_as == name)
    return await behind(table, lambda scope: scope.latest(kind, 1000))


async def sheet(table, name):
    (fighter,) = (each for each in await records(table, "fighter") if each.name == name)
    return fighter


async def edit(table, name, **values):
    fighter = replace(await sheet(table, name), **values)
    await behind(table, lambda scope: scope.put(fighter))


def standings(card):
    """Each retinue's points, wins, draws, losses and foes felled, as its row has them."""
    rows = map(str.split, card.details.split("```")[1].splitlines()[2:])
    return {" ".join(row[1:-5]): tuple(map(int, row[-5:])) for row in rows}


async def finish_postgame(player, choose=None):
    """Plays a post-game to its report. With no way to `choose`, every die is a harmless 5."""
    dice, spare = player.table.dice, player.table.dice.spare
    dice.spare = spare if choose else lambda sides: 5
    card = await player("postgame")
    while card.components:
        menus = [each for each in card.components if "options" in each and each["min_values"]]
        ways = [each for each in card.buttons if not each.endswith("…")]
        sale = offers(card, "Sell") if choose else []
        if ways and not (sale and choose([True, False])):
            answer = await player.press(card, ways[0])
        else:
            labels = offers(card, prompt := menus[0]["placeholder"])
            answer = await player.pick(card, prompt, choose(labels) if choose else labels[0])
        assert not answer.private, answer.text
    dice.spare = spare
    return card
