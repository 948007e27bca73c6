"""Sheets and campaigns on their way in or out, and what waits for a press of Confirm."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar, Literal

from bot.models.gloria.character import Character, Stat
from bot.models.noctvale.fighter import Fighter
from bot.models.page import Page
from bot.models.record import Record, Sheet


@dataclass(frozen=True, slots=True)
class Sheets:
    """What a file holds. Its sheets have no id or owner yet."""

    characters: tuple[Character, ...] = ()
    fighters: tuple[Fighter, ...] = ()
    warnings: tuple[str, ...] = ()
    beyond: dict[tuple[str, Stat], str] = field(default_factory=dict)
    """By character name and stat, the place of each rating that only a GM may give."""


class Contents(StrEnum):
    CHARACTERS = "characters"
    RETINUES = "retinues"


class FileFormat(StrEnum):
    JSON = "json"
    CSV = "csv"
    TEMPLATE = "template"


@dataclass(frozen=True, slots=True, kw_only=True)
class Pending(Record):
    """Something that its owner has yet to confirm. It is no part of the campaign."""

    resident: ClassVar[bool] = False


@dataclass(frozen=True, slots=True, kw_only=True)
class PendingSheets(Pending):
    kind: Literal["import"] = "import"
    characters: tuple[Character, ...]
    fighters: tuple[Fighter, ...]
    warnings: tuple[str, ...]
    basis: int
    """A fingerprint of the sheets that the preview said it would replace."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PendingCampaign(Pending):
    kind: Literal["campaign import"] = "campaign import"
    text: str


class Erasing(StrEnum):
    MY_DATA = "my data"
    CAMPAIGN_DATA = "campaign data"
    CAMPAIGN = "campaign"


@dataclass(frozen=True, slots=True, kw_only=True)
class PendingErasure(Pending):
    kind: Literal["erasure"] = "erasure"
    what: Erasing


@dataclass(frozen=True, slots=True)
class Preview:
    """Each new sheet, with the one that it would replace."""

    pending_id: int
    page: Page[tuple[Sheet, Sheet | None]]
    added: int
    replaced: int
    warnings: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Tally:
    """How much a campaign holds."""

    name: str
    characters: int
    fighters: int
    rolls: int
