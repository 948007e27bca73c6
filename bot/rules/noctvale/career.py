"""The marks that battles and training leave on a fighter."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated

from bot.rules import limits
from bot.rules.fields import Bound, Name
from bot.rules.noctvale.advances import Advancement, Training, title
from bot.rules.noctvale.attributes import CAMPAIGN_CEILING, Attribute

MOST_MARKS = 100
"""Of injuries, and of advances, on one fighter."""
MOST_MISSED = 100
MOST_PRICE = 100
FEAR = "Fear"


@dataclass(frozen=True, slots=True)
class Injury:
    """A lasting result of a table. It is already counted in the fighter's profile."""

    name: Name
    attribute: Attribute | None = None
    amount: Annotated[int, Bound(ge=-1, le=1)] = 0
    """What it really did, so that a cure gives back no point that was never lost."""
    doom: bool = False
    fear: bool = False

    def __str__(self) -> str:
        change = f"{self.attribute} {self.amount:+}" if self.amount else self.attribute
        effects = ", ".join(filter(None, (change, "causes Fear" * self.fear)))
        return f"{self.name} ({effects})" if effects else self.name


@dataclass(frozen=True, slots=True)
class Advance:
    """A purchase with XP. It is already counted in the fighter's profile."""

    advancement: Advancement
    price: Annotated[int, Bound(ge=0, le=MOST_PRICE)]
    choice: Annotated[str, Bound(max_length=limits.NAME)] = ""
    """The feat, or a Caster's spell."""
    lowered: Attribute | None = None

    def __str__(self) -> str:
        if isinstance(self.advancement, Training):
            return ": ".join(filter(None, (self.advancement, self.choice)))
        lowered = f", {self.lowered.full_name} -1" if self.lowered else ""
        return f"{title(self.advancement)} +1{lowered}"


def shifts(marks: Iterable[Injury | Advance]) -> Counter[Attribute]:
    """What these have done to each attribute, in all."""
    net = Counter[Attribute]()
    for mark in marks:
        if isinstance(mark, Injury):
            net.update({mark.attribute: mark.amount} if mark.attribute else {})
        elif isinstance(mark.advancement, Attribute):
            net[mark.advancement] += 1
            net.subtract([mark.lowered] if mark.lowered else [])
    return net


def shifted(value: int, amount: int) -> int:
    """Losses stop at 1, and gains at the ceiling."""
    return max(1, min(value + amount, max(value, CAMPAIGN_CEILING)))


def reshaped(
    base: Mapping[Attribute, int], had: Iterable[Injury | Advance], has: Iterable[Injury | Advance]
) -> dict[Attribute, int]:
    """A profile that counts the marks in `had`, as it is with those in `has` instead."""
    old, new = shifts(had), shifts(has)

    def value(attribute: Attribute) -> int:
        now = base[attribute]
        # What began above the ceiling, such as a Keen's Movement, may return there.
        ceiling = min(limits.FIGHTER_VALUE, max(CAMPAIGN_CEILING, now, now - old[attribute]))
        return max(1, min(now - old[attribute] + new[attribute], ceiling))

    return {attribute: value(attribute) for attribute in base}
