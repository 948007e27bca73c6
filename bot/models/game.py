"""Which of the two games a host offers, or a campaign plays."""

from enum import StrEnum


class Game(StrEnum):
    GLORIA = "gloria"
    NOCTVALE = "noctvale"
    BOTH = "both"

    def meets(self, other: "Game") -> bool:
        """Whether the two have a game in common."""
        return self is other or Game.BOTH in (self, other)

    def narrowed(self, chosen: "Game") -> "Game":
        """What is played where this is offered. An offer of one game overrules the choice."""
        return chosen if self is Game.BOTH else self
