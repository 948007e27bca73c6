"""A crafting project."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from bot.models.gloria.character import Item
from bot.models.gloria.scene import Target
from bot.models.record import Id, Name, Note, Record
from bot.rules.gloria.crafting import MAX_SUCCESSES, Complexity, Cost, Resources, Study
from bot.rules.gloria.skills import Skill


class Stage(StrEnum):
    PROPOSED = "proposed"
    READY = "ready"
    FAILED = "failed"
    """Waiting for the GM to pick the cost."""
    RESTING = "resting"
    """Waiting for the GM to open the next roll."""
    DONE = "done"


@dataclass(frozen=True, slots=True, kw_only=True)
class Project(Record):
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
    target: Target
    needed: Annotated[int, Field(ge=1, le=MAX_SUCCESSES)]
    margins: tuple[int, ...] = ()
    costs: dict[Cost, int] = field(default_factory=dict)
    bad_failure: bool = False
    stage: Stage = Stage.PROPOSED
    step: int = 0
    """Rises with every change. Buttons carry it, so each acts once."""

    @property
    def depends_on(self) -> tuple[int, ...]:
        return (self.character_id,)


@dataclass(frozen=True, slots=True)
class Plan:
    """The terms that someone typed. What is None keeps its default or its present value."""

    complexity: Complexity | None = None
    resources: Resources | None = None
    tn: int | None = None
    successes: int | None = None


@dataclass(frozen=True, slots=True)
class ProjectView:
    project: Project
    crafter: str
    secret: bool
    made: Item | None = None
