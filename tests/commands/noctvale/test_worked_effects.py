"""The worked examples of effects, through commands. The Forest's is with the scenarios."""

from functools import partial

import pytest

from tests.support.battle import foot
from tests.support.muster import fight, last, make, shown


@pytest.fixture(params=["in a battle", "outside one"])
def begin(request, ann, bob):
    """Called once the fighters are made. It says whether there is a battle."""

    async def start():
        if request.param == "in a battle":
            await fight(ann, bob)
        return request.param == "in a battle"

    return start


def faces(text):
    return [int(each) for each in text.split() if each != "/"]


async def settle(defender, card, defence):
    await defender.press(card, "Defend", *faces(defence))
    if "Apply" in card.buttons:
        await defender.press(card, "Apply")
    return card


async def end(player):
    await player.press(foot(player), "End activation")


async def test_1_vow_of_pursuit(ann, bob, begin):
    await make(ann, "Pip")
    await make(ann, "Ada", "Sword", feats="Vow of Pursuit")
    await make(bob, "Mog")
    await make(bob, "Grukk")
    await begin()
    await ann("fighter wound", fighter="Pip", amount=4)
    await ann.press(await bob("attack", target="Pip", mercy=True, free=True), "Apply")
    card = await ann("attack", *faces("5 6 5 2 1 3 / 5 2 3 4"), target="Grukk")
    assert "Attack: 6 red + 4 blue" in card.details and "+2 red · Vow of Pursuit" in card.details
    await settle(bob, card, "5 1 2 / 6 5 3")
    assert card.plain.endswith("4 hits · 2 Wounds: 3 → 1")


async def test_2_indomitable(ann, bob, begin):
    await make(ann, "Ada")
    await make(bob, "Grukk", feats="Indomitable")
    await begin()
    card = await bob("defend", *faces("1 1 5 / 2 3 1 6 5"), might_hits=2)
    assert card.plain.endswith("2 hits · no Wound") and "Rerolled 2: Indomitable" in card.details


async def test_3_a_zealot_shoots_a_caster(ann, bob, begin):
    await make(ann, "Ada", "Shortbow", keywords="Zealots")
    await make(bob, "Grukk", keywords="Caster")
    battle = await begin()
    card = await ann("attack", *faces("4 4 3 1 / 4 2 2 6"), target="Grukk")
    await settle(bob, card, "5 2 2 / 6 5 1")
    assert "RC 4" in card.details and card.plain.endswith("4 hits · 2 Wounds: 3 → 1")
    if battle:
        assert "react" in (await ann("attack", target="Grukk")).error
        assert "Grukk is Braced" in (await bob("act", action="brace")).text


async def test_4_blood_frenzy(ann, bob, begin):
    await make(ann, "Vex", spell="Blood Frenzy")
    await ann("fighter set", attribute="Sanity", value=4)
    await make(ann, "Ada", "Sword")
    await make(bob, "Mog")
    await make(bob, "Grukk")
    battle = await begin()
    card = await ann("cast", 4, 3, fighter="Vex", spell="blood", target="Ada")
    assert "11 vs 11 · works" in card.plain and "Ada: Frenzied" in card.text
    card = await ann("attack", *[5] * 11, fighter="Ada", target="Grukk", free=True)
    assert "7 red + 4 blue\nCC 2 · hits on 6" in card.details
    await ann.press(card, "Drop")
    card = await ann("defend", *[6] * 9, fighter="Ada", might_hits=1)
    assert "Defence: 6 red + 3 blue" in card.details
    if battle:
        await end(ann)
        for player, name in ((bob, "Mog"), (ann, "Ada"), (bob, "Grukk"), (bob, "Mog")):
            await player("act", action="move", fighter=name)
            await end(player)
        await ann("act", action="move", fighter="Vex")
        card = await ann("attack", *[1] * 8, fighter="Ada", target="Grukk", free=True)
        assert "4 red + 4 blue" in card.details


