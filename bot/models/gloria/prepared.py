"""A scene that a GM has prepared, to lay out in any channel."""

import zlib
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from bot.models import limits
from bot.models.gloria.fight import SIDE, Foes
from bot.models.gloria.fight_view import FightView
from bot.models.gloria.scene import Target
from bot.models.record import NOBODY, Id, Name, Record, stored
from bot.models.traits import GM_ONLY, AtMost, Export, Traits, Unique, only

SCENES = 100


@dataclass(frozen=True, slots=True)
class PreparedFoes(Foes):
    character_id: Id = NOBODY
    """The NPC whose sheet they use. If that is deleted, they come without one."""


@dataclass(frozen=True, slots=True)
class PreparedFight:
    name: Name
    test: Name
    foes: Annotated[tuple[PreparedFoes, ...], Field(max_length=SIDE)]
    reroll: bool = False

    @property
    def key(self) -> int:
        """What a menu of these foes carries, so that an old one removes nobody."""
        return zlib.crc32(repr(self.foes).encode())

    def __str__(self) -> str:
        return f"{self.name} against {', '.join(each.name for each in self.foes)}"


@stored(
    Traits(
        owners=(),
        needs=(),
        secret=True,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=only(GM_ONLY),
        holds=(
            Unique(("name",), "There is already a scene called “{0.name}”."),
            AtMost(SCENES, "saved scenes"),
        ),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class PreparedScene(Record):
    kind: Literal["scene"] = "scene"
    name: Name
    text: Annotated[str, Field(max_length=limits.STORY)] = ""
    """The words to read out."""
    target: Target | None = field(default=None, metadata={"label": "TN"})
    """In nobody's name, until a GM starts the scene."""
    fight: PreparedFight | None = None

    @property
    def title(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Started:
    """A scene, and what it has put in front of the table."""

    scene: PreparedScene
    shown: Target | None
    """Its TN, unless that is hidden."""
    replaced: Target | None
    fight: FightView | None
