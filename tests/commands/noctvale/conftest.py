import pytest


@pytest.fixture
async def duel(ann, bob):
    """The rulebook's example: Ann's Keen with a Sword, and Bob's Stout with an axe and armor."""
    await ann("fighter create", name="Ysolde", ancestry="Keen", weapon="Sword")
    await bob("fighter create", name="Grukk", ancestry="Stout", weapon="Hand Axe", armor="Medium")
