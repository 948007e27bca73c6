"""A campaign's own records: its settings, its channels, and its players' choices."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from bot.models import limits
from bot.models.record import Id, Name, Record
from bot.rules.gloria.skills import Prism, Rounding

DEFAULT_CAMPAIGN = 0
SETTINGS_ID = 0

Price = Annotated[int, Field(ge=1, le=limits.XP)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Campaign(Record):
    kind: Literal["campaign"] = "campaign"
    id: Id = SETTINGS_ID
    name: Name = "Main"
    gm_roles: tuple[Id, ...] = ()
    gm_users: tuple[Id, ...] = ()
    prism_attributes: dict[Prism, Annotated[tuple[Name, ...], Field(min_length=1)]] = field(
        default_factory=dict
    )
    rounding: Rounding = Rounding.NEAREST
    xp_prices: tuple[Price, ...] = ()
    """The price of rank 1, rank 2 and so on."""
    campaign_play: bool = True
    locked: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Binding(Record):
    """A channel or category that belongs to this campaign."""

    kind: Literal["binding"] = "binding"
    place_id: Id


@dataclass(frozen=True, slots=True, kw_only=True)
class Choice(Record):
    """The sheets of one kind that a user picked for a place, latest first.

    Earlier picks are kept so that deleting a sheet falls back to the one before.
    """

    EVERYWHERE: ClassVar[int] = 0

    kind: Literal["choice"] = "choice"
    sheet_kind: str
    place_id: Id
    sheet_ids: tuple[Id, ...]


@dataclass(frozen=True, slots=True)
class CampaignView:
    id: int
    campaign: Campaign
    places: tuple[int, ...]
    caller_is_gm: bool
