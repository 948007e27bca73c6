import pytest


@pytest.fixture
async def saved(gm):
    for name, amount in (("Darkness", 2), ("Rain", 1), ("Wind and hail", 3)):
        await gm("modifier save", name=name, amount=amount)


async def test_a_gm_builds_a_tn_and_calls_with_no_typing(gm, marcus, saved):
    card = await gm("tn show")
    assert card.private and card.buttons == ["−", "+", "Hide", "Call"]
    await gm.press(card, "+")
    await gm.pick(card, "Tick modifiers", "Darkness", "Rain")
    assert card.text == "TN 8 · Questionable"
    await gm.pick(card, "Tick modifiers", "Rain")
    await gm.pick(card, "Set the base", "Base 7")
    await gm.press(card, "−")
    assert card.text == "TN 7 · Reasonable" and "Rain +1" in card.details
    await gm.press(card, "Call")
    (call,) = (await gm.pick(card, "Call for a skill", "Firearms")).followups
    assert not call.private and "Call" in card.buttons
    await gm.press(card, "+")
    await gm.press(card, "Use the scene's TN")
    assert "9 vs TN 8 · ✅ **Success**" in (await marcus.press(call, "Roll", 6)).text
    card = await gm("tn show")
    await gm.press(card, "Clear")
    assert "No TN is set" in (await marcus("tn show")).text


async def test_the_menus_call_some_players_in_a_mode(gm, marcus, bob):
    await bob("sheet create", name="June")
    card = await gm.press(await gm("tn show"), "Call")
    await gm.pick(card, "The whole party", "June")
    await gm.pick(card, "What is hidden", "Blind")
    call = (await gm.pick(card, "PRISM", "Reflexes")).followups[-1]
    assert "for other players" in (await marcus.press(call, "Roll")).error
    assert "June has rolled" in (await bob.press(call, "Roll", 6)).text


async def test_an_old_card_changes_only_what_was_ticked_on_it(gm, saved):
    card = await gm("tn show")
    await gm("tn set", value=6, modifiers="rain, mud +1", once=True)
    await gm.pick(card, "Tick modifiers", "Darkness")
    assert card.text == "TN 10 · Extraordinary · next roll only"
    await gm.undo()
    assert (await gm("tn show")).text.startswith("TN 8")


async def test_every_saved_modifier_can_be_ticked(gm):
    for n in range(26):
        await gm("modifier save", name=f"Mist {chr(ord('a') + n)}", amount=1)
    card = await gm.press(await gm("tn show"), "More modifiers")
    assert "Mist z +1" in (await gm.pick(card, "Tick modifiers", "Mist z")).details


async def test_a_player_gets_no_controls(gm, marcus):
    card = await gm("tn show")
    assert not (await marcus("tn show")).components
    for label in card.buttons:
        assert "Only a GM" in (await marcus.send_action(card.action(label))).error


async def test_hiding_an_open_tn_says_that_the_table_has_seen_it(gm):
    await gm("tn set", value=8)
    assert "The table has seen it" in (await gm("tn hide")).text
    card = await gm("tn show")
    assert not (await gm.press(card, "Reveal")).followups[0].private
    assert "The table has seen it" in (await gm.press(card, "Hide")).followups[0].text


@pytest.mark.parametrize(
    ("command", "options"), [("tn set", {"value": 8}), ("tn modify", {"reason": "fog +4"})]
)
async def test_hiding_with_no_tn_hides_the_next_and_no_more(gm, marcus, command, options):
    assert "next one will be hidden" in (await gm("tn hide")).text
    assert "No TN is set" in (await marcus("tn show")).text
    card = await gm(command, **options)
    assert card.private and card.text == "TN 8 · Questionable · hidden from players"
    await gm("tn clear")
    assert not (await gm(command, **options)).private


@pytest.mark.parametrize("way_back", ["tn reveal", "tn clear"])
async def test_hiding_the_next_tn_can_be_called_off(gm, way_back):
    await gm("tn hide")
    assert (await gm(way_back)).private
    assert not (await gm("tn set", value=8)).private


async def test_a_tn_can_be_built_in_secret_by_tapping(gm, marcus):
    card = await gm.press(await gm("tn show"), "Hide")
    await gm.press(card, "+")
    assert "TN 5" in card.text and (await marcus("tn show")).text == "The TN is hidden"


async def test_modifiers_under_a_hidden_tn_stay_hidden(gm, marcus, saved):
    await gm("tn set", value=9, hidden=True)
    for whose in ({}, {"character": "Marcus"}):
        card = await gm("tn set", modifiers="darkness", **whose)
        assert card.private and not card.followups
    assert "TN 6" not in (await marcus("tn show")).everything
    assert not (await gm("tn set", modifiers="darkness", hidden=False)).private


@pytest.mark.parametrize("command", ["roll", "call", "tn set", "tn judge", "odds test"])
async def test_saved_names_complete_after_a_comma(gm, saved, command):
    async def offered(typed):
        return list(await gm.suggestions(command, "modifiers", typed))

    assert await offered("dar") == ["Darkness"]
    assert await offered("aim -1,ra") == ["aim -1, Rain"]
    assert await offered("rain, ") == ["rain, Darkness", "rain, Wind and hail"]
    assert await offered("wind and h") == ["Wind and hail"]
    assert await offered("rain +3") == []


async def test_a_saved_name_and_a_typed_modifier_are_two(gm, saved):
    card = await gm("tn set", modifiers="darkness and aim -1")
    assert card.text == "TN 5 · Very Likely" and "Darkness +2\naim −1" in card.details
    assert (await gm("tn modify", reason="rain")).text == "TN 6 · Likely"
    assert "mud" in (await gm("tn modify", reason="mud")).error


async def test_a_player_claims_a_saved_modifier(gm, marcus, saved):
    await gm("tn set", value=6)
    card = await marcus("roll", 6, test="firearms", modifiers="darkness")
    assert card.text == "Marcus · Firearms: 9 vs TN 8 · ✅ **Success**\nClaims Darkness +2."
    for own in ("darkness -2", "darkness, aim -1", "rain, rain"):
        assert "departs" in (await marcus("roll", 6, test="firearms", modifiers=own)).text


async def test_a_language_says_that_it_has_its_own_tn(gm, marcus):
    asked = {"language": "Latin", "level": "conversation"}
    assert "its own TN" not in (await marcus("language", 6, **asked)).everything
    await gm("tn set", value=5)
    assert "its own TN" in (await marcus("language", 6, **asked)).everything


@pytest.mark.parametrize("reading", ["log rolls", "log reveal"])
async def test_a_blind_roll_leaves_pending_once_a_gm_has_read_it(gm, marcus, reading):
    await marcus("roll", 6, test="firearms", visibility="blind")
    await marcus("log rolls")
    assert "rolled blind" in (await gm("pending")).everything
    await gm(reading)
    assert "rolled blind" not in (await gm("pending")).everything


async def test_so_does_one_that_a_gm_has_read_on_its_call(gm, marcus):
    call = (await gm("call", test="firearms", tn=8, mode="blind")).followups[0]
    await marcus.press(call, "Roll", 6)
    assert "rolled blind" in (await gm("pending")).everything
    await gm.press(call, call.buttons[-1])
    assert "rolled blind" not in (await gm("pending")).everything
