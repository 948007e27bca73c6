"""How a roll or a change is named in a list, and found again."""

import re
from collections.abc import Iterable

from bot.errors import NotFound
from bot.formats.names import fold
from bot.formats.text import quote

_AT_THE_END = re.compile(r"(?:^|#)([0-9a-f]{8,15})$")


def reference(entry_id: int) -> str:
    return f"#{entry_id:08x}"


def choices(entries: Iterable[tuple[str, int]], typed: str) -> list[tuple[str, str]]:
    """Autocomplete labels and values. A label ends in its value, so either may come back."""
    pairs = ((f"{words[:80]} {reference(each)}", reference(each)) for words, each in entries)
    return [(label, value) for label, value in pairs if fold(typed) in fold(label)]


def read_reference(typed: str, what: str) -> int:
    found = _AT_THE_END.search(typed.strip().lower())
    if not found:
        raise NotFound(f"{quote(typed)} names no {what}. Pick one from the list.")
    return int(found[1], 16)
