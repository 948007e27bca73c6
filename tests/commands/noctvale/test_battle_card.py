"""The battle's card: its actions and facts, where it stands, and how many taps it takes."""

import random
from collections import Counter

import pytest

from tests.support.battle import demo_retinue, foot, go_automatic, offers, screen
from tests.support.league import sheet

MENU = 2
"""Taps: one to open it, and one to pick."""


@pytest.fixture
def start(table, ann, bob):
    async def start(weapon="Sword", foes=2, spells=(), **details):
        """Ada, of two, is first to act. Every die shows 4."""
        await ann("fighter create", name="Bram", ancestry="human", retinue="Watch")
        await ann("fighter create", name="Ada", ancestry="human", retinue="Watch", weapon=weapon)
        for spell in spells:
            await ann("fighter equip", fighter="Ada", item=spell)
        if details:
            await ann("fighter details", fighter="Ada", **details)
        await bob("fighter create", name="Mog", ancestry="dwarf", retinue="Mire", count=foes)
        challenge = await ann("battle start", opponent=bob.member)
        await bob.press(challenge, "Accept", *[6, 6, 1, 1] * (foes == 2))
        table.dice.spare = lambda sides: 4

    return start


async def pick(player, prompt, *labels, dice=()):
    return await player.pick(foot(player), prompt, *labels, dice=dice)


async def press(player, label, *dice):
    return await player.press(foot(player), label, *dice)


def battle_cards(person):
    marks = ("**Round", "**Battle over", "continues below")
    return [each.text for each in screen(person, 500) if any(m in each.text for m in marks)]


@pytest.mark.parametrize("feats", ["none", "Vow of Pursuit, Thrill of Agony, Resilient"])
async def test_two_attacks_take_five_taps_with_auto_defence(start, ann, bob, feats):
    await start(feats=feats)
    if feats != "none":
        await bob("fighter details", fighter="Mog 1", feats="Resilient, Indomitable")
    await go_automatic(ann, bob)
    await pick(ann, "Activate", "Ada")
    first = await pick(ann, "Target", "Mog 1")
    assert foot(ann).text.splitlines()[1].startswith("Last: Ada · Sword · ")
    second = await press(ann, "Again: Mog 1")
    assert f"{bob.mention} picks a fighter" in foot(bob).headline
    for attack in (first, second):
        assert attack.headline.startswith("Ada → Mog 1")
        assert ("Resilient" in attack.details) == (feats != "none")


async def test_an_attack_is_repeated_after_a_reaction_but_not_on_the_fallen(start, ann, bob):
    await start("Longbow")
    await go_automatic(ann, bob)
    await pick(ann, "Activate", "Ada")
    await pick(ann, "Target", "Mog 1")
    assert f"{bob.mention}, Mog 1 was shot at, and may react" in foot(bob).headline
    assert "other side" in (await press(ann, "No reaction")).error
    await pick(bob, "Weapon", "Hide")
    assert "Again: Mog 1" in foot(ann).buttons and "Hidden" in foot(ann).details
    assert {"☐ Clustered", "Take back", "Out of turn…"} <= {*foot(ann).buttons}
    for _ in range(2):
        await bob("fighter wound", amount=9, fighter="Mog 1")
    assert "Again: Mog 1" not in foot(ann).buttons


async def test_auto_defence_is_offered_to_each_player_who_lacks_it(start, ann, bob):
    def offer():
        return "".join(line for line in foot(ann).text.splitlines() if "Auto-defence" in line)

    await start()
    assert ann.mention in offer() and bob.mention in offer()
    await go_automatic(bob)
    assert ann.mention in offer() and bob.mention not in offer()
    for player, name in ((ann, "Ada"), (bob, "Mog 1")):
        await pick(player, "Activate", name)
        await press(player, "End activation")
    assert not offer()


async def test_an_action_with_no_target_is_done_by_its_pick(start, ann, bob):
    await start("Longbow")
    await pick(ann, "Activate", "Ada")
    listed = set(offers(foot(ann), "Weapon"))
    assert {"Move", "Charge", "Retreat", "Hide", "Aim", "Jump", "Interact", "Falling"} <= listed
    await pick(ann, "Weapon", "Aim")
    assert "1 action left" in foot(ann).text and "Aiming" in foot(ann).details
    await press(ann, "Take back")
    assert "2 actions left" in foot(ann).text and "Aiming" not in foot(ann).everything
    for action in ("Move", "Interact"):
        await pick(ann, "Weapon", action)
    (last,) = screen(ann)
    assert f"{bob.mention} picks" in last.text and "Last: Ada · Interact" in last.text
    assert len(battle_cards(ann)) == 1


