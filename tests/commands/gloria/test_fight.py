"""Fights, run from their card."""

import pytest


@pytest.fixture
async def crypt(table, gm, ann, bob):
    """Marcus at 10, four ghouls at 7, Zoë at 5 and two rats at 2, in round 1."""
    await ann("sheet create", name="Marcus", stats="Reflexes 1, Firearms 2")
    await gm("sheet create", name="Ghoul", stats="Reflexes 2", npc=True)
    card = await gm("fight start", name="The crypt")
    await ann.press(card, "Join", 9)
    form = await bob.press(await bob.press(card, "Join"), "Create a character")
    await bob.submit(form, 5, name="Zoë")
    tools = await gm.press(card, "GM tools")
    await gm.submit(await gm.press(tools, "Add foes"), 5, name="ghoul", count="4")
    await gm("fight add", 2, foe="Rat", count=2)
    assert "Only a GM" in (await ann.send_action(tools.action("Begin"))).error
    return (await gm.press(tools, "Begin")).followups[0]


async def test_three_rounds_take_three_taps_a_turn(table, gm, ann, bob, crypt):
    await gm("tn set", value=7)
    await gm("fight condition", who="Zoë", name="dazed", modifier=2, rounds=2)
    await gm("fight harm", who="Ghoul 2", amount=37)
    assert crypt.details.splitlines() == [
        "▶️ `10` **Marcus**",
        "🔸 Ghoul 1, Ghoul 2, Ghoul 3, Ghoul 4",
        "🔹 `5` Zoë (*dazed* +2 TN for 2 rounds)",
        "🔸 Rat 1, Rat 2",
    ]
    assert "Marcus's turn" in (await bob.press(crypt, "End turn")).error
    card = crypt
    for number in (1, 2, 3):
        for player, tn in ((ann, 7), (bob, 9 if number < 3 else 7)):
            assert player.mention in card.text or card is crypt  # redrawn since its ping
            assert f"round {number}" in card.headline
            rolled = await player.pick(card, "Roll a skill", "Firearms", dice=[6])  # two taps
            assert f"vs TN {tn}" in rolled.headline
            assert "continues below" in card.text
            card = rolled.followups[-1]
            ended = await player.press(card, "End turn")  # the third
            assert gm.mention in ended.followups[0].text
            assert ("no longer dazed" in card.text) == (player is bob and number == 2)
            card = await gm.press(card, "End turn")
    await gm("fight end")
    assert (card.text, card.buttons) == ("**The crypt** ended in round 4.", [])
    log = await ann("log changes")
    assert "ended in round 4: Marcus, Zoë against Ghoul 1, Ghoul 2" in log.details
    assert "harm" not in log.details + card.details


async def test_old_presses_act_once_and_back_restores_a_condition(gm, ann, crypt):
    await gm("fight condition", who="Marcus", name="aiming", modifier=-1, rounds=1)
    stale = crypt.action("End turn")
    await ann.press(crypt, "End turn")
    assert "moved on" in (await ann.send_action(stale)).error
    for _ in range(4):
        card = await gm("fight next")
    assert "Marcus is no longer aiming" in card.text
    assert (
        "*aiming* −1 TN for 1 round"
        in (await gm.press(await gm.press(card, "GM tools"), "Back")).details
    )


async def test_the_gms_tools_and_their_undoing(gm, ann, crypt):
    await ann.press(crypt, "End turn")
    tools = await gm.press(crypt, "GM tools")
    await gm.pick(tools, "A foe", "Ghoul 2")
    twice = tools.action("Harm +1")
    await gm.press(tools, "Harm +1")
    refused = await gm.send_action(twice)
    assert "has changed" in refused.error
    assert refused.action("Harm +1") == tools.action("Harm +1")
    await gm.submit(await gm.press(tools, "Condition"), name="prone", modifier="+3")
    assert "Ghoul 2** (harm 1, *prone* +3 TN)" in tools.details
    assert "Ghoul 2** (*prone*)" in crypt.details
    await gm("tn set", value=5)
    (rolled,) = (await gm.pick(tools, "Roll a PRISM", "Reflexes", dice=[6])).followups
    assert rolled.private
    assert "8 vs TN 8" in rolled.headline
    await gm.submit(await gm.press(tools, "Edit"), order="1")
    assert crypt.details.splitlines()[-1] == "🔸 Ghoul 2 (*prone*)"
    await gm.press(tools, "Remove")
    card = await gm("fight next")
    await gm.undo()
    assert "Ghoul 2 (*prone*)" in card.details
    for what in ("prone", "harm 0"):
        (change,) = (await gm.suggestions("undo", "change", f"Ghoul 2: {what}")).values()
        await gm.undo(change=change)
    await gm("fight end")
    await gm.undo()
    assert "`1` Ghoul 2\n" in (await gm.press(card, "GM tools")).details + "\n"


