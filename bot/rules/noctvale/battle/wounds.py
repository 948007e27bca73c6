"""What a change in a fighter's state does to the battle: who has fallen, fled or got up."""

from collections.abc import Collection
from dataclasses import fields, replace
from typing import Any, TypeVar

from bot.errors import UserError
from bot.rules.events import event
from bot.rules.fields import NOBODY
from bot.rules.noctvale.battle import tags, triggers
from bot.rules.noctvale.battle.moments import Moment
from bot.rules.noctvale.battle.moves import Edit
from bot.rules.noctvale.battle.state import Battle, Play
from bot.rules.noctvale.effects import Tag, Until
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import Health, State, wound
from bot.rules.noctvale.result import MOST_FALLS, Fall
from bot.rules.noctvale.rounds import can_activate
from bot.rules.noctvale.rows import On

F = TypeVar("F", bound=Fighter)
_ORDER = list(State)
_FLED = Tag("Companions", "fled", Until.AFTER)


def put(play: Play, new: Fighter, by: int = NOBODY, words: Collection[str] = ()) -> None:
    """`by` is the fighter who struck the blow, and `words` say what kind it was."""
    old = play.fighters[new.id]
    if instead := new.bearing.becomes.get(new.state):
        new = replace(new, health=new.settled(new.health))
        play.tell(triggers.reminder(instead[1], new))
    play.put(new)
    if old.state is new.state:
        return
    if battle := play.battle_of(new.id):
        _in_battle(play, battle, old, new, by)
    if _ORDER.index(new.state) > _ORDER.index(old.state):
        triggers.fire(play, Moment(On.FELLED, new.id, by, {new.state, *words}), tell=True)
    elif new.state is State.ACTIVE:
        triggers.fire(play, Moment(On.RISEN, new.id), tell=True)


def losing(play: Play, fighter_id: int, count: int) -> Fighter:
    """With Wounds lost to no attack, and so with no defence. The caller stores it."""
    at = Moment(On.DAMAGE, fighter_id)
    at.sums["wounds"] = count
    spared = "spared" in triggers.fire(play, at, tell=True).flags
    fighter = play.fighters[fighter_id]
    return replace(fighter, health=Health(1) if spared else wound(fighter.health, count))


def become(play: Play, new: Fighter, source: str, by: int = NOBODY) -> None:
    """With the health that the effect of this name gives it."""
    old = play.fighters[new.id]
    if old.health != new.health and old.state is not State.OUT:
        play.tell(event("effect.health", name=source, **change(old, new)))
        put(play, new, by)


def remove(play: Play, fighter_id: int, source: str, by: int = NOBODY) -> None:
    """Straight to Out of Action."""
    become(play, replace(play.fighters[fighter_id], health=Health(0, State.OUT)), source, by)


def _in_battle(play: Play, battle: Battle, old: Fighter, new: Fighter, by: int) -> None:
    if new.handler:
        return leave(play, [new] if new.state is not State.ACTIVE else [])
    if new.state is State.OUT and Fall(new.id, by) not in battle.falls:
        play.update(falls=(*battle.falls, Fall(new.id, by))[:MOST_FALLS])
    if not can_activate(new.state):
        fleeing = play.companions(new)
        for each in fleeing:
            tags.lay(play, each.id, _FLED)
        return leave(play, fleeing)
    side = battle.side_of(new.id)
    if can_activate(old.state) or side is None or new.id in battle.acted:
        return None
    others = any(each.id != new.id for each in play.ready(side))
    if others or (battle.activation and battle.turn == side):
        play.update(risen=tuple(dict.fromkeys((*battle.risen, new.id))))
    else:  # too late: its side has finished
        play.update(acted=(*battle.acted, new.id))
    return None


def has_fled(fighter: Fighter) -> bool:
    """Whether it is a companion that fell, or whose handler did. It counts as Out of Action."""
    return bool(fighter.handler) and (fighter.state is not State.ACTIVE or _FLED in fighter.tags)


def leave(play: Play, fighters: list[Fighter]) -> None:
    play.update(escaped=tuple(dict.fromkeys((*play.live.escaped, *(f.id for f in fighters)))))


def make_fit(play: Play, fighter: Fighter) -> None:
    fit = play.put(fighter.fit())
    for each in (each for each in fighter.effects if each not in fit.effects):
        lost = {"source": each.source, "attribute": each.attribute, "amount": each.amount}
        play.tell(event("battle.modifier-ended", who=fighter, **lost))


def change(old: Fighter, new: Fighter) -> dict[str, Any]:
    """For an event: the fighter, with its Wounds or else its state, before and after."""
    before, after = (each.health.wounds or each.settled(each.health).state for each in (old, new))
    return {"who": old, "before": before, "after": after}


def edited(fighter: F, edit: Edit) -> F:
    """With the parts that the edit changed, if they are still as it found them."""
    parts = differences(Fighter, edit.old, edit.new)
    if any(getattr(fighter, name) != getattr(edit.old, name) for name in parts):
        raise UserError(f"{fighter.name}'s sheet is no longer as it was then.")
    return replace(fighter, **parts)


def differences(kind: type, old: object, new: object) -> dict[str, Any]:
    """Of the fields that the kind has, as a stored record may have more."""
    values = ((each.name, getattr(new, each.name)) for each in fields(kind))
    return {name: value for name, value in values if getattr(old, name) != value}
