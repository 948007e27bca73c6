"""Wounds, the four states, and Affliction."""

from dataclasses import dataclass
from enum import StrEnum

from bot.rules.noctvale.attributes import Attribute

AFFLICTIONS = ("Weakened", "Enfeebled", "Withered")
_AFFLICTED = (Attribute.MIGHT, Attribute.SKILL, Attribute.MOVEMENT)


class State(StrEnum):
    ACTIVE = "Active"
    DOWNED = "Downed"
    STUNNED = "Stunned"
    OUT = "Out of Action"


@dataclass(frozen=True, slots=True)
class Health:
    """Wounds left, and the state. Only an Active fighter has any left, and one may have none."""

    wounds: int
    state: State = State.ACTIVE

    def __str__(self) -> str:
        return f"{self.wounds} W" if self.state is State.ACTIVE else self.state.value


def afflicts(attribute: Attribute, tokens: int) -> bool:
    """Whether so many tokens take 1 from the attribute."""
    return attribute in _AFFLICTED[:tokens]


def wound(health: Health, hits: int, *, impact: bool = False) -> Health:
    """Apply one attack's unblocked hits, all together."""
    if hits == 0:
        return health
    if health.state is not State.ACTIVE:
        return Health(0, State.STUNNED if health.state is State.DOWNED else State.OUT)
    if hits < health.wounds:
        return Health(health.wounds - hits)
    return Health(0, State.DOWNED if hits == health.wounds and not impact else State.STUNNED)


def recover(face: int) -> Health:
    """A Downed fighter's own roll. A 6 also gives an action."""
    if face >= 4:
        return Health(1)
    return Health(0, State.STUNNED if face == 1 else State.DOWNED)


def help_up(health: Health, face: int) -> Health:
    """A friend's roll for a Downed or Stunned fighter."""
    if face == 6:
        return Health(1)
    if face >= 4:
        return Health(0, State.DOWNED)
    return Health(0, State.OUT) if face == 1 else health


def mend(health: Health, full: int) -> Health:
    """The Heal spell: one step up, or one Wound back for an Active fighter."""
    if health.state is State.OUT:
        return health
    if health.state is State.STUNNED:
        return Health(0, State.DOWNED)
    return Health(min(full, health.wounds + 1))


def hurls(attack: int, defence: int, defender: State) -> bool:
    """Whether a Hurl's total wins. A tie goes to a defender who is on their feet."""
    return attack > defence or (attack == defence and defender is not State.ACTIVE)
