import pytest


async def test_a_stored_sheet_rolls_against_the_gms_tn_after_a_restart(table, gm, marcus):
    await gm("tn set", value=9)
    await table.restart()
    card = await marcus("roll", 6, test="firearms")
    assert card.text == "Marcus · Firearms: 9 vs TN 9 · ✅ **Success**"
    assert not card.private
    for working in ("**6**", "Reflexes +1", "Firearms +2", "Unlikely", "set by GM", "Margin +0"):
        assert working in card.details
    assert "58.3%" in card.details  # 7/12
    assert (await marcus("roll", 5, test="firearms")).text.endswith("8 vs TN 9 · ❌ **Failure**")


async def test_a_new_player_needs_one_command_and_one_form(table, ann):
    offer = await ann("roll", test="firearms", tn=9, note="first shot", visibility="public")
    assert offer.private
    await table.restart()
    form = await ann.press(offer, "Create a character")
    card = await ann.submit(form, 6, name="Marcus", prisms="Reflexes: +1", skills="firearms 2")
    assert card.text == "Marcus · Firearms: 9 vs TN 9 · ✅ **Success**"
    assert "first shot" in card.details and not card.private


async def test_a_refused_form_hands_back_what_was_typed(ann):
    form = await ann.press(await ann("roll", test="firearms"), "Create a character")
    refusal = await ann.submit(form, name="Marcus", skills="firearms 2, archary 1")
    assert "Did you mean Archery" in refusal.error
    assert "firearms 2, archary 1" in refusal.details


async def test_a_mistyped_first_roll_still_keeps_the_new_sheet(ann):
    form = await ann.press(await ann("roll", test="firarms"), "Create a character")
    sheet = await ann.submit(form, name="Marcus")
    assert "created" in sheet.text
    assert "Did you mean Firearms" in sheet.followups[0].error


async def test_a_tn_built_from_modifiers(marcus):
    shot = "close range +0, moving target +2, rain +1, aiming −1"
    card = await marcus("roll", 3, test="firearms", modifiers=shot)
    assert card.text == "Marcus · Firearms: 6 vs TN 6 · ✅ **Success**"
    assert "TN 6 · Likely" in card.details
    assert "aiming −1, added by the roller" in card.details


@pytest.mark.parametrize(
    ("stats", "tn", "dice", "verdict", "detail"),
    [
        ("Reflexes 4, Firearms 4", 5, [1], "9 vs TN 5 · 💀 **Epic Fail**", "Weight: minor"),
        ("Reflexes 0", 14, [12, 1], "13 vs TN 14 · ❌ **Failure**", "7.6%"),  # 11/144
        ("Reflexes 0", 13, [12, 1], "13 vs TN 13 · ✅ **Success**", "8.3%"),  # 1/12
        ("Reflexes 0", 8, [1], "1 vs TN 8 · 💀 **Epic Fail**", "Weight: serious"),
        ("Reflexes 0", 11, [1], "1 vs TN 11 · 💀 **Epic Fail**", "Weight: disaster"),
        ("Reflexes 0", 12, [1], "1 vs TN 12 · 💀 **Epic Fail**", "Weight: catastrophic"),
        (
            "Reflexes 0",
            9,
            [12, 12, 3],
            "27 vs TN 9 · ✅ **Success** · ✨ **Divine Intervention**",
            "wonder",
        ),
        (
            "Reflexes 0",
            30,
            [12, 12, 3],
            "27 vs TN 30 · ❌ **Failure** · ✨ **Divine Intervention**",
            "wonder",
        ),
        ("Reflexes 0", 1, [], "TN 1 · ✅ **Automatic**", "No die is rolled"),
        ("Reflexes 2", 7, [5], "7 vs TN 7 · ✅ **Success**", "Action Star Dice may not be used"),
    ],
)
async def test_verdicts(ann, stats, tn, dice, verdict, detail):
    await ann("sheet create", name="June", stats=stats)
    card = await ann("roll", *dice, test="firearms", tn=tn)
    assert card.text == f"June · Firearms: {verdict}"
    assert detail in card.details


