"""How a battle bears on its fighters: who may command them, and who is yet to act."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.errors import Stale, UserError
from bot.models.change import Topic
from bot.models.noctvale import battle as battles
from bot.models.noctvale import permissions
from bot.models.noctvale.attack import Attack
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Fighter
from bot.models.record import NOBODY, Record
from bot.rules.events import Event
from bot.rules.noctvale.health import State
from bot.rules.noctvale.result import MOST_FALLS, Fall
from bot.rules.noctvale.rounds import can_activate, is_routing
from bot.services import guard, sheets
from bot.services.noctvale.battle import endings
from bot.services.scope import Scope


def battle_of(scope: Scope, fighter: Fighter) -> Battle | None:
    """The battle that a fighter is in now."""
    return battles.battle_of(scope, fighter.id)


def plays_in(battle: Battle, user_id: int) -> bool:
    """Whether a user leads either side."""
    return user_id in battle.player_ids


def require_command(scope: Scope, fighter: Fighter) -> Fighter:
    """Its owner may command a fighter, and so may a GM who is not fighting against it."""
    sheets.require_control(scope, fighter)
    guard.require(scope, list(permissions.against_an_opponent(fighter, scope)))
    return fighter


def require_out_of_battle(scope: Scope, fighter: Fighter) -> None:
    """For what is done between battles."""
    if battle_of(scope, fighter):
        raise UserError(permissions.in_battle(fighter).reason)


def roster(scope: Scope, battle: Battle, side: int) -> list[Fighter]:
    """The fighters that one side mustered, less any deleted since."""
    found = (scope.get(Fighter, fighter_id) for fighter_id in battle.sides[side].fighter_ids)
    return [fighter for fighter in found if fighter]


def on_field(battle: Battle, fighters: list[Fighter]) -> list[Fighter]:
    """Those who are neither Out of Action nor escaped."""
    return [f for f in fighters if f.state is not State.OUT and f.id not in battle.escaped]


def among(fighters: Iterable[Fighter], ids: Collection[int], gone: str) -> list[Fighter]:
    """Those picked in a menu. `gone` is the refusal if one is no longer among them."""
    found = [each for each in fighters if each.id in ids]
    if len(found) != len(ids):
        raise Stale(gone)
    return found


def everyone(scope: Scope, battle: Battle) -> list[Fighter]:
    """Both rosters, and then the neutrals."""
    found = (scope.get(Fighter, each) for each in battle.fighter_ids + battle.neutral_ids)
    return [fighter for fighter in found if fighter]


def companions(fighters: list[Fighter], handler: Fighter) -> list[Fighter]:
    """Those among these fighters who follow the handler."""
    return [each for each in fighters if each.handler and each.follows(handler)]


def ready(scope: Scope, battle: Battle, side: int) -> list[Fighter]:
    """Those who have yet to activate in this round. A companion acts after its handler instead."""
    present = on_field(battle, roster(scope, battle, side)) if battle.live else []
    return [f for f in present if can_activate(f.state) and not (f.handler or f.id in battle.acted)]


def to_act(scope: Scope, battle: Battle) -> int | None:
    """The side whose turn it is; None once nobody is left to activate."""
    if battle.activation:
        return battle.turn
    return next((s for s in (battle.turn, 1 - battle.turn) if ready(scope, battle, s)), None)


def routing(scope: Scope, battle: Battle, side: int) -> bool:
    """Companions and the summoned count neither as starting fighters nor as losses."""
    later = battle.sides[side].summoned_ids
    starting = [f for f in roster(scope, battle, side) if not (f.handler or f.id in later)]
    return is_routing(len(starting), (fighter.state for fighter in starting))


def save(
    scope: Scope,
    summary: Event | str,
    fighter: Fighter,
    *follows: Record,
    by_dice: bool = False,
    by: int = NOBODY,
) -> Fighter:
    """Store a changed fighter, and in the same change what that does to a battle.

    `by` is the fighter who struck the blow.
    """
    records = {each.id: each for each in (fighter, *follows)}
    final = False
    if battle := battle_of(scope, fighter):
        fighters = [fighter if f.id == fighter.id else f for f in everyone(scope, battle)]
        battle = _noting(scope, battle, fighter, by)
        judged = endings.judged(scope, battle, fighters)
        # Settling an attack moves play on, which no undo takes back. Reopening it is the way.
        final = judged == [battle] and any(isinstance(each, Attack) for each in follows)
        records |= {each.id: each for each in judged}
    if by_dice:
        scope.record(Topic.FIGHTER, summary, *records.values())
    else:
        changed = records.pop(fighter.id)
        scope.change(Topic.FIGHTER, summary, changed, follows=records.values(), final=final)
    return scope.need(Fighter, fighter.id)


def leaving(battle: Battle, fighters: list[Fighter]) -> Battle:
    """A copy in which these have left the field."""
    return replace(battle, escaped=(*battle.escaped, *(f.id for f in on_field(battle, fighters))))


def _noting(scope: Scope, battle: Battle, new: Fighter, by: int) -> Battle:
    """A copy that knows who has fallen, fled or got up."""
    old = scope.need(Fighter, new.id)
    if old.state is new.state:
        return battle
    if new.handler:
        return battle if new.state is State.ACTIVE else leaving(battle, [old])
    if new.state is State.OUT and Fall(new.id, by) not in battle.falls:
        battle = replace(battle, falls=(*battle.falls, Fall(new.id, by))[:MOST_FALLS])
    if not can_activate(new.state):
        return leaving(battle, companions(everyone(scope, battle), new))
    if can_activate(old.state) or new.id in battle.acted + battle.neutral_ids:
        return battle
    side = battle.side_of(new.id)
    if ready(scope, battle, side) or (battle.activation and battle.turn == side):
        return replace(battle, risen=tuple(dict.fromkeys((*battle.risen, new.id))))
    return replace(battle, acted=(*battle.acted, new.id))  # too late: its side has finished
