"""Keywords, spells, stunts and conditions, and what one attack leads to."""

import pytest

from bot.models.noctvale.attack import Attack
from bot.models.record import adapter

MISS = [1] * 8


async def arm(person, name, weapon, **gear):
    await person("fighter create", name=name, ancestry="Steady", weapon=weapon, **gear)


def value_of(form, name):
    options = form.inputs["targets"]["options"]
    return next(each["value"] for each in options if each["label"].startswith(name))


async def test_dodge_is_for_the_active_and_shove_for_melee(ann):
    await arm(ann, "Pip", "Mace")
    card = await ann("defend", 1, 1, 1, 6, 6, 1, might_hits=1, ranged=True)
    assert "Dodge stops 1 red hit" in card.details and card.plain.endswith("no Wound")
    assert "1 Wound" in (await ann("defend", 6, 6, 1, 1, 1, 1, skill_hits=1, ranged=True)).text
    await ann("fighter wound", amount=3)
    assert "Downed → Stunned" in (await ann("defend", 1, 1, 1, 6, 6, 1, might_hits=1)).text


def test_an_attack_from_the_last_release_keeps_the_spares_that_it_used():
    defence = {"red": [{"face": 6, "bonus": 3}] * 2, "blue": []}
    hits = {"red": 0, "blue": 1, "criticals": 0}
    old = {"id": 1, "ranged": True, "defence": defence, "hits_on_the_table": hits, "stage": "over"}
    assert adapter(Attack).validate_python(old).blocking.unblocked == 0


@pytest.mark.parametrize(
    ("weapon", "options", "dice", "defence", "shown"),
    [
        ("Flail", {"gang_up": "red"}, 8, 6, "Sunder: no shield or Parry"),
        ("Longbow", {"volley": True, "close_cover": True}, 9, 10, "Defence: 3 red + 7 blue"),
    ],
)
async def test_what_the_defender_gains_and_loses(ann, bob, weapon, options, dice, defence, shown):
    await arm(ann, "Pip", weapon)
    await arm(bob, "Mog", "Sword", shield="shield")
    card = await ann("attack", *[5] * dice, target="Mog", **options)
    await bob.press(card, "Defend", *[1] * defence)
    assert shown in card.details


async def test_what_is_refused(duel, ann):
    await arm(ann, "Pip", "Dagger, Dagger, Pistol", shield="buckler")
    assert "Dagger #2" in await ann.suggestions("attack", "weapon")
    assert "rules out a shield" in (await ann("attack", offhand="dag")).error
    assert "one target" in (await ann("attack", target="Grukk, Ysolde")).error
    assert "Downed or Stunned" in (await ann("attack", target="Grukk", mercy=True)).error
    await ann("fighter set", attribute="skill", value=1)
    assert "Skill is at 1" in (await ann("attack", weapon="pistol")).error
    await ann("fighter condition", name="Blinded")
    assert "Blinded" in (await ann("attack")).error


async def test_one_pool_for_every_target_and_one_reroll_for_all(duel, ann, bob):
    await arm(ann, "Pip", "Blunderbuss")
    first = await ann("attack", 4, 4, 5, *[1] * 7, target="Grukk and Ysolde")
    second = first.followups[0]
    assert second.plain == "Pip → Ysolde · Blunderbuss: 11 vs 8, fires · 1 hit"
    await ann.submit(await ann.press(first, "Reroll attack"), 5, dice=["1"], rule="Luck")
    assert second.plain.endswith("2 hits")
    await bob.press(first, "Defend", *MISS)
    assert "already defended" in (await ann.press(second, "Reroll attack")).error


async def test_a_bomb_goes_off_elsewhere_or_on_its_thrower(duel, ann, bob):
    await arm(ann, "Pip", "Bomb")
    card = await ann("attack", 1, 2, *[5] * 5, target="Grukk")
    assert card.plain == "Pip · Bomb: 6 vs 9, misses and goes off elsewhere · 5 hits"
    form = await ann.press(card, "Who is caught?")
    await ann.submit(form, targets=[value_of(form, "Ysolde")])
    assert card.headline.startswith("Pip → Ysolde") and "Defend" in card.buttons
    card = await ann("attack", 1, 1, *[5] * 5, target="Grukk")
    await ann.submit(await ann.press(card, "Who is caught?"), targets=["0"])
    assert card.headline.startswith("Pip → Pip") and "on its thrower" in card.text


async def test_cleave_again_and_drop_each_act_once(duel, ann, bob):
    await arm(bob, "Mog", "Mace")
    await arm(ann, "Pip", "War Axe")
    card = await ann("attack", 5, 5, 5, *[1] * 6, target="Grukk")
    await bob.press(card, "Defend", *MISS)
    await bob.press(card, "Apply")
    form = await ann.press(card, "Cleave")
    free = await ann.submit(form, *[5] * 9, targets=[value_of(form, "Mog")])
    assert free.plain == "Pip → Mog · War Axe (free): 9 hits"
    assert "not yours" in (await bob.press(free, "Drop")).error
    await ann.press(free, "Drop")
    assert free.headline.endswith("dropped") and free.buttons == []
    assert (await ann.press(card, "Attack again", *[2] * 9)).headline.startswith("Pip → Grukk")
    assert card.buttons == ["Reopen"]


async def test_a_mercy_kill(duel, ann, bob):
    await bob("fighter wound", amount=3)
    card = await ann("attack", 5, *MISS, target="Grukk", mercy=True)
    await bob.press(card, "Defend", *MISS)
    assert card.headline.endswith("Downed → Out of Action**") and "💀 **" in card.headline
    await bob("fighter wound", amount=1)
    card = await ann("attack", target="Grukk", mercy=True)
    await bob.press(card, "Apply")
    assert card.headline == "Ysolde → Grukk · Mercy Kill: 💀 **no roll: Stunned → Out of Action**"


