"""What each kind of record says about itself, so that shared services need know no game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, StrEnum, auto
from typing import Any, Protocol, TypeVar

from bot.rules.fields import UNTOLD as UNTOLD
from bot.rules.fields import name_of as name_of

R = TypeVar("R", bound=Any)
"""A kind of record. Records are built on this module, so it knows them only by their shape."""

INCIDENTAL = {"incidental": True}
"""Marks a field that the bot keeps for itself. It is no change, and never stops an undo."""


class Records(Protocol):
    """A campaign, as one person finds it."""

    user_id: int

    def all(self, kind: type[R]) -> list[R]: ...

    def get(self, kind: type[R], record_id: int) -> R | None: ...


class HouseRules(Protocol):
    """The settings of a campaign that bear on who may change what."""

    @property
    def locked(self) -> bool: ...
    @property
    def campaign_play(self) -> bool: ...
    @property
    def xp_prices(self) -> tuple[int, ...]: ...


class World(Records, Protocol):
    """What a kind may look at to judge a change."""

    @property
    def campaign(self) -> HouseRules: ...

    def owners_of(self, record: R) -> set[int]: ...

    def group_of(self, sheet: R) -> object: ...

    def changed(self, kind: type[R]) -> list[R]:
        """The records of that kind which this change makes, alters or removes."""

    def edited(self, group: R) -> tuple[Any, list[tuple[Any, Any]]]:
        """The group as this change leaves it, and each member that it edits, before and after."""


class Standing(StrEnum):
    PLAYER = "player"
    GM = "gm"
    MANAGER = "manager"
    NOBODY = "nobody"


@dataclass(frozen=True, slots=True)
class Demand:
    """A standing that a change needs, and what to tell someone who lacks it."""

    standing: Standing
    reason: str
    regainable: bool = False
    """It only gives back what a player could have given up, so they may undo their way to it."""


GM_ONLY = Demand(Standing.GM, "Only a GM can do that. /campaign show lists the GMs.")
MANAGER_ONLY = Demand(
    Standing.MANAGER, "Only someone with the Manage Server permission can do that."
)

Guard = Callable[[Any, Any, World], Iterable[Demand]]
"""From a record before and after, each None where there is none, to what the change needs."""


def only(demand: Demand) -> Guard:
    return lambda before, after, world: [demand]


def owner_or_gm(before: R | None, after: R | None, world: World) -> Iterable[Demand]:
    record = before or after
    if record and world.user_id not in world.owners_of(record):
        given_away = bool(after and world.user_id in world.owners_of(after))
        whose = f"That {record.kind}" if record.secret else record.title
        reason = f"{whose} is not yours. Only its owner or a GM can change it."
        yield Demand(Standing.GM, reason, regainable=given_away)


@dataclass(frozen=True, slots=True)
class Unique:
    """No two records of the kind agree in all these attributes, give or take spelling."""

    attributes: tuple[str, ...]
    clash: str
    """What to say, in which `{0}` is the record."""


@dataclass(frozen=True, slots=True)
class AtMost:
    """A bound on how many there are in a campaign; or `per` value of an attribute, but for 0."""

    limit: int
    what: str
    per: str = ""
    whole_server: bool = False

    def groups(self, record: object) -> set[object]:
        """What the record is counted under: each value, if the attribute has several."""
        value = record and (getattr(record, self.per) if self.per else "all")
        return set(filter(None, value if isinstance(value, tuple) else (value,)))


Flaw = Callable[[Any, World], str | None]
"""What is wrong with a record among the others, if anything."""


class Export(Enum):
    NEVER = auto()
    WITH_CAMPAIGN = auto()
    WITH_SHEET = auto()
    """In the campaign's file, and in that of the one sheet that it needs."""
    WITH_MEMBERS = auto()
    """A `Group`: in the campaign's file, and in that of its sheets."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Traits:
    """Nothing here has a default, so a kind cannot leave a question unanswered."""

    owners: tuple[str, ...]
    """Attributes with the ids of the people it belongs to. Without any, it is the table's, or
    belongs to the owners of what it needs."""
    needs: tuple[str, ...]
    """Attributes with the ids of the records it makes no sense without, and is deleted with."""
    secret: bool | str
    """Whether only GMs may read it, or the attribute that says so. What needs a secret is one."""
    export: Export
    expires: timedelta | None
    guard: Guard
    holds: tuple[Unique | AtMost | Flaw, ...]
    """What must be true after every change, an undo or an import included."""
