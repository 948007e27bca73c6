import random
import re
from dataclasses import replace
from datetime import UTC, datetime

import d20
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards.sums import sum_embed
from bot.errors import UserError
from bot.formats.dice import read_expression, write_expression
from bot.formats.files.bounds import read_entry
from bot.models.record import adapter
from bot.models.roll import Roll, Sum
from bot.models.versions import VERSION
from bot.rules.expression import Budget, roll_term
from tests.support.table import ScriptedDice


def rolled(text, dice):
    read, dice = read_expression(text), Budget(dice)
    terms = tuple(roll_term(dice, term) for term in read.terms * read.repeats)
    return Sum(terms, shape=read.shape, repeats=read.repeats)


def logged(working):
    now = datetime(2027, 1, 1, tzinfo=UTC)
    roll = Roll(id=1, at=now, user_id=1, channel_id=1, label="", detail=working)
    return adapter(Roll).dump_python(roll, mode="json")


@pytest.mark.parametrize(
    ("typed", "written", "note"),
    [
        ("4d6pl1 + 4d6ph1 + 4d6 dh + 4d6d1", "4d6kh3 + 4d6kl3 + 4d6kl3 + 4d6kh3", ""),
        ("2K6 + 1T6", "2d6 + 1d6", ""),
        ("３＃（２Ｄ６＋１）×２　Ｆire", "3 rolls of (2d6 + 1) × 2", "Ｆire"),
        ("1d4 + 2 d6 x 10", "1d4 + 2d6 × 10", ""),
        ("4d6 kill the king", "4d6", "kill the king"),
        ("d20+2 dex (half-elf)", "1d20 + 2", "dex (half-elf)"),
        ("(d6+1)[cold] # adv +2", "(1d6 + 1)", "cold adv +2"),
        ("4d6 drop lowest", "4d6kh3", ""),
        ("4d6 keep the best 2 + 1 Might", "4d6kh2 + 1", "Might"),
        ("1d20 plus 5 minus d4 times 2", "1d20 + 5 − 1d4 × 2", ""),
        ("4d6 e", "4d6!", ""),
        ("2d6 keep watch", "2d6", "keep watch"),
        ("2d6+1 drop the rope in room E4", "2d6 + 1", "drop the rope in room E4"),
        ("2d6! Fire damage", "2d6!", "Fire damage"),
        ("-1d4 - -2", "−1d4 + 2", ""),
    ],
)
def test_other_spellings(typed, written, note):
    read = read_expression(typed)
    assert (write_expression(read), read.note) == (written, note)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("10000000d6", "from 1 to 100"),
        ("60d6+60d6", "limit is 100 dice"),
        ("3 40d6", "limit is 100 dice"),
        ("21 1d6", "from 1 to 20"),
        ("d6" + "+1" * 20, "20 terms"),
        ("(" * 400, "10 brackets"),
        ("d1!", "from 2 to 1000"),
        ("2d6kh3", "from 1 to 2"),
        ("2d6dl2", "from 0 to 1"),
        ("2d6 3", "not a sum"),
        ("d20 d6", "with a sign"),
        ("d8 fire + 2", "with a sign"),
        ("d20 adv", "2d20kh1"),
        ("d20+5 >= 15", "total is not compared"),
        ("d6*1.5", "“.5” cannot be read"),
        ("(d6", "left open"),
        ("d6rr<=6", "never stop"),
        ("4dF!", "Fate dice"),
        ("7", "no dice"),
        ("4d6+2 k3", "“4d6kh3 + 2”"),
        ("4d6+2k3", "2d3 for more dice"),
        ("2d20+5 kh1", "“2d20kh1 + 5”"),
        ("2d20+5 attack kl1", "“2d20kl1 + 5”"),
        ("4d6+1 drop lowest", "“4d6kh3 + 1”"),
        ("2d6+1 ro1", "“2d6ro1 + 1”"),
        ("2d6 reroll 1s", "2d6ro1"),
        ("1d20 fire plus 5", "“plus 5” is not rolled"),
        ("1d20+5 t6", "“t6” is not rolled"),
        ("3d6 adv1", "2d20kh1"),
        ("6d10 t7", "“6d10>=7”"),
        ("6d10>=7 f1", "“f1”"),
    ],
)
def test_refusals(typed, cause):
    with pytest.raises(UserError, match=re.escape(cause)):
        read_expression(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "2 d20+3",
        "+d20+1",
        "-d%",
        "4d6r1",
        "6d6!>=5",
        "3x 2d6",
        "2d6x6",
        "7k3",
        "2d6 ! Fire damage",
        "6d10 t7",
    ],
)
def test_a_question_offers_two_readings_that_roll(typed):
    with pytest.raises(UserError, match="differently") as asked:
        read_expression(typed)
    _, first, second = re.findall("“(.*?)”", str(asked.value))
    assert read_expression(first) != read_expression(second)


