"""What a GM sees while judging a roll."""

from dataclasses import dataclass

from bot.models.gloria.modifier import Tick
from bot.models.gloria.project import ProjectView
from bot.models.gloria.test import TestView
from bot.models.page import Page
from bot.rules.gloria.test import Verdict


@dataclass(frozen=True, slots=True)
class Ruling:
    for_gm: TestView
    shown: TestView | None
    """As the table sees it, if the roll is public."""
    verdicts: dict[int, Verdict | None]
    """What each TN on offer would give. None where a die has yet to fall."""
    ticks: Page[Tick]
    scene_tn: int | None
    """The TN that now stands here for the character, if it is another."""
    harmed: bool
    """A GM has added harm for it, which is their own deed and does not follow the verdict."""
    project: ProjectView | None = None
    """The project that the judgement changed."""
    news: bool = False
    """The roll was judged just now."""
    announce_healing: bool = False
    """The roll is private, but the table still learns that Trauma was healed."""
