"""Sheets and campaigns on their way in or out."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal

from bot.models.campaign import Campaign
from bot.models.change import Account
from bot.models.page import Page
from bot.models.pending import WAITING, Pending
from bot.models.picture import Webp
from bot.models.record import AnyRecord, Id, Live, Note, Person, Sheet, stored
from bot.models.traits import Records, name_of
from bot.models.waiting import GMS, Wait
from bot.rules.events import Event


@dataclass(frozen=True, slots=True)
class Parcel:
    """One sheet, or one group's record, as a file holds it. Nothing in it has an id yet."""

    contents: AnyRecord
    given: tuple[str, ...] | None = None
    """The fields that the file fills in, such as `xp` or `skills.Archery`. None means all."""
    owner_id: Id | None = None
    """Whose it is, if the file says."""
    belongings: tuple[AnyRecord, ...] = ()
    campaign: Note = ""
    """Where it comes from, in a file that holds several campaigns."""
    offered: dict[str, int] = field(default_factory=dict)
    """Unknown labels that hold a rating. They become attributes if the importer says so."""
    picture: Webp = ""
    """The sheet's uploaded portrait."""

    @property
    def sheet(self) -> Sheet:
        assert isinstance(self.contents, Sheet)
        return self.contents

    def with_offer(self) -> "Parcel":
        if not self.offered:
            return self
        sheet: Any = self.contents
        given = (*(self.given or ()), *(f"attributes.{name}" for name in self.offered))
        contents = replace(sheet, attributes=sheet.attributes | self.offered)
        return replace(self, contents=contents, given=given, offered={})


@dataclass(frozen=True, slots=True)
class Sheets:
    """What a file holds."""

    parcels: tuple[Parcel, ...] = ()
    warnings: tuple[str, ...] = ()
    tabs: tuple[str, ...] = ()
    """What became of each tab of a workbook."""

    @property
    def characters(self) -> tuple[Sheet, ...]:
        return tuple(each.sheet for each in self.parcels if each.contents.kind == "character")

    @property
    def fighters(self) -> tuple[Sheet, ...]:
        return tuple(each.sheet for each in self.parcels if each.contents.kind == "fighter")


class Contents(StrEnum):
    CHARACTERS = "characters"
    RETINUES = "retinues"

    @property
    def kind(self) -> str:
        return "character" if self is Contents.CHARACTERS else "fighter"


class FileFormat(StrEnum):
    JSON = "json"
    CSV = "csv"
    TEMPLATE = "template"


@stored(WAITING)
@dataclass(frozen=True, slots=True, kw_only=True)
class PendingSheets(Pending):
    kind: Literal["import"] = "import"
    parcels: tuple[Parcel, ...]
    warnings: tuple[str, ...]
    basis: Id | None
    """A fingerprint of what the preview said would change."""
    tabs: tuple[str, ...] = ()


@stored(WAITING)
@dataclass(frozen=True, slots=True, kw_only=True)
class Approval(Pending, Live):
    """A player's import that holds something only a GM may give."""

    kind: Literal["approval"] = "approval"
    owner_name: Note = field(default="", metadata=name_of("owner_id"))
    parcels: tuple[Parcel, ...]
    replacing: bool

    def waits(self, world: Records) -> Iterable[Wait]:
        yield Wait(GMS, f"Approve or decline {self.owner_name or 'a player'}'s import")


@dataclass(frozen=True, slots=True)
class Arrival:
    """What an import does to one sheet."""

    account: Account
    group: str
    state: str
    """`new`, `stored` or `deleted`."""
    left_out: list[Event]
    """What else Replace would do."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Preview:
    pending_id: int
    basis: int
    page: Page[Arrival]
    added: int
    replaced: int
    can_replace: bool = False
    unclaimed: bool = False
    changed: bool = False
    objections: tuple[str, ...] = ()
    """Why a GM must approve it."""
    objections_to_replacing: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    tabs: tuple[str, ...] = ()
    offered: tuple[str, ...] = ()
    """Unknown labels that could be attributes."""
    bills: tuple[list[Event], ...] = ()
    """For each group that pays: its total, and then each thing."""
    asker: Person | None = None
    """Set once it waits for a GM."""
    news: tuple[Event, ...] = ()
    """Once it is stored: for the table, each sheet that is no secret."""


@dataclass(frozen=True, slots=True)
class Tally:
    """How much a campaign holds."""

    name: str
    campaign: Campaign
    """Its settings, as they are or would be on this server."""
    sheets: dict[str, int]
    rolls: int
