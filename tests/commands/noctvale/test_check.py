import pytest

from bot.rules.noctvale.attributes import Attribute


@pytest.mark.parametrize(
    ("people", "ancestry", "values"),
    [
        ("half-elf", "Steady", [6, 3, 3, 3, 3, 3, 3, 4, 3]),
        ("elf", "Keen", [7, 3, 3, 3, 4, 3, 4, 3, 3]),
        ("dwarf", "Stout", [5, 3, 3, 4, 3, 4, 3, 3, 3]),
        ("STUNTY", "Stunty", [6, 3, 3, 2, 4, 3, 3, 3, 2]),
    ],
)
async def test_ancestries(ann, people, ancestry, values):
    card = await ann("fighter create", name="Pip", ancestry=people)
    assert card.details.startswith(ancestry)
    assert [int(card.attributes[each.full_name].strip('"')) for each in Attribute] == values


@pytest.mark.parametrize(
    ("modifier", "die", "verdict"),
    [
        (0, 4, "8 vs 8 · ✅ **Pass**"),
        (0, 3, "7 vs 8 · ❌ **Fail**"),
        (5, 1, "10 vs 8 · ❌ **Fail** · natural 1"),
        (-5, 6, "5 vs 8 · ✅ **Pass** · natural 6"),
    ],
)
async def test_a_check(ann, modifier, die, verdict):
    await ann("fighter create", name="Pip", ancestry="Keen")
    card = await ann("check", die, attribute="Wi", modifier=modifier)
    assert card.text == f"Pip · Will: {verdict}"


async def test_a_check_is_rerolled_once_and_the_second_result_stands(table, ann, bob):
    await ann("fighter create", name="Pip", ancestry="Keen")
    card = await ann("check", 5, attribute="will")
    reroll = card.action("Reroll")
    await table.restart()
    assert "not yours" in (await bob.press(card, "Reroll")).error
    await ann.press(card, "Reroll", 2)
    assert card.text == "Pip · Will: 6 vs 8 · ❌ **Fail** · rerolled" and card.buttons == []
    assert "already rerolled" in (await ann.send_action(reroll)).error


async def test_someone_with_no_fighter_gets_a_form_and_then_the_check(ann):
    form = await ann.press(await ann("check", attribute="might"), "Create a fighter")
    card = await ann.submit(form, 4, name="Grukk", ancestry=["Stout"])
    assert card.text == "Grukk · Might: 8 vs 8 · ✅ **Pass**"


async def test_numbered_copies_and_choosing_one(ann):
    await ann("fighter create", name="Squire", ancestry="human", count=3)
    await ann("fighter use", fighter="squire 2")
    assert (await ann("fighter show")).text == "**Squire 2** · W 3/3"