async def test_a_hidden_foe_leaves_no_trace_until_it_is_revealed(gm, ann, crypt):
    before = crypt.everything.replace(f"\n{ann.mention}", ""), crypt.components
    tools = await gm("fight add", foe="Wight", order=8, hidden=True, harm=4)
    await gm("fight condition", who="Wight", name="lurking")
    card = await ann("fight show")
    assert (card.everything, card.components) == before
    card = await gm("fight next")
    assert [each.private for each in card.followups if "Wight" in each.text] == [True]
    assert not await ann.suggestions("fight harm", "who")
    told = [(await ann(each)).everything for each in ("log changes", "log rolls", "pending")]
    told += [each.decode() for each in (await ann("mydata export")).files.values()]
    assert not any("Wight" in each or "Ghoul" in each for each in told)
    await gm.pick(tools, "A foe", "Wight")
    await gm.press(tools, "Reveal")
    assert "🔸 Wight (*lurking*)" in card.details


async def test_the_fight_goes_on_without_whoever_leaves(table, gm, ann, bob, cat, crypt):
    assert "already on" in (await gm("fight start")).error
    assert "Only a GM" in (await bob("fight join", order=30)).error
    assert "limit is 25" in (await gm("fight add", foe="Bat", count=20, order=1)).error
    assert (await cat("fight show")).private
    await ann.confirm("mydata erase")
    assert "Ghoul 1 and 3 more" in (await gm("fight show")).headline
    await cat("sheet create", name="June")
    await cat("fight join", order=7)
    card = await gm("fight next")
    assert "`7` June\n🔸 Ghoul 1" in card.details
    gone = await gm("fight remove", who="Zoë")
    assert gone.text == "Removed Zoë from the fight"
    assert "Rat 1 and 1 more" in card.headline
    await cat("sheet rename", name="Juniper")
    await gm("fight end")
    await cat.confirm("mydata erase")
    stored = str(await table.rows())
    assert "Marcus" not in stored
    assert "Jun" not in (await gm("log changes")).details


async def test_the_card_follows_a_deletion(gm, ann, crypt):
    await gm("fight add", foe="Bat", order=3)
    assert "Bat" in crypt.details
    await gm.undo()
    assert "Bat" not in crypt.details
    await ann.confirm("mydata erase")
    assert "Marcus" not in crypt.everything


async def test_a_fight_under_way_is_exported_and_imported(gm, ann, crypt):
    await ann.press(crypt, "End turn")
    await gm("fight end")
    await gm.undo()
    (file,) = (await gm("campaign export")).files.items()
    await gm.confirm("campaign import", file=file)
    assert "Ghoul 1" in (await gm("fight show")).headline


async def test_undoing_a_removal_gives_the_turn_back(gm, crypt):
    await gm("fight remove", who="Marcus")
    assert "Ghoul 1" in crypt.headline
    await gm.undo()
    assert "Marcus" in crypt.headline


async def test_undoing_an_arrival_in_an_emptied_fight_gives_the_round_back(gm):
    await gm("fight start")
    await gm("fight add", foe="Bat", order=7)
    await gm("fight next")
    await gm("fight remove", who="Bat")
    await gm("fight add", foe="Ghoul", order=9)
    assert "round 2" in (await gm("fight show")).headline
    await gm.undo()
    await gm("fight add", foe="Rat", order=3)
    assert "round 1" in (await gm("fight show")).headline


async def test_a_partly_erased_change_cannot_be_undone(gm, ann, bob, crypt):
    """The turn passed because Marcus left. With him erased, it cannot pass back."""
    await gm("fight remove", who="Marcus")
    (removal,) = (await gm.suggestions("undo", "change", "Removed Marcus")).values()
    await ann.confirm("mydata erase")
    assert "Removed someone from the fight" in (await gm("log changes")).details
    assert "cannot be undone" in (await gm("undo", change=removal)).error
    assert removal not in (await gm.suggestions("undo", "change")).values()
