"""A crafting project."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from bot.models import limits
from bot.models.gloria.character import Character
from bot.models.gloria.scene import Target
from bot.models.record import Id, Live, Name, Note, Person, stored
from bot.models.traits import AtMost, Demand, Export, Records, Standing, Traits, World, owner_or_gm
from bot.models.waiting import GMS, Wait
from bot.rules.gloria.character import Item
from bot.rules.gloria.crafting import MAX_SUCCESSES, Complexity, Cost, Resources, Study
from bot.rules.gloria.skills import Skill

MISHAPS = 10
MISHAP_LENGTH = 200


class Stage(StrEnum):
    PROPOSED = "proposed"
    READY = "ready"
    FAILED = "failed"
    """Waiting for the GM to pick the cost."""
    RESTING = "resting"
    """Waiting for the GM to open the next roll."""
    DONE = "done"


_GMS_TASKS = {
    Stage.PROPOSED: "approve it or change its terms",
    Stage.FAILED: "pick the cost of its failure",
    Stage.RESTING: "open its next roll",
}


def _who_may_change(
    before: "Project | None", after: "Project | None", world: World
) -> Iterable[Demand]:
    """A player proposes and abandons. The terms and the progress are not theirs to write."""
    yield from owner_or_gm(before, after, world)
    if after is None:
        return
    proposal = after.stage is Stage.PROPOSED and not after.target.by_gm
    with_a_new_sheet = not (world.get(Character, after.character_id) or world.campaign.locked)
    if before or not proposal or ((after.margins or after.mishaps) and not with_a_new_sheet):
        reason = f"Only a GM can set the terms or the progress of {after.item}."
        yield Demand(Standing.GM, reason, regainable=before is None)


@stored(
    Traits(
        owners=(),
        needs=("character_id",),
        secret=False,
        export=Export.WITH_SHEET,
        expires=None,
        guard=_who_may_change,
        holds=(
            AtMost(limits.PROJECTS_PER_CHARACTER, "projects for one character", per="character_id"),
        ),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Project(Live):
    """Builds an item, unless it `upgrades` one or is a `study`. It goes with its character."""

    kind: Literal["project"] = "project"
    character_id: Id
    item: Name
    feature: Note = ""
    upgrades: Item | None = None
    replaces: Note = ""
    study: Study | None = None
    skill: Skill
    complexity: Complexity
    resources: Resources
    blueprint: bool = False
    target: Target = field(metadata={"label": "TN"})
    needed: Annotated[int, Field(ge=1, le=MAX_SUCCESSES)]
    margins: tuple[int, ...] = ()
    costs: dict[Cost, int] = field(default_factory=dict)
    mishaps: Annotated[tuple[Note, ...], Field(max_length=MISHAPS)] = ()
    """In the GM's words."""
    bad_failure: bool = False
    stage: Stage = Stage.PROPOSED
    step: int = 0
    """Rises with every change. Buttons carry it, so each acts once."""

    @property
    def title(self) -> str:
        return self.item

    @property
    def shows(self) -> tuple[int, ...]:
        return (self.character_id,) if self.stage is Stage.PROPOSED else ()  # for its chances

    def proposed_by(self, person: Person) -> "Project":
        """Its terms and progress as this person's word, for a GM here to approve."""
        target = replace(self.target, by_gm=False, hidden=False)
        if self.target.by_gm or target.set_by:
            target = replace(target, set_by=person.user_id, setter=person.name)
        return replace(self, stage=Stage.PROPOSED, target=target)

    def waits(self, world: Records) -> Iterable[Wait]:
        crafter, task = world.get(Character, self.character_id), _GMS_TASKS.get(self.stage)
        if crafter is None:
            return
        if task and crafter.npc:
            yield Wait(GMS, f"A project in /craft list: {task}", ping=False)
        elif task:
            yield Wait(GMS, f"{crafter.name}'s {self.item}: {task}")
        elif crafter.owner_id:
            yield Wait(crafter.owner_id, f"{crafter.name}'s {self.item} is ready to roll")


@dataclass(frozen=True, slots=True)
class Plan:
    """The terms that someone typed. What is None keeps its default or its present value."""

    complexity: Complexity | None = None
    resources: Resources | None = None
    tn: int | None = None
    successes: int | None = None


@dataclass(frozen=True, slots=True)
class ProjectOdds:
    """A proposal's chances, from what the whole table may know."""

    tn: int
    """With what lies on the crafter."""
    success: Fraction
    masterwork: Fraction | None
    """None for an upgrade or a study, which has no quality."""


@dataclass(frozen=True, slots=True)
class ProjectView:
    project: Project
    crafter: str
    secret: bool
    made: Item | None = None
    odds: ProjectOdds | None = None
