"""A league battle of Noctvale, from a phone, with no command but /play."""

import pytest

from tests.support.browser import CHROMIUM, phones

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")

RETINUE = """{}

---
{}
Knight · Leader · Steady
100c
M 6" · CC 4 · RC 3 · Mt 3 · Sk 3 · Df 3 · Wi 4 · Sa 4 · W 1
Weapons:
  Name | Slots | Rng | Mt | Sk | Rules
  Sword | 1 | — | +1 | +1 | Parry
"""
HITS = [5] * 8


def taps(*people):
    """Each one's taps since the last count."""
    counted = [each.taps for each in people]
    for each in people:
        each.taps = 0
    return counted


async def test_from_pasted_retinues_to_the_end_of_the_postgame(table):
    async with phones(table, table.gm, table.ann, table.bob) as (gm, ann, bob):
        await gm.play()
        await gm.pick("Go to", "League")
        await gm.tap("Start a league")
        await gm.send()
        assert taps(gm) == [4]

        for player, names in ((ann, ("The Watch", "Ysolde")), (bob, ("Gravemire", "Grukk"))):
            await player.play()
            await player.tap("Paste a retinue")
            await player.send(text=RETINUE.format(*names))
            await player.tap("Confirm")
            await player.play()
            await player.tap("Join the league")
            assert "900 Crowns" in await player.read(f"{names[0]} joins League 1")
        assert taps(ann, bob) == [5, 5]

        await ann.tap("Challenge")
        await ann.send(opponent="Bob", location="Ruins")
        await bob.tap("Accept", 6, 6, 1, 1)
        await ann.pick("Activate", "Ysolde")
        await ann.pick("Target", "Grukk", dice=HITS)
        await bob.tap("Defend", *[1] * 7)
        await bob.tap("Apply")
        await ann.tap("Again", *HITS)
        await bob.tap("Defend", 1, 1, 1)
        await bob.tap("Apply")
        assert "The Watch" in await ann.read("Battle over")
        assert taps(ann, bob) == [11, 5]

        await ann.play()
        await ann.tap("Post-game")
        await ann.tap("Roll", 5, 5, 5)
        await ann.tap("Keep them")
        await ann.tap("Finish")
        assert "+3 XP" in await ann.read("Battle report")
        await bob.play()
        await bob.tap("Post-game")
        await bob.tap("Roll", 5)
        await bob.tap("Roll", 5, 5)
        await bob.tap("Keep them")
        assert "Gravemire lost to The Watch" in await bob.read("Battle report")
        assert taps(ann, bob) == [4, 4]

        await ann.play()
        await ann.pick("Roll a check", "Will", dice=[6])
        assert "Pass" in await ann.read("Ysolde · Will")
        assert taps(ann) == [2]
