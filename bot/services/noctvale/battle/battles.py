"""A battle's course: the challenge, who joins it, and its end."""

from dataclasses import replace

from bot.errors import NotAllowed, NotFound, Outdated, Stale, UserError
from bot.formats.text import at_most
from bot.models import limits
from bot.models.change import Topic
from bot.models.noctvale.attack import Attack
from bot.models.noctvale.battle import AutomaticDefence, Battle, BattleView, Press, Side
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.result import Result
from bot.models.record import NOBODY
from bot.rules.noctvale.result import Ending
from bot.services.noctvale.battle import endings, field, flow, moves, musters
from bot.services.noctvale.league import matches, scenarios
from bot.services.noctvale.roster import fighters
from bot.services.scope import Scope

_SEARCHED = 200


async def challenge(
    scope: Scope,
    opponent_id: int,
    retinue: str | None,
    scenario: str | None,
    location: str | None,
    friendly: bool,
) -> BattleView:
    """Offers another player a battle, in place of the last one that the caller offered."""
    if opponent_id == scope.user_id:
        raise UserError("A battle takes two players. Pick someone else.")
    side = musters.muster(scope, scope.user_id, retinue)
    league = None if friendly else musters.league_between(scope, side, opponent_id)
    side = musters.for_the_league(scope, side) if league else side
    scenario, location = scenarios.setting(scope, scenario, location)
    battle = Battle(
        id=scope.new_id(),
        sides=(side, Side(opponent_id)),
        scenario=scenario,
        location=location,
        league_id=league.id if league else NOBODY,
    )
    for old in scope.all(Battle):  # never taken up; or finished, and its result is kept apart
        if old.sides[0].user_id == scope.user_id:
            scope.delete(old)
            await matches.seal(scope, old)
    return moves.view(scope, scope.put(battle))


def accept(scope: Scope, press: Press, retinue: str | None) -> BattleView:
    """Only the challenged player may. Musters both retinues, fit, and begins the first round."""
    battle = scope.need(Battle, press.battle_id)
    first, second = battle.sides
    if scope.user_id != second.user_id:
        raise NotAllowed("Only the player who was challenged can accept.")
    _require_current(battle, press)
    if battle.round or not any(f.owner_id == first.user_id for f in scope.all(Fighter)):
        raise Stale("That challenge no longer stands.")
    battle = musters.both(scope, battle, retinue)
    fit = [fighter.fit() for fighter in field.everyone(scope, battle)]
    scope.record(Topic.FIGHTER, "Made fit for a battle", *fit)
    return moves.view(scope, flow.next_round(scope, battle))


def decline(scope: Scope, press: Press) -> BattleView:
    """Ends a challenge that has not been accepted. Refuses a battle that has begun."""
    battle = pressed(scope, press)
    if battle.round:
        raise Stale("That battle has begun. /battle end stops it.")
    return store(scope, replace(battle, over=True))


def join(scope: Scope, who: str, neutral: bool, player_id: int | None) -> BattleView:
    """Brings a fighter that the caller commands, and its companions, onto the field, fit."""
    battle, fighter = _live(scope, player_id), fighters.acting(scope, who, whole=True)
    come = [fighter, *fighters.companions(scope, fighter)]
    for each in come:
        if field.battle_of(scope, each):
            raise UserError(f"{each.name} is already in a battle.")
    if battle.league_id and fighter.sits_out:
        raise UserError(f"{fighter.name} must miss this battle, or is a captive.")
    come = matches.fielded(come) if battle.league_id else come
    if fighter.handler:
        raise UserError(f"{fighter.name} comes with {fighter.handler}, and not alone.")
    ids = tuple(each.id for each in come)
    if neutral:
        at_most(len(battle.neutral_ids + ids), limits.BATTLE_SIDE, "neutral fighters")
        battle = replace(battle, neutral_ids=battle.neutral_ids + ids)
    elif field.plays_in(battle, fighter.owner_id):
        index = battle.player_ids.index(fighter.owner_id)
        side = battle.sides[index]
        at_most(len(side.fighter_ids + ids), limits.BATTLE_SIDE, "fighters on one side")
        side = replace(
            side, fighter_ids=side.fighter_ids + ids, summoned_ids=side.summoned_ids + ids
        )
        battle = battle.with_side(index, side)
    else:
        raise UserError(f"{fighter.name} belongs to neither player, so can only join as a neutral.")
    news = f"{fighter.name} joined the battle."
    scope.record(Topic.FIGHTER, news, *(each.fit() for each in come))
    return store(scope, replace(battle, news=news))


def toggle_automatic(scope: Scope, press: Press) -> BattleView:
    """Turns the caller's automatic defence on or off, for this battle and later ones."""
    battle = pressed(scope, press)
    if not field.plays_in(battle, scope.user_id):
        raise NotAllowed("Each player chooses that for themselves.")
    if chosen := [each for each in scope.all(AutomaticDefence) if each.owner_id == scope.user_id]:
        scope.change(Topic.FIGHTER, "Turned automatic defence off", delete=chosen, final=True)
    else:
        choice = AutomaticDefence(id=scope.new_id(), owner_id=scope.user_id)
        scope.change(Topic.FIGHTER, "Turned automatic defence on", choice, final=True)
    return store(scope, battle)


