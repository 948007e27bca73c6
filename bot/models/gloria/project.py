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
from bot.models.record import Id, Live, Name, Note, Person, Record, stored
from bot.models.traits import (
    GM_ONLY,
    UNTOLD,
    AtMost,
    Demand,
    Export,
    Records,
    Standing,
    Traits,
    World,
    only,
    owner_or_gm,
)
from bot.models.waiting import GMS, Wait
from bot.rules.gloria.character import Item
from bot.rules.gloria.crafting import (
    MAX_HELPERS,
    MAX_SUCCESSES,
    Complexity,
    Cost,
    Quality,
    Resources,
    Study,
)
from bot.rules.gloria.skills import Skill

OFFERS = 12
"""Each is two options of one menu."""
MISHAPS = 10
MISHAP_LENGTH = 200


class Stage(StrEnum):
    PROPOSED = "proposed"
    READY = "ready"
    FAILED = "failed"
    """Waiting for the GM to pick the cost."""
    RESTING = "resting"
    """Waiting for the GM to open the next roll."""
    UNAPPRAISED = "unappraised"
    """The item is on the sheet as a functional one, until the GM reveals its quality."""
    DONE = "done"


_GMS_TASKS = {
    Stage.PROPOSED: "approve it or change its terms",
    Stage.FAILED: "pick the cost of its failure",
    Stage.RESTING: "open its next roll",
    Stage.UNAPPRAISED: "reveal its quality",
}


def _who_may_change(
    before: "Project | None", after: "Project | None", world: World
) -> Iterable[Demand]:
    """A player proposes, abandons and offers help. The terms and the progress are not theirs."""
    if before and after and replace(after, offer_ids=before.offer_ids) == before:
        for helper_id in set(before.offer_ids) ^ set(after.offer_ids):
            helper = world.get(Character, helper_id)
            yield from owner_or_gm(helper, helper, world)
        return
    yield from owner_or_gm(before, after, world)
    if after is None:
        return
    proposal = after.stage is Stage.PROPOSED and not after.target.by_gm
    appraisal = after.stage is Stage.UNAPPRAISED and not after.target.by_gm
    with_a_new_sheet = not (world.get(Character, after.character_id) or world.campaign.locked)
    if (
        before
        or not (proposal or appraisal)
        or ((after.margins or after.mishaps) and not with_a_new_sheet)
    ):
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
    veiled: bool = False
    """A success was against a hidden TN, so `margins` does not tell how well it went."""
    offer_ids: Annotated[tuple[Id, ...], Field(max_length=OFFERS)] = field(
        default=(), metadata=UNTOLD
    )
    helper_ids: Annotated[tuple[Id, ...], Field(max_length=MAX_HELPERS)] = field(
        default=(), metadata=UNTOLD
    )
    """The characters whose offers a GM has accepted."""
    stage: Stage = Stage.PROPOSED
    step: int = 0
    """Rises with every change. Buttons carry it, so each acts once."""

    @property
    def title(self) -> str:
        return self.item

    def described(self, world: Records) -> str:
        return f"the project “{self.item}”"

    @property
    def shows(self) -> tuple[int, ...]:
        crafter = (self.character_id,) if self.stage is Stage.PROPOSED else ()  # for its chances
        return (*crafter, *self.offer_ids, *self.helper_ids)

    @property
    def builds(self) -> bool:
        """Whether it ends in a new item, which has a quality."""
        return not (self.upgrades or self.study)

    @property
    def finished(self) -> bool:
        return self.stage in (Stage.UNAPPRAISED, Stage.DONE)

    @property
    def takes_help(self) -> bool:
        return not self.finished and len(self.helper_ids) < MAX_HELPERS

    def made(self, quality: Quality) -> Item:
        return Item(self.item, quality, (self.feature,) if self.feature else ())

    def proposed_by(self, person: Person) -> "Project":
        """Its terms and progress as this person's word, for a GM here to approve."""
        target = replace(self.target, by_gm=False, hidden=False)
        if self.target.by_gm or target.set_by:
            target = replace(target, set_by=person.user_id, setter=person.name)
        # Finished work has nothing left to approve, and its item is already on the sheet.
        return replace(self, stage=self.stage if self.finished else Stage.PROPOSED, target=target)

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
        offers = (world.get(Character, each) for each in self.offer_ids if self.takes_help)
        for helper in filter(None, offers):
            yield Wait(GMS, f"{helper.name} offers to help with {self.item}: accept or decline")


@stored(
    Traits(
        owners=(),
        needs=("project_id", "character_id"),
        secret=True,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=only(GM_ONLY),
        holds=(AtMost(1, "sets of hidden margins for one project", per="project_id"),),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class HiddenMargins(Record):
    """A project's margins over hidden TNs, by their place among all its margins."""

    kind: Literal["hidden margins"] = "hidden margins"
    project_id: Id
    character_id: Id
    margins: Annotated[dict[int, int], Field(max_length=MAX_SUCCESSES)] = field(
        default_factory=dict
    )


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
    helpers: tuple[str, ...] = ()
    offers: tuple[tuple[int, str], ...] = ()
    """The id and name of each character who waits for a GM's answer."""
    parted: bool = False
    """The item had left the sheet before its quality was revealed."""
