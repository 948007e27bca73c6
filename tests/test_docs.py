import re

from bot.settings import Settings
from tests.reference import PAGE, reference
from tests.support.processes import ROOT

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def test_the_command_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run: make docs"


def test_every_setting_is_in_the_example():
    example = (ROOT / ".env.example").read_text(encoding="utf-8")
    assert [name for name in Settings.model_fields if f"{name.upper()}=" not in example] == []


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