async def test_5_venom(ann, bob, begin):
    await make(ann, "Vex", spell="Venom")
    await ann("fighter set", attribute="Will", value=4)
    await make(bob, "Grukk", ancestry="Stout")
    await begin()
    await bob("fighter afflict", tokens=1)
    card = await ann("cast", 3, 3, spell="Venom", target="Grukk")
    assert card.plain.endswith("10 vs 10, works · Might check to resist")
    assert bob.mention in card.text and "Resist Venom" in (await bob("pending")).everything
    assert (await ann.press(card, "Resist")).error
    await bob.press(card, "Resist", 4)
    assert "🎲 4 + Mt 3 vs 8, Fail" in card.text and "2 Affliction tokens" in card.text
    assert "Enfeebled" in await shown(bob, "Grukk")


async def test_6_heal(ann, bob, begin):
    await make(ann, "Pip")
    await make(ann, "Vex", spell="Heal")
    await ann("fighter set", attribute="Will", value=4)
    await make(bob, "Mog")
    await make(bob, "Grukk")
    await begin()
    await ann("fighter wound", fighter="Pip", amount=4)
    heal = partial(ann, "cast", spell="Heal", target="Pip")
    assert (await heal(5, 1)).headline.endswith("Stunned → Downed")
    assert (await heal(4, 4)).headline.endswith("Downed → Active with 1 W")


async def test_7_summon_skeleton(ann, bob):
    await make(ann, "Vex", spell="Summon Skeleton", gear="Summoning Crystal")
    await ann("fighter set", attribute="Sanity", value=4)
    await make(bob, "Mog")
    await make(bob, "Grukk")
    await fight(ann, bob)

    async def idle(*turns):
        for player, name in turns:
            await player("act", action="interact", fighter=name)
            await end(player)

    await idle((ann, "Vex"), (bob, "Mog"), (bob, "Grukk"))
    assert "takes a body" in (await ann("cast", spell="Summon", target="Mog")).error
    for amount in (4, 1):
        await bob("fighter wound", fighter="Mog", amount=amount)
    assert list(await ann.suggestions("cast", "target", spell="Summon Skeleton")) == ["Mog"]
    card = await ann("cast", 2, 4, 3, spell="Summon", target="Mog")
    assert "Skeleton appears" in card.text and "Summoning Crystal spent" in card.text
    for _ in range(2):
        card = await ann("attack", *[1] * 9, target="Grukk")
        assert card.headline.startswith("Skeleton") and "4 red + 5 blue" in card.details
        await settle(bob, card, "1 1 1 / 1 1 1")
    assert not await ann.suggestions("cast", "target", spell="Summon Skeleton")
    await end(ann)
    await idle((bob, "Grukk"))
    for _ in (3, 4):
        assert "Skeleton leaves" not in foot(ann).everything
        await idle((bob, "Grukk"), (ann, "Vex"), (ann, "Skeleton"))
    assert "Skeleton leaves" in foot(ann).everything


async def test_8_a_sorcerers_mishap(ann, bob, begin):
    await make(ann, "Vex", spell="Slow", keywords="Sorcerers, Leader", feats="Steady Weave")
    for spell in ("Arcane Bolt", "Fireball"):
        await ann("fighter equip", item=spell)
    await make(bob, "Grukk")
    await begin()
    card = await ann("cast", 1, 1, spell="Slow", target="Grukk")
    assert "Mishap" in card.headline and "Vex: Slowed" in card.text
    assert "Vex: 3 → 2 · Sorcerers" in card.text and "Slowed" not in await shown(bob, "Grukk")


async def test_9_widows_tears(ann, bob, begin):
    await make(ann, "Ada", "Dagger", gear="Widow's Tears")
    await make(bob, "Grukk", ancestry="Stout")
    await begin()
    card = await ann("attack", *faces("5 1 2 / 6 3 3 2"), target="Grukk")
    await settle(bob, card, "4 1 2 3 / 1 2 3")
    assert card.plain.endswith("4 Wounds: 3 → Stunned") and "Widow's Tears" in card.details


