"""Which of the two games a host offers, or a campaign plays."""

from enum import StrEnum


class Game(StrEnum):
    GLORIA = "gloria"
    NOCTVALE = "noctvale"
    BOTH = "both"

    def meets(self, other: "Game") -> bool:
        """Whether the two have a game in common."""
        return self is other or Game.BOTH in (self, other)
