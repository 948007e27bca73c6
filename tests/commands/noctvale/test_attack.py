import pytest

ATTACK = (5, 2, 1, 4, 6, 5, 4, 3, 5)
DEFENCE = (5, 2, 4, 3, 6, 4, 5, 2)


async def test_the_worked_attack(table, ann, bob, cat):
    await ann("fighter create", name="Ysolde", ancestry="Keen", weapon="Sword")
    await bob("fighter create", name="Grukk", ancestry="Stout", weapon="Battle Axe", armor="Medium")
    card = await ann("attack", *ATTACK, target="grukk")
    assert card.headline == "Ysolde → Grukk · Sword: 💥 **3 hits + 1 critical**"
    assert "Might: **5** hit · 2 1 4 missed\n🔵 Skill: **6★ 5 5** hit · 4 3 missed" in card.details
    for bystander in (ann, cat):
        assert "not yours" in (await bystander.press(card, "Defend")).error
    await table.restart()
    await bob.press(card, "Defend", *DEFENCE)
    assert card.headline.endswith("1 critical · 💥 **1 Wound to apply: 3 → 2**")
    assert (
        "Red: 1 hit, 3 blocks: 2 spare\n"
        "Blue: 2 hits, 2 blocks: a tie, 1 through\nShove stops 1 blue hit"
    ) in card.details
    apply = card.action("Apply")
    assert "not yours" in (await ann.press(card, "Apply")).error
    await bob.press(card, "Apply")
    assert "already applied" in (await bob.send_action(apply)).error
    assert card.plain.endswith("1 Wound: 3 → 2") and card.buttons == ["Attack again", "Reopen"]
    assert (await bob("fighter show")).text == "**Grukk** · W 2/3"


@pytest.mark.parametrize(
    ("ancestry", "weapons", "options", "red", "blue"),
    [
        ("Steady", "Sword", {}, 4, 4),
        ("Keen", "Shortbow", {}, 4, 4),
        ("Stunty", "Throwing Stars", {}, 2, 5),
        ("Steady", "Sword", {"weapon": "unarmed"}, 3, 3),
        ("Steady", "Sword, Mace", {"offhand": "mace"}, 6, 4),
        ("Steady", "Dagger, Dagger", {"offhand": "dagger"}, 3, 5),
        ("Steady", "Sword", {"extra_might": 1, "extra_skill": -2}, 5, 2),
        ("Steady", "Shortbow", {"aim": True}, 4, 5),
        ("Steady", "Crossbow", {"aim": True}, 5, 5),
        ("Steady", "Sling", {"aim": True}, 4, 5),
        ("Steady", "Hand Axe", {"thrown": True, "aim": True}, 6, 3),
    ],
)
async def test_strike_pools(ann, ancestry, weapons, options, red, blue):
    await ann("fighter create", name="Pip", ancestry=ancestry, weapon=weapons)
    card = await ann("attack", *[2] * (red + blue), **options)
    assert f"Attack: {red} red + {blue} blue" in card.details
    assert card.buttons == ["Reroll attack"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"aim": True}, "for ranged attacks"),
        ({"thrown": True}, "not a Thrown"),
        ({"offhand": "sword"}, "two one-handed"),
        ({"weapon": "musket"}, "No weapon of Ysolde's"),
        ({"target": "ysolde"}, "No target"),
        ({"extra_might": -9, "extra_skill": -9}, "no dice"),
    ],
)
async def test_impossible_attacks_roll_nothing(duel, ann, options, cause):
    assert cause in (await ann("attack", **options)).error


async def test_over_15_dice_the_player_chooses_before_any_is_rolled(ann, bob):
    await ann("fighter create", name="Pip", ancestry="Keen", weapon="Musket")
    card = await ann("attack", extra_might=6)
    assert "11 red + 6 blue is over 15" in card.text
    offered = [option["label"] for option in card.menu("Which")["options"]]
    assert offered == ["9 red + 6 blue", "10 red + 5 blue", "11 red + 4 blue"]
    assert "not yours" in (await bob.pick(card, "Which", "9 red")).error
    await ann.pick(card, "Which", "10 red", dice=[3, 2, *[5] * 15])
    assert card.plain == "Pip · Musket: 9 vs 9, fires · 15 hits"


