import random

import pytest


async def test_a_gm_judges_a_roll_from_its_card(gm, marcus):
    card = await marcus("roll", 6, test="firearms")
    first = card.everything
    assert card.text == "Marcus · Firearms: 9 · no verdict (would need TN 9 or less)"
    assert card.buttons == ["Roll again", "GM tools"]
    assert "Only a GM" in (await marcus.press(card, "GM tools")).error
    tools = await gm.press(card, "GM tools")
    (told,) = (await gm.pick(tools, "Judge it", "TN 10")).followups
    verdict = "Marcus · Firearms: 9 vs TN 10 · ❌ **Failure** · judged afterwards"
    assert tools.private and not told.private and card.text == told.text == verdict
    assert verdict in (await marcus("log rolls")).text
    await gm.press(tools, "Back to as rolled")
    assert card.everything == first


async def test_the_command_judges_the_latest_test_here(table, gm, marcus):
    assert "No test" in (await gm("tn judge", value=4)).error
    older, latest = [await marcus("roll", face, test="firearms") for face in (2, 8)]
    await marcus("dice", 3, expression="d6")
    await marcus.at(table.thread())("roll", 4, test="firearms")
    assert "Only a GM" in (await marcus("tn judge", value=4)).error
    await gm("tn judge", value=4, modifiers="rain +1")
    assert "11 vs TN 5 · ✅ **Success**" in latest.text and "no verdict" in older.text
    assert "11 vs TN 5" in (await gm("recap")).everything
    (which,) = (await gm.suggestions("tn judge", "roll", "firearms: 5")).values()
    await gm("tn judge", value=6, roll=which)
    assert "5 vs TN 6 · ❌ **Failure**" in older.text


async def test_after_a_restart_a_press_brings_the_card_up_to_date(table, gm, marcus):
    card = await marcus("roll", 6, test="firearms")
    await table.restart()
    assert "vs TN 8" in (await gm("tn judge", value=8)).text
    tools = await gm.press(card, "GM tools")
    assert "vs TN 8" in card.text
    await gm.pick(tools, "Judge it", "TN 7")
    assert "vs TN 7" in card.text


async def test_modifiers_are_ticked_and_the_scenes_tn_is_one_tap(gm, marcus):
    await gm("modifier save", name="Rain", amount=1)
    card = await marcus("roll", 6, test="firearms", modifiers="aim -1")
    await gm("tn set", value=11)
    tools = await gm.press(card, "GM tools")
    await gm.press(tools, "Use the TN here (11)")
    await gm.pick(tools, "Tick modifiers", "Rain")
    assert "vs TN 11" in card.text
    await gm.pick(tools, "Judge it", "TN 9")
    assert "vs TN 9" in card.text and "Base 9" in card.details


async def test_a_hidden_tn_stays_hidden(gm, marcus):
    await gm("tn set", value=13, hidden=True)
    card = await marcus("roll", 6, test="firearms")
    answer = await gm("tn judge", value=7)
    assert answer.private and "TN 7" in answer.text
    for seen in (card, *answer.followups, await marcus("log rolls")):
        assert "a hidden TN · ✅ **Success**" in seen.text and "TN 7" not in seen.everything


@pytest.mark.parametrize("visibility", ["private", "blind"])
async def test_a_secret_roll_is_judged_in_private(gm, marcus, visibility):
    assert "GM" not in (await marcus("roll", 6, test="firearms", visibility=visibility)).buttons
    answer = await gm("tn judge", value=7)
    assert answer.private and not answer.followups and "Success" in answer.text


async def test_a_calls_card_follows(gm, marcus):
    call = await gm("call", test="firearms", tn=12)
    await marcus.press(call, "Roll", 6)
    await gm("tn judge", value=7)
    assert "9 vs TN 7 · ✅ **Success** · judged afterwards" in call.text


async def test_healing_follows_the_judgement_both_ways(gm, marcus):
    await marcus("trauma add", kind="physical", description="A limp")
    card = await marcus("roll", 12, 12, 12, 5, test="firearms")
    await marcus("trauma add", kind="physical", description="A later burn")
    await gm("tn judge", value=8)
    sheet = (await marcus("sheet show")).details
    assert "is healed" in card.text and "limp" not in sheet and "burn" in sheet
    await gm.press(await gm.press(card, "GM tools"), "Back to as rolled")
    assert "limp" in (await marcus("sheet show")).details


async def test_a_roll_for_a_fights_order_takes_no_tn(gm, marcus):
    await marcus.press(await gm("fight start"), "Join", 9)
    assert "No test" in (await gm("tn judge", value=4)).error
    (which,) = (await gm.suggestions("log reveal", "roll")).values()
    assert "plain total" in (await gm("tn judge", value=4, roll=which)).error


