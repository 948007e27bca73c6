"""Foes with numbers: aiming, harm and defeat. Then delays, new orders and hidden foes."""

import pytest

HARM = "Harm +1"


@pytest.fixture
def begin(gm, ann, bob):
    async def begin(**options):
        """Marcus at 10, three ghouls at 7 and Zoë at 5, in round 1."""
        await ann("sheet create", name="Marcus", stats="Reflexes 1, Firearms 2")
        await bob("sheet create", name="Zoë")
        await gm("fight start", **options)
        await ann("fight join", order=10)
        await bob("fight join", order=5)
        await gm("fight add", foe="Ghoul", count=3, order=7, tn=8, limit=2)
        return await gm("fight next")

    return begin


@pytest.fixture
async def card(begin):
    return await begin()


async def from_tools(gm, label):
    tools = await gm.press(await gm("fight show"), "GM tools")
    return (await gm.press(tools, label)).followups[0]


async def test_a_test_is_aimed_on_the_card_and_harms_from_its_tools(gm, ann, bob, card):
    assert card.buttons == ["End turn", "Delay", "Join", "GM tools"]
    assert "Marcus's turn" in (await bob.pick(card, "Target", "Ghoul 2")).error
    await ann.pick(card, "Target", "Ghoul 2")
    hit = await ann.pick(card, "Roll a skill at Ghoul 2", "Firearms", dice=[5])
    assert hit.headline == "Marcus · Firearms at Ghoul 2: 8 vs a hidden TN · ✅ **Success**"
    card = hit.followups[-1]
    assert "Only a GM" in (await ann.press(hit, "GM tools")).error
    tools = await gm.press(hit, "GM tools")
    assert "Ghoul 2** · TN 8, harm 1/2" in (await gm.press(tools, HARM)).text
    assert HARM not in (await gm.press(hit, "GM tools")).buttons
    twice = await gm.press(tools, HARM)
    assert "already counted" in twice.error
    await gm.undo()
    assert "harm 1/2" in (await gm.use_tool(hit, HARM)).text
    miss = await ann.press(hit, "Roll again", 4)
    assert "at Ghoul 2: 7 vs a hidden TN · ❌ **Failure**" in miss.headline
    assert HARM not in (await gm.press(miss, "GM tools")).buttons
    await gm.press(await gm.press(tools, HARM), "Harm +1")
    assert "Ghoul 1, ~~Ghoul 2~~ (defeated), Ghoul 3" in card.details
    assert [o["label"] for o in card.menu("Target a foe")["options"]] == ["Ghoul 1", "Ghoul 3"]
    assert "no longer a target" in (await ann.press(miss, "Roll again")).error
    assert "harm" not in (await ann("log changes")).details


async def test_a_foes_tn_takes_the_scenes_modifiers_and_the_rollers_conditions(gm, ann, card):
    await gm("tn set", value=3, modifiers="darkness +2")
    await gm("fight condition", who="Marcus", name="dazed", modifier=1)
    aimed = await gm("roll", 5, test="firearms", character="Marcus", target="ghoul 1")
    assert "8 vs TN 11" in aimed.followups[0].headline
    await gm("fight add", foe="Rat", order=1)
    assert "at Rat: 8 vs TN 6" in (await ann("roll", 5, test="firearms", target="rat")).headline
    await ann.pick(card, "Target", "Ghoul 1")
    await ann.pick(card, "Target", "No target")
    plain = await ann.pick(card, "Roll a skill for", "Firearms", dice=[5])
    assert "Firearms: 8 vs TN 6" in plain.headline


async def test_harm_from_a_test_follows_its_judging(gm, ann, card):
    await gm("fight harm", who="Ghoul 1", amount=1)
    hit = await ann("roll", 5, test="firearms", target="Ghoul 1")
    button = (await gm.press(hit, "GM tools")).action(HARM)
    await gm.use_tool(hit, HARM)
    won = card.details
    assert "defeated" in won
    await gm("tn judge", value=9)
    assert "defeated" not in card.details
    assert "That test failed" in (await gm.send_action(button)).error
    await gm("tn judge", value=8)
    assert card.details == won


async def test_a_foes_tn_is_not_revealed_unasked_while_it_fights(gm, ann, card):
    await ann("roll", 5, test="firearms", target="Ghoul 1")
    assert "no such roll" in (await gm("log reveal")).error
    await gm("fight end")
    assert "vs TN 8" in (await gm("log reveal")).everything


