"""How a battle bears on its fighters: who may command them, and when it is over."""

from collections.abc import Collection
from dataclasses import replace

from bot.errors import NotAllowed, UserError
from bot.models.change import Topic, UndoBy
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Fighter, Lasts
from bot.models.record import Record
from bot.rules.noctvale.health import State
from bot.services import sheets
from bot.services.scope import Scope


def battle_of(scope: Scope, fighter: Fighter) -> Battle | None:
    live = (battle for battle in scope.all(Battle) if battle.live)
    return next((battle for battle in live if fighter.id in battle.fighter_ids), None)


def plays_in(battle: Battle, user_id: int) -> bool:
    return any(side.user_id == user_id for side in battle.sides)


def require_command(scope: Scope, fighter: Fighter) -> Fighter:
    """Its owner may command a fighter, and so may a GM who is not fighting against it."""
    sheets.require_control(scope, fighter)
    battle = battle_of(scope, fighter) if fighter.owner_id != scope.user_id else None
    if battle and plays_in(battle, scope.user_id):
        raise NotAllowed(f"{fighter.name} is your opponent's. In your own battle you are a player.")
    return fighter


def require_out_of_battle(scope: Scope, fighter: Fighter) -> None:
    if battle_of(scope, fighter):
        raise UserError(f"{fighter.name} is in a battle. Finish it, or use /battle end, first.")


def roster(scope: Scope, battle: Battle, side: int) -> list[Fighter]:
    found = (scope.get(Fighter, fighter_id) for fighter_id in battle.sides[side].fighter_ids)
    return [fighter for fighter in found if fighter]


def on_field(battle: Battle, fighters: list[Fighter]) -> list[Fighter]:
    return [f for f in fighters if f.state is not State.OUT and f.id not in battle.escaped]


def expire(fighter: Fighter, spans: Collection[Lasts]) -> Fighter:
    return fighter.becoming(effects=tuple(e for e in fighter.effects if e.lasts not in spans))


def save(scope: Scope, summary: str, fighter: Fighter, undo_by: UndoBy = UndoBy.PLAYER) -> Fighter:
    """Store a changed fighter. If that decides a battle, the ending is part of the same change."""
    battle = battle_of(scope, fighter)
    records = ending(scope, battle, fighter) if battle else []
    scope.change(Topic.FIGHTER, summary, *records or [fighter], undo_by=undo_by)
    return scope.need(Fighter, fighter.id)


def ending(scope: Scope, battle: Battle, changed: Fighter | None = None) -> list[Record]:
    """The records of a battle that only one side is left in; none, if it goes on."""
    rosters = [
        [changed if changed and changed.id == f.id else f for f in roster(scope, battle, side)]
        for side in (0, 1)
    ]
    standing = [side for side in (0, 1) if on_field(battle, rosters[side])]
    if len(standing) == 2:
        return []
    return finished(battle, rosters[0] + rosters[1], standing[0] if standing else None)


def finished(battle: Battle, fighters: list[Fighter], winner: int | None) -> list[Record]:
    over = replace(battle, over=True, winner=winner, activation=None, step=battle.step + 1)
    return [over, *(expire(fighter, (Lasts.ROUND, Lasts.BATTLE)) for fighter in fighters)]
