"""Zones, a primer's reroll and the odds' omissions, through commands."""

from tests.support.battle import foot
from tests.support.muster import fight, make, shown


async def test_a_zone_reminds_and_its_step_can_be_taken_back(ann, bob):
    await make(ann, "Ada", spell="Cursed Ground")
    await make(bob, "Grukk")
    await fight(ann, bob)
    await ann("cast", 6, 6, *[1] * 7, spell="Cursed Ground")
    await ann.press(foot(ann), "End activation")
    assert "If it enters or leaves" in (await bob("act", action="Move")).everything
    await bob("act", action="Cursed Ground: enter")
    assert "Mired" in await shown(bob, "Grukk")
    await bob.press(foot(bob), "Take back")
    assert "Mired" not in await shown(bob, "Grukk")


async def test_rune_stones_reroll_a_primer_die(ann, bob):
    await make(ann, "Ada", "Pistol", gear="Rune-stones")
    await make(bob, "Grukk")
    card = await ann("attack", 4, 1, target="Grukk")
    assert "unless a die is rolled again" in card.everything
    ann.table.dice.spare = lambda sides: 6
    await ann.press(card, "Rune-stones")
    assert "Defend" in card.buttons and "Rune-stones spent" in card.everything


async def test_the_odds_of_a_fireball_name_its_failures(ann, bob):
    await make(ann, "Ada", spell="Fireball")
    await make(bob, "Grukk")
    card = await ann("odds attack", spell="Fireball", target="Grukk")
    assert "Left out: a Mishap · the blast after a failed roll" in card.details