async def test_10_a_giant_rat(ann, bob, begin):
    await make(ann, "Ada")
    await make(ann, "Giant Rat", handler="Ada")
    for attribute, value in (("CC", 2), ("Might", 2), ("Skill", 4)):
        await ann("fighter set", attribute=attribute, value=value)
    await make(bob, "Grukk")
    await begin()
    for wounds, tokens in (("3 → 2", True), ("2 → 1", False)):
        card = await ann("attack", *faces("6 5 / 6 5 4 1"), target="Grukk", free=True)
        await settle(bob, card, "5 6 1 / 2 2 4" if tokens else "5 6 / 2 2 4")
        assert card.plain.endswith(f"2 hits · 1 Wound: {wounds}")
        assert ("Affliction token" in card.text) is tokens


@pytest.mark.parametrize("typed", [False, True])
async def test_11_line_breaker(ann, bob, begin, typed):
    await make(ann, "Ada", "Spear", feats="Line Breaker")
    await make(bob, "Grukk", "Sword")
    battle = await begin()
    if not typed:
        assert (await ann("act", action="charge", target="gru")).headline == "Ada → Grukk · Charge"
    told = {"facts": "Charge"} if typed else {}
    card = await ann("attack", *faces("6 5 2 2 1 / 5 3 3 1"), target="Grukk", **told)
    assert "5 red + 4 blue" in card.details and "+1 red · Line Breaker" in card.details
    await settle(bob, card, "5 6 2 / 5 1 2 6")
    assert card.plain.endswith("2 hits + 1 critical · 1 Wound: 3 → 2")
    assert not battle or (await ann("act", action="move")).error


async def test_12_a_retreat(ann, bob, begin):
    await make(ann, "Ada")
    await make(bob, "Grukk", "Mace")
    await begin()
    await ann("fighter wound", amount=1)
    answer = await ann("act", 4, *faces("5 5 6 1 2 / 2 3 4"), action="Retreat", target="Grukk")
    assert "🎲 4 + Sk 3 vs 8, Fail" in answer.text
    card = await settle(ann, last(answer, "Defend"), "5 1 1 / 2 2 6")
    assert card.plain.endswith("2 Wounds: 2 → Stunned")


async def test_14_bone_ward_and_last_gasp(ann, bob, begin):
    await make(ann, "Ada")
    await make(bob, "Grukk", feats="Bone Ward, Last Gasp")
    await begin()
    await bob("fighter wound", amount=1)
    card = await ann("attack", 5, 5, 5, 1, 1, 1, target="Grukk")
    await bob.press(card, "Defend", *[1] * 6)
    assert card.buttons[:3] == ["Bone Ward", "Last Gasp", "Apply"]
    assert (await ann.press(card, "Bone Ward")).error
    await bob.press(card, "Bone Ward")
    assert card.plain.endswith("2 Wounds to apply: 2 → Downed")
    await bob.press(card, "Last Gasp", 5)
    assert card.plain.endswith("2 → 1") and "5 + Mt 3 vs 8, Pass · Last Gasp" in card.text
    card = await ann("attack", 5, 5, 5, 1, 1, 1, target="Grukk")
    await bob.press(card, "Defend", *[1] * 6)
    assert card.buttons[0] == "Apply"


async def test_15_a_routing_wightlord(ann, bob, begin):
    await make(ann, "Ada", keywords="Wightlords")
    await make(bob, "Grukk")
    await begin()
    card = await ann("check", 2, attribute="will", facts="rout, friend near")
    assert card.headline == "Ada · Will: 8 vs 8 · ✅ **Pass**"
    assert "Wightlords" in card.details and "Fearless" in card.details


async def test_15_as_it_activates(ann, bob):
    for name in ("Ada", "Pip", "Tam", "Una", "Wat"):
        await make(ann, name, keywords="Wightlords")
    await bob("fighter create", name="Mog", ancestry="Steady", count=6)
    await fight(ann, bob)
    for name in ("Tam", "Una", "Wat"):
        await ann("fighter wound", fighter=name, amount=4)
    await ann.pick(foot(ann), "nearby", "Pip")
    await ann.pick(foot(ann), "Activate", "Ada", dice=[2])
    assert "🎲 2 + Will 3 + 3 vs 8, Pass" in foot(ann).everything
