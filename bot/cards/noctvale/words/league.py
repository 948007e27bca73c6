"""Results, post-games and careers."""

from typing import Any

WORDS: dict[str, Any] = {}
THROWS: dict[str, Any] = {}