async def test_a_height_is_picked_from_a_menu_that_turns(table, start, ann):
    await start()
    await pick(ann, "Activate", "Ada")
    await pick(ann, "Weapon", "Falling")
    assert "Falling" not in foot(ann).buttons and '30"' not in offers(foot(ann), "height")
    await pick(ann, "height", "More…")
    assert offers(foot(ann), "height")[-2:] == ['30"', "Back to the first…"]
    await pick(ann, "Weapon", "Jump")
    await pick(ann, "height", '4"', dice=[1, 6, 6, 6, 1])
    assert "3 hits" in foot(ann).headline and "Ada" in foot(ann).headline


async def test_a_fact_is_one_tap_and_asked_only_where_it_matters(start, ann, bob):
    await start(feats="Line Breaker")
    await pick(ann, "Activate", "Bram")
    assert not any("Charged" in each for each in foot(ann).buttons)
    await press(ann, "Take back")
    await pick(ann, "Activate", "Ada")
    for label in ("☐ Charged", "☑ Charged", "☐ Charged"):
        await press(ann, label)
    await pick(ann, "Extras", "Gang Up: +1 blue")
    await pick(ann, "Target", "Mog 1")
    assert "+1 red · Line Breaker" in foot(bob).details and "Gang Up" in foot(bob).details


@pytest.mark.parametrize("seen", [True, False])
async def test_a_fact_is_no_by_default_and_one_that_was_seen_is_not_asked(start, ann, seen):
    await start(feats="Line Breaker")
    await pick(ann, "Activate", "Ada")
    if seen:
        await pick(ann, "Weapon", "Charge")
        await pick(ann, "Target", "Mog 1")
    assert ("☐ Charged" in foot(ann).buttons) != seen
    await pick(ann, "Target", "Mog 1")
    assert ("Line Breaker" in foot(ann).details) == seen


async def test_a_morale_check_asks_for_its_facts_before_the_activation(table, start, ann, bob):
    await start()
    await ann("fighter condition", fighter="Ada", name="Broken")
    assert not any("☐" in each for each in foot(ann).buttons)
    await bob("fighter details", fighter="Mog 1", keywords="Witches, Caster")
    await press(ann, "☐ Near a Witch")
    await pick(ann, "Activate", "Ada", dice=[5])
    assert "Witches" in foot(ann).text and "is Broken" in foot(ann).text


async def test_a_spell_offers_only_the_targets_that_it_takes(table, start, ann):
    await start(spells=("Arcane Shield", "Slow"))
    await pick(ann, "Activate", "Ada")
    await pick(ann, "Weapon", "Slow")
    assert offers(foot(ann), "Target")[0] == "Mog 1" and "Cast" not in foot(ann).buttons
    await pick(ann, "Weapon", "Arcane Shield", dice=[6, 6])
    assert any(each.name == "Arcane Shield" for each in (await sheet(table, "Ada")).tags)
    assert "Last: Ada · Arcane Shield" in foot(ann).text


async def test_no_target_is_lost_past_25(start, ann, bob):
    await start("Blunderbuss", foes=25)
    await go_automatic(ann, bob)
    await pick(ann, "Activate", "Ada")
    assert "Bram (friend)" not in offers(foot(ann), "Targets")
    await pick(ann, "Targets", "Mog 3", "More…")
    assert offers(foot(ann), "Targets")[0] == "Mog 3" and "Attack" in foot(ann).buttons
    await pick(ann, "Targets", "Mog 3", "Bram", dice=[6, 6])
    hit = [each.headline.partition(" · ")[0] for each in screen(ann, 9) if "→" in each.headline]
    assert hit == ["Ada → Mog 3", "Ada → Bram"]


