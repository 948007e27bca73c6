import json
import random

from tests.support.battle import foot, go_automatic, offers, screen, tap

ANN_FIRST, BOB_FIRST = (6, 6, 1, 1), (1, 1, 6, 6)
MISS = [1] * 8


async def muster(player, retinue, count, ancestry="human", weapon="Sword"):
    gear = {"ancestry": ancestry, "retinue": retinue, "weapon": weapon}
    await player("fighter create", name="Pip", **gear)
    for number in range(2, count + 1):
        await player("fighter create", name=f"{retinue} {number}", **gear)


async def begin(ann, bob, *dice, **options):
    card = await ann("battle start", opponent=bob.member, **options)
    await bob.press(card, "Accept", *dice)
    return card


async def sides(ann, bob, first, second, *dice, **options):
    await muster(ann, "Watch", first)
    await muster(bob, "Mire", second)
    return await begin(ann, bob, *dice, **options)


async def pick(player, prompt, *labels, dice=()):
    return await player.pick(foot(player), prompt, *labels, dice=dice)


async def press(player, label, *dice):
    return await player.press(foot(player), label, *dice)


async def idle(player):
    await pick(player, "Activate", offers(foot(player), "Activate")[0])
    await press(player, "End activation")


async def test_five_a_side_is_fought_to_its_result_in_three_taps_an_activation(table, ann, bob):
    await muster(ann, "Watch", 5, "elf", "Sword")
    await muster(bob, "Mire", 5, "dwarf", "Battle Axe")
    await ann("fighter modify", attribute="might", amount=2, source="Oath", fighter="Pip")
    card = await begin(ann, bob, 3, 3, 2, 4, 5, 4, 1, 2, scenario="Ambush", location="The Fen")
    assert "Watch won the roll-off, 9 to 3" in card.text
    await go_automatic(ann, bob)
    await table.restart()
    generator, taps = random.Random(4), []
    table.dice.spare = lambda sides: generator.randint(1, sides)
    while "Battle over" not in foot(ann).text:
        if await tap(ann, bob, lambda labels: labels[0]):
            taps.append(0)
        taps[-1] += 1
    result = foot(ann)
    print(f"{result.text}: {len(taps)} activations, {sum(taps)} taps")
    assert len(taps) > 15 and max(taps) == 3 and not result.components
    assert "holds the field" in result.text and "Ambush · The Fen" in result.details
    assert result.details.count("Out of Action · by ") >= 5
    assert not any("continues below" in each.text for each in screen(ann, 200))
    assert "Oath" not in (await ann("fighter show", fighter="Pip")).details
    again = await begin(ann, bob)
    assert again.details.count("●●●") == 10 and "auto-defence" in again.details
    assert "holds the field" in result.text


async def test_three_against_five_go_first_and_cannot_pass_twice_running(ann, bob, cat):
    await muster(ann, "Watch", 5)
    await muster(bob, "Mire", 3)
    await bob("fighter modify", attribute="will", amount=1, source="Steadfast", lasts="always")
    await begin(ann, bob)
    await bob("fighter modify", attribute="will", amount=1, source="Brief", lasts="round")
    card = foot(bob)
    assert bob.mention in card.text and "Initiative · 3 to act · 2 Pass tokens" in card.details
    assert "other side" in (await ann.pick(card, "Activate", "Pip")).error
    assert "not playing" in (await cat.pick(card, "Activate", "Pip")).error
    await bob.press(card, "Pass")
    assert "Your turn" in (await ann("pending")).text
    await idle(ann)
    assert "Pass" not in foot(bob).buttons
    forged = foot(bob).menu("Activate")["custom_id"].replace("activate", "overwatch")
    assert "since your last" in (await bob.send_action(forged)).error
    for player in (bob, ann):
        await idle(player)
    await press(bob, "Pass")
    for player in (ann, bob, ann, bob, ann):
        await idle(player)
    assert "Round 2" in foot(bob).text and "2 Pass tokens" in foot(bob).details
    sheet = await bob("fighter show")
    assert "Brief" not in sheet.details and "Steadfast" in sheet.details