async def test_the_dice_stand_through_an_automatic_tn(gm, marcus):
    card = await marcus("roll", test="firearms", tn=1)
    await gm("tn judge", 6, value=8)
    await gm("tn judge", value=0)
    assert "Automatic" in card.text
    await gm("tn judge", value=10)
    assert "9 vs TN 10 · ❌ **Failure**" in card.text


@pytest.mark.parametrize("seed", range(12))
async def test_judging_afterwards_is_as_setting_the_tn_first(table, seed):
    """Two servers play one random test. In the second, the TN comes last, after other tries."""
    chance = random.Random(seed)
    faces = [12] * chance.choice((0, 0, 1, 2, 3, 3)) + [chance.choice((1, 2, 5, 8, 11))]
    tn = {"value": chance.randint(-2, 14), "hidden": chance.random() < 0.3}
    tn["modifiers"] = chance.choice(("fog +2", "rain, calm -1", "rain"))
    added = chance.choice(({}, {"modifiers": "rain"}, {"advantage": 2}, {"bonus": 3}))
    limp, placed = chance.randint(1, 3), chance.random() < 0.3

    async def play(at, afterwards):
        gm, ann, thrown = at.gm, at.ann, iter(faces)
        table.dice.spare = lambda sides: next(thrown)
        await gm("modifier save", name="Rain", amount=1)
        await ann("sheet create", name="Marcus", stats="Reflexes +1, Firearms +2")
        await gm(
            "trauma add", kind="physical", description="Limp", modifier=limp, character="Marcus"
        )
        if placed:
            await gm("tn modify", reason="rain", character="Marcus")
        if not afterwards:
            await gm("tn set", **tn)
        card = await ann("roll", test="firearms", **added)
        if afterwards:
            for _ in range(chance.randint(0, 2)):
                await gm("tn judge", value=chance.randint(-6, 14))
            await gm("tn judge", **tn)
        seen = (card, await ann("sheet show"), await gm("log rolls"))
        return [each.everything.replace(" · judged afterwards", "") for each in seen]

    assert await play(table, afterwards=False) == await play(table.another(), afterwards=True)


@pytest.mark.parametrize("seed", range(16))
async def test_judging_a_crafting_roll_is_as_setting_its_tn_first(table, seed):
    chance = random.Random(seed)
    face, tn, successes = chance.choice((1, 4, 7, 9, 11)), chance.randint(1, 10), 1 + seed // 12
    command, options = (
        ("craft start", {"item": "Sabre", "skill": "man skills", "successes": successes}),
        ("craft upgrade", {"item": "Knife", "property": "serrated"}),
        ("craft study", {"item": "Clock", "goal": "blueprint"}),
    )[seed % 3 if seed < 9 else 0]

    async def play(at, first, *later):
        gm = at.gm
        await at.ann("sheet create", name="Marcus")
        await at.ann("item add", name="Knife")
        await gm(command, character="Marcus", tn=first, **options)
        with table.dice.always(face):
            await at.ann("craft roll")
            for value in later:
                assert f"TN {value}" in (await gm("tn judge", value=value)).text
        projects = (await gm("craft list")).everything.replace(f"TN {first}", "TN")
        finished = (await gm("recap")).everything.count("finished")
        return (await at.ann("sheet show")).everything, projects, finished

    tries = [chance.randint(1, 12) for _ in range(3)]
    assert await play(table, tn) == await play(table.another(), *tries, tn)


async def test_later_play_that_rests_on_a_crafting_roll_is_named(gm, marcus):
    await gm("craft start", item="Sabre", skill="man skills", tn=9, character="Marcus")
    (project,) = (await marcus("craft roll", 8)).followups
    await gm.use_tool(project, "Cost: time")
    assert "its cost was picked" in (await gm("tn judge", value=5)).error
    await gm.undo()
    assert "Masterwork" in (await gm("tn judge", value=5)).followups[0].everything
    await marcus("item remove", name="Sabre")
    assert "no longer on Marcus's sheet" in (await gm("tn judge", value=9)).error


async def test_an_earlier_success_gets_its_new_margin(gm, marcus):
    terms = {"item": "Sabre", "skill": "man skills", "tn": 8, "successes": 2}
    await gm("craft start", character="Marcus", **terms)
    (project,) = (await marcus("craft roll", 8)).followups
    await gm.use_tool(project, "Open next roll")
    await gm("tn judge", value=2, hidden=True)
    project = (await marcus("craft roll", 8)).followups[0]
    assert "Masterwork" not in project.everything
    assert "Masterwork" in (await gm.use_tool(project, "Reveal quality")).everything
