"""Summons and companions."""

from tests.player.openings import opening


@opening
async def a_menagerie(game):
    ann, bob = game.ann, game.bob
    await ann("fighter create", name="Hedda", ancestry="Steady", retinue="Wilds")
    await ann("fighter details", feats="Animal Handling")
    await ann("fighter create", name="Fang", ancestry="Hound", handler="Hedda")
    await ann("fighter equip", item="Stinging Swarm")
    await ann("cast", 6, 6, 6, spell="Stinging Swarm")
    await ann("retinue reset")
    await bob.press(await ann("battle start", opponent=bob.member), "Accept")
    await ann("cast", spell="Stinging Swarm")