async def test_on_equal_counts_initiative_changes_hands(ann, bob):
    await sides(ann, bob, 1, 1, *BOB_FIRST)
    for first, second in ((bob, ann), (ann, bob), (bob, ann)):
        assert first.mention in foot(ann).text
        await idle(first)
        await idle(second)


async def test_typed_actions_count_and_an_open_attack_holds_up_play(ann, bob):
    card = await sides(ann, bob, 1, 1, *ANN_FIRST)
    battle_id = card.menu("Activate")["custom_id"].split(":")[1]
    assert "other side's turn" in (await bob("attack", target="Pip")).error
    attack = await ann("attack", 5, *MISS[1:], target="Pip")
    card, again = await ann("battle show"), foot(ann)
    assert not card.components and "Defend" in again.buttons and not attack.buttons
    errors = [
        (await ann.send_action(f"battle-end-activation:{battle_id}:{n}")).error for n in range(7)
    ]
    assert any("still open" in each for each in errors)
    await bob.press(again, "Defend", *[6] * 6)
    assert "1 action left" in foot(ann).text
    await press(ann, "Brace")
    assert f"{bob.mention} picks" in foot(ann).text


async def test_morale_counts_friends_and_a_broken_fighter_only_flees(ann, bob):
    await sides(ann, bob, 5, 5, *ANN_FIRST)
    for name, routing in (("Watch 3", False), ("Watch 4", False), ("Watch 5", True)):
        await ann("fighter wound", amount=4, fighter=name)
        assert ("Routing" in foot(ann).details) == routing
    card = foot(ann)
    assert "a roll to make first" in (await ann("attack", target="Mire 2", fighter="Pip")).error
    await ann.pick(card, "Morale", "Watch 2", "Pip")
    await ann.pick(card, "Activate", "Pip", dice=[3])
    assert "🎲 3 + Will 3 + 1 vs 8, Fail" in card.text
    assert card.buttons[:2] == ["End activation", "Escape"] and not offers(card, "Target")
    assert "only flees" in (await ann("attack", target="Mire 2", fighter="Pip")).error
    await ann.press(card, "End activation")
    await idle(bob)
    await pick(ann, "Activate", "Watch 2", dice=[5])
    await press(ann, "End activation")
    for _ in range(4):
        await idle(bob)
    await pick(ann, "Activate", "Pip", dice=[5])
    assert "Pip rallies" in foot(ann).text and offers(foot(ann), "Target")


async def test_a_friend_who_is_helped_up_has_an_activation_of_their_own(ann, bob):
    await sides(ann, bob, 3, 3, *ANN_FIRST)
    await ann("fighter wound", amount=4, fighter="Watch 2")
    await pick(ann, "Activate", "Pip")
    await pick(ann, "Weapon", "Help a friend")
    await pick(ann, "Target", "Watch 2", dice=[6])
    await press(ann, "End activation")
    await idle(bob)
    assert offers(foot(ann), "Activate") == ["Watch 2", "Watch 3"]
    assert "1 action left" in (await pick(ann, "Activate", "Watch 2")).text


async def test_when_all_are_stunned_it_is_a_draw_which_undo_takes_back(table, ann, bob):
    await sides(ann, bob, 1, 1, *ANN_FIRST)
    await ann("fighter wound", amount=4)
    await bob("fighter wound", amount=4)
    assert "a draw" in foot(ann).text and "a draw" in (await ann("battle show")).text
    await bob.undo()
    assert offers(foot(ann), "Activate")
    assert not [row for row in await table.rows("records") if "battle result" in row]
    await bob("fighter wound", amount=4)
    await ann("battle start", opponent=bob.member)
    assert "built on" in (await bob("undo")).error


async def test_escape_asks_first(ann, bob):
    card = await sides(ann, bob, 1, 1, *ANN_FIRST)
    await ann.pick(card, "Activate", "Pip")
    for answer in ("Stay", "Leave the field"):
        await ann.press(card, "Escape")
        assert "no coming back" in card.text
        await ann.press(card, answer)
    assert foot(ann).text == "**Battle over** in round 1 · Mire holds the field"
    assert "Pip · escaped" in foot(ann).details


