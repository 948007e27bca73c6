"""A turn, played from the battle card's menus."""

from dataclasses import replace

from bot.errors import Stale, UserError
from bot.models.change import Topic
from bot.models.noctvale.attack import Attack, MissingNumbers
from bot.models.noctvale.battle import Activation, Battle, BattleView, Press
from bot.models.noctvale.check import Rising
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.stunt import Hurl, Search
from bot.rules.noctvale.health import State
from bot.services.noctvale.battle import (
    actions,
    attacks,
    battles,
    condition,
    endings,
    field,
    flow,
    looting,
    moves,
    spells,
    stunts,
)
from bot.services.scope import Scope

NOT_ON_OFFER = "That is no longer on offer. /battle show posts the battle as it is now."

Deed = list[Attack] | MissingNumbers | Rising | Hurl | str
"""Text says what stopped it."""


def activate(scope: Scope, press: Press, fighter_id: int) -> BattleView:
    """Begins the activation of a fighter whose side's turn it is."""
    now, side = _choosing(scope, press)
    (fighter,) = field.among(now.ready[side], [fighter_id], NOT_ON_OFFER)
    return _settled(scope, flow.activate(scope, now.battle, fighter))


def pick_nearby(scope: Scope, press: Press, fighter_ids: list[int]) -> BattleView:
    """Notes which friends are near whoever activates next, for their morale check."""
    now, side = _choosing(scope, press)
    near = field.among(field.on_field(now.battle, now.rosters[side]), fighter_ids, NOT_ON_OFFER)
    return battles.store(scope, replace(now.battle, nearby=tuple(each.id for each in near)))


def pass_turn(scope: Scope, press: Press) -> BattleView:
    """Spends a Pass token in place of an activation."""
    now, index = _choosing(scope, press)
    side = now.battle.sides[index]
    if not now.may_pass:
        raise UserError("A pass takes a token, and an activation since your last. Pick a fighter.")
    battle = now.battle.with_side(index, replace(side, overwatch=side.overwatch - 1, passed=True))
    return battles.store(scope, replace(battle, turn=1 - index, nearby=(), news=""))


def next_round(scope: Scope, press: Press) -> BattleView:
    """For a round that could not end by itself, as when a typed wound felled the last to act."""
    battle = battles.pressed(scope, press)
    flow.require_no_open_attack(scope, battle)
    if not battle.live or field.to_act(scope, battle) is not None:
        raise Stale("The round is not over yet.")
    return _move_on(scope, battle)


def pick_move(scope: Scope, press: Press, key: str) -> BattleView:
    """Chooses the active fighter's move and clears its edges. Refuses one not on offer."""
    now, _, activation = _acting(scope, press)
    if key not in [move.key for move in now.moves]:
        raise Stale(NOT_ON_OFFER)
    return _go_on(scope, now, replace(activation, move=key, edges=()))


def pick_edges(scope: Scope, press: Press, keys: list[str]) -> BattleView:
    """Replaces the move's edges, ignoring any that are not on offer."""
    now, _, activation = _acting(scope, press)
    edges = tuple(edge.key for edge in now.edges if edge.key in keys)
    return _go_on(scope, now, replace(activation, edges=edges))


def act(scope: Scope, press: Press, target_ids: list[int]) -> tuple[BattleView, Deed]:
    """Carries out the move that is picked."""
    now, fighter, activation = _acting(scope, press)
    targets, move = field.among(now.targets, target_ids, NOT_ON_OFFER), activation.move
    weapon, spell = moves.weapon_of(fighter, activation), moves.spell_of(fighter, activation)
    deed: Deed
    if spell is not None:
        deed = spells.cast_known(scope, fighter, spell, targets, 0)
    elif not targets:
        raise Stale(NOT_ON_OFFER)
    elif weapon:
        deed = attacks.strike(scope, fighter, targets, moves.order_of(weapon, activation.edges))
    elif move == moves.HELP:
        actions.spend(scope, fighter)
        deed = condition.roll_to_help(scope, targets[0])
        actions.done(scope, fighter)
    elif move == moves.MERCY:
        deed = stunts.mercy_kill(scope, fighter, targets[0])
    elif move in moves.HURLS:
        deed = stunts.hurl(scope, fighter, targets[0], moves.HURLS[move])
    else:
        raise Stale(NOT_ON_OFFER)
    return battles.by_id(scope, press.battle_id), deed


