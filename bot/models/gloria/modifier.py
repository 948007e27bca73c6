"""A modifier in the campaign's own table."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.models import limits
from bot.models.record import Name, Record, stored
from bot.models.traits import GM_ONLY, AtMost, Export, Traits, Unique, only

SAVED_MODIFIERS = 200


@stored(
    Traits(
        owners=(),
        needs=(),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=None,
        guard=only(GM_ONLY),
        holds=(
            Unique(("name",), "There is already a saved modifier called “{0.name}”."),
            AtMost(SAVED_MODIFIERS, "saved modifiers"),
        ),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class SavedModifier(Record):
    kind: Literal["saved modifier"] = "saved modifier"
    name: Name
    amount: Annotated[int, Field(ge=-limits.MODIFIER_SIZE, le=limits.MODIFIER_SIZE)]

    @property
    def title(self) -> str:
        return self.name


Tick = tuple[SavedModifier, bool]
"""A saved modifier, and whether a TN has it."""
