"""The dice that a fighter defends with."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.rules.events import Event, event
from bot.rules.fields import Note
from bot.rules.noctvale import gear
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.combat import Pool
from bot.rules.noctvale.edition import BOOK
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import Keyword
from bot.rules.noctvale.health import State

_BLUE_DICE: dict[str, int] = BOOK["defence"]
COVER, CLOSE_COVER, VOLLEY = _BLUE_DICE["cover"], _BLUE_DICE["close_cover"], _BLUE_DICE["volley"]


@dataclass(frozen=True, slots=True)
class Guard:
    """What a defender adds to their pool, and why."""

    red: int = 0
    blue: int = 0
    brace: bool = False
    cover: bool = False
    reason: Note = ""
    close_cover: bool = False
    weapon: Note = ""
    """The one that it holds, if it has not yet attacked with any."""

    @property
    def cover_dice(self) -> int:
        return CLOSE_COVER if self.close_cover else COVER * self.cover


UNGUARDED = Guard()


def dice(
    target: Fighter,
    keywords: Collection[Keyword] = (),
    guard: Guard = UNGUARDED,
    *,
    volley: bool = False,
    extra: tuple[int, int] = (0, 0),
) -> tuple[list[int], list[int], list[Event]]:
    """The Df of each red die and of each blue die, and what went into them.

    `extra` is the red and the blue dice that effects give.
    """
    pierced, sundered = Keyword.PIERCING in keywords, Keyword.SUNDER in keywords
    armor, shield = (
        None if pierced else target.worn,
        None if pierced or sundered else target.shield,
    )
    cover = guard.cover_dice
    braced = guard.brace or Condition.BRACED in target.conditions
    stunned = target.state is State.STUNNED
    red, blue = gear.ARMOR_DICE[armor] if armor else (0, 0)
    pool = Pool(target.value(Attribute.MIGHT), target.value(Attribute.SKILL))
    red, blue = red + extra[0], blue + extra[1]
    pool = pool.plus(red + braced + guard.red, blue + cover + VOLLEY * volley + guard.blue)
    reds, blues = gear.SHIELD_DEFENSE[shield] if shield else ((), ())
    remarks = (
        armor and event("defence.gear", name=armor),
        shield and event("defence.gear", name=shield),
        pierced and (target.worn or target.shield) and event("defence.pierced"),
        sundered and event("defence.sundered"),
        cover and event("defence.cover", blue=cover),
        volley and event("defence.volley", blue=VOLLEY),
        braced and event("defence.braced"),
        stunned and event("defence.stunned"),
        target.value(Attribute.DEFENSE) == 1 and event("defence.forced"),
        (guard.red or guard.blue)
        and event("dice.added", red=guard.red, blue=guard.blue, reason=guard.reason),
    )
    applied = [each for each in remarks if isinstance(each, Event)]
    return _each(target, pool.red, reds), _each(target, 0 if stunned else pool.blue, blues), applied


def parries(target: Fighter, keywords: Collection[Keyword] = (), *, ranged: bool = False) -> bool:
    """True in melee only, if the weapon in the target's hand has Parry and is not sundered."""
    barred = ranged or Keyword.SUNDER in keywords
    return not barred and Keyword.PARRY in target.weapon_in_hand.keywords


def _each(target: Fighter, count: int, first: tuple[int, ...]) -> list[int]:
    shielded = [target.value(Attribute.DEFENSE, extra) for extra in first[:count]]
    return shielded + [target.value(Attribute.DEFENSE)] * (count - len(shielded))
