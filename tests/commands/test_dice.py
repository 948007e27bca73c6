import csv
from pathlib import Path

import pytest

with (Path(__file__).parents[1] / "fixtures/samples/typed.tsv").open(encoding="utf-8") as file:
    SAMPLES = [row[1] for row in csv.reader(file, delimiter="\t") if row[0] == "/dice"]

# What is typed: the dice, the headline, and something from the rest of the card.
ROLLED = {
    "1d6 + -1": ([4], "1d6 − 1: **3**", "4 − 1 = **3**"),
    "1d20+2 Con Save": ([9], "1d20 + 2: **11**", "“Con Save”"),
    "1d20 # attack": ([9], "1d20: **9**", "“attack”"),
    "1d8[fire] + 2": ([5], r"1d8 \[fire\] + 2: **7**", "1d8 fire: 5"),
    "(1d8+2) * 2": ([5], "(1d8 + 2) × 2: **14**", "(5 + 2) × 2"),
    "4d6 k3": ([1, 6, 3, 3], "4d6kh3: **12**", "keep the highest 3"),
    "4d6dl1": ([1, 6, 3, 3], "4d6kh3: **12**", "6, 3, 3 (dropped 1)"),
    "2d6k1!": ([6, 2, 5], "2d6!kh1: **8**", "6💥+2 (dropped 5)"),
    "2d6ro1": ([1, 1, 4], "2d6ro1: **5**", "1↻1, 4"),
    "6d6>=5": ([1, 5, 6, 4, 2, 5], "6d6≥5: **3**", "show 5 or more"),
    "5 1d20+8": ([1, 2, 3, 4, 5], "5 rolls of 1d20 + 8: **9, 10, 11, 12, 13**", "5 → **13**"),
    "2 d 6.": ([3, 4], "2d6: **7**", "3, 4"),
    "3w20": ([20, 1, 2], "3d20: **23**", "20, 1, 2"),
    "1д20": ([20], "1d20: **20**", "20"),
    "２ｄ６": ([3, 4], "2d6: **7**", "3, 4"),
    "4dF": ([1, 1, 2, 3], "4dF: **−1**", "−1, −1, 0, +1"),
    "d%": ([100], "1d100: **100**", "100"),
    "d66": ([17], "1d66: **17**", "`d6*10 + d6`"),
    "4d6 drop lowest": ([1, 6, 3, 3], "4d6kh3: **12**", "6, 3, 3 (dropped 1)"),
    "1d20 plus 5": ([9], "1d20 + 5: **14**", "9 + 5"),
    "4d6 e": ([6, 1, 2, 3, 4], "4d6!: **16**", "6💥+1"),
    "2D6 + 3": ([4, 5], "2d6 + 3: **12**", "4, 5"),
    "d12!": ([12, 12, 1], "1d12!: **25**", "12💥+12💥+1"),
    "2d20kl1 − d4": ([15, 7, 2], "2d20kl1 − 1d4: **5**", "7 − 2"),
    "d6/2": ([5], "1d6 ÷ 2: **2**", "rounding down"),
    "2d6rr1mi3ma5": ([1, 1, 2, 6], "2d6rr1mi3ma5: **8**", "1↻1↻2→3, 6→5"),
    "2d6>=5!": ([6, 5, 1], "2d6≥5!: **2**", "**6**💥+**5**, 1"),
}
ASKED = {"2 d20+3": ("“2d20+3”", "“2 1d20+3”"), "+d20": ("“2d20kh1”", "“1d20”")}
ASKED |= {
    "4d6+2 k3": ("“4d6kh3 + 2”",),
    "1d20+5 t6": ("“t6”",),
    "2d20+5 kh1": ("“2d20kh1 + 5”",),
    "3d6 adv1": ("2d20kh1",),
    "2d6 ! Fire damage": ("to explode", "to add a note"),
    "6d10 t7": ("=7” to count",),
    "6d10>=7 f1": ("“f1”",),
}


async def test_every_sample_does_what_it_says_and_survives_an_export(table, gm, ann):
    assert SAMPLES and set(SAMPLES) <= ROLLED.keys() | ASKED.keys()
    for typed, (dice, headline, detail) in ROLLED.items():
        card = await ann("dice", *dice, expression=typed)
        assert card.text == headline and detail in card.details, typed
    for typed, offers in ASKED.items():
        error = (await ann("dice", expression=typed)).error
        assert all(offer in error for offer in offers)

    log = (await gm("log rolls")).everything
    (file,) = (await gm("campaign export")).files.items()
    there = table.elsewhere(gm)
    await there.confirm("campaign import", file=file)
    assert (await there("log rolls")).everything == log


async def test_refusals_store_nothing(table, ann):
    for typed, dice, cause in (
        ("2*3*4", [], "“2\\*3\\*4” holds no dice"),
        ("6/(d6-1)", [1], "divides by zero"),
        ("d6*999999*999999", [2], "goes past"),
        ("99d6ro1", [1, 2, 1, 2, *[2] * 96], "limit is 100 dice"),
        ("2 50d6!", [6, *[2] * 99], "limit is 100 dice"),
    ):
        assert cause in (await ann("dice", *dice, expression=typed)).error
    assert "No roll" in (await ann("log rolls")).text


async def test_100_dice_fit_on_the_card(ann):
    card = await ann("dice", *[1000] * 100, expression="100d1000kh1", note="*" * 500)
    assert card.details.count("1000,") == 98 and "1000 (dropped 1000," in card.details
    assert "1000) = **1000**" in card.details
    widest = "+".join(["5d1000ma999kh1[***]"] * 19 + ["5d1000ma999"])
    card = await ann("dice", *[1000] * 100, expression=widest, note="*" * 500)
    assert card.details.count("1000→999") == 100 and "more line" not in card.details


async def test_roll_again_acts_once_for_the_roller_or_a_gm(table, gm, ann, bob):
    first = await ann("dice", 3, 4, expression="2 1d6+1 bite", note="wolf")
    assert "not yours" in (await bob.press(first, "Roll again")).error
    await table.restart()
    second = await ann.press(first, "Roll again", 5, 6)
    assert second.text == "2 rolls of 1d6 + 1: **6, 7** · attempt 2"
    assert "“bite · wolf”" in second.details and not second.private
    assert "already repeated" in (await ann.press(first, "Roll again")).error
    third = await gm.press(second, "Roll again", 1, 1)
    await table.wait(days=101)
    assert "days old" in (await gm.press(third, "Roll again")).error


@pytest.mark.parametrize("visibility", ["private", "blind"])
async def test_roll_again_keeps_a_secret(gm, ann, visibility):
    card = await gm("dice", 3, expression="d6", visibility=visibility)
    assert (await gm.press(card, "Roll again", 4)).private
    assert "No roll" in (await ann("log rolls")).text


async def test_the_help_page_shows_only_what_rolls(table, ann):
    table.dice.spare = lambda sides: 3
    examples = (await ann("help", topic="dice")).text.split("`")[1::2]
    examples = [each for each in examples if "d" in each and each != "/dice"]
    assert len(examples) > 10
    for typed in examples:
        assert (await ann("dice", expression=typed)).buttons == ["Roll again"], typed
