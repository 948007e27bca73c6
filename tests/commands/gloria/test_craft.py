import icepool
import pytest

from bot.rules.gloria.crafting import masterwork_chance


async def forge(gm, smith, die, item="Sword", **terms):
    """Make an item in one roll against TN 8, with nothing on the sheet to add."""
    card = await smith("craft start", item=item, skill="forge", tn=8, **terms)
    await gm.use_tool(card, "Approve")
    await smith.press(card, "Roll", die)
    return card


@pytest.mark.parametrize(
    ("die", "quality"), [(8, "functional"), (9, "functional"), (10, "superior"), (11, "Masterwork")]
)
async def test_the_margin_sets_the_quality(gm, marcus, die, quality):
    card = await forge(gm, marcus, die, property="Silvered")
    assert card.headline == f"Marcus · Sword: ● 1/1 · ✅ **finished: {quality}**"
    assert f"Sword · {quality} · Silvered" in (await marcus("sheet show")).details
    assert "No project" in (await marcus("craft list")).text


@pytest.mark.parametrize(
    ("complexity", "needed", "time"),
    [
        ("simple", 1, "a scene"),
        ("moderate", 1, "a day"),
        ("hard", 2, "several days"),
        ("very hard", 3, "weeks"),
        ("legendary", 3, "a story arc"),
    ],
)
async def test_complexity_sets_time_and_successes(marcus, complexity, needed, time):
    card = await marcus("craft start", item="Clock", skill="technology", complexity=complexity)
    assert f"0/{needed}" in card.text and f"takes {time}" in card.details


async def test_a_proposal_waits_for_a_gm_who_may_change_its_terms(gm, marcus, bob):
    card = await marcus("craft start", item="Lamp", skill="technology", tn=2, resources="exotic")
    assert "won in play" in card.details
    assert "proposal" in (await marcus("craft roll")).error
    form = await gm.use_tool(card, "Change terms")
    await gm.submit(form, tn="10", modifiers="mentor −2", successes="3", resources=["rare"])
    assert "0/3 · ready to roll" in card.text and "TN 8" in card.details and "rare" in card.details
    assert "not yours" in (await bob.press(card, "Roll")).error
    stale = card.action("Roll")
    card = await gm("craft modify", amount=1, reason="haste")
    assert "TN 9" in card.details and "moved on" in (await marcus.send_action(stale)).error
    assert "one success" in (await gm("craft modify", complexity="simple", successes=2)).error
    await marcus("craft abandon")
    assert "no project" in (await marcus("craft roll")).error


async def test_several_successes_take_their_mean_margin_rounded_down(gm, marcus):
    card = await forge(gm, marcus, 11, complexity="hard")
    assert "●○ 1/2" in card.text
    assert "open the next roll" in (await marcus("craft roll")).error
    await gm.use_tool(card, "Open next roll")
    rolled = await marcus("craft roll", 10, project="sword")
    assert rolled.followups[0].text.endswith("✅ **finished: superior**")


@pytest.mark.parametrize(("die", "bad"), [(6, False), (5, True), (1, True)])
async def test_a_failure_has_a_cost_and_never_ends_the_project(gm, marcus, die, bad):
    card = await forge(gm, marcus, die)
    tools = await gm.press(card, "GM tools")
    assert tools.private and ("Escalate" in tools.buttons) == bad
    cost = tools.action("Cost: materials")
    await gm.press(tools, "Cost: materials")
    assert "moved on" in (await gm.send_action(cost)).error
    await gm.press(tools, "Open next roll")
    await marcus.press(card, "Roll", 8)
    assert "finished" in card.text and "materials ×1" in card.details


async def test_upgrades_add_or_swap_one_property_and_a_masterwork_is_harder(gm, marcus):
    await forge(gm, marcus, 11, property="Silvered")
    for terms, result in [
        ({"property": "Balanced"}, "Silvered, Balanced"),
        ({"property": "Gilded", "replaces": "silvered"}, "Balanced, Gilded"),
    ]:
        card = await marcus("craft upgrade", item="sword", tn=8, **terms)
        assert "TN 9" in card.details
        assert "one at a time" in (await marcus("craft upgrade", item="sword", property="X")).error
        await gm.use_tool(card, "Approve")
        await marcus.press(card, "Roll", 9)
        assert f"Sword · Masterwork · {result}" in (await marcus("sheet show")).details
    await marcus("craft discard", item="sword")
    assert "Sword" not in (await marcus("sheet show")).details


