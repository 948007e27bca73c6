"""Gloria Nocturna's screens of /play, for a player and for a GM."""

import pytest

from bot.dispatch.screens import SCREENS
from bot.models.game import Game


@pytest.fixture
async def gm(gm):
    """Past the set-up, which a manager of a new campaign sees first."""
    await gm("campaign settings", game="gloria")
    return gm


@pytest.fixture
async def ada(ann):
    await ann("sheet create", name="Ada", stats="Reflexes 1, Archery 1, Firearms 3")


async def go_to(person, title):
    return await person.pick(await person("play"), "Go to", title)


async def do(person, screen, label, *dice, **typed):
    """Press a job and send its form. Returns the screen as it is then, or else the answer."""
    done = await person.submit(await person.press(screen, label), *dice, **typed)
    assert not done.text.startswith("⚠️"), done.text
    return done


def told(seen):
    return "\n".join(each.everything for each in (seen, *seen.followups))


def test_no_two_jobs_of_a_screen_share_a_button():
    for screen in (each for each in SCREENS.values() if each.game is Game.GLORIA):
        ids = [job.id for job in screen.jobs]
        assert len(set(ids)) == len(ids), screen.key


async def test_one_tap_rolls_the_best_skill_against_the_gms_tn(gm, ann, ada):
    table = await do(gm, await gm("play"), "Set the TN…", value="9", modifiers="rain +1")
    assert "TN 10" in table.text and not table.followups[0].private
    home = await ann("play")
    assert home.private and "Ada" in home.text and "TN 10" in home.text and "rain +1" in home.text
    assert list(home.buttons)[:2] == ["🎲 Firearms +4", "🎲 Archery +2"]
    rolled = await ann.press(home, "🎲 Firearms +4", 7)
    assert "11 vs TN 10" in rolled.text and not rolled.private
    assert "Mounts" in (await ann.pick(home, "Roll another", "Mounts", dice=[5])).text
    rolled = await do(ann, home, "Roll with options…", 7, test=["Archery"], bonus="2")
    assert "11 vs TN 10" in rolled.text


async def test_a_hidden_tn_is_told_to_the_gm_alone(gm, ann, ada):
    await gm("tn set", value=37, modifiers="ambush +4", reason="the duke", hidden=True)
    assert "TN 41" in (await gm("play")).text
    home = await ann("play")
    assert "hidden" in home.text
    assert not any(word in home.text + home.details for word in ("37", "41", "ambush", "duke"))


async def test_a_characters_own_tn_takes_the_place_of_the_scenes(gm, ann, ada):
    await gm("tn set", value=6)
    await gm("tn set", value=11, character="Ada")
    assert "TN 11" in (text := (await ann("play")).text) and "TN 6" not in text


async def test_a_macro_comes_first_and_nobody_else_can_press_it(ann, bob, ada):
    await do(ann, await go_to(ann, "More rolls"), "Save a macro…", name="snipe", roll="firearms")
    home = await ann("play")
    assert next(iter(home.buttons)) == "🎲 snipe"
    assert "Firearms" in (await ann.press(home, "🎲 snipe", 5)).text
    for label in ("🎲 snipe", "🎲 Firearms +4"):
        assert "not yours" in (await bob.send_action(home.action(label))).error


async def test_playing_someone_else_redraws_the_home_and_an_old_button_keeps_its_own(ann, ada):
    old = await ann("play")
    assert "Play as…" not in old.buttons
    await ann("sheet create", name="Bea", stats="Mounts 2")
    assert "Ada" in (await ann.press(old, "🎲 Firearms +4", 5)).text
    home = await do(ann, await ann("play"), "Play as…", character=["Ada"])
    assert "Ada" in home.headline and "🎲 Firearms +4" in home.buttons


