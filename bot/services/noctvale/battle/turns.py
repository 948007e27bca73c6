"""A turn, played from the battle's card. A pick that only selects stores nothing."""

from collections.abc import Callable
from dataclasses import replace

from bot.errors import NotAllowed, Stale, UserError
from bot.models.noctvale.attack import Done, MissingNumbers
from bot.models.noctvale.battle import NO_PICKS, Battle, BattleView, Picks, Press
from bot.models.noctvale.fighter import Fighter
from bot.models.record import NOBODY
from bot.rules.noctvale.battle import moves, offers, turns
from bot.services.noctvale.battle import battles, corrections, games, spells
from bot.services.scope import Scope

NOT_ON_OFFER = "That is no longer on offer. /battle show posts the battle as it is now."
Played = tuple[BattleView, Done]
Aimed = tuple[BattleView, Done | MissingNumbers | None]


def look(scope: Scope, press: Press, picks: Picks = NO_PICKS) -> BattleView:
    """The battle, if the choice is the caller's. A GM who is not playing acts for either side."""
    if picks.fighter_id:
        return aside(scope, press, picks.fighter_id)
    view = _flowing(scope, press)
    side = view.game.to_act()
    if side is not None and scope.user_id == view.battle.player_ids[1 - side]:
        raise NotAllowed("That is for the other side to do.")
    return view


def aside(scope: Scope, press: Press, fighter_id: int = NOBODY) -> BattleView:
    """The caller's fighters, and what one of them may use whoever's turn it is."""
    view = _flowing(scope, press)
    battle = view.battle
    sides = (each.fighter_ids for each in battle.sides if each.user_id == scope.user_id)
    own = view.game.on_field(next(sides, battle.fighter_ids))
    picked = next((each for each in own if each.id == fighter_id), None)
    if not own or (fighter_id and not picked):
        raise Stale(NOT_ON_OFFER)
    return replace(view, own=own, aside=picked)


async def make(scope: Scope, press: Press, move: moves.Activate | moves.Turn) -> Played:
    return await _play(scope, look(scope, press).battle, move)


async def act(scope: Scope, press: Press, move_of: Callable[[int], moves.Actions]) -> Played:
    """An action of the acting fighter's that has no target."""
    battle = look(scope, press).battle
    if battle.acting is None:
        raise Stale(NOT_ON_OFFER)
    return await _play(scope, battle, move_of(battle.acting.fighter_id))


async def choose(scope: Scope, press: Press, picks: Picks) -> Aimed:
    """Carries out what is picked, if it leaves nothing to choose."""
    view = look(scope, press, picks)
    offer = view.offer(picks.move)
    if offer is None:
        raise Stale(NOT_ON_OFFER)
    if offer.chooses_target:
        return view, None
    if offer.heights:  # the height's own pick does it, as any facts were shown beside that menu
        whole = bool(picks.extras)
    else:
        whole = not (offers.extras(view.game, offer) or view.facts(picks))
    return await _carry_out(scope, view, picks) if whole else (view, None)


async def aim(scope: Scope, press: Press, picks: Picks) -> Aimed:
    """Carries out what is picked, or the Cleave that waits. None if it still needs a target."""
    return await _carry_out(scope, look(scope, press, picks), picks)


async def again(scope: Scope, press: Press) -> Played:
    view = look(scope, press)
    repeat = view.battle.repeat
    game = await games.load(scope, view.battle, [repeat.attack_id] if repeat else [])
    if not (repeat and view.repeats and repeat.attack_id in game.attacks):
        raise Stale(NOT_ON_OFFER)
    done = games.play(scope, game, moves.Again(repeat.attack_id))
    return battles.by_id(scope, press.battle_id), done


async def take_back(scope: Scope, press: Press) -> BattleView:
    await corrections.take_back(scope, battles.pressed(scope, press))
    return battles.by_id(scope, press.battle_id)


def _flowing(scope: Scope, press: Press) -> BattleView:
    view = battles.view(scope, battles.pressed(scope, press))
    if view.battle.open_attacks:
        turns.require_flowing(view.game)
    return view


async def _carry_out(scope: Scope, view: BattleView, picks: Picks) -> Aimed:
    offer = view.offer(picks.move)
    if offer is None or not set(picks.targets) <= {each.id for each in offer.targets}:
        raise Stale(NOT_ON_OFFER)
    ids = picks.targets if offer.chooses_target else tuple(each.id for each in offer.targets)
    if offer.needs_target and not ids:
        return view, None
    if offer.needs_height and not offers.allowed(view.game, offer, picks.extras):
        raise UserError("Pick the height first.")
    move = offers.taken(view.game, offer, ids, picks.extras)
    if isinstance(move, moves.Action):
        move = replace(move, facts=picks.facts)
    if isinstance(move, moves.Cast):
        caster = scope.need(Fighter, move.fighter_id)
        if missing := spells.missing_numbers(caster, move):
            return view, missing
    return await _play(scope, view.battle, move)


async def _play(scope: Scope, battle: Battle, move: moves.Move) -> Played:
    done = games.play(scope, await games.load(scope, battle), move)
    return battles.by_id(scope, battle.id), done
