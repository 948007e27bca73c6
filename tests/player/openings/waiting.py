"""A long list of what waits."""

from tests.player.openings import opening


@opening
async def a_backlog(game):
    for _ in range(11):
        await game.ann("attack", *[5] * 9, target="Grukk")
    listed = await game.bob("pending")
    await game.bob.pick(listed, "Post a card again", "Defend Grukk")
