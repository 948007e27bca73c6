"""Taking one edit back out of a record that may have changed since, field by field."""

from collections import Counter
from dataclasses import fields, replace
from typing import Any

from bot.models.change import Edit
from bot.models.record import Record, Sheet

_ABSENT = object()


class BuiltOn(Exception):
    """Something later changed what the edit changed."""

    def __init__(self, edit: Edit) -> None:
        self.edit = edit


class _Clash(Exception):
    """The same, of one value."""


def builds_on(later: Edit, edit: Edit) -> bool:
    """Whether `later` stands in the way of taking `edit` back."""
    if not (later.before and later.after and edit.before and edit.after):
        return not same(later.before, later.after)
    return _can_rewind(later.before, edit) and not _can_rewind(later.after, edit)


def rewind(now: Record | None, edit: Edit) -> Record | None:
    """The record as it would be without the edit."""
    before, after = edit.before, edit.after
    if before is None or after is None or now is None:
        if not same(now, after):
            raise BuiltOn(edit)
        return before
    parts = {}
    for field in fields(now):
        values = [getattr(each, field.name) for each in (now, before, after)]
        try:
            parts[field.name] = _back(*values)
        except _Clash:
            if not field.metadata.get("incidental"):
                raise BuiltOn(edit) from None
    rewound = replace(now, **parts)
    if isinstance(rewound, Sheet) and isinstance(before, Sheet) and isinstance(now, Sheet):
        named = before if rewound.owner_id == before.owner_id else rewound
        giver_id = now.giver_id if rewound.owner_id == now.owner_id else before.giver_id
        return replace(rewound, owner_name=named.owner_name, giver_id=giver_id).tidied()
    return replace(rewound, **_incidentals(now))


def same(one: Record | None, other: Record | None) -> bool:
    """Equal, but for what the bot keeps for itself."""
    return one == (replace(other, **_incidentals(one)) if one and other else other)


def _can_rewind(now: Record, edit: Edit) -> bool:
    try:
        rewind(now, edit)
    except BuiltOn:
        return False
    return True


def _incidentals(record: Record) -> dict[str, Any]:
    return {f.name: getattr(record, f.name) for f in fields(record) if f.metadata.get("incidental")}


def _back(now: Any, before: Any, after: Any) -> Any:  # noqa: ANN401
    if before == after:
        return now
    if now == after:
        return before
    if all(isinstance(each, dict) for each in (now, before, after)):
        versions = {
            k: [d.get(k, _ABSENT) for d in (now, before, after)] for k in now | before | after
        }
        entries = {key: _back(*values) for key, values in versions.items()}
        return {key: value for key, value in entries.items() if value is not _ABSENT}
    if all(isinstance(each, tuple) for each in (now, before, after)):
        return _list_back(now, before, after)
    raise _Clash


def _list_back(
    now: tuple[Any, ...], before: tuple[Any, ...], after: tuple[Any, ...]
) -> tuple[Any, ...]:
    """Only a plain adding or taking away can be told apart from what came later."""
    added, removed = Counter(after) - Counter(before), Counter(before) - Counter(after)
    later = (Counter(now) - Counter(after)) + (Counter(after) - Counter(now))
    if bool(added) == bool(removed) or later.keys() & (added + removed).keys():
        raise _Clash
    items = list(now)
    for item in added.elements():
        items.remove(item)
    for item in removed.elements():
        items.insert(before.index(item), item)
    return tuple(items)
