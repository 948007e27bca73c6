"""Zones, a primer's reroll and the odds' omissions, through commands."""

from tests.support.battle import foot, go_automatic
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


async def test_auto_defence_stops_for_rune_stones(ann, bob):
    await make(ann, "Ada", spell="Venom")
    await make(bob, "Grukk", gear="Rune-stones")
    await fight(ann, bob)
    await go_automatic(bob)
    card = await ann("cast", 6, 6, spell="Venom", target="Grukk")
    assert bob.mention in card.text
    await bob.press(card, "Resist: use Rune-stones", 1, 6)
    assert "Rune-stones spent" in card.text and "Pass" in card.text


async def test_fear_takes_one_tap_before_the_activation(ann, bob):
    await make(ann, "Ada")
    await make(bob, "Grukk", keywords='Fear 6"')
    await fight(ann, bob)
    await ann.press(foot(ann), "☐ In Fear")
    await ann.pick(foot(ann), "Activate", "Ada", dice=[1])
    assert "Ada: Afraid for this activation · Fear" in foot(ann).text


async def test_a_poisons_limit_is_told_and_can_be_lifted_outside_a_battle(ann, bob):
    await make(ann, "Ada", "Dagger", gear="Blight Extract")
    await make(bob, "Grukk", ancestry="Stout")

    async def stab():
        with ann.table.dice.always(1):
            card = await ann("attack", 6, target="Grukk")
            await bob.press(card, "Defend")
            await bob.press(card, "Apply")
        return card.everything

    assert "Weakened" in await stab()
    assert "only one in a round" in await stab()
    await bob("fighter unmodify", source="Affliction tokens")
    assert "Enfeebled" in await stab()


async def test_an_attack_names_what_is_in_either_sides_attributes(ann, bob):
    await make(ann, "Ada", "Sword", feats="Wind Walker")
    await make(bob, "Grukk", feats="Iron Discipline", keywords="Bear mark")
    with ann.table.dice.always(1):
        card = await ann("attack", 5, 5, 5, target="Grukk")
        await bob.press(card, "Defend")
    assert "−1 Mt · Wind Walker" in card.details and "+1 Sk · Wind Walker" in card.details
    assert "+1 Mt · Bear mark" in card.details and "3 → 0, still Active" in card.headline


async def test_the_battles_card_tells_a_spell_that_deals_no_wounds(ann, bob):
    await make(ann, "Ada", spell="Venom")
    await make(bob, "Grukk")
    await fight(ann, bob)
    await go_automatic(bob)
    for face, told in ((6, "Grukk resists"), (1, "on Grukk")):
        await ann("cast", 6, 6, face, spell="Venom", target="Grukk")
        assert f"Last: Ada · Venom · {told}" in foot(ann).text


async def test_a_span_that_begins_in_an_activation_gives_the_number_rolled(ann, bob):
    await make(ann, "Ada", spell="The Void")
    await make(bob, "Grukk")
    await fight(ann, bob)
    assert "this activation and 2 more" in (await ann("cast", 6, 6, 2, spell="The Void")).text


async def test_a_summons_that_fades_has_not_escaped(ann, bob):
    await make(ann, "Ada", spell="Stinging Swarm")
    await make(bob, "Grukk")
    await fight(ann, bob)
    await ann("cast", 6, 6, 1, spell="Stinging Swarm")
    await ann.press(foot(ann), "End activation")
    assert "Stinging Swarm · gone" in foot(ann).details


async def test_wounds_given_by_hand_end_a_maintained_spell_outside_a_battle(ann):
    await make(ann, "Pip")
    await make(ann, "Ada", spell="Nightmare Visage")
    await ann("cast", 6, 6, spell="Nightmare Visage", target="Pip")
    await ann("fighter wound", fighter="Ada", amount=2)
    assert "Fearsome" in await shown(ann, "Pip")
    await ann("fighter wound", fighter="Ada", amount=1)
    assert "Fearsome" not in await shown(ann, "Pip")
    await ann.undo()
    assert "Fearsome" in await shown(ann, "Pip")
