"""What a change in a fighter's state does to the battle: who has fallen, fled or got up."""

from dataclasses import fields, replace
from typing import Any, TypeVar

from bot.errors import UserError
from bot.rules.events import event
from bot.rules.fields import NOBODY
from bot.rules.noctvale.battle.moves import Edit
from bot.rules.noctvale.battle.state import Play
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import State
from bot.rules.noctvale.result import MOST_FALLS, Fall
from bot.rules.noctvale.rounds import can_activate

F = TypeVar("F", bound=Fighter)


def put(play: Play, new: Fighter, by: int = NOBODY) -> None:
    """`by` is the fighter who struck the blow."""
    old, battle = play.fighters[new.id], play.battle_of(new.id)
    play.put(new)
    if battle is None or old.state is new.state:
        return None
    if new.handler:
        return leave(play, [new] if new.state is not State.ACTIVE else [])
    if new.state is State.OUT and Fall(new.id, by) not in battle.falls:
        play.update(falls=(*battle.falls, Fall(new.id, by))[:MOST_FALLS])
    if not can_activate(new.state):
        return leave(play, play.companions(new))
    side = battle.side_of(new.id)
    if can_activate(old.state) or side is None or new.id in battle.acted:
        return None
    others = any(each.id != new.id for each in play.ready(side))
    if others or (battle.activation and battle.turn == side):
        play.update(risen=tuple(dict.fromkeys((*battle.risen, new.id))))
    else:  # too late: its side has finished
        play.update(acted=(*battle.acted, new.id))
    return None


def leave(play: Play, fighters: list[Fighter]) -> None:
    play.update(escaped=tuple(dict.fromkeys((*play.live.escaped, *(f.id for f in fighters)))))


def make_fit(play: Play, fighter: Fighter) -> None:
    fit = play.put(fighter.fit())
    for each in (each for each in fighter.effects if each not in fit.effects):
        lost = {"source": each.source, "attribute": each.attribute, "amount": each.amount}
        play.tell(event("battle.modifier-ended", who=fighter, **lost))


def change(old: Fighter, new: Fighter) -> dict[str, Any]:
    """For an event: the fighter, with its Wounds or else its state, before and after."""
    before, after = (each.health.wounds or each.state for each in (old, new))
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
