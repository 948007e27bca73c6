"""Putting a file's copy of a sheet together with the stored one, field by field."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

from bot.formats.names import fold
from bot.models.record import Record, Sheet


def merged(name: str, old: Sheet, new: Sheet, given: Sequence[str] | None) -> Any:  # noqa: ANN401
    """One field as the file gives it, with whatever the file leaves out kept."""
    was, now = getattr(old, name), getattr(new, name)
    if isinstance(was, dict):
        spelled = {fold(key): key for key in was}
        filled = {fold(g.partition(".")[2]) for g in given or () if g.startswith(f"{name}.")}
        kept = {k: v for k, v in was.items() if given is not None and fold(k) not in filled}
        new_keys = (key for key in now if given is None or fold(key) in filled)
        return {k: v for k, v in was.items() if k in kept or k in now} | {
            spelled.get(fold(key), key): now[key] for key in new_keys
        }
    if isinstance(was, tuple):
        return tuple(_filled(earlier, each, given) for earlier, each in paired(was, now))
    return now if given is None or name in given else was


def _filled(old: Any, new: Any, given: Sequence[str] | None) -> Any:  # noqa: ANN401
    """An entry of a list as the file gives it, with the details that it leaves out kept."""
    if not (old and new) or given is None:
        return new or old
    kept = {
        name: getattr(old, name)
        for name, default in _details(new).items()
        if getattr(new, name) == default and f"{name}.{getattr(new, 'name', '')}" not in given
    }
    return replace(new, **kept) if kept else new


def _details(entry: object) -> dict[str, Any]:
    """The fields that a file need not give, with their defaults."""
    found = fields(entry) if is_dataclass(entry) else ()
    return {each.name: each.default for each in found if each.metadata.get("optional")}


def paired(old: Sequence[Any], new: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
    """Each old entry with the new one that is the same or has its name; then the other new ones."""

    def name(entry: Any) -> str:  # noqa: ANN401
        entry = replace(entry, **blank) if (blank := _details(entry)) else entry
        return fold(
            entry.title if isinstance(entry, Record) else getattr(entry, "name", str(entry))
        )

    left, partners = list(new), dict[int, Any]()
    for alike in (lambda a, b: a == b, lambda a, b: type(a) is type(b) and name(a) == name(b)):
        for index, entry in enumerate(old):
            found = next((each for each in left if alike(entry, each)), None)
            if found is not None and index not in partners:
                partners[index] = found
                left.remove(found)
    yield from ((entry, partners.get(index)) for index, entry in enumerate(old))
    yield from ((None, entry) for entry in left)
