"""A report's course: told, and then confirmed, disputed or withdrawn."""

from collections.abc import Callable
from dataclasses import replace

from bot.errors import NotAllowed, Outdated, UserError
from bot.formats.text import at_most
from bot.models import limits
from bot.models.change import Topic
from bot.models.noctvale.battle import Press
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.report import Claim, Report, Status
from bot.models.noctvale.result import Party, Result
from bot.models.noctvale.retinue import Retinue
from bot.rules.events import Event, event
from bot.rules.noctvale import lineup
from bot.rules.noctvale.report import admits, unhurt
from bot.rules.noctvale.result import Ending
from bot.services.noctvale.battle import field
from bot.services.noctvale.league import leagues, matches, scenarios
from bot.services.noctvale.roster import treasuries
from bot.services.scope import Scope

_WINNERS = {Claim.WIN: 0, Claim.LOSS: 1, Claim.DRAW: None}
_CLOSED = {
    Status.CONFIRMED: "That report is already confirmed, and a result counts once.",
    Status.SETTLED: "The organiser has settled that report, and a result counts once.",
    Status.WITHDRAWN: "That report was withdrawn.",
}


def tell(
    scope: Scope, opponent_id: int, claim: Claim, scenario: str | None, location: str | None
) -> Report:
    """Opens a report between two members, with everyone who could fight still standing."""
    league = leagues.need(scope)
    if opponent_id == scope.user_id:
        raise UserError("A battle takes two players. Pick someone else.")
    sides = leagues.need_member(scope, scope.user_id), leagues.need_member(scope, opponent_id)
    for retinue in sides:
        matches.require_ready(scope, league, retinue)
    rosters = [treasuries.fighters_of(scope, each) for each in sides]
    at_most(max(map(len, rosters)), limits.BATTLE_SIDE, "fighters on one side")
    players = {entry.retinue_id: entry.player for entry in league.entries}
    first, second = (Party(each.owner_id, each.name, players[each.id]) for each in sides)
    scenario, location = scenarios.setting(scope, scenario, location)
    draft = Result(
        id=scope.new_id(),
        battle_id=0,
        league_id=league.id,
        parties=(first, second),
        winner=_WINNERS[claim],
        ending=Ending.AGREED,
        rounds=0,
        scenario=scenario,
        location=location,
        fates=tuple(unhurt(f, side) for side in (0, 1) for f in lineup.fielded(rosters[side])),
    )
    report = Report(
        id=scope.new_id(),
        league_id=league.id,
        retinue_ids=(sides[0].id, sides[1].id),
        draft=draft,
        benched_ids=lineup.benched(rosters[0] + rosters[1]),
    )
    return in_place_of_older(scope, report)


def amend(scope: Scope, press: Press, mark: Callable[[Result], Result]) -> Report:
    """Whoever changes the story needs the other's word for it, unless they only admit losses."""
    report = pressed(scope, press)
    draft, awaited = mark(report.draft), report.awaited
    if scope.user_id == report.player_ids[awaited] and not admits(report.draft, draft, awaited):
        awaited = 1 - awaited
    return store(scope, replace(report, draft=draft, awaited=awaited))


def confirm(scope: Scope, press: Press) -> Report:
    """The player who has yet to agree accepts the report as they were shown it."""
    report = pressed(scope, press)
    if report.corrects or scope.user_id != report.player_ids[report.awaited]:
        awaited = report.draft.parties[report.awaited].retinue
        raise NotAllowed(f"A report is confirmed by the other side, and this waits for {awaited}.")
    return count(scope, replace(report, status=Status.CONFIRMED), event("league.confirmed"))


def dispute(scope: Scope, press: Press) -> Report:
    """Puts the report before the organiser."""
    report = pressed(scope, press)
    if report.corrects:
        raise UserError("A correction is the organiser's own, and cannot be disputed.")
    return store(scope, replace(report, status=Status.DISPUTED))


def withdraw(scope: Scope, press: Press) -> Report:
    """The reporter, or a GM, drops the report."""
    report = pressed(scope, press)
    if not (scope.is_gm or scope.user_id == report.player_ids[0]):
        raise NotAllowed("Only its reporter or a GM can withdraw a report. You can dispute it.")
    return store(scope, replace(report, status=Status.WITHDRAWN))


def open_for(scope: Scope) -> list[Report]:
    """The open reports that the caller plays in, and then for a GM the rest, the disputed first."""
    found = (
        r
        for r in scope.all(Report)
        if r.at_stake and (scope.is_gm or scope.user_id in r.player_ids)
    )
    return sorted(found, key=lambda r: (scope.user_id not in r.player_ids, r.status is Status.OPEN))


def pressed(scope: Scope, press: Press) -> Report:
    """The report behind a button. Refuses onlookers, and a card that is out of date."""
    report = scope.need(Report, press.battle_id)
    if report.corrects:
        scope.require_gm()
    elif not (scope.user_id in report.player_ids or scope.is_gm):
        raise NotAllowed("That report is for its two players and the organiser.")
    if not report.is_open:
        raise Outdated(_CLOSED[report.status], report)
    if report.step != press.step:
        raise Outdated("The report has changed since that card. Look at it again.", report)
    return report


def store(scope: Scope, report: Report) -> Report:
    """Keeps the report a step on, which outdates the buttons already drawn."""
    return scope.put(replace(report, step=report.step + 1))


def in_place_of_older(scope: Scope, report: Report) -> Report:
    """A closed report is kept only to answer late presses, so each player's last is enough."""
    for old in scope.all(Report):
        if not old.is_open and old.player_ids[0] == report.player_ids[0]:
            scope.delete(old)
    return scope.put(report)


def renamed(scope: Scope, report: Report) -> Result:
    """The draft with its retinues' names as they are now."""
    found = (scope.get(Retinue, each) for each in report.retinue_ids)
    first, second = (
        replace(party, retinue=retinue.name) if retinue else party
        for party, retinue in zip(report.draft.parties, found, strict=True)
    )
    return replace(report.draft, parties=(first, second))


def count(scope: Scope, report: Report, summary: Event) -> Report:
    """Makes the result, with all that follows from a league battle."""
    first, second = (scope.need(Retinue, each) for each in report.retinue_ids)
    result = replace(renamed(scope, report), id=scope.new_id())
    # First, while the sheets still tell who gave way to a summons.
    follows = matches.recorded(scope, result, (first, second), report.benched_ids)
    present = (scope.get(Fighter, fate.fighter_id) for fate in result.fates)
    fit = [f.fit() for f in present if f and not field.battle_of(scope, f)]
    scope.record(Topic.FIGHTER, event("league.made-fit"), *fit)
    scope.record(Topic.FIGHTER, summary, result, *follows)
    return store(scope, report)
