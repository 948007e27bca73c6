"""Battles, attacks and checks."""

from typing import Any

WORDS: dict[str, Any] = {}
THROWS: dict[str, Any] = {}