async def test_a_result_outlives_the_next_challenge_and_the_opponent(ann, bob, cat):
    await sides(ann, bob, 2, 1)
    assert "one of the two" in (await ann("battle end", winner=cat.member)).error
    card = await ann("battle end", winner=bob.member)
    assert "Mire wins by the scenario" in card.text
    await begin(ann, bob)
    assert "Watch concedes, and Mire wins" in (await ann("battle concede")).text
    await ann("battle start", opponent=cat.member)
    await ann.confirm("mydata erase")
    result = await bob("battle show")
    assert "Mire wins" in result.text and "Watch" not in result.everything
    assert "by the scenario" in card.text


async def test_the_summoned_and_the_neutral_join_and_anyone_is_a_target(gm, ann, bob):
    await sides(ann, bob, 2, 2, *ANN_FIRST)
    await ann("fighter create", name="Imp", ancestry="goblin")
    await gm("fighter create", name="Troll", ancestry="orc")
    await ann("battle join", fighter="Imp")
    assert "neutral" in (await gm("battle join", fighter="Troll", player=ann.member)).error
    await gm("battle join", fighter="Troll", player=ann.member, neutral=True)
    await pick(ann, "Activate", "Imp")
    others = ["Pip", "Mire 2", "Troll (neutral)", "Pip (friend)", "Watch 2 (friend)"]
    assert offers(foot(ann), "Target") == others


async def test_a_companion_acts_after_its_handler_and_flees_when_they_fall(table, ann, bob):
    await muster(ann, "Watch", 3)
    await muster(bob, "Mire", 2)
    sheets = json.loads(
        next(iter((await ann("export", what="retinues", format="json")).files.values()))
    )
    sheets["fighters"][-1]["handler"] = "Pip"
    await ann.press(await ann.bring(json.dumps(sheets)), "Confirm")
    card = await begin(ann, bob, *ANN_FIRST)
    assert offers(card, "Activate") == ["Pip", "Watch 2"]
    await idle(ann)
    assert "acts with Watch 3 · 1 action left" in foot(ann).text
    await press(ann, "End activation")
    await ann("fighter wound", amount=4, fighter="Pip")
    assert "Watch 3 · fled" in foot(ann).details and "Routing" not in foot(ann).details


async def test_menus_carry_extras_templates_and_stunts(table, ann, bob):
    await muster(ann, "Watch", 2, weapon="Dagger, Sword, Blunderbuss")
    await muster(bob, "Mire", 2)
    await begin(ann, bob, *ANN_FIRST)
    await go_automatic(ann, bob)
    table.dice.spare = lambda sides: 4
    await pick(ann, "Activate", "Pip")
    await pick(ann, "Weapon", "Sword")
    await pick(ann, "Extras", "Gang Up: +1 red", "Offhand: Dagger")
    assert "5 red + 5 blue" in (await pick(ann, "Target", "Pip")).details
    await pick(ann, "Weapon", "Blunderbuss")
    await pick(ann, "Targets", "Mire 2", "Watch 2")
    assert all(name in str([s.text for s in screen(ann, 3)]) for name in ("Mire 2", "Watch 2"))
    await press(bob, "No reaction")
    await ann("fighter wound", amount=4, fighter="Watch 2")
    await pick(bob, "Activate", "Pip")
    await pick(bob, "Weapon", "Hurl, with Might")
    assert "Hurl" in (await pick(bob, "Target", "Pip")).text
    await pick(bob, "Weapon", "Mercy Kill")
    await pick(bob, "Target", "Watch 2")
    assert "Watch 2 · Out of Action · by Pip" in (await ann("battle concede")).details


async def test_namesake_sides_and_long_similar_names_are_told_apart(ann, bob):
    for player in (ann, bob):
        for end in ("Elder", "Younger"):
            name = f"Brother Aldous of the Ninth Gate the {end} of Harrow"
            await player("fighter create", name=name, ancestry="elf")
    for card in (await begin(ann, bob, *ANN_FIRST), await ann("battle concede")):
        assert all(
            w in card.details for w in ("Retinue (Ann)", "Retinue (Bob)", "Elder", "Younger")
        )


