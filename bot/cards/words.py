"""Templates for the events that both games share."""

from typing import Any

WORDS: dict[str, Any] = {}
