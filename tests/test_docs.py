import re

from bot.rules.noctvale import rows
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.effects import Until
from bot.settings import Settings
from tests.reference import PAGE, reference
from tests.support.processes import ROOT

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def test_the_command_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run: make docs"


def test_every_setting_is_in_the_example():
    example = (ROOT / ".env.example").read_text(encoding="utf-8")
    assert [name for name in Settings.model_fields if f"{name.upper()}=" not in example] == []


def test_the_vocabulary_of_effects_is_all_explained():
    rules = [rule for row in rows.ROWS.values() for rule in row.rules]
    ops = [op for rule in rules for each in (rule.ops, *rule.branches.values()) for op in each]
    words = {*rows.On, *Until, *(op.verb for op in ops)} - {*Attribute}
    page = (ROOT / "docs/effects.md").read_text(encoding="utf-8")
    assert {word for word in words if f"`{word}`" not in page} == set()


def test_every_link_and_command_in_the_docs_exists():
    known = re.findall(r"^## /(.+)", reference(), re.MULTILINE)
    groups = {name.split()[0] for name in known if " " in name}
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]+)', text):
            assert (page.parent / target).exists(), (page.name, target)
        for first, second in re.findall(r"`/([a-z]+) ?([a-z]*)", text):
            named = f"{first} {second}".strip() if first in groups else first
            assert named in {*known, *groups, "health", "metrics", "app"}, (page.name, named)