async def test_items_offer_only_what_can_be_done(gm, ann, ada):
    items = await ann.press(await ann("play"), "Items ›")
    assert "Remove…" not in items.buttons
    items = await do(ann, items, "Add…", name="Rope", quantity="2")
    assert "Rope ×2" in items.details and "Modifier…" not in items.buttons
    await gm("campaign settings", locked=True)
    items = await do(ann, items, "Remove…", name=["Rope"])
    assert "×2" not in items.details and "Add…" not in items.buttons


async def test_counters_of_each_kind_are_started_and_spent(gm, ann, ada):
    await do(gm, await go_to(gm, "Counters"), "Hidden clock…", name="Doom", value="1", max="6")
    screen = await do(ann, await go_to(ann, "Counters"), "New…", name="Shot", value="6")
    await do(ann, screen, "New for the party…", name="Coin", value="9")
    form = await ann.press(screen, "Add or spend…")
    assert [each["value"] for each in form.inputs["name"]["options"]] == ["Shot", "Coin"]
    assert "Shot **4**" in (await ann.submit(form, name=["Shot"], amount="-2")).details


async def test_a_gm_awards_and_the_player_spends(gm, ann, ada):
    assert "5 XP" in (await do(gm, await gm("play"), "Award XP…", amount="5")).details
    screen = await do(
        ann, await go_to(ann, "XP and Trauma"), "Spend XP…", skill=["Archery"], cost="3"
    )
    assert "**2** XP" in screen.details and "🎲 Archery +3" in (await ann("play")).buttons


async def test_a_gm_acts_on_any_character_and_keeps_their_home(gm, ann, ada):
    party = await gm.press(await gm("play"), "Party and NPCs ›")
    party = await gm.pick(party, "Play as", "Ada")
    assert "Ada" in party.text
    screen = await gm.press(party, "XP and Trauma ›")
    await do(gm, screen, "Add Trauma…", kind=["physical"], description="Limp")
    assert "Limp" in (await ann("sheet show")).details
    assert "Run the game" in (await gm("play")).headline


async def test_a_gm_calls_and_judges(gm, ann, ada):
    await ann("roll", 5, test="Firearms")
    assert "9 vs TN 8" in told(await do(gm, await gm("play"), "Judge a roll…", value="8"))
    call = await gm.pick(await gm("play"), "Call for a skill", "Mounts")
    assert "Mounts" in call.text and not call.private


async def test_a_fight_is_offered_while_there_is_one(gm, ann, ada):
    table = await gm.press(await gm("play"), "Start a fight")
    assert "Start a fight" not in table.buttons
    home = await ann("play")
    await ann.press(await ann.press(home, "⚔️ Fight"), "Join", 6)
    tools = await gm.press(table, "Foes and harm ›")
    await do(gm, tools, "Add foes…", 3, foe="Wolf")
    assert "Wolf" in told(await do(gm, tools, "Harm…", who=["Wolf"], amount="2"))
    assert "Start a fight" in (await gm.press(tools, "End the fight")).buttons
    assert "⚔️ Fight" not in (await ann.press(home, "⚔️ Fight")).buttons


async def test_a_scene_is_prepared_and_started(gm):
    scenes = await gm.press(await gm("play"), "Scenes ›")
    scenes = await do(gm, scenes, "Prepare a scene…", name="Crypt", text="It is cold.")
    assert "It is cold." in told(await gm.pick(scenes, "Start a scene", "Crypt"))


async def test_a_project_is_proposed(ann, ada):
    screen = await go_to(ann, "Crafting")
    screen = await do(ann, screen, "Make…", item="Lantern", skill=["Technology"])
    assert "Lantern" in told(screen) and "Abandon…" in screen.buttons


async def test_a_player_cannot_open_a_gms_screen(gm, ann, ada):
    await gm("sheet create", name="Duke", stats="Mounts 1", npc=True)
    seen = await ann.send_action((await gm("play")).action("Party and NPCs ›"))
    assert "Ada" in seen.headline and "Duke" not in seen.everything
