from collections import Counter
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from bot.errors import UserError
from bot.rules.noctvale import after, bearing
from bot.rules.noctvale.battle import engine, triggers  # noqa: F401 - the engine brings the verbs
from bot.rules.noctvale.rows import FACTS, ROWS, On
from tests.rules.effects import load

CASES = load()
MECHANICS = {"rules", "weapons", "armor", "becomes", "keyword"}


@contextmanager
def blanked(row):
    was = row.rules, row.data
    others = [rule for rule in bearing._SHARED if rule.name != row.name]
    object.__setattr__(row, "rules", ())
    object.__setattr__(row, "data", {k: v for k, v in row.data.items() if k not in MECHANICS})
    bearing.of.cache_clear()
    try:
        with patch.object(bearing, "_SHARED", others):
            yield
    finally:
        object.__setattr__(row, "rules", was[0])
        object.__setattr__(row, "data", was[1])
        bearing.of.cache_clear()


@pytest.mark.parametrize(("names", "case"), CASES, ids=[case.__name__ for _, case in CASES])
def test_a_case_passes_and_needs_its_rows(names, case):
    """A row with no mechanics of its own is the engine's work, so its case shows the contrast."""
    case()
    for row in (ROWS[name] for name in names if ROWS[name].data.keys() & MECHANICS):
        with blanked(row), pytest.raises((AssertionError, UserError, LookupError, ValueError)):
            case()


def test_every_row_that_the_bot_applies_has_a_case():
    proven = {name for names, _ in CASES for name in names}
    assert [row.name for row in ROWS.values() if row.grade != "C" and row.name not in proven] == []


def test_the_rows_are_the_editions_and_the_builders_one_spell():
    grades = Counter(row.grade for row in ROWS.values() if row.name != "Leech")
    assert grades == {"A": 132, "B": 83, "C": 29}


def test_every_fact_in_a_rule_is_in_the_editions_list():
    rules = [rule for row in ROWS.values() for rule in row.rules]
    assert {fact for rule in rules for fact in rule.facts} - FACTS.keys() == set()


def test_every_verb_in_a_rule_is_known():
    rules = [rule for row in ROWS.values() for rule in row.rules if rule.on is not On.ALWAYS]
    ops = (op for rule in rules for each in (rule.ops, *rule.branches.values()) for op in each)
    known = {*triggers.OPERATIONS, *triggers.SUMS, "set", "double", "bar", *after.VERBS}
    assert {op.verb for op in ops} - known == set()