async def test_a_prism_alone_is_not_untrained(marcus):
    card = await marcus("roll", 7, test="reflexes")
    assert card.text == "Marcus · Reflexes: 8 · no verdict (would need TN 8 or less)"
    assert "Untrained" not in card.details


async def test_advantage_moves_the_tn_and_a_bonus_moves_the_total(gm, marcus):
    await gm("tn set", value=9)
    card = await marcus("roll", 2, test="firearms", advantage=4, disadvantage=1, bonus=1)
    assert card.text.splitlines() == [
        "Marcus · Firearms: 6 vs TN 6 · ✅ **Success**",
        "This departs from the GM's TN (9).",
    ]
    assert "Advantage −4 (extreme conditions)" in card.details
    assert "bonus +1" in card.details


async def test_an_own_tn_says_that_it_departs_from_the_gms(gm, marcus):
    await gm("tn set", value=9)
    card = await marcus("roll", 2, test="firearms", tn=5)
    assert "departs from the GM's TN (9)" in card.text
    assert "set by Ann" in card.details


@pytest.mark.parametrize(
    "typed", ["cloak and dagger", "stealth", " CLOAK  &  DAGGER ", "clo", "Cloak & Dagger · +1"]
)
async def test_typing_is_forgiven(marcus, typed):
    assert (await marcus("roll", 5, test=typed)).text.startswith("Marcus · Cloak & Dagger: 6")


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("perception", "Cloak & Dagger or Intel & Investigation"),
        ("spirit", "Spiritual Practices or Spirituality"),
        ("firarms", "Did you mean Firearms"),
        ("zzzz", "Pick one from the list"),
    ],
)
async def test_an_unclear_word_gets_suggestions_and_no_roll(table, marcus, typed, suggested):
    assert suggested in (await marcus("roll", test=typed)).error
    assert await table.rows("rolls") == []


async def test_every_autocomplete_label_works_as_a_value(marcus):
    choices = await marcus.suggestions("roll", "test")
    assert next(iter(choices.items())) == ("Firearms · +3", "Firearms")
    for label, value in choices.items():
        assert f"Marcus · {value}:" in (await marcus("roll", 5, test=label)).text


async def test_a_note_stays_text(table, marcus):
    note = "@everyone [a](https://a.example) *and* [b](https://b.example) <@1>"
    card = await marcus("roll", 5, test="firearms", note=note)
    assert (
        "@\u200beveryone \\[a\\](https:\u200b//a.example) \\*and\\* "
        "\\[b\\](https:\u200b//b.example) \\<@\u200b1\\>"
    ) in card.details
    assert table.env.http_requests[-1].json["data"]["allowed_mentions"] == {
        "parse": [],
        "users": [],
    }


async def test_control_characters_are_cleaned_before_they_are_stored(marcus):
    card = await marcus("roll", 5, test="firearms", note="a\x00b\ud800c\u202ed")
    assert "“abcd”" in card.details


async def test_a_thread_or_forum_post_is_its_own_scene(table, gm, marcus):
    await gm("tn set", value=9)
    for place in (table.thread(), table.thread(table.guild.create_forum_channel("tales"))):
        assert (await marcus.at(place)("roll", 6, test="firearms")).text.endswith(
            "no verdict (would need TN 9 or less)"
        )
        await gm.at(place)("tn set", value=7)
        assert "vs TN 7" in (await marcus.at(place)("roll", 6, test="firearms")).text
    assert "vs TN 9" in (await marcus("roll", 6, test="firearms")).text


async def test_roll_again_survives_a_restart_and_acts_once(table, marcus, bob):
    first = await marcus("roll", 2, test="firearms", tn=9)
    await table.restart()
    assert "not yours" in (await bob.press(first, "Roll again")).error
    second = await marcus.press(first, "Roll again", 7)
    assert second.text == "Marcus · Firearms: 10 vs TN 9 · ✅ **Success** · attempt 2"
    assert "already repeated" in (await marcus.press(first, "Roll again")).error
    assert (await marcus.press(second, "Roll again", 7)).text.endswith("attempt 3")
