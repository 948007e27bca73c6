"""The organiser's say: settling a dispute, and correcting a result."""

from dataclasses import replace

from bot.errors import NotFound
from bot.formats.names import fold
from bot.models.change import Topic
from bot.models.noctvale.battle import Press
from bot.models.noctvale.league import Match, matches_of, running
from bot.models.noctvale.postgame import of_result
from bot.models.noctvale.report import MOST_REPAID, Report, Status
from bot.models.noctvale.result import Result
from bot.models.noctvale.retinue import Retinue
from bot.rules.events import event
from bot.rules.noctvale.report import with_setting
from bot.services.noctvale.league import leagues, postgames, reports, scenarios
from bot.services.scope import Scope


async def correct(scope: Scope, typed: str, scenario: str | None, location: str | None) -> Report:
    """A GM opens a result of the running league for correction."""
    scope.require_gm()
    league, number = leagues.need(scope), typed.partition(".")[0].strip()
    match = {str(n): each for n, each in enumerate(matches_of(scope, league), 1)}.get(number)
    result = await scope.fetch(Result, match.result_id) if match else None
    if not (match and result):
        raise NotFound("The running league has no such result. Pick one from the list.")
    for begun in (each for each in scope.all(Report) if each.corrects == match.id):
        scope.delete(begun)
    report = Report(
        id=scope.new_id(),
        league_id=league.id,
        retinue_ids=match.retinue_ids,
        draft=with_setting(result, *scenarios.spelled(scenario, location)),
        corrects=match.id,
    )
    return reports.in_place_of_older(scope, report)


async def settle(scope: Scope, press: Press) -> Report:
    """A GM makes the report count as it stands, or applies their correction."""
    scope.require_gm()
    report = replace(reports.pressed(scope, press), status=Status.SETTLED)
    if not report.corrects:
        return reports.count(scope, report, event("league.settled"))
    was = await scope.load(Result, report.draft.id)
    match, result = (
        scope.need(Match, report.corrects),
        replace(reports.renamed(scope, report), sealed=True),
    )
    match = replace(
        match, winner=result.winner, felled=result.felled, scenario=result.scenario, corrected=True
    )
    scope.record(Topic.FIGHTER, event("league.corrected"), result, match)
    kept = of_result(scope, result.id)
    told = [
        event("league.out-of-reach", retinue=retinue)
        for retinue in filter(None, (scope.get(Retinue, each) for each in match.retinue_ids))
        if all(each.retinue_id != retinue.id for each in kept)
    ]
    for each in kept:
        told += await postgames.correct(scope, each, was, result)
    return reports.store(scope, replace(report, repaid=tuple(told[:MOST_REPAID])))


def suggest(scope: Scope, typed: str) -> list[tuple[str, str]]:
    """The running league's results, newest first."""
    league = running(scope)
    if league is None:
        return []
    now = leagues.view(scope, league)
    names = {entry.retinue_id: entry.name[:32] or "Someone" for entry in now.league.entries}
    told = [
        (f"{number}. {' v '.join(names[each] for each in match.retinue_ids)}", str(number))
        for number, match in enumerate(now.matches, 1)
    ]
    return [(label, value) for label, value in reversed(told) if fold(typed) in fold(label)]
