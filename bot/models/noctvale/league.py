"""A league: who has entered it, and the battles that count."""

from collections.abc import Iterable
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
    name_of,
    only,
)
from bot.rules.noctvale.result import MOST_FALLS, SideIndex

MOST_ENTRIES = 40
MOST_BATTLES = 30
MOST_LEAGUES = 25
WIN, DRAW = 3, 1

Felled = Annotated[int, Field(ge=0, le=MOST_FALLS)]


@dataclass(frozen=True, slots=True)
class Entry:
    """A retinue's place. It stays when the retinue leaves, so that others' results stand."""

    retinue_id: Id
    user_id: Id
    name: Note = field(default="", metadata=name_of("user_id"))
    """As it was last known. While the league runs, the retinue's own name is shown."""
    player: Note = field(default="", metadata=name_of("user_id"))
    left: bool = False
    worth: Annotated[int, Field(ge=0, le=limits.CROWNS)] = 0
    """What its fighters cost when it left. To come back, it pays for what was added since."""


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


@dataclass(frozen=True, slots=True)
class Placing:
    """A line of the standings."""

    entry: Entry
    won: int
    drawn: int
    lost: int
    felled: int

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn

    @property
    def score(self) -> tuple[int, int]:
        """What it is ranked by."""
        return self.points, self.felled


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


def placing(entry: Entry, matches: Iterable[Match]) -> Placing:
    me = entry.retinue_id
    own = [(each, each.retinue_ids.index(me)) for each in matches if me in each.retinue_ids]
    won = sum(each.winner == side for each, side in own)
    drawn = sum(each.winner is None for each, _ in own)
    felled = sum(each.felled[side] for each, side in own)
    return Placing(entry, won, drawn, len(own) - won - drawn, felled)
