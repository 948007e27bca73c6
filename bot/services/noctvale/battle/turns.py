"""A turn, played from the battle's card. A pick that only selects stores nothing."""

from collections.abc import Callable

from bot.errors import NotAllowed, Stale
from bot.models.noctvale.attack import Done, MissingNumbers
from bot.models.noctvale.battle import Battle, BattleView, Picks, Press
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale.battle import moves, offers, turns
from bot.services.noctvale.battle import battles, corrections, games, spells
from bot.services.scope import Scope

NOT_ON_OFFER = "That is no longer on offer. /battle show posts the battle as it is now."
Played = tuple[BattleView, Done]


def look(scope: Scope, press: Press) -> BattleView:
    """The battle, if the choice is the caller's. A GM who is not playing acts for either side."""
    view = battles.view(scope, battles.pressed(scope, press))
    side = view.game.to_act()
    if side is not None and scope.user_id == view.battle.player_ids[1 - side]:
        raise NotAllowed("That is for the other side to do.")
    if view.battle.open_attacks:
        turns.require_flowing(view.game)
    return view


async def make(scope: Scope, press: Press, move: moves.Activate | moves.Turn) -> Played:
    return await _play(scope, look(scope, press).battle, move)


async def act(scope: Scope, press: Press, move_of: Callable[[int], moves.Actions]) -> Played:
    """An action of the acting fighter's that has no target."""
    battle = look(scope, press).battle
    if battle.acting is None:
        raise Stale(NOT_ON_OFFER)
    return await _play(scope, battle, move_of(battle.acting.fighter_id))


async def aim(
    scope: Scope, press: Press, picks: Picks, target_ids: tuple[int, ...]
) -> tuple[BattleView, Done | MissingNumbers | None]:
    """Carries out what is picked, or the Cleave that waits. None if it still needs a target."""
    view = look(scope, press)
    offer = view.offers[0] if view.offers[0].move.kind == "cleave" else view.offer(picks.move)
    if offer is None or not set(target_ids) <= {each.id for each in offer.targets}:
        raise Stale(NOT_ON_OFFER)
    if offer.needs_target and not target_ids:
        return view, None
    move = offers.taken(view.game, offer, target_ids, picks.extras)
    if isinstance(move, moves.Cast):
        caster = scope.need(Fighter, move.fighter_id)
        if missing := spells.missing_numbers(caster, move):
            return view, missing
    return await _play(scope, view.battle, move)


async def take_back(scope: Scope, press: Press) -> BattleView:
    await corrections.take_back(scope, battles.pressed(scope, press))
    return battles.by_id(scope, press.battle_id)


async def _play(scope: Scope, battle: Battle, move: moves.Move) -> Played:
    done = games.play(scope, await games.load(scope, battle), move)
    return battles.by_id(scope, battle.id), done
