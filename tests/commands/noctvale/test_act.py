"""`/act`, `facts`, and the choices that effects put on an attack's card."""

import pytest

from tests.support.battle import foot
from tests.support.muster import fight, last, make, shown

MISS = [1] * 6


@pytest.fixture
async def pair(ann, bob):
    await make(ann, "Pip")
    await make(ann, "Ada", "Shortbow, Sword", feats="Hold the Line, Torpor")
    await make(bob, "Mog")
    await make(bob, "Grukk")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"action": "dance"}, "No action matches"),
        ({"action": "h"}, "could mean"),
        ({"action": "celerity"}, "not open to Ada"),
        ({"action": "attack"}, "/attack"),
        ({"action": "fall"}, "a height of 1 to 30"),
        ({"action": "move", "target": "Mog"}, "takes no target"),
        ({"action": "help"}, "takes one target"),
        ({"action": "help", "target": "Mog"}, "not yours"),
        ({"action": "move", "facts": "charged, sunny"}, "sunny"),
        ({"action": "move", "fighter": "Mog"}, "not yours"),
    ],
)
async def test_a_refusal_names_its_cause(pair, ann, options, cause):
    assert cause in (await ann("act", **options)).error


async def test_suggestions_are_what_the_fighter_can_do(pair, ann):
    able = set(await ann.suggestions("act", "action"))
    assert {"Aim", "Torpor: enter", "Hurl"} <= able and not {"Crawl", "Celerity"} & able
    assert list(await ann.suggestions("act", "target", action="Brace")) == ["Pip"]
    await ann("fighter wound", amount=3)
    assert list(await ann.suggestions("act", "action")) == ["Recover", "Crawl", "Falling"]


async def test_facts_that_matter_are_suggested_first(pair, ann):
    await ann("fighter details", feats="Shoulder to Shoulder, Line Breaker")
    assert next(iter(await ann.suggestions("attack", "facts", weapon="Sword"))) == "charged"
    assert next(iter(await ann.suggestions("defend", "facts"))) == "friend near"
    after = await ann.suggestions("attack", "facts", "cover, c")
    assert "cover, clustered" in after and "cover, cover" not in after


@pytest.mark.parametrize("battle", [False, True])
async def test_aim_serves_the_next_shot(pair, ann, bob, battle):
    if battle:
        await fight(ann, bob)
    await ann("act", action="aim", fighter="Ada")
    card = await ann("attack", 6, *[1] * 8, target="Mog", weapon="Short", facts="close cover")
    assert card.plain.endswith("1 critical")
    await bob.press(card, "Defend", *[1] * 8)
    assert "Close cover: +2 blue" in card.details


async def test_a_braced_line_and_its_undo(pair, ann):
    assert "Hold the Line" in (await ann("act", action="brace", target="pip")).headline
    await ann.undo()
    await ann("defend", *MISS, fighter="Pip", might_hits=1)
    await ann("act", action="brace", target="pip")
    card = await ann("defend", 1, *MISS, fighter="Pip", might_hits=1)
    assert "+1 red · Hold the Line" in card.details


async def test_the_actions_that_have_moves_of_their_own(pair, ann, bob):
    assert "hurled" in (await ann("act", 6, 1, action="hurl", target="Mog")).text
    await ann("fighter wound", fighter="Pip", amount=3)
    assert "stays Downed" in (await ann("act", 2, action="recover", fighter="Pip")).text
    assert "Active with 1 W" in (await ann("act", 6, action="help", target="Pip")).text
    assert "Relic" in (await ann("act", 6, 4, action="loot", facts="friend inside")).text
    await bob("fighter wound", fighter="Mog", amount=4)
    card = await ann("act", action="mercy", target="Mog")
    assert (await bob.press(card, "Apply")).plain.endswith("Stunned → Out of Action")


async def test_a_fall_is_defended(pair, ann):
    answer = await ann("act", 4, 4, 3, 1, *MISS, action="fall", height=5)
    card = last(answer, "Apply")
    assert 'falls 5"' in answer.text and card.plain.endswith("2 Wounds to apply: 3 → 1")


