"""Noctvale through /play: the home names the next step, and offers nothing to be refused."""

from bot.rules.noctvale.gear import SPELLS, WEAPONS
from tests.support.battle import foot, offers
from tests.support.league import edit, finish_postgame, records, sheet
from tests.support.muster import fight, make

STORES = ["Scorched Stores"]


async def go_to(person, title, *links):
    card = await person.pick(await person("play"), "Go to", title)
    for link in links:
        await person.press(card, f"{link} ›")
    return card


async def do(person, card, label, *dice, **answers):
    """Runs a job, and returns its answer. A menu's pick is given in a list."""
    answer = await person.press(card, label, *(() if label.endswith("…") else dice))
    if label.endswith("…"):
        answer = await person.submit(answer, *dice, **answers)
    return next(iter(answer.followups), answer) if answer.message.id == card.message.id else answer


def main(card):
    return [each["label"] for each in card.components if each.get("style") == 1]


async def test_a_roll_is_one_pick_from_the_home(ann):
    await make(ann, "Ysolde", "Sword")
    rolled = await ann.pick(await ann("play"), "Roll a check", "Will", dice=[6])
    assert "Ysolde" in rolled.text and "Pass" in rolled.text and not rolled.private


async def test_the_home_leads_from_joining_a_league_to_the_postgame(gm, ann, bob):
    league = await go_to(gm, "League")
    assert league.buttons == ["Start a league…"]
    assert "3 battles" in (await do(gm, league, "Start a league…", battles="3")).text
    assert "End the league" in league.buttons and "Start a league…" not in league.buttons
    for player, name in ((ann, "Ysolde"), (bob, "Grukk")):
        await make(player, name, "Sword")
        home = await player("play")
        assert main(home) == ["Join the league"]
        assert "joins League 1" in (await do(player, home, "Join the league")).text
        assert main(home) == ["Challenge…"]

    challenge = await do(bob, home, "Challenge…", 3, opponent=[ann.member], scenario=STORES)
    assert ann.mention in home.text and "Withdraw the challenge" in home.buttons
    assert "challenges you" in (await ann("play")).text
    await ann.press(challenge, "Accept", 6, 6, 1, 1)
    battle = await ann("play")
    assert "League battle · round 1" in battle.text and main(battle) == ["Show the battle"]
    await ann.press(battle, "End the battle ›")
    await do(ann, battle, "Concede")

    assert main(await ann("play")) == ["Post-game"]
    assert "Report a battle…" not in (await go_to(ann, "League")).buttons
    await finish_postgame(ann)
    assert main(await ann("play")) == ["Challenge…"]
    assert "Shadow Market" in (await go_to(ann, "League")).buttons
    correction = await go_to(gm, "League")
    form = await gm.press(correction, "Correct a result…")
    assert len(form.inputs["battle"]["options"]) == 1


async def test_a_report_from_a_real_table_is_the_next_step_for_both(gm, ann, bob):
    await gm("league start")
    for player, name in ((ann, "Ysolde"), (bob, "Grukk")):
        await make(player, name)
        await player("league join")
    league = await go_to(ann, "League")
    told = {"opponent": [bob.member], "result": ["win"], "scenario": STORES}
    await do(ann, league, "Report a battle…", 3, **told)
    assert not {"Leave", "Report a battle…", "End the league"} & {*league.buttons}
    (report,) = (await bob.press(await bob("play"), "Show the report")).followups
    assert "Confirmed" in (await bob.press(report, "Confirm")).text


async def test_a_battle_is_the_home_only_in_its_own_channel(table, ann, bob):
    await make(ann, "Ysolde")
    await make(bob, "Grukk")
    await fight(ann, bob)
    assert "End the battle ›" in (await ann("play")).buttons
    assert main(await go_to(ann, "Rolls")) == ["Attack…"]
    assert not {"Attack…", "Brace"} & {*(await go_to(bob, "Rolls")).buttons}
    away = await ann.at(table.guild.create_text_channel("tavern"))("play")
    assert "Ysolde" in away.details and main(away) == ["Show the battle"]
    assert not {"Restore Wounds", "Rename…", "Delete…"} & {*(await go_to(ann, "Retinue")).buttons}
    await do(ann, await ann("play"), "Show the battle")
    assert offers(foot(ann), "Activate") or "End activation" in foot(ann).buttons


async def test_a_screen_follows_the_fighter_that_is_picked(ann):
    await make(ann, "Ysolde", "Sword")
    await make(ann, "Pip", "Dagger")
    card = await go_to(ann, "Fighter", "Wounds")
    assert not (await ann.pick(card, "Pick a fighter", "Ysolde")).followups
    assert "Ysolde" in card.text and not {"Heal…", "Remove a modifier…"} & {*card.buttons}
    await do(ann, card, "Wound…", amount="3")
    assert "Downed" in card.text and "Heal…" in card.buttons

    await ann.press(card, "Rolls ›")
    assert main(card) == ["Recover"] and "Help up…" in card.buttons
    await ann.pick(card, "Pick a fighter", "Pip")
    weapons = [
        each["label"] for each in (await ann.press(card, "Attack…")).inputs["weapon"]["options"]
    ]
    assert "Dagger" in weapons and "Sword" not in weapons


