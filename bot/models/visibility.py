"""Who may see a roll."""

from enum import StrEnum


class Visibility(StrEnum):
    PUBLIC = "public"
    PRIVATE = "private"
    """The roller and the GMs."""
    BLIND = "blind"
    """The GMs alone."""