async def test_study_yields_a_blueprint_that_makes_builds_easier_and_quicker(gm, marcus):
    for goal, tn in (("purpose", 7), ("features", 8), ("blueprint", 9)):
        card = await marcus("craft study", item="Orrery", goal=goal)
        assert f"TN {tn}" in card.details
        await gm.use_tool(card, "Approve")
        await marcus.press(card, "Roll", tn)
    assert "Blueprints\nOrrery" in (await marcus("sheet show")).details
    card = await marcus("craft start", item="orrery", skill="technology", complexity="hard", tn=9)
    assert "TN 8" in card.details and "takes a day" in card.details and "0/2" in card.text


async def test_a_mishap_takes_the_gms_words_and_its_old_button_still_works(gm, marcus):
    card = await forge(gm, marcus, 2)
    assert "Only a GM" in (await marcus.press(card, "GM tools")).error
    await gm.submit(await gm.use_tool(card, "Cost: mishap"), mishap="The forge\ncatches fire")
    assert "Mishaps\nThe forge catches fire" in card.details
    await gm.use_tool(card, "Open next roll")
    await marcus.press(card, "Roll", 2)
    await gm.send_action(
        (await gm.press(card, "GM tools")).action("Cost: time").removesuffix("0") + "2"
    )
    assert "mishap ×2" in card.details


async def test_a_project_pings_whoever_is_next_and_keeps_one_card(gm, marcus):
    card = await marcus("craft start", item="Lamp", skill="technology")
    assert "<@" in card.text and "Lamp" in (await gm("pending")).everything
    newer = await gm("craft modify", tn=9)
    assert marcus.mention in newer.text and not card.buttons
    await marcus("craft roll", 9)
    assert "finished" in newer.text and not newer.buttons
    card = await marcus("craft start", item="Kite", skill="technology")
    await marcus("craft abandon")
    assert "abandons" in card.text and not card.buttons

    await gm("sheet create", name="Spy", npc=True)
    await gm("craft start", item="Poison", skill="chemistry", tn=9)
    rolled = await gm("craft roll", 2)
    assert all(each.private for each in (rolled, *rolled.followups))
    assert "pick the cost" in (await gm("pending")).everything


async def test_a_proposal_at_the_base_tn_says_so_with_its_chances(gm, marcus):
    card = await marcus("craft start", item="Sword", skill="forge")
    chances = "\n75.0% that a roll succeeds\n66.7% that it ends"
    assert f"Chances{chances}" in card.details
    assert f"still at the Base TN{chances}" in (await gm.press(card, "GM tools")).details
    await gm("trauma add", kind="physical", description="Burn", modifier=3, character="Marcus")
    assert "50.0% that a roll succeeds at TN 7" in card.details
    await gm.use_tool(card, "Approve")
    assert "%" not in card.details
    await marcus.press(card, "Roll", 9)
    assert card.headline.endswith("superior**")


async def test_a_hidden_modifier_shows_in_no_chance_or_margin(gm, marcus):
    await gm("tn modify", amount=3, reason="cursed", character="Marcus", hidden=True)
    card = await marcus("craft start", item="Sword", skill="forge", complexity="hard")
    assert "75.0% that a roll succeeds\n" in card.details
    await gm.use_tool(card, "Approve")
    await marcus.press(card, "Roll", 9)
    assert "Margins: hidden" in card.details
    await gm.use_tool(card, "Open next roll")
    await marcus.press(card, "Roll", 4)
    assert "**Failure**" in card.text
    assert "Escalate" not in (await gm.press(card, "GM tools")).buttons


async def test_terms_take_saved_modifiers(gm, marcus):
    await gm("modifier save", name="Mentor", amount=-2)
    card = await marcus("craft start", item="Sword", skill="forge")
    await gm.submit(await gm.use_tool(card, "Change terms"), tn="9", modifiers="mentor, haste +1")
    assert "TN 8" in card.details
    await gm("modifier save", name="Gale", amount=3)
    assert "TN 11" in (await gm("craft modify", reason="gale")).details
    assert "fog" in (await gm("craft modify", reason="fog")).error


@pytest.mark.parametrize(("bonus", "tn"), [(0, 4), (4, 4), (-2, 11), (1, 16), (8, 2)])
@pytest.mark.parametrize("successes", [1, 2, 3])
def test_the_chance_of_a_masterwork_agrees_with_icepool(bonus, tn, successes):
    total = icepool.d12.explode([12], depth=5).reroll([1], depth="inf") + bonus
    margin = total.reroll(lambda each: each < tn, depth="inf") - tn
    expected = ((successes @ margin) // successes).probability(">=", 3)
    assert masterwork_chance(bonus, tn, successes) == expected
