"""Whom play is waiting for."""

from dataclasses import dataclass
from enum import StrEnum

from bot.rules.events import Event

GMS = -1


class Reminder(StrEnum):
    """Why those whom a record waits for are pinged again. Each is sent once."""

    EXPIRY = "expiry"
    OVERDUE = "overdue"
    """It has waited for as long as the campaign allows. A record's next wait gets its own."""


@dataclass(frozen=True, slots=True)
class Wait:
    """`what` is posted for all to read, so it holds no secret."""

    user_id: int
    """Or `GMS`."""
    what: Event | str
    ping: bool = True
    warn: bool = True
    """Whether one that pings is also worth a warning before its record expires."""
    card: tuple[int, int] | None = None
    """For news that no record keeps waiting, the card to link to."""


@dataclass(frozen=True, slots=True)
class Errand:
    """A wait, and where its card is: the channel and the message."""

    what: Event | str
    record_id: int = 0
    card: tuple[int, int] | None = None
    postable: bool = False
    expiring: bool = False
    overdue: bool = False


@dataclass(frozen=True, slots=True)
class Ping:
    errand: Errand
    users: tuple[int, ...]
    roles: tuple[int, ...] = ()
    managers: bool = False
    """It is for the GMs, but none is named, and none has yet acted as one."""
    acting_gms: tuple[int, ...] = ()
    """Who has lately acted as a GM, for when a role cannot be pinged."""
    spared: frozenset[int] = frozenset()