async def test_only_an_advance_that_can_be_bought_is_offered(table, ann):
    await make(ann, "Ysolde")
    card = await go_to(ann, "Fighter", "Career")
    assert not {"Advance…", "Barber Surgeon…"} & {*card.buttons}
    await do(ann, card, "Give XP…", amount="7")
    assert "Skill" in (await do(ann, card, "Advance…", advancement=["Skill"])).text
    assert "Advances: " in card.details


async def test_a_captive_is_offered_only_to_those_with_a_say(table, gm, ann, bob):
    await make(ann, "Ysolde")
    await make(bob, "Grukk")
    await edit(table, "Ysolde", captor="Raiders")
    assert "Captives…" not in (await bob("play")).buttons
    assert "Captives…" in (await go_to(gm, "League")).buttons
    assert "Ysolde" in (await do(ann, await ann("play"), "Captives…", fighter=["Ysolde"])).text


async def test_an_old_screen_outlives_its_fighter(ann):
    await make(ann, "Ysolde", "Sword")
    gear = await go_to(ann, "Fighter", "Gear")
    await do(ann, await go_to(ann, "Fighter"), "Delete…", fighter=["Ysolde"])
    answer = await ann.press(gear, "Melee…")
    assert "no longer on offer" in "".join(each.text for each in (answer, *answer.followups))


async def test_a_fighter_is_equipped_from_menus_that_hold_the_whole_catalogue(ann):
    async def listed(label):
        form = await ann.press(await go_to(ann, "Fighter", "Gear"), label)
        return [each["label"] for each in form.inputs["item"]["options"]]

    await make(ann, "Ysolde", "Sword")
    await do(ann, await go_to(ann, "Fighter", "Gear"), "Magic…", domain=["Arcane"])
    assert {*await listed("Melee…"), *await listed("Ranged…")} == {each.name for each in WEAPONS}
    picks = {"Ranged…": "Shortbow", "Armor…": "Buckler", "Spell…": "Slow", "Equipment…": "Wand"}
    for label, item in picks.items():
        await do(ann, await go_to(ann, "Fighter", "Gear"), label, item=[item])
    sheet = (await ann("fighter show")).details
    assert all(item in sheet for item in picks.values())
    arcane = {each.name for each in SPELLS if each.domain == "Arcane"}
    assert set(await listed("Spell…")) == arcane - {"Slow"}


async def test_an_old_screen_concedes_no_later_battle(ann, bob):
    await make(ann, "Ysolde")
    await make(bob, "Grukk")
    await fight(ann, bob)
    old = await ann.press(await ann("play"), "End the battle ›")
    await bob("battle concede")
    await fight(ann, bob)
    assert "earlier battle" in (await ann.press(old, "Concede")).error
    assert "Round 1" in foot(ann).text


async def test_a_gm_with_no_retinue_opens_on_the_league(gm):
    await gm("campaign settings", game="noctvale")
    assert "League ›" in (await gm("play")).buttons
    await gm("league start")
    assert "End the league" in (await gm("play")).buttons


async def test_a_gms_home_names_anyone_elses_fighter_that_it_rolls_for(gm, ann):
    await gm("campaign settings", game="noctvale")
    await ann("fighter create", name="Ysolde", ancestry="Keen", retinue="Reds")
    await gm("fighter create", name="Odo", ancestry="Keen", retinue="Golds")
    home = await gm("play")
    assert "You roll for" not in home.text
    await gm.pick(home, "Pick a fighter", "Ysolde")
    assert "You roll for **Ysolde**, of Reds." in home.text


async def test_locked_sheets_hide_what_only_a_gm_may_then_change(gm, ann):
    await make(ann, "Ysolde")
    jobs = {"Give XP…", "Set an attribute…"}
    assert jobs <= {*(await go_to(ann, "Fighter", "Career")).buttons}
    await gm("campaign settings", locked=True)
    assert jobs.isdisjoint((await go_to(ann, "Fighter", "Career")).buttons)


async def test_a_closed_menu_does_not_tell_what_could_be_typed(ann):
    await make(ann, "Ysolde")
    form = await ann.press(await ann("play"), "Challenge…")
    (scenario,) = (each for each in form.result.modal["components"] if each["label"] == "Scenario")
    assert scenario["component"]["options"] and "description" not in scenario


async def test_a_companion_is_recruited_for_a_handler_with_room(ann):
    await make(ann, "Ada")
    retinue = await go_to(ann, "Retinue")
    ancestries = (await ann.press(retinue, "Recruit…")).inputs["ancestry"]["options"]
    assert {"Steady", "Imp", "Hound"} & {each["label"] for each in ancestries} == {"Steady", "Imp"}
    assert "Companion…" not in retinue.buttons
    await ann("fighter details", feats="Animal Handling")
    retinue = await go_to(ann, "Retinue")
    await do(ann, retinue, "Companion…", handler=["Ada"], ancestry=["Hound"], name="Fang")
    assert (await sheet(ann.table, "Fang")).handler == "Ada"
    assert "Companion…" not in (await go_to(ann, "Retinue")).buttons


async def test_a_blast_takes_several_targets(ann, bob):
    await make(ann, "Ada", spell="Fireball")
    names = ["Grukk, the Bold", "Mog"]
    for name in names:
        await make(bob, name)
    with ann.table.dice.always(6):
        await do(ann, await go_to(ann, "Rolls"), "Cast…", spell=["Fireball"], target=names)
    assert sorted(each.target for each in await records(ann.table, "attack")) == names
