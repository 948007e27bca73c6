"""A battle's course: the challenge, who joins it, and its end."""

from dataclasses import replace

from bot.errors import NotAllowed, NotFound, Outdated, Stale, UserError
from bot.models.change import Topic
from bot.models.noctvale.attack import Attack
from bot.models.noctvale.battle import AutomaticDefence, Battle, BattleView, Press
from bot.models.noctvale.result import Result
from bot.models.record import NOBODY
from bot.rules.events import event
from bot.rules.noctvale import lineup
from bot.rules.noctvale.battle import moves
from bot.rules.noctvale.battle.state import Side
from bot.rules.noctvale.result import Ending
from bot.services.noctvale.battle import field, games, sides
from bot.services.noctvale.league import matches, scenarios
from bot.services.noctvale.roster import fighters, retinues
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
    side = sides.of_player(scope, scope.user_id, retinue)
    league = None if friendly else sides.league_between(scope, side, opponent_id)
    side = sides.for_the_league(scope, side) if league else side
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
    return view(scope, scope.put(battle))


def accept(scope: Scope, press: Press, retinue: str | None) -> BattleView:
    """Only the challenged player may. Both retinues take the field, and the first round begins."""
    battle = scope.need(Battle, press.battle_id)
    if scope.user_id != battle.sides[1].user_id:
        raise NotAllowed("Only the player who was challenged can accept.")
    _require_current(battle, press)
    if battle.round:
        raise Stale("That challenge no longer stands.")
    return _play(scope, sides.both(scope, battle, retinue), moves.BEGIN)


def decline(scope: Scope, press: Press) -> BattleView:
    """Ends a challenge that has not been accepted. Refuses a battle that has begun."""
    battle = pressed(scope, press)
    if battle.round:
        raise Stale("That battle has begun. /battle end stops it.")
    return _store(scope, replace(battle, over=True))


def join(scope: Scope, who: str, neutral: bool, player_id: int | None) -> BattleView:
    """Brings a fighter that the caller commands, and its companions, onto the field, fit."""
    battle, fighter = _live(scope, player_id), fighters.acting(scope, who, whole=True)
    come = [fighter, *fighters.companions(scope, fighter)]
    for each in come:
        if field.battle_of(scope, each):
            raise UserError(f"{each.name} is already in a battle.")
    if battle.league_id and fighter.sits_out:
        raise UserError(f"{fighter.name} must miss this battle, or is a captive.")
    along = (lineup.fielded(come) if battle.league_id else come)[1:]
    move = moves.Join(fighter.id, tuple(each.id for each in along), neutral)
    games.play(scope, games.of(scope, battle, everyone=True), move)
    return by_id(scope, battle.id)


def toggle_automatic(scope: Scope, press: Press) -> BattleView:
    """Turns the caller's automatic defence on or off, for this battle and later ones."""
    battle = pressed(scope, press)
    if scope.user_id not in battle.player_ids:
        raise NotAllowed("Each player chooses that for themselves.")
    if chosen := [each for each in scope.all(AutomaticDefence) if each.owner_id == scope.user_id]:
        scope.change(Topic.FIGHTER, event("defence.automatic", on=False), delete=chosen, final=True)
    else:
        choice = AutomaticDefence(id=scope.new_id(), owner_id=scope.user_id)
        scope.change(Topic.FIGHTER, event("defence.automatic", on=True), choice, final=True)
    return _store(scope, battle)


async def show(scope: Scope, player_id: int | None) -> tuple[BattleView, list[Attack]] | Result:
    """A player's battle with its open attacks, or else their last result. Anyone may look."""
    user_id = player_id or scope.user_id
    if not any(user_id in each.player_ids and not each.over for each in scope.all(Battle)):
        results = await scope.latest(Result, _SEARCHED)
        if theirs := [r for r in results if any(p.user_id == user_id for p in r.parties)]:
            return max(theirs, key=lambda each: each.id)
    stored = _find(scope, user_id)
    battle = (await games.load(scope, stored)).battle
    assert isinstance(battle, Battle)
    now = view(scope, battle) if battle == stored else _store(scope, battle)  # an attack is gone
    return now, [scope.need(Attack, each) for each in battle.open_attacks]


def due(scope: Scope, battle: Battle) -> bool:
    """Whether its card holds the caller's next move, or tells what their deed did to it."""
    before = scope.work.before
    was = before.get(battle.id, battle)
    if battle.open_attacks or not (isinstance(was, Battle) and was.round):
        return False  # a challenge becomes the battle's card where it stands
    if battle.over:
        return was.step != battle.step
    return scope.user_id in battle.player_ids or not before.keys().isdisjoint(
        (battle.id, *battle.shows)
    )


def by_id(scope: Scope, battle_id: int) -> BattleView:
    """The battle as it now stands, for redrawing its card. Anyone may look."""
    return view(scope, scope.need(Battle, battle_id))


def view(scope: Scope, battle: Battle) -> BattleView:
    game = games.of(scope, battle)
    assert isinstance(game.battle, Battle)
    theirs = () if battle.round else retinues.of_player(scope, battle.sides[1].user_id)
    ended = battle.over and battle.round
    return BattleView(
        battle=game.battle,
        game=game,
        parties=games.parties(game),
        retinues=[each[0].retinue for each in theirs],
        result=battle.result or games.result_of(game, battle.id) if ended else None,
    )


def end(scope: Scope, player_id: int | None, winner_id: int | None, draw: bool) -> BattleView:
    """Stops a battle, with its scenario's winner, a draw or neither; or withdraws a challenge."""
    battle = _unfinished(scope, player_id)
    if draw and winner_id:
        raise UserError("A draw has no winner. Give one or the other.")
    if draw:
        return _play(scope, _live(scope, player_id), moves.End(Ending.AGREED))
    if winner_id is None:
        if not battle.round:
            return _store(scope, replace(battle, over=True))
        return _play(scope, battle, moves.End(Ending.STOPPED))
    if winner_id not in _live(scope, player_id).player_ids:
        raise UserError("The winner must be one of the two players.")
    return _play(scope, battle, moves.End(Ending.SCENARIO, battle.player_ids.index(winner_id)))


def concede(scope: Scope) -> BattleView:
    """Gives the caller's battle to their opponent."""
    battle = _live(scope, None)
    return _play(
        scope, battle, moves.End(Ending.CONCEDED, 1 - battle.player_ids.index(scope.user_id))
    )


def pressed(scope: Scope, press: Press) -> Battle:
    """The battle behind a button. Refuses onlookers, and a card that is out of date."""
    battle = scope.need(Battle, press.battle_id)
    _require_part(scope, battle)
    return _require_current(battle, press)


def has_part(scope: Scope, battle: Battle) -> bool:
    """Whether the caller plays in it, or is a GM."""
    return scope.user_id in battle.player_ids or scope.is_gm


def _store(scope: Scope, battle: Battle) -> BattleView:
    return view(scope, scope.put(replace(battle, step=battle.step + 1)))


def _play(scope: Scope, battle: Battle, move: moves.Move) -> BattleView:
    games.play(scope, games.of(scope, battle), move)
    return by_id(scope, battle.id)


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
    theirs = [battle for battle in scope.all(Battle) if user_id in battle.player_ids]
    if not theirs:
        raise NotFound("There is no battle to find. Challenge a player from /play.")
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