async def test_a_fact_of_the_defenders_is_one_tap(pair, ann, bob):
    await bob("fighter details", feats="Shoulder to Shoulder")
    card = await ann("attack", *[5] * 8, target="Grukk", weapon="Sword")
    old = card.action("Defend: friend near")
    assert (await ann.press(card, "Defend: friend near")).error
    await bob.press(card, "Defend: friend near", 1, *MISS)
    assert "+1 red · Shoulder to Shoulder" in card.details
    assert "has been rolled" in (await bob.send_action(old)).error
    card = await ann("attack", *[5] * 8, target="Grukk", weapon="Sword")
    await bob.submit(
        await bob.press(card, "Defend with…"), 1, 1, *MISS, stance=["friend near", "brace"]
    )
    assert "Defence: 5 red + 3 blue" in card.details
    card = await ann("attack", *[5] * 8, target="Grukk", weapon="Shortbow")
    assert "Defend: friend near" not in card.buttons
    await bob.press(card, "Defend: cover", 1, *MISS)
    assert "Cover: +1 blue" in card.details


async def test_several_facts_for_a_resist_check(ann, bob):
    await make(ann, "Vex", spell="Dread Chorus")
    await make(bob, "Mog", gear="Icon")
    await make(bob, "Grukk", keywords="Crusaders")
    card = await ann("cast", 6, 6, spell="Dread", target="Grukk")
    await bob.pick(card, "several", "friend near", "near the Icon", dice=[3])
    assert "Sa 6 vs 8, Pass" in card.text


async def test_rune_stones_on_a_casting_roll_and_a_check(ann, bob):
    await make(ann, "Vex", spell="Slow", gear="Rune-stones, Rune-stones")
    await make(bob, "Grukk")
    card = await ann("cast", 1, 6, spell="Slow", target="Grukk")
    assert card.buttons == ["Rune-stones", "Go on"] and not (await bob("pending")).details
    assert "uses Rune-stones" in (await ann("pending")).everything
    assert "fizzles" in (await ann.press(card, "Go on")).headline and not card.buttons
    card = await ann("cast", 1, 6, spell="Slow", target="Grukk")
    answer = await ann.press(card, "Rune-stones", 5)
    assert "14 vs 12, works" in card.plain and bob.mention in answer.followups[0].text
    first, second = [await ann("check", 2, attribute="will") for _ in range(2)]
    await ann.press(first, "Rune-stones", 5)
    assert first.headline == "Vex · Will: 8 vs 8 · ✅ **Pass** · rerolled" and not first.buttons
    assert "nothing left" in (await ann.press(second, "Rune-stones")).error
    assert (await ann("check", 2, attribute="will")).buttons == ["Reroll"]


async def test_the_fearless_pass_with_no_roll(ann):
    await make(ann, "Ada", keywords="Fearless")
    card = await ann("check", attribute="sanity", facts="fear")
    assert card.headline == "Ada · Sanity · ✅ **Pass**" and "Fearless" in card.text


async def test_the_defender_waits_for_a_serpent(ann, bob):
    await make(ann, "Ada", "Dagger", keywords="Serpent mark")
    await make(bob, "Grukk")
    card = await ann("attack", 5, 5, *[1] * 5, target="Grukk")
    answer = await bob.press(card, "Defend", *MISS)
    assert ann.mention in answer.followups[0].text and "Apply" not in card.buttons
    assert (await bob.press(card, "Go on")).error
    await ann.press(card, "Serpent mark")
    await bob.press(card, "Apply")
    assert card.plain.endswith("1 Wound: 3 → 2") and "Weakened" in card.text
    await bob.undo()
    assert "Weakened" not in await shown(bob, "Grukk") and "Apply" in card.buttons


async def test_a_guard_steps_in(ann, bob):
    await make(ann, "Ada", "Shortbow")
    await make(bob, "Mog", feats="Guard")
    await make(bob, "Grukk", keywords="Leader")
    card = await ann("attack", *[5] * 8, target="Grukk")
    await bob.press(card, "Guard: Mog")
    assert card.headline.startswith("Ada → Mog") and card.buttons[0] == "Defend"


