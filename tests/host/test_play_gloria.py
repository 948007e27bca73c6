"""A table's first minutes of Gloria Nocturna, from a phone, with no command but /play."""

import pytest

from tests.support.browser import CHROMIUM, phones

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")


async def test_from_an_empty_server_to_a_roll_against_the_gms_tn(table):
    async with phones(table, table.gm, table.ann) as (gm, ann):
        await gm.play()
        await gm.tap("Set up")
        await gm.send(game="Gloria Nocturna")
        assert "Gloria Nocturna" in await gm.read("Nocturne is ready")
        assert gm.taps == 4

        await ann.play()
        await ann.tap("Make a character")
        await ann.send(name="Marcus")
        await ann.tap("+2")
        await ann.tap("Done")
        assert "Armed Combat +2" in " ".join((await ann.read("Marcus")).split())
        assert ann.taps == 5

        gm.taps = ann.taps = 0
        await gm.play()
        await gm.tap("Set the TN")
        await gm.send(value=9)
        assert gm.taps == 3

        await ann.play()
        assert "TN 9" in await ann.read("Marcus")
        await ann.tap("Armed Combat +2", 8)
        rolled = await ann.read("10 vs TN 9")
        assert "Marcus" in rolled and "Success" in rolled
        assert ann.taps == 1
