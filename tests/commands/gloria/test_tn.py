async def test_modifiers_stack_on_the_base_tn_and_come_off_by_name(gm, marcus):
    assert (await gm("tn modify", amount=2, reason="moving target")).text == "TN 6 · Likely"
    await gm("tn modify", amount=1, reason="Rain")
    assert (await gm("tn modify", amount=-1, reason="aiming")).text == "TN 6 · Likely"
    assert list(await gm.suggestions("tn remove", "reason", "ra")) == ["Rain"]
    assert (await gm("tn remove", reason="rain")).text == "TN 5 · Very Likely"
    shown = await marcus("tn show")
    assert "moving target +2\naiming −1" in shown.details
    await gm("tn clear")
    assert "No TN is set" in (await marcus("tn show")).text
    assert "none to clear" in (await gm("tn clear")).error


async def test_the_worked_example_set_in_one_go(gm):
    card = await gm("tn set", modifiers="close range +0, moving target +2, rain +1, aiming -1")
    assert card.text == "TN 6 · Likely"


async def test_a_player_cannot_set_a_tn(table, marcus):
    before = await table.rows()
    assert "Only a GM" in (await marcus("tn set", value=2)).error
    assert await table.rows() == before


async def test_a_tn_holds_25_modifiers(gm):
    await gm("tn set", modifiers=", ".join(f"m{n} +0" for n in range(25)))
    assert "25 modifiers" in (await gm("tn modify", amount=1, reason="one more")).error


async def test_a_characters_own_tn_beats_the_channels(gm, marcus, bob):
    await bob("sheet create", name="June")
    await gm("tn set", value=9)
    assert (await gm("tn modify", amount=2, reason="limp", character="Marcus")).text == (
        "TN 11 · Extraordinary · for Marcus"
    )
    assert "vs TN 11" in (await marcus("roll", 5, test="firearms")).text
    assert "vs TN 9" in (await bob("roll", 5, test="firearms")).text
    await gm("tn clear", character="Marcus")
    assert "vs TN 9" in (await marcus("roll", 5, test="firearms")).text


async def test_a_one_roll_tn_is_used_once(gm, marcus):
    await gm("tn set", value=7, once=True)
    assert "departs" in (await marcus("roll", 5, test="firearms", tn=3)).text
    assert "vs TN 7" in (await marcus("roll", 5, test="firearms")).text
    assert "vs TN" not in (await marcus("roll", 5, test="firearms")).text


async def test_a_hidden_tn_gives_a_verdict_and_nothing_to_work_it_out_from(gm, marcus):
    assert (await gm("tn set", value=11, reason="a ward", hidden=True)).private
    assert (await gm("tn modify", amount=1, reason="fog")).private
    card = await marcus("roll", 1, test="firearms")
    assert card.text == "Marcus · Firearms: 4 vs a hidden TN · 💀 **Epic Fail**"
    for secret in ("12", "Margin", "chance", "catastrophic", "Impossible", "ward", "fog"):
        assert secret not in card.everything + (await marcus("tn show")).everything
    revealed = await gm("tn reveal")
    assert revealed.text == "TN 12 · Virtually Impossible" and not revealed.private
    assert "vs TN 12" in (await marcus("roll", 5, test="firearms")).text


async def test_a_hidden_automatic_tn_is_rolled_anyway(gm, marcus):
    await gm("tn set", value=0, hidden=True)
    assert (await marcus("roll", 4, test="firearms")).text.endswith(
        "7 vs a hidden TN · ✅ **Success**"
    )


async def test_guessing_a_hidden_tn_looks_the_same_right_or_wrong(gm, marcus):
    await gm("tn set", value=9, hidden=True)
    for guess in (8, 9):
        card = await marcus("roll", 4, test="firearms", tn=guess)
        assert card.text.endswith("This departs from the GM's TN (hidden).")
