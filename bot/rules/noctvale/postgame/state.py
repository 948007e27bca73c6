"""A post-game: the facts of its battle, the answers given so far, and what is still to do."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Self

from bot.rules import limits
from bot.rules.events import Event
from bot.rules.fields import NOBODY, Bound, Id, Note, name_of
from bot.rules.noctvale import league
from bot.rules.noctvale.advances import Advancement
from bot.rules.noctvale.after import Names, Snapshot
from bot.rules.noctvale.attributes import SIDES
from bot.rules.noctvale.battle import summons
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.league import Outcome
from bot.rules.noctvale.result import MOST_ON_THE_FIELD, Loot, SideIndex
from bot.rules.noctvale.retinue import Balance, Retinue
from bot.rules.noctvale.rows import On

MOST_LINES = 150
SUMMONED = summons.SUMMONED.label
Total = Annotated[int, Bound(ge=0, le=2 * SIDES)]
Ids = Annotated[tuple[Id, ...], Bound(max_length=MOST_ON_THE_FIELD)]


class Job(StrEnum):
    """In the order in which they are done."""

    REWARD = "reward"
    LOOT = "loot"
    HORN = "horn"
    TALLY = "tally"
    """How often something was used, which only a real table must say."""
    CLAIM = "claim"
    """Whether one of the Damned was claimed, likewise."""
    BINDING = "binding"
    ATTRIBUTE = "attribute"
    CASUALTY = "casualty"
    CAPTURE = "capture"
    HOMECOMING = "homecoming"
    COMPANION = "companion"
    DOOM = "doom"
    LOCATION = "location"
    SURVIVAL = "survival"
    SECOND_ROLL = "second-roll"
    KEEP = "keep"
    SURVIVOR = "survivor"
    TRAP = "trap"
    ECONOMY = "economy"
    SALE = "sale"
    MARKET = "market"
    EXPERIENCE = "experience"
    ADVANCE = "advance"
    # These ask nothing.
    SPENT = "spent"
    CLAIMED = "claimed"
    JOINS = "joins"
    HEIRLOOM = "heirloom"
    UNPAID = "unpaid"


class Part(StrEnum):
    """The parts of the report."""

    REWARDS = "rewards"
    CASUALTIES = "casualties"
    CAPTIVES = "captives"
    SUMMONS = "summons"
    SURVIVAL = "survival"
    GEAR = "gear"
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
    mishap: bool = False
    """It comes of the Survival roll, and not of the battle."""
    because: Names = ()
    """The rows that led to it, in order."""
    dice: Annotated[int, Bound(ge=0, le=100)] = 0
    """How many it is of, if it only completes the roll before it."""
    times: Annotated[int, Bound(ge=0, le=100)] = 0
    """How often a pact was used. For a tally, the most that it can be."""

    @property
    def row(self) -> Outcome:
        """The one that left this choice."""
        return TABLES.get(self.table or self.job, {}).get(self.total, Outcome())


@dataclass(frozen=True, slots=True)
class Answer:
    """How a task was done. An older release kept only some of this."""

    task: Task
    faces: Annotated[tuple[Annotated[int, Bound(ge=1, le=SIDES)], ...], Bound(max_length=100)] = ()
    real: bool = False
    total: Total = 0
    """What the table is read at. For a trap, the unblocked hits."""
    falls: bool = False
    """To the trap."""
    fighter_id: Id = NOBODY
    choice: Note = ""
    passed: bool = False
    """For Binding, whose caster is `fighter_id`."""
    by: Names = ()
    """The rows that changed its total."""


@dataclass(frozen=True, slots=True)
class Line:
    part: Part
    text: Event | Note
    task: Task | None = None
    """What it reports, if a correction can take that back."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Member:
    """What the steps need to know of a fighter who took part."""

    fighter_id: Id
    active: bool
    escaped: bool
    out: bool
    xp: Annotated[int, Bound(ge=0, le=limits.XP)]
    companion: bool = False


