"""What every screen of /play has: a command's options as a form, and its handler behind that."""


async def go_to(person, title):
    return await person.pick(await person("play"), "Go to", title)


async def test_a_job_runs_its_command_with_what_the_form_held(ann):
    form = await ann.press(await ann("play"), "Roll dice…")
    rolled = await ann.submit(form, 3, 4, expression="2d6", note="loot")
    assert "7" in rolled.text and "loot" in rolled.everything and not rolled.private


async def test_a_form_takes_a_file(ann):
    form = await ann.press(await go_to(ann, "Import and export"), "Upload a file…")
    preview = await ann.submit(form, file=("ada.txt", b"Name: Ada\nArchery: 2"))
    await ann.press(preview, "Confirm")
    assert "Ada" in (await ann("sheet show")).text


async def test_a_form_takes_a_member(gm, ann):
    form = await gm.press(await gm.press(await go_to(gm, "Campaign"), "Manage ›"), "Name a GM…")
    named = await gm.submit(form, member=[ann.member])
    assert ann.mention in named.followups[0].text


async def test_a_number_is_checked_and_the_form_can_be_mended(gm):
    form = await gm.press(await go_to(gm, "Campaign"), "Locks and reminders…")
    refused = await gm.submit(form, remind="-3")
    assert "“Hours” must be from 0" in refused.error
    again = await gm.press(refused, "Edit and try again")
    assert again.inputs["remind"]["value"] == "-3"
    assert "after 3 hours" in (await gm.submit(again, remind="+3")).details


async def test_a_menu_on_the_card_runs_its_command(ann):
    for name in ("Ada", "Bea"):
        await ann("sheet create", name=name, stats="Archery 1")
    assert "Ada" in (await ann.pick(await go_to(ann, "Items"), "Play as", "Ada")).text
    assert "Ada" in (await ann("sheet show")).text


async def test_a_long_list_of_changes_is_still_a_menu(marcus):
    for n in range(25):
        await marcus("item add", name=f"Nail {n}")
    form = await marcus.press(await go_to(marcus, "Dice, undo"), "Undo…")
    assert "Nail 24" in form.inputs["change"]["options"][0]["label"]


async def test_a_form_insists_on_what_its_job_is_about(marcus):
    for item in ("Lamp", "Bell"):
        await marcus("craft start", item=item, skill="forge")
    form = await marcus.press(await go_to(marcus, "Crafting"), "Abandon…")
    assert form.inputs["project"]["required"]


async def test_an_old_screen_or_form_acts_on_no_other_sheet_than_its_own(ann):
    await ann("sheet create", name="Ada", stats="Archery 1")
    screen = await go_to(ann, "Items")
    form = await ann.press(screen, "Add…")
    await ann("sheet create", name="Bea", stats="Archery 1")
    refused = await ann.submit(form, name="Lamp")
    assert "another sheet" in refused.error and "Lamp" in refused.details
    present = await ann.press(screen, "Add…")
    assert "another sheet" in present.error and "Bea" in present.text
    await ann.submit(await ann.press(present, "Add…"), name="Rope")
    sheet = (await ann("sheet show")).details
    assert "Rope" in sheet and "Lamp" not in sheet


async def test_a_refusal_speaks_of_no_option_that_a_form_lacks(marcus):
    await marcus("item add", name="Rope")
    form = await marcus.press(await go_to(marcus, "Items"), "Give…")
    refused = await marcus.submit(form, name=["Rope"], to=["Marcus"])
    assert refused.error.endswith("Give it to another character.")


async def test_a_gms_screen_outlasts_a_change_of_sheet(gm):
    await gm.press(await gm("play"), "Skip")
    home = await gm("play")
    await gm("sheet create", name="Orc", stats="Archery 3", npc=True)
    assert "TN 7" in (await gm.submit(await gm.press(home, "Set the TN…"), value="7")).text


async def test_an_old_screen_ends_no_later_fight(gm):
    await gm.press(await gm("play"), "Skip")
    await gm("fight start", name="One")
    old = await gm.press(await gm("play"), "Foes and harm ›")
    await gm("fight end")
    await gm("fight start", name="Two")
    present = await gm.press(old, "End the fight")
    assert "earlier fight" in present.error
    assert "**Two** ended" in (await gm.press(present, "End the fight")).followups[0].text


async def test_an_old_macro_button_rolls_for_the_character_on_its_card(ann):
    await ann("sheet create", name="Ada", stats="Archery 1")
    await ann("macro save", name="snipe", roll="archery")
    home = await ann("play")
    await ann("sheet create", name="Bea", stats="Archery 4")
    assert (await ann.press(home, "🎲 snipe", 5)).text.startswith("Ada · Archery: 6")


async def test_a_called_player_answers_from_the_home(gm, marcus):
    call = await gm("call", test="Firearms", tn=9)
    home = await marcus("play")
    assert home.buttons[0] == "Roll Firearms, as called" and "🎲 Firearms +3" not in home.buttons
    answered = await marcus.press(home, "Roll Firearms, as called", 6)
    assert answered.private and "Success" in answered.everything
    assert "Success" in call.everything and "Waiting for" not in call.text
    assert (await marcus("play")).buttons[0] == "🎲 Firearms +3"


async def test_a_newcomer_sees_that_their_sheet_waits_for_approval(gm, bob):
    await gm("campaign settings", locked=True)
    form = await bob.press(await bob("play"), "Type a character…")
    await bob.press(await bob.submit(form, name="Bo", stats="Archery 2"), "Send to the GMs")
    assert "waits for a GM's approval" in (await bob("play")).text


async def test_a_party_counter_is_spent_beside_a_namesake(marcus):
    await marcus("counter set", name="Coin", value=5)
    await marcus("counter set", name="Coin", value=50, party=True)
    form = await marcus.press(await go_to(marcus, "Counters"), "Add or spend…")
    assert "50 → 30" in (await marcus.submit(form, name=["Coin"], amount="-20", party=["yes"])).text