def test_d20_agrees(monkeypatch):
    """It rerolls after the whole group, so a term that rerolls or explodes has one die."""
    chance = random.Random(10)
    terms = ["3", "7", "2d6", "4d6kh3", "3d8kl1", "4d6pl1", "4d6ph2"]
    terms += ["1d4ro1", "1d4rr<3", "1d6ro>4", "1d4e4", "1d6e>4"]
    terms += ["3d6mi3", "3d6ma4", "4d6mi2kh2", "1d8[fire]", "(1d20>=11)", "(1d6<3)"]

    def expression(depth):
        if not depth:
            return chance.choice(("", "", "-")) + chance.choice(terms)
        joint = chance.choice(("+", " - ", "*", "//"))
        text = expression(depth - 1) + joint + expression(chance.randrange(depth))
        return chance.choice((text, text, f"({text})", f"-({text})"))

    for seed in range(300):
        text = f"1d6 + {expression(3)}"
        ours, dice = random.Random(seed), ScriptedDice()
        dice.spare = lambda sides, ours=ours: ours.randrange(sides) + 1
        monkeypatch.setattr(d20.expression, "random", random.Random(seed))
        try:
            expected = d20.roll(text).total
        except d20.RollValueError:
            with pytest.raises(ValueError, match="zero"):
                rolled(text, dice)
        else:
            assert rolled(text, dice).total == expected, text


_PIECES = (
    "d6 2d6 4dF d% d1000 3 0 999999 + - * / ( ) ! k dl ro1 rr<3 e>4 mi2 ma5 >=5 =2 [a] # . x д"
)
_TEXTS = st.lists(st.sampled_from([*_PIECES.split(), " "]), max_size=6).map("".join)


@given(st.sampled_from(["", "3d6", "2 4d6", "(d8+2)"]), _TEXTS | st.text())
def test_any_text_is_rolled_drawn_and_exported_or_clearly_refused(start, rest):
    dice, generator = ScriptedDice(), random.Random(1)
    dice.spare = lambda sides: generator.randint(1, sides)
    try:
        read = read_expression(start + rest)
        working = rolled(start + rest, dice)
    except (UserError, ValueError) as error:
        assert isinstance(error, UserError) or re.match("it (divides|goes past)", str(error))
        return
    assert read_expression(write_expression(read)) == replace(read, note="")
    assert len(working.thrown) <= 100
    assert sum_embed(working, read.note)
    assert read_entry("roll", logged(working), VERSION).detail == working


def test_rerolled_faces_count_as_thrown():
    assert rolled("d6ro1", ScriptedDice(1, 4)).thrown == ((6, 1), (6, 4))


def test_a_sum_of_signed_terms_still_draws():
    terms = [
        {"term": {"sign": -1, "count": 1, "sides": 6}, "dice": [{"faces": [4], "kept": True}]},
        {"term": {"sign": -1, "count": 2}, "dice": []},
    ]
    body = logged(Sum(())) | {"detail": {"kind": "sum", "terms": terms}}
    drawn = sum_embed(read_entry("roll", body, VERSION).detail, "")
    assert drawn["description"] == "🎲 1d6: 4 = **4**\n−4 − 2 = **−6**"


@pytest.mark.parametrize(
    "edit", [{"shape": s} for s in ("x/x", "x", "x+x+x", "x)+(x(", "x?x")] + [{"repeats": 0}]
)
def test_an_edited_roll_with_no_total_is_refused(edit):
    body = logged(rolled("d6+0", ScriptedDice(3)))
    body["detail"] |= edit
    with pytest.raises(UserError, match="impossible value"):
        read_entry("roll", body, VERSION)
