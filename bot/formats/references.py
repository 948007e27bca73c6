"""How a roll or a change is named in a list, and found again."""

import re

from bot.errors import NotFound
from bot.formats.text import quote

_AT_THE_END = re.compile(r"(?:^|#)([0-9a-f]{8,15})$")


def reference(entry_id: int) -> str:
    return f"#{entry_id:08x}"


def choice(words: str, entry_id: int) -> tuple[str, str]:
    """An autocomplete label and value. The label ends in the value, so either may come back."""
    return f"{words[:80]} {reference(entry_id)}", reference(entry_id)


def read_reference(typed: str, what: str) -> int:
    found = _AT_THE_END.search(typed.strip().lower())
    if not found:
        raise NotFound(f"{quote(typed)} names no {what}. Pick one from the list.")
    return int(found[1], 16)
