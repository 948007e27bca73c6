"""What an attack, a spell or a stunt tells the battle, whether it was typed or tapped."""

from dataclasses import replace

from bot.errors import UserError
from bot.formats.text import at_most
from bot.models.noctvale.attack import Attack
from bot.models.noctvale.battle import OPEN_ATTACKS, AutomaticDefence, Battle
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale.effects import Condition
from bot.rules.noctvale.health import State
from bot.services.noctvale.battle import field, flow
from bot.services.scope import Scope


def spend(scope: Scope, fighter: Fighter, *, free: bool = False) -> None:
    """Counts an action, before its dice. It may begin an activation, which changes the fighter."""
    battle = field.battle_of(scope, fighter)
    if battle is None:
        return
    if fighter.id in battle.escaped:
        raise UserError(f"{fighter.name} has escaped, and is no longer on the field.")
    if free or fighter.id in battle.neutral_ids:
        return
    if not (battle.activation and battle.activation.fighter_id == fighter.id):
        battle = _begin(scope, battle, fighter)
    now, downed = battle.activation, fighter.state is State.DOWNED
    assert now
    if Condition.BROKEN in fighter.conditions and not downed:
        raise UserError(f"{fighter.name} is Broken, and only flees.")
    if now.left <= 0:
        flow.require_no_open_attack(scope, battle)
        raise UserError(f"{fighter.name} has no action left. End the activation.")
    now = replace(now, left=0 if downed else now.left - 1, recovered=now.recovered or downed)
    flow.store(scope, replace(battle, activation=replace(now, edges=(), escaping=False), news=""))


def opened(scope: Scope, attack: Attack) -> None:
    """Holds up play until the attack is `closed`."""
    battle = scope.get(Battle, attack.battle_id)
    if battle and battle.live and attack.id not in battle.open_attacks:
        at_most(len(battle.open_attacks) + 1, OPEN_ATTACKS, "open attacks in a battle")
        flow.store(scope, replace(battle, open_attacks=(*battle.open_attacks, attack.id)))


def closed(scope: Scope, attack: Attack) -> None:
    """Lets play move on, if no other attack is open."""
    battle = scope.get(Battle, attack.battle_id)
    if battle and battle.live:
        others = tuple(each for each in battle.open_attacks if each != attack.id)
        if others != battle.open_attacks:
            battle = flow.store(scope, replace(battle, open_attacks=others))
        flow.settle(scope, battle)


def done(scope: Scope, fighter: Fighter, *, extra_action: bool = False) -> None:
    """As `closed`, for an action that is no attack. A 6 to Recover gives an `extra_action`."""
    if battle := field.battle_of(scope, fighter):
        now = battle.activation
        if extra_action and now and now.fighter_id == fighter.id:
            battle = flow.store(scope, replace(battle, activation=replace(now, left=1)))
        flow.settle(scope, battle)


def is_automatic(scope: Scope, fighter: Fighter) -> bool:
    """Whether the fighter is in a battle, and its player chose automatic defence."""
    chose = any(each.owner_id == fighter.owner_id for each in scope.all(AutomaticDefence))
    return chose and field.battle_of(scope, fighter) is not None


def targets(scope: Scope, fighter: Fighter) -> list[Fighter]:
    """In a battle, all others on the field; otherwise anyone. Friends come last."""
    battle = field.battle_of(scope, fighter)
    if battle is None:
        others = (each for each in scope.all(Fighter) if each.id != fighter.id)
        return sorted(others, key=lambda each: each.owner_id == fighter.owner_id)
    friends = battle.sides[battle.side_of(fighter.id)].fighter_ids
    present = field.on_field(battle, field.everyone(scope, battle))
    return sorted((f for f in present if f.id != fighter.id), key=lambda f: f.id in friends)


def _begin(scope: Scope, battle: Battle, fighter: Fighter) -> Battle:
    flow.require_no_open_attack(scope, battle)
    battle = flow.settle(scope, battle)
    if battle.activation:
        acting = scope.need(Fighter, battle.activation.fighter_id)
        if acting.id == fighter.id:
            return battle
        raise UserError(f"{acting.name} is still acting. That activation must end first.")
    if fighter.handler:
        raise UserError(f"{fighter.name} acts when {fighter.handler}'s activation ends.")
    if battle.side_of(fighter.id) != battle.turn:
        raise UserError("It is the other side's turn. Only a free attack comes out of turn.")
    if fighter.id not in (each.id for each in field.ready(scope, battle, battle.turn)):
        raise UserError(f"{fighter.name} has no activation left in this round.")
    # A refusal stores nothing, so a failed check here could be typed away.
    if flow.must_test(scope, battle, fighter) or Condition.BLEEDING in fighter.conditions:
        raise UserError(f"{fighter.name} must check Will first. Activate them on the battle card.")
    return flow.activate(scope, battle, fighter)
