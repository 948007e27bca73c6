"""Counters that the party shares, and what becomes of any counter."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from bot.models import limits
from bot.models.gloria.character import Character
from bot.models.record import Name, Record, stored
from bot.models.traits import AtMost, Demand, Export, Standing, Traits, Unique, World
from bot.rules.events import Event, event
from bot.rules.gloria.character import Count

PARTY = 0
"""Stands for the party where a button names a counter's holder."""


def key_of(name: str) -> int:
    """What a button calls a counter. Unlike a position, it outlasts the removal of others."""
    return zlib.crc32(name.encode())


def _who_may_change(
    old: "SharedCounter | None", new: "SharedCounter | None", world: World
) -> Iterator[Demand]:
    if old and (new is None or new.count.max != old.count.max):
        reason = "Only a GM can remove a shared counter or change its maximum."
        yield Demand(Standing.GM, reason, regainable=new is None)


@stored(
    Traits(
        owners=(),
        needs=(),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=_who_may_change,
        holds=(
            Unique(("name",), "The party already has a counter called “{0.name}”."),
            AtMost(limits.COUNTERS, "shared counters"),
        ),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class SharedCounter(Record):
    kind: Literal["counter"] = "counter"
    name: Name
    count: Count = field(metadata={"label": "value"})

    @property
    def title(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Counted:
    """One counter before and after. With no `holder`, it is the party's."""

    holder: Character | None
    name: str
    before: Count | None
    after: Count | None

    @property
    def move(self) -> Event:
        return event("counter.moved", was=str(self.before or ""), now=str(self.after or ""))


@dataclass(frozen=True, slots=True)
class Counters:
    """The shared counters, and those on the party's sheets that the reader may see."""

    shared: dict[str, Count]
    characters: list[tuple[str, Character]]
    refillable: list[str]
    """Empty for a player."""