def brace(scope: Scope, press: Press) -> tuple[BattleView, str]:
    """The active fighter spends an action to Brace. Returns the news too."""
    _, fighter, _ = _acting(scope, press)
    news = stunts.brace(scope, fighter)
    return battles.by_id(scope, press.battle_id), news


def about_to_loot(scope: Scope, press: Press) -> BattleView:
    """The battle, if the caller's fighter could Loot now. Nothing changes."""
    now, fighter, _ = _acting(scope, press)
    if not now.moves or fighter.handler:
        raise Stale(f"{fighter.name} cannot Loot now.")
    return now


def loot(scope: Scope, press: Press, helped: bool) -> tuple[BattleView, Search]:
    """The active fighter spends an action to Loot."""
    fighter = about_to_loot(scope, press).active
    assert fighter
    search = looting.search(scope, fighter, helped)
    return battles.by_id(scope, press.battle_id), search


def recover(scope: Scope, press: Press) -> tuple[BattleView, Rising]:
    """Rolls to Recover for the active fighter, once in an activation."""
    _, fighter, activation = _acting(scope, press)
    if activation.recovered:
        raise Stale(f"{fighter.name} has already rolled to Recover in this activation.")
    actions.spend(scope, fighter)
    rising = condition.roll_to_recover(scope, fighter)
    actions.done(scope, fighter, extra_action=rising.extra_action)
    return battles.by_id(scope, press.battle_id), rising


def finish(scope: Scope, press: Press) -> tuple[BattleView, Fighter]:
    """Ends the activation early."""
    now, fighter, activation = _acting(scope, press)
    spent = replace(now.battle, activation=replace(activation, left=0), news="")
    return _move_on(scope, spent), fighter


def ask_escape(scope: Scope, press: Press, asking: bool) -> BattleView:
    """Puts the question on the card, or takes it off."""
    now, _, activation = _acting(scope, press)
    return _go_on(scope, now, replace(activation, escaping=asking))


def escape(scope: Scope, press: Press) -> tuple[BattleView, Fighter]:
    """The active fighter leaves the field for good, with its companions."""
    now, fighter, activation = _acting(scope, press)
    if not activation.escaping or fighter.state is not State.ACTIVE:
        raise Stale(f"{fighter.name} cannot escape now.")
    gone = [fighter, *field.companions(now.rosters[now.battle.turn], fighter)]
    return _move_on(scope, replace(field.leaving(now.battle, gone), news="")), fighter


def _move_on(scope: Scope, battle: Battle) -> BattleView:
    flow.store(scope, battle)
    records = endings.judged(scope, scope.need(Battle, battle.id), field.everyone(scope, battle))
    scope.record(Topic.FIGHTER, "A battle ended", *records)
    return _settled(scope, scope.need(Battle, battle.id))


def _settled(scope: Scope, battle: Battle) -> BattleView:
    return moves.view(scope, flow.settle(scope, battle))


def _choosing(scope: Scope, press: Press) -> tuple[BattleView, int]:
    now = moves.view(scope, battles.pressed(scope, press))
    if now.to_act is None or now.active:
        raise Stale("That comes between activations. /battle show posts the battle as it is now.")
    battles.require_side(scope, now.battle, now.to_act)
    flow.require_no_open_attack(scope, now.battle)
    return now, now.to_act


def _acting(scope: Scope, press: Press) -> tuple[BattleView, Fighter, Activation]:
    now = moves.view(scope, battles.pressed(scope, press))
    battles.require_side(scope, now.battle, now.battle.turn)
    flow.require_no_open_attack(scope, now.battle)
    if now.active is None or now.battle.activation is None:
        raise Stale(NOT_ON_OFFER)
    return now, now.active, now.battle.activation


def _go_on(scope: Scope, now: BattleView, activation: Activation) -> BattleView:
    return battles.store(scope, replace(now.battle, activation=activation))
