"""What happened, as a code and values. `bot/cards/events.py` words it when it is shown."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Protocol

from bot.rules.fields import Bound, Id, Name, Note, name_of


@dataclass(frozen=True, slots=True)
class Named:
    """A record or a person, as it was called at the time."""

    id: Id
    name: Note = field(metadata=name_of("id"))


Number = Annotated[int, Bound(gt=-(2**63), lt=2**63)]


@dataclass(frozen=True, slots=True)
class Event:
    """Events are stored, so a released code, and the names of its values, never change."""

    code: Name
    values: "dict[Name, Value | tuple[Value, ...]]" = field(default_factory=dict, hash=False)

    def __getitem__(self, key: str) -> Any:  # noqa: ANN401
        return self.values[key]


Value = bool | Number | str | Named | Event


class HasName(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...


def event(code: str, /, **values: object) -> Event:
    """Whatever has an id and a name is kept as just those, and a list as a tuple."""
    return Event(code, {key: _plain(value) for key, value in values.items()})


def named(thing: HasName) -> Named:
    return Named(thing.id, thing.name)


def _plain(value: Any) -> Any:  # noqa: ANN401
    if isinstance(value, str):
        return str(value)  # an enum's member is stored as its value
    if isinstance(value, int | Event | Named):
        return value
    return tuple(map(_plain, value)) if isinstance(value, list | tuple) else named(value)
