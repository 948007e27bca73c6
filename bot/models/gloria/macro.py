"""A roll that someone has saved under a name of their own."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.models import limits
from bot.models.record import NOBODY, Id, Name, Note, Record, stored
from bot.models.traits import AtMost, Export, Traits, Unique, owner_or_gm

MACROS_PER_PLAYER = 50


@stored(
    Traits(
        owners=("owner_id",),
        needs=("character_id",),
        secret="by_gm",
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=owner_or_gm,
        holds=(
            Unique(("owner_id", "name"), "There is already a macro called “{0.name}”."),
            AtMost(MACROS_PER_PLAYER, "macros for one player", per="owner_id"),
        ),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Macro(Record):
    kind: Literal["macro"] = "macro"
    name: Name
    roll: Note
    """A test's name, or with `dice` an expression."""
    dice: bool = False
    modifiers: Note = ""
    """As typed, so that a saved modifier counts for what it is worth on the day."""
    bonus: Annotated[int, Field(ge=-limits.MODIFIER_SIZE, le=limits.MODIFIER_SIZE)] = 0
    character_id: Id = NOBODY
    """Without one, it rolls for whoever its owner is playing."""
    by_gm: bool = False
    """A GM's shortcuts can tell what they have planned."""

    @property
    def title(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class MacroView:
    macro: Macro
    character: str