@pytest.mark.parametrize(
    ("mine", "theirs", "options", "dice", "hits"),
    [
        ("Hand Axe", "Spear", {}, 8, "1 hit + 1 critical"),
        ("Spear", "Sword", {}, 8, "1 hit + 1 critical"),
        ("Spear", "Dagger", {}, 8, "2 hits"),
        ("Hand Axe", "Sword", {}, 8, "2 hits"),
        ("Mace", "Hand Axe", {}, 8, "2 hits"),
        ("Sword", "Mace", {}, 8, "2 hits"),
        ("Sword", "Mace", {"critical": True}, 8, "1 hit + 1 critical"),
        ("Javelin", "Sword", {"thrown": True}, 7, "2 hits"),
        ("Sling", "Sword", {"aim": True}, 9, "1 hit + 1 critical"),
        ("Sling", "Sword", {"aim": True, "critical": True}, 9, "0 hits + 2 criticals"),
        ("Sling", "Sword", {"aim": True, "critical": True, "hit": -9}, 9, "0 hits + 1 critical"),
    ],
)
async def test_criticals(ann, bob, mine, theirs, options, dice, hits):
    await ann("fighter create", name="Pip", ancestry="Steady", weapon=mine)
    await bob("fighter create", name="Pip", ancestry="Steady", weapon=theirs)
    card = await ann("attack", 6, 5, *[2] * (dice - 2), target="Pip", **options)
    assert card.plain.endswith(f": {hits}")


async def test_the_defender_holds_the_weapon_that_it_last_attacked_with(duel, ann, bob):
    await bob("fighter equip", item="spear")
    await bob("attack", *[2] * 9, weapon="spear")
    assert (await ann("attack", *ATTACK, target="Grukk")).plain.endswith("4 hits")


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [
        ((1, 1), "5 vs 9 · 💀 **Misfire**"),
        ((2, 3), "8 vs 9 · ❌ **does not fire**"),
        ((3, 3, 6, *[1] * 8), "9 vs 9, fires · 💥 **0 hits + 1 critical**"),
    ],
)
async def test_a_firearm_rolls_its_primer_first(ann, dice, outcome):
    await ann("fighter create", name="Pip", ancestry="Steady", weapon="Pistol")
    assert (await ann("attack", *dice)).text == f"Pip · Pistol: {outcome}"


async def test_each_side_rerolls_a_die_once_and_names_the_rule(duel, ann, bob):
    card = await ann("attack", *ATTACK, target="Grukk")
    old_defend = card.action("Defend")
    assert "not yours" in (await bob.press(card, "Reroll attack")).error
    await ann.submit(await ann.press(card, "Reroll attack"), 1, 5, dice=["0", "1"], rule="Blessed")
    assert "Rerolled 2: Blessed" in card.details and "(5→1)" in card.details
    form = await ann.press(card, "Reroll attack")
    assert {"0", "1"}.isdisjoint(each["value"] for each in form.inputs["dice"]["options"])
    forged = await ann.send_action(form.result.modal["custom_id"], form={"dice": "0", "rule": "x"})
    assert "already rerolled" in forged.error
    assert "have changed" in (await bob.send_action(old_defend)).error
    await bob.press(card, "Defend", *[2] * 8)
    assert "defence has been rolled" in (await ann.submit(form, dice=["2"], rule="Late")).error
    assert card.plain.endswith("4 Wounds to apply: 3 → Stunned")
    await bob.submit(await bob.press(card, "Reroll defence"), 6, dice=["5"], rule="Lucky")
    assert card.plain.endswith("3 Wounds to apply: 3 → Downed")


@pytest.mark.parametrize(
    ("gear", "options", "red", "blue", "blocks"),
    [
        ({}, {}, 3, 3, (0, 0)),
        ({"armor": "light"}, {}, 3, 4, (0, 0)),
        ({"armor": "medium armour"}, {}, 4, 3, (0, 0)),
        ({"armor": "heavy"}, {"extra_skill": 2}, 5, 4, (0, 0)),
        ({"shield": "buckler"}, {"ranged": True, "cover": True}, 3, 4, (0, 1)),
        ({"shield": "shield"}, {}, 3, 3, (1, 0)),
        ({"shield": "tower"}, {}, 3, 3, (2, 0)),
        ({"armor": "heavy", "shield": "tower"}, {"keywords": "piercing"}, 3, 3, (0, 0)),
    ],
)
async def test_defence_pools_against_a_real_table(ann, gear, options, red, blue, blocks):
    await ann("fighter create", name="Pip", ancestry="Steady", **gear)
    card = await ann("defend", *[4] * (red + blue), might_hits=3, skill_hits=3, **options)
    assert f"Defence: {red} red + {blue} blue" in card.details
    assert f"{6 - sum(blocks)} Wounds to apply" in card.text
    assert f"Red: 3 hits, {blocks[0]} block" in card.details


