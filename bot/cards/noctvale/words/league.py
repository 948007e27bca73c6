"""Results, post-games and careers."""

from typing import Any

WORDS: dict[str, Any] = {"league.result-withdrawn": "Took back a league result"}
THROWS: dict[str, Any] = {}
