async def test_a_counter_keeps_its_bounds_and_is_announced(marcus, bob):
    told = await marcus("counter set", name="Shot", value=3, max=6)
    assert told.text == "Marcus · Shot 3/6" and not told.private
    assert "below 0" in (await marcus("counter add", name="shot", amount=-4)).error
    assert "up to 6" in (await marcus("counter set", name="shot", value=7)).error
    assert "3/6 → 6/6" in (await marcus("counter add", name="sh", amount=9)).text
    assert "full" in (await marcus("counter add", name="shot", amount=1)).error
    assert (
        "not yours" in (await bob("counter add", name="Shot", amount=1, character="Marcus")).error
    )
    assert "6/6 → 7" in (await marcus("counter set", name="SHOT", value=7, max=0)).text
    await marcus("counter remove", name="Shot")
    await marcus.undo()
    assert "Shot **7**" in (await marcus("sheet show")).details


async def test_the_sheet_steps_any_counter_and_a_button_acts_once(marcus, bob):
    for number in range(20):
        await marcus("counter set", name=f"Pouch {number}", value=1)
    assert "20 counters" in (await marcus("counter set", name="More", value=1)).error
    sheet = await marcus("sheet show")
    await marcus.pick(sheet, "counter", "Pouch 19")
    plus = sheet.action("+ Pouch 19")
    (told,) = (await marcus.press(sheet, "+ Pouch 19")).followups
    assert told.text == "Marcus · Pouch 19 1 → 2" and not told.private
    assert "did nothing" in (await marcus.send_action(plus)).text
    assert "not yours" in (await bob.send_action(sheet.action("− Pouch 19"))).error
    assert "Pouch 19 **2**" in (await marcus("sheet show")).details


async def test_an_npcs_counters_stay_private(gm, marcus):
    await gm("sheet create", name="Spy", npc=True)
    assert (await gm("counter set", name="Poison", value=2, max=3)).private
    assert not (await gm.press(await gm("sheet show"), "− Poison")).followups
    for command in ("counter list", "log changes"):
        assert "Poison" not in (await marcus(command)).everything


async def test_shared_counters_and_a_refill_for_everybody(gm, marcus, bob):
    await gm("counter set", name="Luck", value=1, max=5, party=True)
    assert (await bob("counter add", name="luck", amount=1)).text.endswith("1/5 → 2/5 · by Bob")
    assert "Only a GM" in (await bob("counter remove", name="Luck", party=True)).error
    await bob.press(await bob("counter list"), "+ Luck")
    await marcus("counter set", name="luck", value=0, max=2)
    assert "Only a GM" in (await marcus("counter refill", name="Luck")).error
    (told,) = (await gm.pick(await gm("counter list"), "Refill", "Luck")).followups
    assert told.text.endswith("The party: 3/5 → 5/5\nMarcus: 0/2 → 2/2")
    assert "already full" in (await gm("counter refill", name="Luck")).error
    await gm.undo()
    await bob("counter set", name="Slip", value=1, party=True)
    await bob.undo()
    assert (await bob("counter list")).text == "The party shares: Luck 3/5"


async def test_a_clock_is_the_gms_until_it_is_shown(gm, marcus):
    assert "Only a GM" in (await marcus("counter set", name="Doom", value=1, hidden=True)).error
    assert (await gm("counter set", name="Doom", value=1, max=6, hidden=True)).private
    assert (await gm("counter set", name="doom", value=2, party=True)).private
    assert (await gm("counter add", name="do", amount=1)).text == "Hidden clock · Doom 2/6 → 3/6"
    card = await gm("counter list")
    assert "Only a GM" in (await marcus.send_action(card.action("+ Doom"))).error
    assert not (await gm.press(card, "+ Doom")).followups and "Doom 4/6" in card.text
    assert "No counter" in (await gm("counter refill")).error
    for command in ("counter list", "log changes"):
        assert "Doom" not in (await marcus(command)).everything
    await marcus("counter set", name="Doom", value=9, party=True)
    assert "already a" in (await gm("counter set", name="Doom", value=5, hidden=False)).error
    await marcus.undo()
    shown = await gm("counter set", name="Doom", value=5, hidden=False)
    assert shown.text == "The party · Doom 5/6 · by GM" and not shown.private
    await gm.undo()
    assert "Doom" not in (await marcus("counter list")).everything


async def test_a_full_set_of_clocks_takes_no_room_from_the_party(gm, marcus):
    for number in range(20):
        await gm("counter set", name=f"Clock {number}", value=1, hidden=True)
    for number in range(3):
        told = await marcus("counter set", name=f"Pot {number}", value=1, max=2, party=True)
        assert not told.private
    card = await gm("counter list")
    await gm.pick(card, "a clock", "Clock 19")
    assert {"+ Clock 19", "+ Pot 0"} <= set(card.buttons)


async def test_a_gift_moves_a_counter_whole_or_not_at_all(gm, marcus, bob):
    await bob("sheet create", name="Zoë")
    await marcus("counter set", name="Coin", value=9)
    told = await marcus("counter give", name="coin", amount=4, to="Zoë")
    assert told.text == "Marcus · Coin 9 → 5\nZoë · Coin 4"
    await bob("counter set", name="Coin", value=4, max=5)
    for amount, to, why in ((2, "Zoë", "no room"), (6, "party", "not 6"), (1, "Marcus", "else")):
        assert why in (await marcus("counter give", name="Coin", amount=amount, to=to)).error
    theft = await bob("counter give", name="Coin", amount=1, to="Zoë", character="Marcus")
    assert "not yours" in theft.error
    await marcus("counter give", name="Coin", amount=5, to="party")
    assert "The party shares: Coin 5" in (await bob("counter list")).text
    await marcus.undo()
    assert "Coin **5**" in (await marcus("sheet show")).details


async def test_an_npc_pays_without_showing_its_purse(gm, marcus):
    await gm("sheet create", name="Spy", npc=True)
    await gm("counter set", name="Coin", value=77)
    told = await gm("counter give", name="Coin", amount=2, to="Marcus")
    assert told.private and [each.text for each in told.followups] == ["Marcus · Coin 2"]
    log = (await marcus("log changes")).everything
    assert "Marcus received 2 Coin" in log and "Spy" not in log


async def test_every_counter_is_refilled_at_once(gm, marcus):
    for name in ("Shot", "Luck"):
        await marcus("counter set", name=name, value=1, max=3)
    await gm("counter set", name="Hope", value=0, max=2, party=True)
    assert "Shot 1/3 → 3/3\nLuck 1/3 → 3/3" in (await gm("counter refill")).details
    assert "already full" in (await gm("counter refill")).error
    await gm.undo()
    await gm.pick(await gm("counter list"), "Refill", "Every counter")
    assert "Shot **3/3**\nLuck **3/3**" in (await marcus("counter list")).details
