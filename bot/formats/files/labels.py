"""What a cell's text is to a reader: a label that we know, some other heading, or a value."""

import re
from functools import lru_cache

from bot.formats.cells import key_of
from bot.formats.gloria import sheets as gloria
from bot.formats.noctvale import sheets as noctvale
from bot.formats.text import clean, plain_signs
from bot.models import limits

NAME_KEYS = {"name", "character", "charactername", "fighter"}
STAT_KEYS = {"stat", "stats", "field", "key", "skill", "attribute", "trait", "property", ""}
VALUE_KEYS = {"value", "rating", "score", "rank", "ranks", "points"}
TOTAL_KEYS = {"total", "totals", "sum", "grandtotal"}
THING_KEYS = {"weight", "cost", "price", "qty", "quantity", "damage", "range", "effect"}
"""A Name beside one of these heads a list of things."""
NOTE_KEYS = {"note", "notes", "comment", "comments", "description", "prism"}
LIST_KEYS = {
    "languages",
    "language",
    "trauma",
    "items",
    "blueprints",
    "counters",
    "weapons",
    "spells",
}

_HEADINGS = {
    *(STAT_KEYS | VALUE_KEYS | TOTAL_KEYS | THING_KEYS | NOTE_KEYS) - {""},
    *("player", "playername", "age", "gender", "pronouns", "class", "concept", "occupation"),
    *("background", "level", "bonus", "homeland", "hometown", "birthplace", "origin", "home"),
    *("nationality", "race", "faction", "profession", "role", "title", "height", "campaign"),
    *("prisms", "skills", "attributes", "inventory", "equipment", "gear", "item"),
}
_NUMBER = re.compile(r"[+-]? ?\d[\d.,]*(?:[eE][+-]?\d+)?[\"”″]?|-+")
_TRIMMING = re.compile(r" ?(?:\((?!total)[^()]*\)| rank)?[ :：=]*$", re.IGNORECASE)


def knows(label: str) -> bool:
    return bool(label_in(label))


def label_in(text: str) -> str:
    """The known label in `Firearms`, `Firearms:` or `Firearms (Reflexes)`; otherwise empty."""
    return _label_in(text) if 0 < len(text) <= 2 * limits.NAME else ""


@lru_cache(maxsize=4096)
def _label_in(text: str) -> str:
    text = clean(text)
    forms = text, _TRIMMING.sub("", text, count=1)
    return next((each for each in forms if gloria.knows(each) or noctvale.knows(each)), "")


def is_name(text: str) -> bool:
    return key_of(label_in(text)) in NAME_KEYS


def is_stat(text: str) -> bool:
    """Whether only a sheet would have this label. Anything may have a Name, or XP."""
    label = label_in(text)
    return key_of(label) == "ancestry" or (gloria.takes_number(label) and not is_xp(label))


def is_xp(text: str) -> bool:
    return key_of(label_in(text)) in ("xp", "experience", "experiencepoints")


def is_heading(text: str) -> bool:
    """Whether it labels something that a sheet does not keep."""
    return text.endswith(":") or key_of(text) in _HEADINGS


def is_number(text: str) -> bool:
    """Whether it is meant as one. The reader of the value says if it will do."""
    return len(text) < limits.NAME and bool(_NUMBER.fullmatch(plain_signs(text)))


def takes_number(text: str) -> bool:
    label = label_in(text)
    return gloria.takes_number(label) or noctvale.takes_number(label)
