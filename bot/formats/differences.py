"""What differs between two versions of any record, field by field."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import MISSING, Field, fields
from enum import Enum
from itertools import takewhile
from typing import Any

from bot.models.change import Account
from bot.models.record import Person, Record, Sheet
from bot.rules.events import Event, event

_EXCERPT = 60


def account(before: Record | None, after: Record | None) -> Account:
    record = after or before
    assert record
    owner = None
    if isinstance(record, Sheet) and record.owner_id:
        owner = Person(record.owner_id, record.owner_name)
    found = differences(before, after) if after else [event("record.deleted")]
    return Account(record.title, owner, found)


def differences(before: Record | None, after: Record) -> list[Event]:
    """Each field, old → new. With no `before`, what the record holds."""
    found: list[Event] = []
    for field in fields(after):
        if _is_told(field) and (before or field.name not in ("name", "owner_id")):
            old = getattr(before, field.name) if before else _default(field)
            new = getattr(after, field.name)
            if field.name == "owner_id" and old != new:
                found.append(
                    event("field.changed", label="owner", was=_owner(before), now=_owner(after))
                )
            elif old != new:
                found += _field(field, old, new, created=before is None)
    return found


def _is_told(field: Field[Any]) -> bool:
    plumbing = field.name in ("kind", "id", "step") or field.name.endswith(("_id", "_ids"))
    return field.name == "owner_id" or not (
        plumbing or field.metadata.keys() & {"incidental", "untold"}
    )


def _field(field: Field[Any], old: Any, new: Any, *, created: bool) -> Iterator[Event]:  # noqa: ANN401
    def told(label: str, was: str, now: str) -> Event:
        if created:
            return event("field.set", label=label, now=now)
        return event("field.changed", label=label, was=was, now=now)

    label = field.metadata.get("label") or field.name.replace("_", " ")
    if isinstance(new, dict):
        for key in (old or {}) | new:
            was, now = (_entry(field, each or {}, key) for each in (old, new))
            yield from [told(str(key), was, now)] if was != now else []
    elif created and field.metadata.get("brief"):
        yield event("field.holds", label=label, now=_value(new))
    elif isinstance(new, tuple) and not all(isinstance(each, int) for each in (*(old or ()), *new)):
        had, has = Counter(old), Counter(new)
        gained = "field.holds" if created else "field.adds"
        for code, items in ((gained, has - had), ("field.drops", had - has)):
            yield from (event(code, label=label, now=str(item)) for item in items.elements())
    elif field.metadata.get("prose"):
        alike = sum(takewhile(bool, map(str.__eq__, old, new)))
        start = max(0, alike - _EXCERPT // 4)
        start = start if max(len(old), len(new)) > _EXCERPT else 0
        yield told(label, _excerpt(old, start), _excerpt(new, start))
    else:
        yield told(label, _value(old), _value(new))


def _entry(field: Field[Any], entries: dict[Any, Any], key: object) -> str:
    if not field.metadata.get("ratings"):
        return _value(entries.get(key))
    return f"{entries.get(key, 0):+}" if key in entries or isinstance(key, Enum) else "none"


def _value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        value = ", ".join(map(str, value))
    return "none" if value in (None, "") else str(value)


def _excerpt(text: str, start: int) -> str:
    """One line of a long text, from near where it changed."""
    part = " ".join(text[start : start + _EXCERPT].split())
    return f"“{'…' * bool(start)}{part}{'…' * (len(text) > start + _EXCERPT)}”" if text else "none"


def _owner(record: Record | None) -> Person | str:
    if not (record and record.owner_id):
        return "none"
    return Person(record.owner_id, getattr(record, "owner_name", "") or "a player")


def _default(field: Field[Any]) -> object:
    if field.default_factory is not MISSING:
        return field.default_factory()
    return None if field.default is MISSING else field.default
