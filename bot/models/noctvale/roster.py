"""A retinue as a card shows it."""

from dataclasses import dataclass
from enum import Enum, auto
from zlib import crc32

from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.retinue import Retinue
from bot.rules.noctvale.retinue import Fallen


@dataclass(frozen=True, slots=True)
class Roster:
    retinue: Retinue
    """Its id is `NOBODY` until it is stored."""
    fighters: list[Fighter]
    in_league: bool
    for_commander: bool
    """Whoever looks is its owner, or a GM."""
    for_gm: bool

    @property
    def handle(self) -> int:
        """An id by which a button finds it again."""
        return self.retinue.id or self.fighters[0].id


class Step(Enum):
    """What a player does next, the most pressing first."""

    FIGHT = auto()
    ANSWER = auto()
    WAIT = auto()
    POSTGAME = auto()
    REPORT = auto()
    CHOOSE = auto()
    RECRUIT = auto()
    JOIN = auto()
    CHALLENGE = auto()


@dataclass(frozen=True, slots=True)
class Outlook:
    """A player's retinue, active fighter and battle, as far as they have them."""

    roster: Roster | None
    fighter: Fighter | None
    battle: Battle | None
    step: Step


def key(thing: str | Fallen) -> int:
    """A number by which a menu finds something in the stash, or one of the dead, again."""
    return (
        crc32(str(thing).encode())
        if isinstance(thing, str)
        else thing.fighter_id or key(thing.name)
    )
