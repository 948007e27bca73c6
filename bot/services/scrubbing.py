"""Taking a person's id and name out of any value, wherever in it they are."""

import re
from collections.abc import Container
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from bot.models.record import NOBODY
from bot.models.roll import Roll
from bot.rules.events import Event, Named

T = TypeVar("T")


def without(user_id: int, gone: Container[int], value: T) -> T:
    """Their id becomes `NOBODY` and keeps its place, so that a list of people never empties.

    The records that are `gone` with them lose their names, and their entries in any list of events.
    """

    def is_theirs(part: object) -> bool:
        if isinstance(part, Event):
            return isinstance(who := part.values.get("who"), Named) and who.id in gone
        return isinstance(part, Roll) and part.belongs_to == user_id

    def scrub(found: Any) -> Any:  # noqa: ANN401
        if type(found) is int:
            return NOBODY if found == user_id else found
        if type(found) is str and str(user_id) in found:
            return re.sub(rf"(?<!\d){user_id}(?!\d)", "0", found)
        if isinstance(found, tuple):
            return tuple(scrub(each) for each in found if not is_theirs(each))
        if isinstance(found, dict):
            return {scrub(key): scrub(each) for key, each in found.items()}
        if isinstance(found, Named) and found.id in gone:
            return Named(found.id, "")
        if not is_dataclass(found) or isinstance(found, type):
            return found
        parts = {}
        for field in fields(found):
            names_them = getattr(found, field.metadata.get("name_of", ""), None) == user_id
            parts[field.name] = "" if names_them else scrub(getattr(found, field.name))
        return replace(found, **parts)

    scrubbed: T = scrub(value)
    return scrubbed
