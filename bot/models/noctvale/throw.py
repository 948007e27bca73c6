"""Noctvale dice, as the roll log keeps them."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.events import Event


@dataclass(frozen=True, slots=True)
class Throw:
    """A handful of d6, what was added to each, and what came of them."""

    faces: tuple[int, ...]
    working: str = ""
    result: str = ""
    """Older releases stored these two, in place of `event`."""
    event: Event | None = None
    kind: Literal["throw"] = "throw"
    real: bool = False
    """Typed in from a real table, so they say nothing of the bot's dice."""

    @property
    def thrown(self) -> tuple[tuple[int, int], ...]:
        return () if self.real else tuple((6, face) for face in self.faces)