@dataclass(frozen=True, kw_only=True)
class PostGame:
    id: Id
    side: SideIndex = 0
    winner: SideIndex | None = None
    opponent_id: Id = NOBODY
    opponent: Note = field(default="", metadata=name_of("opponent_id"))
    scenario: Note = ""
    location: Note = ""
    loot: Loot = field(default_factory=Loot)
    leader_ids: Ids = ()
    """The enemy's, as an older release's result does not mark them."""
    members: Annotated[tuple[Member, ...], Bound(max_length=MOST_ON_THE_FIELD)] = ()
    horn_id: Id | None = None
    """Who escaped with the Horn, or nobody. None if the players must say."""
    summons: Annotated[tuple[Member, ...], Bound(max_length=MOST_ON_THE_FIELD)] = ()
    snapshots: Annotated[tuple[Snapshot, ...], Bound(max_length=2 * MOST_ON_THE_FIELD)] = ()
    """An older release kept none, so its post-games apply no effects."""
    real_table: bool = False
    freed_id: Id = NOBODY
    """With this there was no battle, and all that it holds is a freed captive's roll."""

    answers: Annotated[tuple[Answer, ...], Bound(max_length=20 * MOST_ON_THE_FIELD)] = ()
    """One that a corrected result has no use for is kept, so that no die is rolled twice."""
    taken_ids: Ids = ()
    escort_ids: Ids = ()
    slain_foe_ids: Ids = ()
    """Those of the enemy's Slain whose bodies its summons rose from."""
    to_market: bool = False
    tasks: Annotated[tuple[Task, ...], Bound(max_length=6 * MOST_ON_THE_FIELD)] = ()
    lines: Annotated[tuple[Line, ...], Bound(max_length=MOST_LINES)] = ()
    unrolled_ids: Ids = ()
    """Those who were deleted with a roll to make, when it was finished without them."""
    purse: tuple[Balance, Balance] = (0, 0)
    """The treasury's Crowns and Relics at the end."""

    @property
    def finished(self) -> bool:
        return not self.tasks

    @property
    def won(self) -> bool:
        return self.winner == self.side

    @property
    def prize(self) -> Outcome:
        """The scenario's reward, if it is the winner."""
        return league.scenario(self.scenario).reward if self.won else Outcome()

    @property
    def place(self) -> str:
        """Where it was fought: as the result says, or as the winner did if the book lacks that."""
        picked = None if self.location in league.SURVIVAL else self.answer(Job.LOCATION)
        return picked.choice if picked and self.won else self.location

    @property
    def column(self) -> str:
        return self.place if self.won and self.place in league.LOCATIONS else league.GENERIC

    @property
    def horn_bearers(self) -> list[int]:
        """Who can have escaped with the horn, if that earns XP."""
        if not (self.won and league.scenario(self.scenario).horn_xp):
            return []
        standing = [each for each in self.members if not (each.out or each.companion)]
        standing = [each for each in standing if not self.unpaid(each.fighter_id)]
        if self.horn_id is not None:
            return [m.fighter_id for m in standing if m.escaped and m.fighter_id == self.horn_id]
        return [each.fighter_id for each in [m for m in standing if m.escaped] or standing]

    @property
    def may_go_to_market(self) -> bool:
        return not (self.freed_id or self.to_market)

    def of(self, fighter_id: int) -> Snapshot:
        found = (each for each in self.snapshots if each.fighter_id == fighter_id)
        return next(found, None) or Snapshot(fighter_id=fighter_id)

    def unpaid(self, fighter_id: int) -> list[str]:
        """The rows that keep a fighter from XP, gear and rewards."""
        return self.of(fighter_id).sets(On.AFTER, "unpaid")

    def answer(self, job: Job) -> Answer | None:
        return next((each for each in self.answers if each.task.job is job), None)

    def noting(self, part: Part, text: Event, task: Task | None = None) -> Self:
        return replace(self, lines=(*self.lines, Line(part, text, task))[-MOST_LINES:])


@dataclass(frozen=True, slots=True)
class Roll:
    faces: tuple[int, ...] = ()
    """Empty to have them rolled."""
    real: bool = False


@dataclass(frozen=True, slots=True)
class Proceed:
    """Takes a step that has no dice, or passes over a choice that may be left."""


@dataclass(frozen=True, slots=True)
class Pick:
    value: int | str
    """A fighter's id, an attribute, a location, or how many Relics to sell."""


@dataclass(frozen=True, slots=True)
class SetAside:
    """Says who was taken captive, or who escorts. It can be said again until the step is done."""

    ids: frozenset[int]


@dataclass(frozen=True, slots=True)
class Buy:
    fighter_id: int
    advancement: Advancement
    choice: str = ""
    """The feat, the spell, or the attribute to lower."""


@dataclass(frozen=True, slots=True)
class AddReward:
    """One that the players agreed, beyond the book's."""

    gain: Loot
    xp: int = 0
    earner_ids: frozenset[int] = frozenset()
    reason: str = ""


@dataclass(frozen=True, slots=True)
class GoToMarket:
    """Adds the Shadow Market's roll to the steps, even once they are finished."""


Move = Roll | Proceed | Pick | SetAside | Buy | AddReward | GoToMarket


@dataclass(frozen=True, slots=True)
class State:
    """A post-game with the sheets that it acts on, as they are now."""

    postgame: PostGame
    retinue: Retinue
    fighters: dict[int, Fighter]
    """By id: the retinue's, and any who took part and have since moved to another."""
    moved: frozenset[int] = frozenset()
    freed: frozenset[int] = frozenset()
    """Those whose captivity from this battle, if they had one, is over."""
    slain: dict[int, Fighter] = field(default_factory=dict)
    """As they died. Only a correction needs them."""
    moves: tuple[Move, ...] = ()
    """Those made since it was begun or loaded, with their faces, for `replay`."""

    @property
    def roster(self) -> list[Fighter]:
        return [f for f in self.fighters.values() if not (f.id in self.moved or f.summoned)]

    @property
    def veterans(self) -> list[Fighter]:
        """Those who took part and are still there, companions aside."""
        ids = (each.fighter_id for each in self.postgame.members if not each.companion)
        return [self.fighters[each] for each in ids if each in self.fighters]

    def having(self, *fighters: Fighter) -> Self:
        return replace(self, fighters=self.fighters | {each.id: each for each in fighters})

    def noting(self, part: Part, text: Event, task: Task | None = None) -> Self:
        return replace(self, postgame=self.postgame.noting(part, text, task))


Played = tuple[State, list[Event]]