async def test_a_gm_in_a_battle_is_only_a_player_and_targets_narrow(gm, bob, cat):
    await muster(gm, "Watch", 1)
    await muster(bob, "Mire", 2)
    await muster(cat, "Onlookers", 2)
    await begin(gm, bob)
    assert list(await gm.suggestions("attack", "target")) == ["Pip", "Mire 2"]
    attack = await gm("attack", *[5] * 8, target="pip")
    assert "your opponent's" in (await gm.press(attack, "Defend")).error
    assert "your opponent's" in (await gm("fighter wound", amount=1, fighter="Mire 2")).error
    assert "in a battle" in (await bob("retinue reset")).error
    assert "in a battle" in (await bob("fighter delete", fighter="Pip")).error
    assert "already in a battle" in (await bob("battle start", opponent=cat.member)).error
    assert "not playing" in (await cat("battle end", player=bob.member)).error
    look = await cat("battle show", player=bob.member)
    assert "Round 1" in look.text and look.private
    await bob("battle end")
    assert "no winner" in foot(bob).text
    assert "3 → 2" in (await gm("fighter wound", amount=1, fighter="Mire 2")).text


async def test_a_challenge_is_answered_only_by_its_opponent(ann, bob, cat):
    await muster(ann, "Watch", 1)
    await muster(bob, "Mire", 2)
    await muster(bob, "Reserve", 3)
    card = await ann("battle start", opponent=bob.member)
    for other in (ann, cat):
        assert "challenged" in (await other.press(card, "Accept")).error
    await bob.press(card, "Decline")
    assert "called off" in card.text
    card = await ann("battle start", opponent=bob.member)
    await bob.pick(card, "Accept with", "Mire")
    assert "Mire 2" in card.details


async def test_the_largest_battle_fits_on_its_card(ann, bob):
    for player in (ann, bob):
        await player("fighter create", name="*" * 60, retinue="_" * 64, ancestry="orc", count=25)
    card = await begin(ann, bob, *ANN_FIRST)
    assert card.details.count("●●●") == 50 and len(card.menu("Activate")["options"]) == 25


async def test_the_leader_nearby_gives_two_and_fearless_one(ann, bob):
    await muster(ann, "Watch", 5)
    await muster(bob, "Mire", 5)
    await ann("fighter details", keywords="Fearless", fighter="Pip")
    await ann("fighter details", keywords="Leader", fighter="Watch 2")
    await begin(ann, bob, *ANN_FIRST)
    for number in (3, 4, 5):
        await ann("fighter wound", amount=4, fighter=f"Watch {number}")
    await pick(ann, "Morale", "Watch 2")
    await pick(ann, "Activate", "Pip", dice=[2])
    assert "🎲 2 + Will 3 + 3 vs 8, Pass" in foot(ann).text


async def test_conditions_run_their_course_and_a_typed_recover_is_the_activation(ann, bob):
    async def pip():
        return (await ann("fighter show", fighter="Pip")).everything

    await sides(ann, bob, 1, 2)
    await ann("fighter condition", name="Bleeding", fighter="Pip")
    await ann("fighter condition", name="Blinded", fighter="Pip")
    await pick(ann, "Activate", "Pip", dice=[1])
    assert "W 1/3" in await pip() and "Blinded" in (await ann("attack", target="Mire 2")).error
    await ann("fighter brace")
    await press(ann, "End activation")
    assert "Blinded" not in await pip() and "Braced" in await pip()
    await bob("fighter wound", amount=3, fighter="Mire 2")
    await bob("fighter recover", 4, fighter="Mire 2")
    await idle(bob)
    assert "Round 2" in foot(ann).text
    await pick(ann, "Activate", "Pip", dice=[6])
    assert "Braced" not in await pip() and "Bleeding" not in await pip()


async def test_a_first_entry_in_the_treasury_can_be_undone_in_a_battle(ann, bob):
    await sides(ann, bob, 1, 2)
    await ann("retinue treasury", crowns=5)
    assert (await ann.undo()).text.startswith("Undone")
    assert "in a battle" in (await ann("retinue delete", name="Watch")).error