async def test_hurl_brace_bleeding_and_hidden(duel, ann, bob):
    assert (await ann("fighter hurl", 4, 3, target="Grukk")).headline.endswith("holds firm")
    await bob("fighter brace")
    assert "6 red + 3 blue" in (await bob("defend", 1, *MISS, might_hits=1)).details
    await bob("fighter wound", amount=2)
    assert "1 W → Downed" in (await bob("fighter condition", name="Bleeding")).text
    assert (await ann("fighter hurl", 4, 3, target="Grukk")).headline.endswith("hurled")
    await ann("fighter condition", name="Hidden")
    await ann("attack", 1, *MISS)
    assert "not Hidden" in (await ann("fighter condition", name="Hidden", remove=True)).error


async def test_a_will_focused_staff_gives_six_blue(ann):
    await ann("fighter create", name="Pip", ancestry="Steady", weapon="Staff")
    await ann("fighter set", attribute="will", value=4)
    await ann("fighter spell", name="Ray", domain="Light", difficulty=7, might="5", skill="+2")
    assert "5 red + 6 blue" in (await ann("cast", 3, 3, *[2] * 11, spell="ray")).details


async def test_an_afflicted_stunty_still_rolls_two_red(ann):
    await ann("fighter create", name="Pip", ancestry="Stunty", weapon="Sword")
    await ann("fighter afflict", tokens=1)
    assert "Fail" in (await ann("check", 5, attribute="might")).text
    assert "2 red + 5 blue" in (await ann("attack", *[2] * 7)).details


async def test_heal_and_the_effect_of_another_spell(duel, ann, bob):
    for name in ("Heal", "Dread"):
        await ann("fighter spell", name=name, domain="Light", difficulty=10)
    await ann("fighter wound", amount=1)
    assert (await ann("cast", 3, 3, spell="heal", target="Ysolde")).headline.endswith("2 → 3")
    await bob("fighter wound", amount=4)
    card = await ann("cast", 3, 3, spell="heal", target="Grukk")
    await bob.press(card, "Apply")
    assert card.headline.endswith("Healing: Stunned → Downed")
    card = await ann("cast", 3, 3, spell="dread", target="Grukk")
    assert "not yours" in (await ann.press(card, "Effect…")).error
    form = await bob.press(card, "Effect…")
    done = await bob.submit(
        form, 2, check=["Sa"], condition=["Blinded"], attribute=["CC"], amount="-1"
    )
    assert done.headline.endswith("❌ **Fail** · Grukk gains Dread (CC -1) · Grukk is Blinded")


async def test_reopening_puts_the_wounds_back_and_keeps_the_dice(duel, ann, bob):
    card = await ann("attack", 5, 5, *[1] * 7, target="Grukk")
    await bob.press(card, "Defend", *MISS)
    await bob.press(card, "Apply")
    assert "not yours" in (await ann.press(card, "Reopen")).error
    await bob.press(card, "Reopen")
    assert "W 3/3" in (await bob("fighter show")).text
    await bob.submit(await bob.press(card, "Add dice…"), 6, 6, red="2", reason="Ward")
    await ann.submit(await ann.press(card, "Reroll attack"), 5, dice=["2"], rule="Fury")
    await bob.press(card, "Apply")
    assert card.plain.endswith("3 hits · 1 Wound: 3 → 2 · reopened")


async def test_the_defender_may_say_which_weapon_it_holds(duel, ann, bob):
    await bob("fighter equip", item="spear")
    card = await ann("attack", 6, *MISS, target="Grukk")
    await bob.submit(await bob.press(card, "Defend with…"), *MISS, weapon=["Spear"])
    assert "Sword: 1 hit ·" in card.plain


async def test_an_attack_does_not_reach_into_a_later_battle(duel, ann, bob):
    card = await ann("attack", *[5] * 9, target="Grukk")
    await bob.press(await ann("battle start", opponent=bob.member), "Accept", 6, 6, 1, 1)
    assert "void" in (await bob.press(card, "Defend")).error


@pytest.fixture
async def fray(ann, bob):
    """A battle in which Ann is first to act, and Bob defends automatically."""
    await arm(ann, "Pip", "Mace, Bomb")
    await bob("fighter create", name="Mog", ancestry="Steady", weapon="Mace", count=2)
    card = await ann("battle start", opponent=bob.member)
    await bob.press(card, "Accept")
    await bob.send_action(next(c["custom_id"] for c in card.components if "auto" in c["custom_id"]))


async def test_automatic_defence_again_and_reopening_in_a_battle(fray, ann, bob):
    dice = (5, *[1] * 13)
    first = await ann("attack", *dice, target="Mog 1")
    assert first.plain.endswith("1 Wound: 3 → 2")
    second = await ann.press(first, "Attack again", *dice)
    assert second.plain.endswith("1 Wound: 2 → 1") and second.buttons == ["Reopen"]
    assert "last result" in (await bob.press(first, "Reopen")).error
    await bob.press(second, "Reopen")
    assert "still open" in (await bob("fighter brace", fighter="Mog 1")).error
    await bob.press(second, "Apply")
    assert "Braced" in (await bob("fighter brace", fighter="Mog 1")).text


async def test_a_bomb_is_thrown_once_in_a_battle(fray, ann):
    card = await ann("attack", 6, 6, 5, *[1] * 16, weapon="Bomb", target="Mog 1, Mog 2")
    assert all(each.plain.endswith("3 → 2") for each in (card, card.followups[0]))
    assert "Single Shot" in (await ann("attack", weapon="Bomb")).error