@pytest.mark.parametrize("battle", [False, True])
async def test_a_forgotten_bone_ward_is_used_once_reopened(ann, bob, battle):
    await make(ann, "Ada")
    await make(bob, "Grukk", feats="Bone Ward")
    if battle:
        await fight(ann, bob)
    card = await ann("attack", 5, 5, 1, 1, 1, 1, target="Grukk")
    await bob.press(card, "Defend", *MISS)
    for label in ("Apply", "Reopen", "Bone Ward", "Apply", "Reopen", "Apply"):
        await bob.press(card, label)
    assert "1 Wound: 3 → 2" in card.headline and "W 2/3" in await shown(bob, "Grukk")
    card = await ann("attack", 5, 1, 1, 1, 1, 1, target="Grukk")
    assert "Bone Ward" not in (await bob.press(card, "Defend", *MISS)).buttons


async def test_no_undo_buys_a_second_resist_check(ann, bob):
    await make(ann, "Vex", spell="Deathbolt")
    await make(bob, "Grukk")
    card = await ann("cast", 6, 6, spell="Deathbolt", target="Grukk")
    await bob.press(card, "Resist", 2)
    assert "Grukk: 3 → Out of Action · Deathbolt" in card.text
    await bob("undo")
    assert "Resist" not in card.buttons and "Out of Action" in await shown(bob, "Grukk")


async def test_a_turned_die_and_friendly_fire(pair, ann):
    await ann("fighter details", keywords="Spellblades")
    card = await ann("attack", 2, *[1] * 7, weapon="Sword")
    assert card.plain.endswith("1 hit") and "(2→hit)" in card.details
    answer = await ann("attack", 1, *[2] * 7, target="Mog", weapon="Short", facts="friendly fire")
    stray = last(answer, "Who is caught?")
    form = await ann.press(stray, "Who is caught?")
    (pip,) = (e["value"] for e in form.inputs["targets"]["options"] if e["label"] == "Pip")
    await ann.submit(form, targets=[pip])
    assert stray.plain == "Ada → Pip · Friendly fire: 1 hit" and "Defend" in stray.buttons


async def test_the_other_player_runs_the_possessed(ann, bob):
    await make(ann, "Vex", spell="Possession")
    await make(bob, "Mog")
    await make(bob, "Grukk")
    await fight(ann, bob)
    await bob.press(await ann("cast", 6, 6, spell="Possession", target="Grukk"), "Resist", 1)
    await ann.press(foot(ann), "End activation")
    await bob.pick(foot(bob), "Activate", "Grukk")
    assert "other player runs" in (await bob("attack", target="Mog")).error
    card = await ann("attack", *[5] * 6, target="Mog", fighter="gru")
    assert card.headline.startswith("Grukk → Mog")
    assert "other player runs" in (await bob.press(card, "Drop")).error
    await ann.press(card, "Drop", 1)


async def test_a_mishap_is_told_before_the_attack_that_it_makes(ann, bob):
    await make(ann, "Vex", spell="Horrors Relived")
    await make(bob, "Grukk")
    card = await ann("cast", 1, 1, *MISS, spell="Horrors", target="Grukk")
    assert card.plain.endswith("Mishap")
    assert last(card, "Apply").plain.startswith("Vex · Horrors Relived: 4 hits")


async def test_an_action_in_a_battle_is_told_once_and_can_be_taken_back(pair, ann, bob):
    await fight(ann, bob)
    assert "Ada is Hidden" in (await ann("act", action="hide", fighter="Ada")).text
    assert "Ada is Hidden" not in foot(ann).text
    await ann.press(foot(ann), "Take back")
    assert "Hidden" not in (await ann("fighter show")).text


async def test_a_check_in_a_battle_does_not_stand_in_a_corrections_way(pair, ann, bob):
    await fight(ann, bob)
    card = await ann("attack", 5, 5, *MISS, fighter="Ada", target="Grukk", weapon="Sword")
    await bob.press(card, "Defend", *MISS)
    await bob.press(card, "Apply")
    await bob("check", 5, attribute="will")
    await bob.press(card, "Reopen")
    await bob.submit(await bob.press(card, "Add dice…"), 6, 6, 6, red="3")
    await bob.press(card, "Apply")
    assert "W 3/3" in await shown(bob, "Grukk")
