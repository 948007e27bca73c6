"""A stretch of play, as any player may see it."""

from dataclasses import dataclass
from datetime import datetime

from bot.models.gloria.test import TestView
from bot.rules.events import Event


@dataclass(frozen=True, slots=True)
class Recap:
    start: datetime
    cut_short: bool
    """More happened before `start` than one recap reads."""
    assumed_utc: bool
    """A time of day was typed with no zone."""
    rolls: int
    great: list[TestView]
    """The best first."""
    epic_fails: list[TestView]
    events: dict[str, list[Event | str]]
    """What the change log says, by subject, oldest first."""