async def test_a_fighter_falls_out_of_turn_from_a_private_card(table, start, ann, bob, cat):
    await start()
    await go_automatic(bob)
    await pick(ann, "Activate", "Ada")
    assert "not playing" in (await press(cat, "Out of turn…")).error
    aside = await press(bob, "Out of turn…")
    assert aside.private and offers(aside, "Which fighter") == ["Mog 1", "Mog 2"]
    forged = [str((await sheet(table, "Ada")).id)]
    action = aside.menu("Which fighter")["custom_id"]
    assert "no longer on offer" in (await bob.send_action(action, values=forged)).error
    await bob.pick(aside, "Which fighter", "Mog 2")
    await bob.pick(aside, "Weapon", "Falling")
    with table.dice.always(1):
        await bob.pick(aside, "height", '2"', dice=[6, 6])
    assert (await sheet(table, "Mog 2")).health.wounds == 1
    assert "acts with Ada · 2 actions left" in screen(ann)[0].text and len(battle_cards(ann)) == 1


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("check", {"attribute": "will"}),
        ("fighter modify", {"attribute": "will", "amount": 1, "source": "Oath"}),
        ("act", {"action": "Move"}),
        ("dice", {"expression": "2d6"}),
        ("battle concede", {}),
    ],
)
async def test_the_card_is_last_and_the_only_one(start, ann, bob, command, options):
    await start()
    await go_automatic(ann, bob)
    await pick(ann, "Activate", "Ada")
    await pick(ann, "Target", "Mog 1")
    await ann(command, **options)
    (last,) = screen(ann)
    assert battle_cards(ann) == [last.text]
    assert "Last: Ada · " in last.text or "Watch concedes" in last.text


async def test_onlookers_other_channels_and_private_answers_move_no_card(table, start, ann, cat):
    await start()
    card = foot(ann)
    await ann("fighter show")
    elsewhere = await ann.at(table.thread())("check", attribute="will")
    await cat("dice", expression="2d6")
    assert not elsewhere.followups
    assert card.message.id in [each.message.id for each in screen(ann, 9)]


async def a_move(card, player, chance):
    """Casts now and then, repeats an attack, and takes any choice. Returns its taps."""
    again = [each for each in card.buttons if each.startswith("Again")]
    foes = [each for each in offers(card, "Target") if "(" not in each]
    if ready := offers(card, "Activate"):
        await player.pick(card, "Activate", ready[0])
        return MENU
    if again and "Round" in card.headline:
        await player.press(card, again[0])
        return 1
    listed = card.menu("Weapon")["options"] if offers(card, "Weapon") else []
    spells = [each for each in listed if each["value"].startswith("spell:")]
    if spells and not any(each["default"] for each in spells) and chance.random() < 0.6:
        await player.pick(card, "Weapon", chance.choice(spells)["label"])
        return MENU
    casting = any(each["default"] for each in spells) or "may use" in card.headline
    if whom := foes or (offers(card, "Target") if casting else []):
        await player.pick(card, "Target", whom[0])
        return MENU
    if cleaved := offers(card, "Cleave"):
        await player.pick(card, "Cleave", cleaved[0])
        return MENU
    await player.press(card, next(each for each in card.buttons if each[0] not in "☐☑"))
    return 1


@pytest.mark.parametrize(("automatic", "most"), [(True, 7), (False, 10)])
async def test_six_against_six_with_feats_and_spells(table, ann, bob, automatic, most):
    for player, name in ((ann, "lantern-guard"), (bob, "barrow-choir")):
        preview = await player.bring(demo_retinue(name))
        await player.press(preview, "Confirm")
    chance, dice = random.Random(1), random.Random(20)
    table.dice.spare = lambda sides: dice.randint(1, sides)
    earlier = len(screen(ann, 500))
    await bob.press(await ann("battle start", opponent=bob.member), "Accept")
    await go_automatic(*[ann, bob] * automatic)
    count, player = Counter(taps=1 + 2 * automatic), bob
    while "Battle over" not in (card := foot(ann)).text:
        waiting = card.headline if "Round" in card.headline else (await ann("pending")).text
        due = ann if ann.mention in waiting or "Waiting for you" in waiting else bob
        count["changes of player"] += due is not player
        count["activations"] += bool(offers(card, "Activate"))
        count["taps"] += await a_move(card, player := due, chance)
        assert count["taps"] < 1000, card.text
    messages = screen(ann, 1000)[earlier:]
    count.update(messages=len(messages), stubs=len(battle_cards(ann)) - 1)
    print(card.headline, dict(count))
    told = "".join(each.everything for each in messages)
    assert any(spell in told for spell in ("Radiant Strike", "Deathbolt", "Wither"))
    assert any(feat in told for feat in ("Resilient", "Bone Ward", "Iron Discipline"))
    assert count["stubs"] == 0 and count["taps"] < most * count["activations"]


async def test_an_action_and_its_outcome_are_told_once(start, ann):
    await start()
    await pick(ann, "Activate", "Ada")
    await pick(ann, "Weapon", "Hide")
    assert foot(ann).text.splitlines()[1:] == ["Last: Ada is Hidden · Hide"]
