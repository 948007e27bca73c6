"""One retinue's steps after a battle: those still to take, and what came of the rest."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field

from bot.models import limits
from bot.models.noctvale.result import RESULT_LIFE
from bot.models.record import NOBODY, Id, Live, Name, Note, stored
from bot.models.traits import GM_ONLY, Export, Records, Traits, name_of, only
from bot.models.waiting import Wait
from bot.rules.noctvale import league
from bot.rules.noctvale.advances import Advancement
from bot.rules.noctvale.league import Outcome
from bot.rules.noctvale.result import MOST_ON_THE_FIELD, Amount, Loot, SideIndex

if TYPE_CHECKING:
    from bot.models.noctvale.fighter import Fighter
    from bot.models.noctvale.retinue import Retinue

MOST_LINES = 150
Total = Annotated[int, Field(ge=0, le=12)]
Ids = Annotated[tuple[Id, ...], Field(max_length=MOST_ON_THE_FIELD)]


class Job(StrEnum):
    """In the order in which they are done."""

    REWARD = "reward"
    HORN = "horn"
    ATTRIBUTE = "attribute"
    CASUALTY = "casualty"
    CAPTURE = "capture"
    HOMECOMING = "homecoming"
    COMPANION = "companion"
    DOOM = "doom"
    LOCATION = "location"
    SURVIVAL = "survival"
    SURVIVOR = "survivor"
    TRAP = "trap"
    ECONOMY = "economy"
    SALE = "sale"
    EXPERIENCE = "experience"
    ADVANCE = "advance"


class Part(StrEnum):
    """The parts of the report."""

    REWARDS = "rewards"
    CASUALTIES = "casualties"
    CAPTIVES = "captives"
    SURVIVAL = "survival"
    ECONOMY = "economy"
    EXPERIENCE = "experience"
    ADVANCES = "advances"


TABLES = {
    Job.CASUALTY: league.CASUALTY,
    Job.HOMECOMING: league.CAPTIVE,
    Job.COMPANION: league.COMPANION,
    Job.DOOM: league.DOOM,
}
"""Those that one fighter rolls on."""


@dataclass(frozen=True, slots=True)
class Task:
    job: Job
    fighter_id: Id = NOBODY
    table: Job | None = None
    total: Total = 0
    """With `table`, the roll that left this choice to make."""


@dataclass(frozen=True, slots=True)
class Line:
    part: Part
    text: Note


@dataclass(frozen=True, slots=True, kw_only=True)
class Member:
    """What the steps need to know of a fighter who took part, companions aside."""

    fighter_id: Id
    active: bool
    escaped: bool
    out: bool
    xp: Annotated[int, Field(ge=0, le=limits.XP)]


@stored(
    Traits(
        owners=("owner_id",),
        needs=("retinue_id",),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=RESULT_LIFE,
        guard=only(GM_ONLY),
        holds=(),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class PostGame(Live):
    """With no result, it is a freed captive's roll."""

    kind: Literal["post-game"] = "post-game"
    retinue_id: Id
    name: Name
    """The retinue's, as it was at the last step."""
    result_id: Id = NOBODY
    side: SideIndex = 0
    winner: SideIndex | None = None
    opponent_id: Id = NOBODY
    opponent: Note = field(default="", metadata=name_of("opponent_id"))
    opponent_retinue_id: Id = NOBODY
    scenario: Note = ""
    location: Note = ""
    loot: Loot = field(default_factory=Loot)
    leader_ids: Ids = ()
    """The enemy's, who may be Slain by the time that a result is corrected."""
    members: Annotated[tuple[Member, ...], Field(max_length=MOST_ON_THE_FIELD)] = ()

    tasks: Annotated[tuple[Task, ...], Field(max_length=2 * MOST_ON_THE_FIELD)] = ()
    lines: Annotated[tuple[Line, ...], Field(max_length=MOST_LINES)] = ()
    escort_ids: Ids = ()
    unrolled_ids: Ids = ()
    """Those who were deleted with a roll to make, when it was finished without them."""
    student_id: Id = NOBODY
    """Whose advances the menu lists."""
    reward_die: Total = 0
    horn_id: Id = NOBODY
    survival: Total = 0
    """These three are kept so that a corrected result needs no second roll."""
    purse: tuple[Amount, Amount] = (0, 0)
    """The treasury's Crowns and Relics at the end."""
    step: Annotated[int, Field(ge=0, le=2**31)] = 0
    """Rises with every change. Buttons carry it, so that none acts twice."""

    @property
    def title(self) -> str:
        return "The post-game"

    @property
    def finished(self) -> bool:
        return not self.tasks

    @property
    def won(self) -> bool:
        return self.winner == self.side

    @property
    def outcome(self) -> str:
        return "Drew" if self.winner is None else "Won" if self.won else "Lost"

    @property
    def shows(self) -> tuple[int, ...]:
        fighter_ids = (*(m.fighter_id for m in self.members), *(t.fighter_id for t in self.tasks))
        return () if self.finished else (self.retinue_id, *filter(None, fighter_ids))

    @property
    def prize(self) -> Outcome:
        """The scenario's reward, if it is the winner."""
        return league.scenario(self.scenario).reward if self.won else Outcome()

    @property
    def column(self) -> str:
        return self.location if self.won and self.location in league.LOCATIONS else league.GENERIC

    @property
    def find(self) -> Outcome:
        """What the Survival roll came to, once it is made."""
        return league.survival(self.survival, self.column) if self.survival else Outcome()

    def waits(self, world: Records) -> Iterable[Wait]:
        if not self.finished:
            what = "Finish the post-game" if self.result_id else "Roll for the freed captive"
            yield Wait(self.owner_id, f"{what} of {self.name}")

    def awaits(self, job: Job) -> bool:
        return any(task.job is job for task in self.tasks)

    def queueing(self, *tasks: Task) -> Self:
        order = list(Job)
        queue = sorted((*self.tasks, *tasks), key=lambda task: order.index(task.job))
        return replace(self, tasks=tuple(queue))

    def without(self, *tasks: Task) -> Self:
        return replace(self, tasks=tuple(each for each in self.tasks if each not in tasks))

    def noting(self, part: Part, text: str) -> Self:
        return replace(self, lines=(*self.lines, Line(part, text[: limits.NOTE]))[-MOST_LINES:])


@dataclass(frozen=True, slots=True)
class Prompt:
    """What a post-game asks for next. One that is finished has no task."""

    postgame: PostGame
    retinue: "Retinue"
    task: Task | None = None
    fighter: "Fighter | None" = None
    dice: int = 0
    """How many the task rolls."""
    candidates: "tuple[Fighter, ...]" = ()
    """Those whom its menu offers."""
    advances: tuple[tuple[Advancement, int], ...] = ()
    """What `fighter` can buy, and at what price."""


def unfinished(world: Records, retinue_id: int) -> PostGame | None:
    """The oldest that the retinue has yet to finish."""
    its = (each for each in world.all(PostGame) if each.retinue_id == retinue_id)
    return min((each for each in its if not each.finished), key=lambda p: p.id, default=None)


def of_result(world: Records, result_id: int) -> list[PostGame]:
    """Each side's, finished or not."""
    return [each for each in world.all(PostGame) if each.result_id == result_id]
