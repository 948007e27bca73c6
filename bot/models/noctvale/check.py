"""A fighter's attribute check."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from bot.models import limits
from bot.models.record import Id, Name, Note, Record, stored
from bot.models.traits import Export, Traits, owner_or_gm
from bot.rules.events import Event
from bot.rules.noctvale.attributes import Attribute, Die


@stored(
    Traits(
        owners=(),
        needs=("fighter_id",),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=limits.BUTTON_LIFE,
        guard=owner_or_gm,
        holds=(),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Check(Record):
    """An attribute check, kept for its one reroll."""

    resident: ClassVar[bool] = False

    kind: Literal["check"] = "check"
    fighter_id: Id
    name: Name
    attribute: Attribute
    value: int
    modifier: int
    note: Note = ""
    die: Die | None
    """None if an effect passed it with no roll."""
    facts: tuple[Note, ...] = ()
    effects: tuple[Event, ...] = ()
    offers_stones: bool = False

    @property
    def passed(self) -> bool:
        return self.die is None or self.die.passed
