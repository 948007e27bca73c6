"""Using a language: always Higher Education, at a TN that follows the use."""

from enum import StrEnum


class Level(StrEnum):
    PHRASES = "phrases"
    CONVERSATION = "conversation"
    TECHNICAL = "technical"
    """Technical or poetic text."""
    DIALECT = "dialect"
    """An unknown dialect."""


# Simple phrases need no roll, which is what TN 1 means.
_DEFAULT_TN = {Level.PHRASES: 1, Level.CONVERSATION: 6, Level.TECHNICAL: 9, Level.DIALECT: 11}


def language_tn(level: Level, *, known: bool) -> int:
    return _DEFAULT_TN[level if known else Level.DIALECT]
