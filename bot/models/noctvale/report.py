"""A battle on a real table, from its first telling until both players agree."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from bot.models import limits
from bot.models.noctvale.result import Result
from bot.models.record import NOBODY, Id, Live, Note, stored
from bot.models.traits import GM_ONLY, UNTOLD, Export, Records, Traits, only
from bot.models.waiting import GMS, Wait
from bot.rules.events import Event
from bot.rules.noctvale.result import MOST_ON_THE_FIELD, SideIndex

MOST_REPAID = 2 * MOST_ON_THE_FIELD


class Claim(StrEnum):
    """How it went for the reporter."""

    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"


class Status(StrEnum):
    OPEN = "open"
    DISPUTED = "disputed"
    CONFIRMED = "confirmed"
    SETTLED = "settled"
    WITHDRAWN = "withdrawn"


@stored(
    Traits(
        owners=("player_ids",),
        needs=("league_id", "at_stake"),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=limits.BUTTON_LIFE,
        guard=only(GM_ONLY),
        holds=(),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Report(Live):
    """The first side is the reporter's. An organiser's correction is a report too."""

    kind: Literal["league report"] = "league report"
    league_id: Id
    retinue_ids: tuple[Id, Id] = field(metadata=UNTOLD)
    draft: Result = field(metadata=UNTOLD)
    benched_ids: Annotated[tuple[Id, ...], Field(max_length=MOST_ON_THE_FIELD)] = field(
        default=(), metadata=UNTOLD
    )
    """Those for whom this is a battle to miss."""
    awaited: SideIndex = field(default=1, metadata=UNTOLD)
    """The side that has yet to agree."""
    corrects: Id = NOBODY
    """The match that it would change."""
    repaid: Annotated[tuple[Event | Note, ...], Field(max_length=MOST_REPAID)] = field(
        default=(), metadata=UNTOLD
    )
    """What the correction changed for the two retinues."""
    status: Status = Status.OPEN
    step: int = 0
    """Rises with every mark. Buttons carry it, so a player confirms only what they were shown."""

    @property
    def title(self) -> str:
        return "The league report"

    @property
    def is_open(self) -> bool:
        return self.status in (Status.OPEN, Status.DISPUTED)

    @property
    def player_ids(self) -> tuple[int, ...]:
        return tuple(party.user_id for party in self.draft.parties)

    @property
    def at_stake(self) -> tuple[int, ...]:
        return self.retinue_ids if self.is_open and not self.corrects else ()

    def waits(self, world: Records) -> Iterable[Wait]:
        if self.status is Status.DISPUTED:
            yield Wait(GMS, "Settle a disputed league report")
        elif self.is_open and self.corrects:
            yield Wait(GMS, "Finish correcting a league result", ping=False)
        elif self.is_open:
            yield Wait(self.player_ids[self.awaited], "Confirm or dispute a league report")
            yield Wait(GMS, "Settle a league report, if nobody answers it", ping=False)