async def test_the_defeated_are_skipped_and_an_undo_gives_their_turn_back(gm, ann, bob, card):
    await ann.press(card, "End turn")
    assert "Only a GM" in (await ann.press(card, "End turn")).error
    done = await gm("fight harm", who="Ghoul 1, Ghoul 2 and ghoul 3", amount=2)
    assert done.private
    assert done.text.count("defeated") == 3
    assert "**Zoë** to act\nEvery foe in sight is defeated." in card.text
    assert "harm" not in (await ann("log changes")).details
    await gm.undo()
    assert "Ghoul 1 and 2 more" in card.headline
    await gm("fight harm", who="Ghoul 1, Ghoul 2, Ghoul 3", amount=5)
    card = await ann.press(await bob.press(card, "End turn"), "End turn")
    assert "round 2 · **Zoë**" in card.headline
    assert "💀 ~~Ghoul 1~~" in card.details


async def test_several_names_take_a_condition_together_or_not_at_all(gm, card):
    assert "Wolf" in (await gm("fight condition", who="Zoë, Wolf", name="wet")).error
    assert "wet" not in card.details
    await gm("fight condition", who="Zoë, Ghoul 1, Zoë", name="wet")
    assert card.details.count("*wet*") == 2
    await gm("fight condition", who="Marcus, Zoë, Ghoul 1", name="wet", remove=True)
    assert "wet" not in card.details
    assert [*await gm.suggestions("fight harm", "who", "Ghoul 1, gh")] == [
        "Ghoul 1, Ghoul 2",
        "Ghoul 1, Ghoul 3",
    ]


async def test_a_delay_lasts_one_round_and_back_takes_it_back(gm, ann, bob, card):
    await ann.press(card, "Delay")
    assert card.details.splitlines()[-1] == "🔹 `10` Marcus (delayed)"
    card = await from_tools(gm, "Back")
    assert card.details.splitlines()[0] == "▶️ `10` **Marcus**"
    await ann.press(card, "Delay")
    card = await bob.press(await gm.press(card, "End turn"), "End turn")
    assert "round 1 · **Marcus**" in card.headline
    assert "Delay" not in card.buttons
    (file,) = (await gm("campaign export")).files.items()
    await gm.confirm("campaign import", file=file)
    card = await ann("fight show")
    assert "round 1 · **Marcus**" in card.headline
    card = await ann.press(card, "End turn")
    assert "round 2 · **Marcus**" in card.headline
    assert "delayed" not in card.details


async def test_a_new_order_each_round_is_rolled_once(gm, ann, bob, begin):
    await begin(reroll=True)
    await gm("fight next")
    card = await bob.press(await gm("fight next"), "End turn", 2, 6, 11)
    order = ["▶️ `11` **Zoë**", "🔸 Ghoul 1, Ghoul 2, Ghoul 3", "🔹 `3` Marcus"]
    assert card.details.splitlines() == order
    assert "order for round 2: Marcus 3, Zoë 11" in (await ann("log changes")).details
    back = await from_tools(gm, "Back")
    assert "round 1 · **Zoë**" in back.headline
    assert "Marcus" in back.details.splitlines()[0]
    assert (await gm("fight next")).details.splitlines() == order


async def test_a_round_that_a_defeat_ends_is_followed_by_a_new_order(gm, begin):
    await begin(reroll=True)
    await gm("fight remove", who="Zoë")
    card = await gm("fight next")
    await gm("fight harm", 3, who="Ghoul 1, Ghoul 2, Ghoul 3", amount=2)
    assert "▶️ `4` **Marcus**" in card.details


async def test_the_gm_is_told_of_a_hidden_foe_that_follows_a_player(gm, ann, bob, card):
    await gm("fight add", foe="Wight", order=8, hidden=True)
    ended = await ann.press(card, "End turn")
    assert not any("Wight" in each.everything for each in (ended, *ended.followups))
    assert "Wight (hidden, **due now**)" in (await gm.press(card, "GM tools")).details
    card = await gm.press(card, "End turn")
    assert [(each.private, each.headline) for each in card.followups] == [
        (True, "For GMs: Hidden and due now: Wight.")
    ]
    await gm("fight remove", who="Zoë")
    await gm("fight next")
    (warning,) = (await gm("fight next")).followups
    assert (warning.private, warning.text) == (
        True,
        "For GMs: Wight is hidden, and next due after Marcus.",
    )