async def show(scope: Scope, player_id: int | None) -> tuple[BattleView, list[Attack]] | Result:
    """A player's battle with its open attacks, or else their last result. Anyone may look."""
    user_id = player_id or scope.user_id
    if not any(field.plays_in(each, user_id) and not each.over for each in scope.all(Battle)):
        results = await scope.latest(Result, _SEARCHED)
        if theirs := [r for r in results if any(p.user_id == user_id for p in r.parties)]:
            return max(theirs, key=lambda each: each.id)
    battle = _find(scope, user_id)
    waiting = [await scope.fetch(Attack, each) for each in flow.open_attacks(scope, battle)]
    return moves.view(scope, battle), [each for each in waiting if each]


async def due(scope: Scope, attack_id: int) -> BattleView | None:
    """The battle of an attack, or else the caller's, if it is played here and nothing holds it."""
    attack = await scope.fetch(Attack, attack_id) if attack_id else None
    own = (each for each in scope.all(Battle) if each.live and field.plays_in(each, scope.user_id))
    battle = scope.get(Battle, attack.battle_id) if attack else next(own, None)
    if battle is None or (battle.live and flow.open_attacks(scope, battle)):
        return None
    elsewhere = battle.card and battle.card[0] != scope.actor.channel_id
    return None if elsewhere else moves.view(scope, battle)


def by_id(scope: Scope, battle_id: int) -> BattleView:
    """The battle as it now stands, for redrawing its card. Anyone may look."""
    return moves.view(scope, scope.need(Battle, battle_id))


def end(scope: Scope, player_id: int | None, winner_id: int | None, draw: bool) -> BattleView:
    """Stops a battle, with its scenario's winner, a draw or neither; or withdraws a challenge."""
    battle = _unfinished(scope, player_id)
    if draw and winner_id:
        raise UserError("A draw has no winner. Give one or the other.")
    if draw:
        return _finish(scope, _live(scope, player_id), Ending.AGREED, None)
    if winner_id is None:
        if not battle.round:
            return store(scope, replace(battle, over=True))
        return _finish(scope, battle, Ending.STOPPED, None)
    if not field.plays_in(_live(scope, player_id), winner_id):
        raise UserError("The winner must be one of the two players.")
    return _finish(scope, battle, Ending.SCENARIO, battle.player_ids.index(winner_id))


def concede(scope: Scope) -> BattleView:
    """Gives the caller's battle to their opponent."""
    battle = _live(scope, None)
    return _finish(scope, battle, Ending.CONCEDED, 1 - battle.player_ids.index(scope.user_id))


def pressed(scope: Scope, press: Press) -> Battle:
    """The battle behind a button. Refuses onlookers, and a card that is out of date."""
    battle = scope.need(Battle, press.battle_id)
    _require_part(scope, battle)
    return _require_current(battle, press)


def has_part(scope: Scope, battle: Battle) -> bool:
    """Whether the caller plays in it, or is a GM."""
    return field.plays_in(battle, scope.user_id) or scope.is_gm


def require_side(scope: Scope, battle: Battle, index: int) -> Side:
    """A GM who is not playing may act for either side."""
    side = battle.sides[index]
    if scope.user_id == battle.sides[1 - index].user_id:
        raise NotAllowed("That is for the other side to do.")
    return side


def store(scope: Scope, battle: Battle) -> BattleView:
    """Keeps the battle a step on, and shows it."""
    return moves.view(scope, flow.store(scope, battle))


def _require_part(scope: Scope, battle: Battle) -> None:
    if not has_part(scope, battle):
        raise NotAllowed("You are not playing in that battle.")


def _require_current(battle: Battle, press: Press) -> Battle:
    if battle.over:
        raise Outdated("That battle is over.", battle)
    if battle.step != press.step:
        raise Outdated("The battle has moved on since that card.", battle)
    return battle


def _find(scope: Scope, user_id: int) -> Battle:
    theirs = [battle for battle in scope.all(Battle) if field.plays_in(battle, user_id)]
    if not theirs:
        raise NotFound("There is no battle to find. /battle start challenges a player.")
    return max(theirs, key=lambda battle: (battle.live, not battle.over, battle.id))


def _unfinished(scope: Scope, player_id: int | None) -> Battle:
    battle = _find(scope, player_id or scope.user_id)
    _require_part(scope, battle)
    if battle.over:
        raise NotFound("That battle is already over.")
    return battle


def _live(scope: Scope, player_id: int | None) -> Battle:
    battle = _unfinished(scope, player_id)
    if not battle.round:
        raise NotFound("That challenge has not been accepted yet. /battle end withdraws it.")
    return battle


def _finish(scope: Scope, battle: Battle, ending: Ending, winner: int | None) -> BattleView:
    records = endings.finished(scope, battle, field.everyone(scope, battle), ending, winner)
    scope.record(Topic.FIGHTER, f"Ended a battle: {ending}", *records)
    return by_id(scope, battle.id)
