async def test_a_saved_test_is_rolled_by_either_command_and_suggested_first(gm, marcus, bob):
    await gm("modifier save", name="darkness", amount=2)
    await gm("tn set", value=6)
    saved = await marcus("macro save", name="Snipe", roll="fire", modifiers="darkness", bonus=1)
    assert saved.private and "Firearms +1 · darkness" in saved.text
    assert "9 vs TN 8" in (await marcus("roll", 5, test="snipe")).text
    await gm("modifier save", name="darkness", amount=3)
    assert "9 vs TN 9" in (await marcus("dice", 5, expression="Snipe · Firearms")).text
    assert "11 vs TN 8" in (await marcus("roll", 5, test="snip", advantage=1, bonus=2)).text
    for command, option in (("roll", "test"), ("dice", "expression")):
        assert next(iter(await marcus.suggestions(command, option))) == "Snipe · Firearms"
    assert not await bob.suggestions("dice", "expression")
    assert not await marcus.suggestions("dice", "expression", "2d6")


async def test_saved_dice_need_no_sheet_and_take_a_bonus(ann):
    await ann("macro save", name="Fireball", roll="2d6 fire", bonus=3)
    rolled = await ann("dice", 1, 2, expression="fireball")
    assert "6" in rolled.text and "fire · Fireball" in rolled.everything and not rolled.private
    assert "9" in (await ann("roll", 1, 2, test="fireball", bonus=3)).text
    assert "no TN to move" in (await ann("roll", test="fireball", tn=4)).error
    assert "15" in (await ann.pick(await ann("macro list"), "Roll", "Fire", dice=(6, 6))).text


async def test_a_start_of_a_name_still_means_the_skill(marcus):
    await marcus("macro save", name="Fireball", roll="2d6")
    assert "Firearms" in (await marcus("roll", 5, test="fire")).text


async def test_what_could_not_be_rolled_is_refused_when_it_is_saved(marcus):
    for options, cause in (
        ({"name": "Firearms", "roll": "d6"}, "taken for a test"),
        ({"name": "2d6", "roll": "d6"}, "taken for a test or for dice"),
        ({"name": "x", "roll": "flying"}, "No skill"),
        ({"name": "x", "roll": "500d6"}, "100"),
        ({"name": "x", "roll": "d6", "modifiers": "rain +1"}, "no TN to move"),
        ({"name": "x", "roll": "firearms", "modifiers": "rain"}, "rain"),
    ):
        assert cause in (await marcus("macro save", **options)).error
    assert "no macros" in (await marcus("macro list")).text


async def test_a_macro_keeps_its_character_and_goes_with_it(marcus, bob):
    await marcus("macro save", name="Snipe", roll="firearms", character="Marcus")
    await marcus("sheet create", name="June")
    assert (await marcus("roll", 5, test="snipe")).text.count("Marcus") == 1
    picked = (await marcus("macro list")).menu("Roll")
    stolen = await bob.send_action(picked["custom_id"], values=[picked["options"][0]["value"]])
    assert "not yours" in stolen.error
    await marcus("sheet delete", character="Marcus")
    assert "no macros" in (await marcus("macro list")).text
    await marcus.undo()
    await marcus("macro delete", name="snipe")
    await marcus.undo()
    assert "Marcus · Firearms" in (await marcus("macro list")).text


async def test_a_gms_macros_are_not_in_the_players_log(gm, ann):
    await gm("macro save", name="Ambush", roll="3d6")
    assert "Ambush" in (await gm("log changes")).everything
    assert "Ambush" not in (await ann("log changes")).everything
