"""A campaign's own records: its settings, its channels, and its players' choices."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from bot.models import limits
from bot.models.game import Game
from bot.models.record import Id, Name, Record, stored
from bot.models.traits import (
    GM_ONLY,
    MANAGER_ONLY,
    UNTOLD,
    AtMost,
    Demand,
    Export,
    Traits,
    World,
    only,
    owner_or_gm,
)
from bot.rules.gloria.skills import Prism, Rounding

DEFAULT_CAMPAIGN = 0
SETTINGS_ID = 0

Price = Annotated[int, Field(ge=1, le=limits.XP)]


def _who_may_configure(
    before: "Campaign | None", after: "Campaign | None", world: World
) -> Iterable[Demand]:
    if before is None or after is None:
        yield MANAGER_ONLY
        return
    renamed = replace(before, name=after.name, gm_roles=after.gm_roles, gm_users=after.gm_users)
    renamed = replace(renamed, set_up=after.set_up)
    if renamed != before:
        yield MANAGER_ONLY
    if renamed != after:
        yield GM_ONLY


@stored(
    Traits(
        owners=(),
        needs=(),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=_who_may_configure,
        holds=(),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Campaign(Record):
    kind: Literal["campaign"] = "campaign"
    id: Id = SETTINGS_ID
    name: Name = "Main"
    gm_roles: tuple[Id, ...] = field(default=(), metadata=UNTOLD)
    gm_users: tuple[Id, ...] = field(default=(), metadata=UNTOLD)
    """An erased GM stays as `NOBODY`, since an empty list would make every manager a GM."""
    prism_attributes: dict[Prism, Annotated[tuple[Name, ...], Field(min_length=1)]] = field(
        default_factory=dict
    )
    rounding: Rounding = Rounding.NEAREST
    xp_prices: tuple[Price, ...] = field(default=(), metadata={"label": "XP prices"})
    """The price of rank 1, rank 2 and so on."""
    game: Game = Game.BOTH
    campaign_play: bool = True
    locked: bool = False
    remind: Annotated[int, Field(ge=0, le=limits.REMIND_HOURS)] = field(
        default=0, metadata={"label": "hours before a reminder"}
    )
    """0 is never."""
    set_up: bool = field(default=False, metadata=UNTOLD)
    """A manager has finished the set-up, or skipped it."""

    @property
    def title(self) -> str:
        return self.name

    @property
    def names_gms(self) -> bool:
        return bool(self.gm_roles or self.gm_users)


@stored(
    Traits(
        owners=(),
        needs=(),
        secret=False,
        export=Export.NEVER,
        expires=None,
        guard=only(MANAGER_ONLY),
        holds=(AtMost(limits.BINDINGS, "channels for a campaign; bind a category"),),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Binding(Record):
    """A channel or category that belongs to this campaign."""

    kind: Literal["binding"] = "binding"
    place_id: Id


@stored(
    Traits(
        owners=(),
        needs=(),
        secret=False,
        export=Export.NEVER,
        expires=None,
        guard=only(MANAGER_ONLY),
        holds=(AtMost(limits.CHANNELS, "channels"),),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Placement(Record):
    """A channel's category, on a server that the bot is no member of and so cannot look at."""

    kind: Literal["placement"] = "placement"
    channel_id: Id
    category_id: Id


@stored(
    Traits(
        owners=("owner_id",),
        needs=(),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=owner_or_gm,
        holds=(AtMost(limits.CHOICES, "channels with a sheet of their own", per="owner_id"),),
    )
)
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


@stored(
    Traits(
        owners=("owner_id",),
        needs=(),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=owner_or_gm,
        holds=(AtMost(1, "ping settings for one person", per="owner_id"),),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Quiet(Record):
    """Its owner has turned their pings off."""

    kind: Literal["quiet"] = "quiet"

    @property
    def title(self) -> str:
        return "Pings off"


@dataclass(frozen=True, slots=True)
class CampaignView:
    id: int
    campaign: Campaign
    places: tuple[int, ...]
    caller_is_gm: bool
    commands_only: bool = False
    hosted: Game = Game.BOTH

    @property
    def game(self) -> Game:
        return self.hosted.narrowed(self.campaign.game)
