"""Working out a defence from the sheets. Nothing here rolls a die."""

from dataclasses import dataclass, replace

from bot.rules.events import Event
from bot.rules.noctvale import defence
from bot.rules.noctvale.attack import Attack
from bot.rules.noctvale.battle import stages, triggers
from bot.rules.noctvale.battle.state import Game
from bot.rules.noctvale.defence import Guard
from bot.rules.noctvale.health import State
from bot.rules.noctvale.rows import On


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
        remarks=remarks + at.told,
        guard=guard,
        parries=defence.parries(target, made.keywords, ranged=made.ranged),
        dodge=active and "no dodge" not in flags,
        shove=active and not made.ranged and "no shove" not in flags,
    )
