import pytest

from tests.player.session import Session
from tests.support.table import open_table


@pytest.mark.long
async def test_random_play_uses_everything_and_breaks_no_guarantee(tmp_path):
    async with open_table(f"sqlite:///{tmp_path / 'nocturne.db'}") as table:
        session = Session(table, seed=1, moves=20)
        await session.play()
    assert not session.unused, "never used with success: add an opening"
    assert session.refused_share < 0.4, "the player is guessing"
