"""What lies on a fighter for a while: conditions and modifiers."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from bot.rules import limits
from bot.rules.fields import Bound, Name
from bot.rules.noctvale.attributes import Attribute


class Condition(StrEnum):
    BLEEDING = "Bleeding"
    BLINDED = "Blinded"
    BRACED = "Braced"
    BROKEN = "Broken"
    HIDDEN = "Hidden"


class Lasts(StrEnum):
    ROUND = "round"
    BATTLE = "battle"
    ALWAYS = "always"


@dataclass(frozen=True, slots=True)
class Effect:
    """A named modifier to one attribute."""

    attribute: Attribute
    amount: Annotated[int, Bound(ge=-limits.MODIFIER_SIZE, le=limits.MODIFIER_SIZE)]
    source: Name
    lasts: Lasts = Lasts.BATTLE

    def __str__(self) -> str:
        return f"{self.source} ({self.attribute} {self.amount:+})"
