import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.formats.dice import read_expression, write_expression
from bot.rules.expression import roll_term
from tests.support.table import ScriptedDice


@pytest.mark.parametrize(
    ("expression", "dice", "text"),
    [
        ("2D6 + 3", [4, 5], "2d6 + 3: 12"),
        ("d12!", [12, 12, 1], "1d12!: 25"),
        ("4D6kh3", [1, 6, 3, 3], "4d6kh3: 12"),
        ("2d20kl1 − d4", [15, 7, 2], "2d20kl1 − 1d4: 5"),
        ("d%", [100], "1d100: 100"),
    ],
)
async def test_sums(ann, expression, dice, text):
    assert (await ann("dice", *dice, expression=expression)).text == text


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("10000000d6", "from 1 to 100"),
        ("60d6+60d6", "limit is 100 dice"),
        ("d1!", "from 2 to 1000"),
        ("2d6kh3", "from 1 to 2"),
        ("2*3*4", "“2\\*3\\*4” is not a sum"),
        ("2d6 3", "not a sum"),
        ("7", "no dice"),
    ],
)
async def test_refusals_roll_nothing(ann, expression, cause):
    assert cause in (await ann("dice", expression=expression)).error


async def test_100_dice_fit_on_the_card(ann):
    card = await ann("dice", *[1000] * 100, expression="100d1000kh1", note="*" * 500)
    assert card.details.count("1000,") + card.details.count("1000~~") == 100


@given(st.text() | st.text("0123456789dDkhl!+-−% ", max_size=12) | st.from_regex(r"\A\d?d\d+!?\Z"))
def test_any_text_is_rolled_or_clearly_refused(text):
    try:
        terms = read_expression(text)
    except UserError as error:
        assert str(error)
        return
    assert read_expression(write_expression(terms)) == terms
    dice, generator = ScriptedDice(), random.Random(1)
    dice.spare = lambda sides: generator.randint(1, sides)
    assert sum(len(roll_term(dice, term).dice) for term in terms) <= 100
