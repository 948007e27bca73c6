"""Templates for Gloria Nocturna's events."""

from typing import Any

WORDS: dict[str, Any] = {}
