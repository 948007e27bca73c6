"""Counters that the party shares, the GMs' clocks, and what becomes of any counter."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

from bot.models import limits
from bot.models.gloria.character import Character
from bot.models.record import Name, Record, stored
from bot.models.traits import GM_ONLY, AtMost, Demand, Export, Standing, Traits, Unique, World
from bot.rules.events import Event, event
from bot.rules.gloria.character import Count


class Shared(IntEnum):
    """Who holds a counter that is on no sheet. A button has this in place of a sheet's id."""

    PARTY = 0
    GMS = 1


Holder = Character | Shared
EVERY_COUNTER = "all"
"""What the menu of refills has in place of one counter's key."""


def key_of(name: str) -> int:
    """What a button calls a counter. Unlike a position, it outlasts the removal of others."""
    return zlib.crc32(name.encode())


def _who_may_change(
    old: "SharedCounter | None", new: "SharedCounter | None", world: World
) -> Iterator[Demand]:
    if any(each and each.hidden for each in (old, new)):
        yield GM_ONLY
    elif old and (new is None or new.count.max != old.count.max):
        reason = "Only a GM can remove a shared counter or change its maximum."
        yield Demand(Standing.GM, reason, regainable=new is None)


@stored(
    Traits(
        owners=(),
        needs=(),
        secret="hidden",
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=_who_may_change,
        holds=(
            # Clocks are named and counted apart, or a refusal would tell a player of one.
            Unique(("name", "hidden"), "There is already a counter called “{0.name}”."),
            AtMost(limits.COUNTERS, "shared counters, and as many clocks", per="side"),
        ),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class SharedCounter(Record):
    kind: Literal["counter"] = "counter"
    name: Name
    count: Count = field(metadata={"label": "value"})
    hidden: bool = False
    """It is a GM's clock."""

    @property
    def holder(self) -> Shared:
        return Shared.GMS if self.hidden else Shared.PARTY

    @property
    def side(self) -> str:
        return self.holder.name

    @property
    def title(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Counted:
    """One counter before and after."""

    holder: Holder
    name: str
    before: Count | None
    after: Count | None

    @property
    def secret(self) -> bool:
        holder = self.holder
        return holder is Shared.GMS if isinstance(holder, Shared) else holder.secret

    @property
    def move(self) -> Event:
        return event("counter.moved", was=str(self.before or ""), now=str(self.after or ""))


@dataclass(frozen=True, slots=True)
class Counters:
    """The shared counters, and those on the party's sheets that the reader may see."""

    shared: dict[str, Count]
    characters: list[tuple[str, Character]]
    refillable: list[str]
    clocks: dict[str, Count]
    """These two are empty for a player."""
