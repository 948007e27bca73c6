"""A league: who has entered it, and the battles that count."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from bot.models import limits
from bot.models.record import Id, Note, Person, Record, stored
from bot.models.traits import (
    GM_ONLY,
    UNTOLD,
    AtMost,
    Export,
    Records,
    Traits,
    World,
    only,
)
from bot.rules.noctvale.result import MOST_FALLS, SideIndex
from bot.rules.noctvale.standings import Entry, Placing

MOST_ENTRIES = 40
MOST_BATTLES = 30
MOST_LEAGUES = 25

Felled = Annotated[int, Field(ge=0, le=MOST_FALLS)]


def _second(league: "League", world: World) -> str | None:
    others = (each for each in world.all(League) if each.id != league.id and not each.over)
    return "A league is already running here." if not league.over and any(others) else None


@stored(
    Traits(
        owners=(),
        needs=(),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=only(GM_ONLY),
        holds=(_second, AtMost(MOST_LEAGUES, "leagues in a campaign")),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class League(Record):
    kind: Literal["league"] = "league"
    number: Annotated[int, Field(ge=1, le=MOST_LEAGUES)]
    organiser: Person
    battles: Annotated[int, Field(ge=1, le=MOST_BATTLES)]
    crowns: Annotated[int, Field(ge=0, le=limits.CROWNS)]
    entries: Annotated[tuple[Entry, ...], Field(max_length=MOST_ENTRIES)] = field(
        default=(), metadata=UNTOLD
    )
    over: bool = False

    @property
    def title(self) -> str:
        return f"League {self.number}"

    def entry(self, retinue_id: int) -> Entry | None:
        return next((each for each in self.entries if each.retinue_id == retinue_id), None)


@stored(
    Traits(
        owners=(),
        needs=("league_id",),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=only(GM_ONLY),
        holds=(AtMost(MOST_ENTRIES * MOST_BATTLES // 2, "results in a league", per="league_id"),),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Match(Record):
    """What the standings need of a result, kept for as long as its league."""

    kind: Literal["league match"] = "league match"
    league_id: Id
    result_id: Id
    retinue_ids: tuple[Id, Id] = field(metadata=UNTOLD)
    winner: SideIndex | None = field(metadata=UNTOLD)
    felled: tuple[Felled, Felled] = field(metadata=UNTOLD)
    """How many enemies each side put Out of Action."""
    scenario: Note = ""
    corrected: bool = False

    @property
    def title(self) -> str:
        return "The league's result"

    @property
    def uses(self) -> tuple[int, ...]:
        return (self.result_id,)


@dataclass(frozen=True, slots=True, kw_only=True)
class LeagueView:
    league: League
    placings: list[Placing]
    matches: list[Match]
    owing: list[Entry]
    """Those with a post-game to finish."""
    leagues: int
    """How many the campaign has had."""


def running(world: Records) -> League | None:
    return next((league for league in world.all(League) if not league.over), None)


def league_of(world: Records, retinue_id: int) -> League | None:
    """The running league, if the retinue is in it and has not left."""
    league = running(world)
    entry = league.entry(retinue_id) if league else None
    return league if entry and not entry.left else None


def matches_of(world: Records, league: League) -> list[Match]:
    """Oldest first."""
    return sorted((m for m in world.all(Match) if m.league_id == league.id), key=lambda m: m.id)