async def test_a_tower_shield_weakens_the_first_blue_die_and_shares_the_cap(ann):
    await ann("fighter create", name="Pip", ancestry="Steady", shield="tower")
    card = await ann("defend", 1, 1, 1, 5, 5, 1, skill_hits=3)
    assert "Blue: 3 hits, 1 block" in card.details and "Df 2 on 1 blue" in card.details
    await ann("fighter modify", attribute="Df", amount=3, source="Ward")
    assert "Df 7" not in (await ann("defend", *[1] * 6, skill_hits=1)).details


async def test_parry_is_automatic_in_melee_only_and_spends_that_dies_reroll(ann):
    await ann("fighter create", name="Pip", ancestry="Steady", weapon="Rapier")
    card = await ann("defend", 1, 1, 1, 5, 2, 2, 3, skill_hits=2)
    assert "(2→3)" in card.details and "Parry" in card.details
    form = await ann.press(card, "Reroll defence")
    assert "4" not in [each["value"] for each in form.inputs["dice"]["options"]]
    assert "Parry" not in (await ann("defend", *[1] * 6, skill_hits=1, ranged=True)).details


async def test_the_defender_can_add_dice(duel, ann, bob):
    await ann("fighter equip", item="shortbow")
    card = await ann("attack", *[5] * 8, target="Grukk", weapon="shortbow")
    form = await bob.press(card, "Defend with…")
    await bob.submit(form, *[6] * 12, stance=["brace", "cover"], blue="+2", reason="Mist")
    assert "Defence: 6 red + 6 blue" in card.details and "Added: +2 blue (Mist)" in card.details
    assert card.headline.endswith("❌ **no Wound**") and card.buttons == ["Attack again", "Reopen"]


async def test_one_step_for_one_attack_and_a_stunned_fighter_rolls_red_only(duel, ann, bob):
    for dice, change in ((8, "3 → Stunned"), (5, "Stunned → Out of Action")):
        card = await bob("defend", *[1] * dice, might_hits=3, keywords="Impact")
        await bob.press(card, "Apply")
        assert card.plain.endswith(change)
    assert "Out of Action" in (await ann("attack", target="Grukk")).error
    await bob("fighter heal")
    assert (await bob("fighter wound", amount=3)).headline.endswith("3 → Downed")
    assert "Only Active" in (await bob("attack")).error
    assert (await bob("fighter wound", amount=9)).headline.endswith("Downed → Stunned")


async def test_two_open_attacks_both_apply_once_with_impact(duel, gm, ann, bob):
    await ann("fighter equip", item="mace")
    first = await ann("attack", *ATTACK, target="Grukk")
    second = await ann("attack", 5, 5, *[1] * 7, target="Grukk", weapon="mace")
    await bob.press(first, "Defend", *DEFENCE)
    await bob.press(second, "Defend", *[1] * 8)
    apply = second.action("Apply")
    await gm.press(first, "Apply")
    await bob.press(second, "Apply")
    assert second.plain.endswith("2 Wounds: 2 → Stunned")
    await bob("retinue reset")
    assert "already applied" in (await bob.send_action(apply)).error
    assert "no longer Grukk's last" in (await bob.press(second, "Reopen")).error


@pytest.mark.parametrize(
    ("domain", "total"),
    [("Light", 9), ("Arcane", 9), ("Nature", 9), ("Infernal", 8), ("Necromancy", 8), ("Blood", 8)],
)
async def test_the_domain_picks_will_or_sanity(duel, ann, domain, total):
    await ann("fighter spell", name="Veil", domain=domain, difficulty=9)
    outcome = "✅ **works**" if total == 9 else "❌ **fizzles**"
    card = await ann("cast", 2, 3, spell="veil")
    assert card.text == f"Ysolde · Veil: {total} vs 9 · {outcome}"
    assert (await ann("cast", 1, 1, spell="veil", modifier=9)).plain.endswith("Mishap")


@pytest.mark.parametrize(
    ("caster", "beaten"),
    [
        *[("Light", "Infernal"), ("Infernal", "Arcane"), ("Arcane", "Light")],
        *[("Nature", "Necromancy"), ("Necromancy", "Blood"), ("Blood", "Nature")],
    ],
)
async def test_an_attack_spell_runs_on_and_is_critical_against_one_domain(
    duel, ann, bob, caster, beaten
):
    await ann("fighter spell", name="Bolt", domain=caster, difficulty=7, might="2", skill="−")
    for domain, hits in ((beaten, "0 hits + 1 critical"), (caster, "1 hit")):
        await bob("fighter equip", domain=domain)
        card = await ann("cast", 3, 3, 6, *[1] * 5, spell="bolt", target="Grukk")
        assert card.plain.endswith(f"works · {hits}") and "Defend" in card.buttons
