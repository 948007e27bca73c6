"""What keeps a roll's buttons from acting twice."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from bot.models import limits
from bot.models.record import Record, stored
from bot.models.traits import GM_ONLY, Export, Traits, only


@stored(
    Traits(
        owners=(),
        needs=(),
        secret=False,
        export=Export.WITH_CAMPAIGN,
        expires=limits.BUTTON_LIFE,
        guard=only(GM_ONLY),
        holds=(),
    )
)
@dataclass(frozen=True, slots=True, kw_only=True)
class Pressed(Record):
    """The buttons of one roll that were used. It shares the roll's id."""

    resident: ClassVar[bool] = False

    kind: Literal["pressed"] = "pressed"
    again: bool = False
    heal: bool = False
    harm: bool = False
    read: bool = False
    """A GM has seen this blind roll."""
