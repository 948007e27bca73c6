from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.rules.gloria.skills import PRISM_OF, Prism, Rounding, Skill, average
from bot.rules.gloria.target import realism
from bot.rules.gloria.test import Verdict, chance, roll_test
from tests.support.table import ScriptedDice


def test_24_skills_lie_under_five_prisms():
    assert set(PRISM_OF) == set(Skill) and len(Skill) == 24
    assert [list(PRISM_OF.values()).count(prism) for prism in Prism] == [5, 10, 2, 1, 6]


def test_the_realism_table():
    assert [realism(tn) for tn in range(14)] == [
        *["Automatic"] * 2,
        *["Practically Certain"] * 3,
        *["Very Likely", "Likely", "Reasonable", "Questionable", "Unlikely"],
        *["Extraordinary"] * 2,
        *["Virtually Impossible"] * 2,
    ]


def test_the_worked_odds():
    assert chance(3, 9) == Fraction(7, 12)
    assert chance(0, 13) == Fraction(1, 12)
    assert chance(0, 14) == Fraction(11, 144)


def test_exact_odds_equal_icepools():
    die = icepool.d12.explode(depth=6)  # reaches 84, well past the 50 that the hardest case needs
    for bonus in range(-10, 21):
        for tn in range(2, 41):
            succeeds = die.map(lambda total, b=bonus, t=tn: total != 1 and total + b >= t)
            assert chance(bonus, tn) == succeeds.probability(True), (bonus, tn)


@given(st.integers(0, 4), st.integers(1, 11), st.integers(-20, 20), st.integers(2, 60))
def test_a_test_adds_its_faces_and_fails_on_a_first_1(twelves, last, bonus, tn):
    outcome = roll_test(ScriptedDice(*[12] * twelves, last), bonus, tn)
    total = 12 * twelves + last + bonus
    assert outcome.total == total
    assert (outcome.verdict is Verdict.EPIC_FAIL) == (twelves == 0 and last == 1)
    assert outcome.succeeded == (total >= tn and (twelves, last) != (0, 1))
    assert (outcome.divine, outcome.heals_trauma) == (twelves >= 2, twelves >= 3)


def test_a_die_that_only_shows_12_is_stopped():
    with pytest.raises(UserError, match="exploded"):
        roll_test(ScriptedDice(*[12] * 200), 0, 5)


@pytest.mark.parametrize(
    ("values", "nearest", "down"),
    [([1, 2], 2, 1), ([-1, -2], -1, -2), ([1, 1, 2], 1, 1), ([1, 2, 2], 2, 1), ([0, -1], 0, -1)],
)
def test_prisms_round_halves_up_or_always_down(values, nearest, down):
    assert average(values, Rounding.NEAREST) == nearest
    assert average(values, Rounding.DOWN) == down
