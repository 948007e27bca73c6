"""What makes a battle count for the league, in the bot or on a real table."""

from collections.abc import Collection
from dataclasses import replace
from typing import cast

from bot.errors import UserError
from bot.models.change import Topic
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.league import League, Match, matches_of, running
from bot.models.noctvale.postgame import PostGame, of_result, unfinished
from bot.models.noctvale.report import Report
from bot.models.noctvale.result import Result
from bot.models.noctvale.retinue import Retinue
from bot.models.record import Record
from bot.rules.events import event
from bot.rules.noctvale import lineup, postgame
from bot.rules.noctvale.standings import placing
from bot.services.noctvale.roster import summoned, treasuries
from bot.services.scope import Scope


def member(scope: Scope, user_id: int) -> Retinue | None:
    """The retinue that a player has in the running league."""
    league = running(scope)
    present = (e.retinue_id for e in league.entries if not e.left) if league else ()
    found = (scope.get(Retinue, each) for each in present)
    return next((each for each in found if each and each.owner_id == user_id), None)


def require_free(scope: Scope, retinue: Retinue, hint: str = "") -> None:
    """Refuses a retinue that is in the middle of a league battle or a report."""
    fighting = (each for each in scope.all(Battle) if each.live and each.league_id)
    if any(retinue.owner_id in battle.player_ids for battle in fighting):
        raise UserError(f"{retinue.name} is in a league battle, which must end first.")
    if any(retinue.id in report.at_stake for report in scope.all(Report)):
        raise UserError(
            f"{retinue.name} has a report that must first be confirmed or withdrawn. "
            f"/league show posts it again.{hint}"
        )


def require_ready(scope: Scope, league: League, retinue: Retinue, hint: str = "") -> None:
    """Refuses a retinue that may not yet, or no longer, fight a league battle."""
    require_free(scope, retinue, hint)
    entry = league.entry(retinue.id)
    if entry and placing(entry, matches_of(scope, league)).played >= league.battles:
        raise UserError(
            f"This league stops at battle {league.battles}, which {retinue.name} has fought.{hint}"
        )
    if unfinished(scope, retinue.id):
        raise UserError(
            f"A retinue finishes its post-game before its next league battle, and {retinue.name} "
            f"has not. Its player uses /postgame.{hint}"
        )


def recorded(
    scope: Scope,
    result: Result,
    retinues: tuple[Retinue, Retinue],
    benched_ids: Collection[int],
    *,
    with_effects: bool = True,
) -> list[Record]:
    """All that follows from a league's result, to store in the same change."""
    match = Match(
        id=scope.new_id(),
        league_id=result.league_id,
        result_id=result.id,
        retinue_ids=(retinues[0].id, retinues[1].id),
        winner=result.winner,
        felled=result.felled,
        scenario=result.scenario,
    )
    missed = (scope.get(Fighter, each) for each in benched_ids)
    begun = (_postgame(scope, result, side, retinues, with_effects) for side in (0, 1))
    return [match, *lineup.rested(filter(None, missed)), *begun]


async def require_withdrawable(scope: Scope, result: Result) -> None:
    """Refuses a result on which something has since been built."""
    stored = await scope.fetch(Result, result.id) or result
    league = scope.get(League, result.league_id)
    if any(each.corrected for each in scope.all(Match) if each.result_id == result.id):
        raise UserError("The organiser has corrected that result, so its battle cannot be undone.")
    if stored.sealed:
        raise UserError("That battle was cleared away, so its end cannot be undone.")
    if league and league.over:
        raise UserError(f"{league.title} is over, so its battles cannot be undone.")
    if begun := [each.name for each in of_result(scope, result.id) if each.step]:
        raise UserError(
            f"{begun[0]} has begun its post-game, so the battle's end cannot be undone. "
            "The organiser can use /league correct."
        )


async def withdraw(scope: Scope, result: Result, benched_ids: Collection[int]) -> None:
    """Stores the reverse of `recorded`, or refuses. The result itself is left to the caller."""
    await require_withdrawable(scope, result)
    for match in [each for each in scope.all(Match) if each.result_id == result.id]:
        missed = (scope.get(Fighter, each) for each in benched_ids)
        owing = (replace(each, misses=each.misses + 1) for each in missed if each)
        drafts = (each for each in scope.all(Report) if each.corrects == match.id)
        gone = [match, *of_result(scope, result.id), *drafts]
        scope.record(Topic.FIGHTER, event("league.result-withdrawn"), *owing, delete=gone)


def _postgame(
    scope: Scope, result: Result, side: int, both: tuple[Retinue, Retinue], with_effects: bool
) -> PostGame:
    retinue, enemy = both[side], result.parties[1 - side]
    enemies = (scope.get(Fighter, f.fighter_id) for f in result.fates if f.side == 1 - side)
    blank = PostGame(
        id=scope.new_id(),
        owner_id=retinue.owner_id,
        retinue_id=retinue.id,
        name=retinue.name,
        result_id=result.id,
        opponent_id=enemy.user_id,
        opponent=enemy.retinue,
        opponent_retinue_id=both[1 - side].id,
        leader_ids=tuple(each.id for each in enemies if each and each.has("Leader")),
    )
    fought = (scope.get(Fighter, each.fighter_id) for each in result.fates if each.side == side)
    called = [] if result.rounds else summoned.of(scope, retinue)
    ours = [*filter(None, fought), *treasuries.fighters_of(scope, retinue), *called]
    ours = ours if with_effects else []
    return cast("PostGame", postgame.begin(result, side, retinue, ours, blank).postgame)


async def seal(scope: Scope, battle: Battle) -> None:
    """From now on, the blow that ended a battle cannot be undone."""
    if battle.result and (result := await scope.fetch(Result, battle.result.id)):
        scope.put(replace(result, sealed=True))
