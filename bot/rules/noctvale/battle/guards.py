"""Working out a defence from the sheets. Nothing here rolls a die."""

from dataclasses import dataclass, replace

from bot.rules.events import Event
from bot.rules.noctvale import defence
from bot.rules.noctvale.attack import Attack
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.battle import stages, strikes, triggers
from bot.rules.noctvale.battle.state import Game
from bot.rules.noctvale.defence import Guard
from bot.rules.noctvale.health import State
from bot.rules.noctvale.rows import On

_DEFENDED_WITH = Attribute.MIGHT, Attribute.SKILL, Attribute.DEFENSE


@dataclass(frozen=True, slots=True)
class Defence:
    red: list[int]
    blue: list[int]
    """The Df of each die."""
    remarks: list[Event]
    guard: Guard
    parries: bool
    dodge: bool
    shove: bool


def plan(game: Game, made: Attack, guard: Guard) -> Defence:
    target, at = game.fighters[made.target_id], stages.of_target(On.DEFENCE, made)
    at.by_hand = guard.reason
    flags, guard = triggers.foresee(game, at).flags, made.with_cover(guard)
    if "no cover" in flags:
        guard = replace(guard, cover=False, close_cover=False)
    extra = at.sums["red"], at.sums["blue"]
    red, blue, remarks = defence.dice(
        target, made.keywords, guard, volley=made.order.volley, extra=extra
    )
    active = target.state is State.ACTIVE
    return Defence(
        red=[] if "no red" in flags else red,
        blue=blue,
        remarks=remarks + strikes.shifts(target, *_DEFENDED_WITH) + at.told,
        guard=guard,
        parries=defence.parries(target, made.keywords, ranged=not made.in_melee),
        dodge=active and "no dodge" not in flags,
        shove=active and made.in_melee and "no shove" not in flags,
    )
