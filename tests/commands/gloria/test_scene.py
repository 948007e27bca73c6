import pytest


@pytest.fixture
async def crypt(gm, table):
    """A scene, prepared in a thread of its own."""
    aside = gm.at(table.thread())
    await aside("tn set", value=6, modifiers="darkness +2")
    await aside("fight start", name="Among the tombs")
    await aside("fight add", foe="Ghoul", count=3, order=4, tn=7, limit=2)
    await aside("fight add", foe="Lurker", order=2, hidden=True)
    return await aside("scene save", name="Vicar's betrayal", text="The door *groans*, @everyone.")


async def test_a_scene_is_laid_out_from_the_lists_menu(crypt, gm, marcus):
    assert crypt.private and "TN 8 · 4 foes · words to read" in crypt.text
    assert "Ghoul 1, Ghoul 2, Ghoul 3 · TN 7 · limit 2" in crypt.details
    started = await gm.pick(await gm("scene list"), "Start", "Vicar")
    words, fight, controls = started.followups
    assert started.private and controls.private and "TN 8" in controls.text
    assert any("Call" in label for label in controls.buttons)
    assert words.text == "The door \\*groans\\*, @\u200beveryone.\n\nTN 8 · Questionable"
    assert "Ghoul 3" in fight.details and "Join" in fight.buttons
    for seen in (words, fight, await marcus("log changes")):
        assert "Vicar" not in seen.everything and "Lurker" not in seen.everything
    assert "vs TN 8" in (await marcus("roll", 5, test="firearms")).text
    assert "Lurker" in (await gm.press(fight, "GM tools")).details


async def test_a_start_acts_once_and_is_undone_whole(crypt, gm):
    await gm("tn set", value=5)
    assert "replaces TN 5" in (await gm("scene start", name="vicar")).text
    assert "already in the fight" in (await gm("scene start", name="vicar")).error
    await gm.undo()
    assert "TN 5" in (await gm("tn show")).text
    assert "No fight" in (await gm("fight show")).error


async def test_its_foes_join_a_fight_that_is_on(crypt, gm, marcus):
    await gm("fight start", name="Brawl")
    await marcus("fight join", order=9)
    fight = (await gm("scene start", name="vicar")).followups[1]
    assert "Brawl" in fight.text and "Marcus" in fight.details and "Ghoul 1" in fight.details


async def test_saving_again_keeps_what_is_not_here_and_a_deletion_is_undone(crypt, gm):
    again = await gm("scene save", name="vicar's betrayal", text="Silence.")
    assert "TN 8 · 4 foes" in again.text and "Silence." in again.details
    await gm.press(again, "Delete")
    assert "No scene" in (await gm("scene list")).text
    await gm.undo()
    assert await gm.suggestions("scene start", "name") == {"Vicar's betrayal": "Vicar's betrayal"}


async def test_a_hidden_tn_starts_hidden_and_players_reach_no_scene(gm, marcus):
    await gm("tn set", value=11, hidden=True)
    card = await gm("scene save", name="Trap")
    await gm("tn clear")
    assert "Only a GM" in (await marcus.send_action(card.action("Start here"))).error
    assert not await marcus.suggestions("scene start", "name")
    assert all(each.private for each in (await gm.press(card, "Start here")).followups)
    assert "hidden" in (await marcus("tn show")).text


async def test_a_foe_keeps_its_sheet_and_outlives_it(gm):
    await gm("sheet create", name="Warden", npc=True)
    await gm("fight start")
    await gm("fight add", foe="Warden", count=2, order=3)
    await gm("scene save", name="Gate")
    await gm("fight end")
    fight = (await gm("scene start", name="Gate")).followups[0]
    assert (await gm.pick(await gm.press(fight, "GM tools"), "A foe", "Warden 2")).menu("a skill")
    await gm("fight end")
    await gm("sheet delete", character="Warden")
    assert "Warden 2" in (await gm("scene start", name="Gate")).followups[0].details


async def test_a_scene_is_built_on_its_card_with_no_trace_at_the_table(gm, marcus):
    before = (await marcus("log changes")).everything
    card = await gm("scene save", name="Ford")
    assert "empty" in (await gm.press(card, "Start here")).error
    typed = {"text": "Cold water.\n\n# Colder stones", "tn": "6", "modifiers": "current +2"}
    await gm.submit(await gm.press(card, "Words and TN"), **typed)
    await gm.submit(await gm.press(card, "Add foes"), name="Crab")
    await gm.submit(await gm.press(card, "Add foes"), name="Eel", count="3", tn="7", limit="2")
    await gm.submit(await gm.press(card, "Hidden foes"), name="Pike", order="1")
    crowd = await gm.submit(await gm.press(card, "Add foes"), name="Fry", count="21")
    assert "25 foes" in crowd.error
    removal = card.menu("Remove")["custom_id"]
    await gm.pick(card, "Remove", "Crab")
    assert "Eel ×3 · TN 7" in (await gm.send_action(removal, values=["0"])).details
    assert (await marcus("log changes")).everything == before
    words, fight, _ = (await gm.press(card, "Start here", 5)).followups
    assert words.text == "Cold water.\n\n\\# Colder stones\n\nTN 8 · Questionable"
    assert "Eel 3" in fight.details and "Pike" not in fight.details


async def test_the_longest_scene_fits_its_cards(gm):
    card = await gm("scene save", name="*" * 64, text="*" * 2000)
    typed = ", ".join(f"{chr(65 + n)}{'*' * 60} +1" for n in range(25))
    await gm.submit(await gm.press(card, "Words and TN"), modifiers=typed)
    for n in range(25):
        await gm.submit(await gm.press(card, "Add foes"), name=f"{n}{'*' * 60}", order=str(n))
    words, *_ = (await gm.press(card, "Start here")).followups
    assert "TN 29" in words.text and words.details.startswith("\\*" * 2000)


async def test_hiding_the_next_tn_hides_a_scenes(crypt, gm, marcus):
    await gm("tn hide")
    words, *_ = (await gm("scene start", name="vicar")).followups
    assert "TN" not in words.everything and "hidden" in (await marcus("tn show")).text


async def test_a_scene_travels_with_its_campaign(crypt, gm, table):
    await gm("counter set", name="Dawn", value=2, hidden=True)
    (file,) = (await gm("campaign export")).files.items()
    other = table.another()
    await other.gm.confirm("campaign import", file=file)
    assert "Ghoul 3" in (await other.gm("scene start", name="vicar")).followups[1].details
    assert "Dawn" in (await other.gm("counter list")).text
    assert "Dawn" not in (await other.ann("counter list")).everything
