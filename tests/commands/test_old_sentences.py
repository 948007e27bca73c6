"""Format 2 stored its log as sentences."""

import re

import pytest

from tests.support.released import Release

V2 = Release(2)


async def test_they_are_shown_told_and_undone_as_they_are(database_url):
    async with V2.open(database_url) as table:
        gm = table.gm
        assert "30 XP to Odile" in (await gm("log changes")).details
        await gm.press(await gm.undo(), "Redo")
        assert "Redid: +30 XP to Odile" in (await gm("log changes")).details
        assert (await gm("recap")).details.count("30 XP to Odile") == 1
        await gm.undo()
        assert "Odile" not in (await gm("recap")).details


async def test_an_erasure_cleans_them_and_what_quotes_them(database_url):
    async with V2.open(database_url) as table:
        await table.gm.press(await table.gm.undo(), "Redo")
        for name in ("gloria", "undoable"):
            await table.join("Ann", user_id=V2.table["scenes"][name]["ann"]).confirm("mydata erase")
        stored = str(await table.rows())
        assert "Odile" not in stored and "Marcus" not in stored
        assert "The crypt began" in stored


@pytest.mark.parametrize(
    ("who", "gone", "kept"), [("ann", "Watch", "Mire"), ("bob", "Mire", "Watch")]
)
async def test_they_do_not_keep_an_erased_players_retinue(database_url, who, gone, kept):
    async with V2.open(database_url) as table:
        for scene in V2.table["scenes"].values():  # which all use the same two names
            await table.join(who, user_id=scene[who]).confirm("mydata erase")
        stored = str(await table.rows())
        assert not re.findall(f".{{0,150}}{gone}.{{0,30}}", stored) and kept in stored
