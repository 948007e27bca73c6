"""What lies on a fighter for a while: conditions, modifiers, and the tags that effects leave."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from bot.rules import limits
from bot.rules.fields import NOBODY, Bound, Id, Name, Note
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


MOST_TAGS = 60
MOST_COUNTED = 100
USED, SPENT = "used", "spent"
"""The labels for a limit that is reached, and for gear that is gone."""


class Until(StrEnum):
    ACTION = "action"
    ACTIVATION = "activation"
    """The end of its bearer's."""
    TURN = "turn"
    """The end of anyone's activation."""
    NEXT = "next"
    """Whoever laid it next activates, or a whole round goes by."""
    ROUND = "round"
    BATTLE = "battle"
    AFTER = "after"
    """The post-game reads it."""
    ALWAYS = "always"


@dataclass(frozen=True, slots=True)
class Tag:
    """What the row of this name has left on a fighter. The row says what the label does."""

    name: Name
    label: Note = ""
    until: Until = Until.BATTLE
    by: Id = NOBODY
    left: Annotated[int, Bound(ge=1, le=100)] = 1
    """How many times `until` must come."""
    count: Annotated[int, Bound(ge=1, le=MOST_COUNTED)] = 1

    def __str__(self) -> str:
        about = self.label + f" ×{self.count}" * (self.count > 1)
        return f"{self.name} ({about})" if about else self.name


PLAIN = Tag("No effects")
"""On each fighter of a battle that began in a release that applied none."""


@dataclass(frozen=True, slots=True)
class Tie:
    """The weapon that a poison, Silver or the like is on."""

    name: Name
    weapon: Name
    option: Note = ""

    def __str__(self) -> str:
        return f"{self.name} on {self.weapon}" + f" ({self.option})" * bool(self.option)
