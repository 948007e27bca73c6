"""A fighter's rolls of one die: a check, and getting back up."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from bot.models import limits
from bot.models.record import Id, Name, Note, Record, stored
from bot.models.traits import Export, Traits, owner_or_gm
from bot.rules.noctvale.attributes import Attribute, Die
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import Health


@dataclass(frozen=True, slots=True)
class Rising:
    """A roll to Recover or to Help."""

    fighter: "Fighter"
    before: Health
    label: str
    face: int
    extra_action: bool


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
    die: Die