async def test_a_condition_laid_in_its_bearers_turn_has_one_length(gm, card):
    laid = await gm("fight condition", who="Marcus", name="aiming", rounds=1)
    assert "for 1 round" in laid.text
    for _ in range(4):
        assert "*aiming* for 1 round" in card.details
        card = await gm("fight next")
    assert "aiming" not in card.details


async def test_raising_your_order_in_your_turn_keeps_it_and_gives_nobody_two(gm, bob, card):
    await gm("fight next")
    card = await gm("fight next")
    await gm("fight join", character="Zoë", order=15)
    assert "round 1 · **Zoë**" in card.headline
    assert "`15` **Zoë** (moves next round)" in card.details
    assert "round 2 · **Zoë**" in (await bob.press(card, "End turn")).headline


async def test_new_foes_are_numbered_on_from_the_highest(gm, card):
    await gm("fight remove", who="Ghoul 2")
    assert "Added Ghoul 4 to Ghoul 5" in (await gm("fight add", foe="Ghoul", count=2, order=7)).text


async def test_the_forms_set_a_foes_numbers(gm, card):
    tools = await gm.press(card, "GM tools")
    form = await gm.press(tools, "Hidden foes")
    assert "harm limit" in (await gm.submit(form, name="Bat", order="2", limit="0")).error
    form = await gm.press(tools, "Hidden foes")
    await gm.submit(form, name="Bat", order="2", tn="9", limit="1")
    assert "Bat (hidden, TN 9, harm 0/1)" in tools.details
    await gm.pick(tools, "A foe", "Bat")
    await gm.submit(await gm.press(tools, "Edit"), tn="", limit="4")
    assert "Bat (hidden, harm 0/4)" in tools.details


async def test_a_fight_and_its_aims_travel_to_another_server(table, gm, ann, card):
    await ann.pick(card, "Target", "Ghoul 2")
    await gm.use_tool(await ann.pick(card, "Roll a skill", "Firearms", dice=[5]), HARM)
    (file,) = (await gm("campaign export")).files.items()
    there = table.elsewhere(gm)
    await there.confirm("campaign import", file=file)
    assert "Firearms at Ghoul 2" in (await there("log rolls")).details
    await gm.confirm("campaign import", file=file)
    card = await gm("fight show")
    assert card.menu("Target: Ghoul 2")
    assert "Ghoul 2 (TN 8, harm 1/2)" in (await gm.press(card, "GM tools")).details


async def test_old_cards_change_nothing_once_the_fight_has_moved_on(gm, ann, card):
    tools, delay = await gm.press(card, "GM tools"), card.action("Delay")
    hit = await ann("roll", 5, test="firearms", target="Ghoul 1")
    await ann.press(card, "End turn")
    assert "moved on" in (await ann.send_action(delay)).error
    assert "moved on" in (await gm.press(tools, "Next")).error
    assert "Ghoul 1 and 2 more" in card.headline
    await gm("fight end")
    assert "it is over" in (await gm.use_tool(hit, HARM)).error
    assert "no foe to aim at" in (await ann("roll", test="firearms", target="Ghoul 1")).error


async def test_a_hidden_foe_cannot_be_aimed_at_or_guessed(gm, ann, card):
    before = (await ann("roll", test="firearms", target="Wight")).error
    await gm("fight add", foe="Wight", order=8, hidden=True, tn=5)
    assert (await ann("roll", test="firearms", target="Wight")).error == before
    assert [*await ann.suggestions("roll", "target")] == ["Ghoul 1", "Ghoul 2", "Ghoul 3"]


async def test_the_fullest_fight_fits_its_cards(gm, ann, card):
    await ann("sheet rename", name="M".ljust(64, "*"))
    await gm("fight add", foe="W".ljust(64, "*"), count=22, order=7, tn=20, limit=9999, harm=9998)
    await ann.pick(card, "Target", "W*")
    assert len(card.menu("Target")["options"]) == 25
    hit = await ann.pick(card, "Roll a skill", "Firearms", dice=[12, 11])
    tools = await gm.use_tool(hit, HARM)
    assert tools.details.count("/9999") == 22


async def test_a_dice_macro_takes_no_target(ann, card):
    await ann("macro save", name="zap", roll="2d6")
    assert "target" in (await ann("roll", test="zap", target="Ghoul 1")).error
