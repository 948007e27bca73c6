"""Who takes the field for a battle in the bot, and whether it counts for the league."""

from dataclasses import replace

from bot.errors import Stale, UserError
from bot.formats.names import fold
from bot.formats.text import at_most
from bot.models import limits
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.league import League, running
from bot.models.record import NOBODY
from bot.rules.noctvale import lineup
from bot.rules.noctvale.battle.state import Side
from bot.services.noctvale.battle import field
from bot.services.noctvale.league import matches
from bot.services.noctvale.roster import retinues
from bot.services.scope import Scope

_OR_FRIENDLY = " Or set friendly in /battle start, for a battle that does not count."


def of_player(scope: Scope, user_id: int, retinue: str | None) -> Side:
    """A player's whole retinue. Refuses one that cannot fight now."""
    if any(battle.live and user_id in battle.player_ids for battle in scope.all(Battle)):
        who = "You are" if user_id == scope.user_id else "Your opponent is"
        raise UserError(f"{who} already in a battle. Finish it, or use /battle end.")
    roster = retinues.own(scope, user_id, retinue)
    if all(fighter.handler for fighter in roster):
        raise UserError(f"{roster[0].retinue} has only companions, who cannot fight alone.")
    if taken := next((each for each in roster if field.battle_of(scope, each)), None):
        raise UserError(f"{taken.name} is a neutral in another battle, which must end first.")
    at_most(len(roster), limits.BATTLE_SIDE, "fighters on one side")
    return Side(user_id, roster[0].retinue, tuple(fighter.id for fighter in roster))


def league_between(scope: Scope, side: Side, opponent_id: int) -> League | None:
    """The league of this side and that player, if any. Refuses if either is not ready."""
    league, theirs = running(scope), matches.member(scope, opponent_id)
    own = matches.member(scope, side.user_id)
    if not (league and own and theirs and fold(own.name) == fold(side.retinue)):
        return None
    for retinue in (own, theirs):
        matches.require_ready(scope, league, retinue, _OR_FRIENDLY)
    return league


def for_the_league(scope: Scope, side: Side) -> Side:
    """The side without those who sit out."""
    everyone = [scope.need(Fighter, each) for each in side.fighter_ids]
    fielded = lineup.fielded(everyone)
    if all(each.handler for each in fielded):
        raise UserError(
            f"Every fighter of {side.retinue} must miss this battle, or is a captive. "
            "Recruit one, or give the battle up with /league report."
        )
    ids = tuple(each.id for each in fielded)
    return replace(side, fighter_ids=ids, benched_ids=lineup.benched(everyone))


def both(scope: Scope, battle: Battle, retinue: str | None) -> Battle:
    """A challenge with both sides as they are now. With another retinue it is a friendly."""
    challenger, accepter = battle.player_ids
    entered = matches.member(scope, accepter) if battle.league_id else None
    first = of_player(scope, challenger, _name_now(scope, battle.sides[0]))
    second = of_player(scope, accepter, retinue or (entered.name if entered else None))
    counts = battle.league_id and league_between(scope, second, challenger)
    if counts and league_between(scope, first, accepter):
        return replace(battle, sides=(for_the_league(scope, first), for_the_league(scope, second)))
    return replace(battle, sides=(first, second), league_id=NOBODY)


def _name_now(scope: Scope, side: Side) -> str:
    """A retinue may be renamed while its challenge waits."""
    if any((f.owner_id, f.retinue) == (side.user_id, side.retinue) for f in scope.all(Fighter)):
        return side.retinue
    for fighter in filter(None, (scope.get(Fighter, each) for each in side.fighter_ids)):
        return fighter.retinue
    raise Stale("That challenge no longer stands.")
