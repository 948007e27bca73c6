"""A league's course: its start, who joins and leaves, its standings, and its end."""

from dataclasses import replace

from bot.errors import NotFound, Stale, UserError
from bot.formats.text import at_most
from bot.models import limits
from bot.models.change import Topic
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.captive import Captivity
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.league import (
    MOST_ENTRIES,
    MOST_LEAGUES,
    League,
    LeagueView,
    Match,
    matches_of,
    running,
)
from bot.models.noctvale.postgame import unfinished
from bot.models.noctvale.report import Report, Status
from bot.models.noctvale.retinue import Retinue
from bot.models.record import Person
from bot.rules.events import event
from bot.rules.noctvale import after, purchases
from bot.rules.noctvale.standings import Entry, joining, placing, standings
from bot.services.noctvale.league import matches
from bot.services.noctvale.roster import retinues, treasuries
from bot.services.scope import Scope


def start(scope: Scope, battles: int, crowns: int) -> League:
    """A GM opens a league, and is its organiser. Refuses a second while one runs."""
    scope.require_gm()
    if running(scope):
        raise UserError("A league is already running here. /league end finishes it.")
    number = 1 + max((each.number for each in scope.all(League)), default=0)
    at_most(number, MOST_LEAGUES, "leagues in a campaign")
    organiser = Person(scope.user_id, scope.actor.name)
    league = League(
        id=scope.new_id(), number=number, organiser=organiser, battles=battles, crowns=crowns
    )
    scope.change(Topic.CAMPAIGN, event("league.started", league=number), league)
    return league


def ending(scope: Scope) -> LeagueView:
    """The league that a GM is about to end."""
    scope.require_gm()
    return view(scope, need(scope))


async def end(scope: Scope, league_id: int) -> LeagueView:
    """Fixes the standings for good. Open reports lapse, and battles go on as friendly ones."""
    scope.require_gm()
    league = scope.need(League, league_id)
    if league.over:
        raise Stale(f"{league.title} is already over.")
    for report in (each for each in scope.all(Report) if each.is_open):
        scope.put(replace(report, status=Status.WITHDRAWN, step=report.step + 1))
    for battle in (each for each in scope.all(Battle) if each.league_id == league.id):
        await matches.seal(scope, battle)
        if not battle.over:
            scope.put(replace(battle, league_id=0))
    league = replace(_refreshed(scope, league), over=True)
    scope.change(Topic.CAMPAIGN, event("league.ended", league=league.number), league, final=True)
    return view(scope, league)


def join(scope: Scope, typed: str | None) -> tuple[League, Retinue, list[Fighter], bool]:
    """Enters one of the caller's retinues, in the caller's old place if they had one.

    Returns it with its fighters, and whether it took over from another.
    """
    league, fighters = need(scope), retinues.own(scope, scope.user_id, typed)
    if entered := matches.member(scope, scope.user_id):
        raise UserError(f"You are already in this league, with {entered.name}.")
    retinue, played = (
        treasuries.of(scope, scope.user_id, fighters[0].retinue),
        matches_of(scope, league),
    )
    theirs = (each for each in reversed(league.entries) if each.user_id == scope.user_id)
    earlier = league.entry(retinue.id) or next(theirs, None)
    at_most(len(league.entries) + (not earlier), MOST_ENTRIES, "retinues in a league")
    old_id = earlier.retinue_id if earlier else retinue.id
    line = placing(earlier, played) if earlier else None
    terms = replace(league, crowns=league.crowns + sum(after.starting_crowns(fighters).values()))
    retinue, *former = joining(terms, retinue, _cost(fighters), line, scope.get(Retinue, old_id))
    league = _with(league, old_id, Entry(retinue.id, scope.user_id, retinue.name, scope.actor.name))

    def moved(match: Match) -> Match:
        one, two = (retinue.id if each == old_id else each for each in match.retinue_ids)
        return replace(match, retinue_ids=(one, two))

    held = (replace(c, holder_id=retinue.id) for c in scope.all(Captivity) if c.holder_id == old_id)
    summary = treasuries.latest(retinue)
    scope.record(Topic.FIGHTER, summary, retinue, *former, league, *map(moved, played), *held)
    return league, retinue, fighters, old_id != retinue.id


async def leave(scope: Scope, player_id: int | None) -> tuple[League, Retinue]:
    """Takes the caller's retinue out, or for a GM anyone's. Its results stand."""
    if player_id not in (None, scope.user_id):
        scope.require_gm()
    league, retinue = need(scope), need_member(scope, player_id or scope.user_id)
    matches.require_free(scope, retinue)
    for battle in (each for each in scope.all(Battle) if each.league_id == league.id):
        if retinue.owner_id in battle.player_ids:
            await matches.seal(scope, battle)
    entry = league.entry(retinue.id)
    assert entry
    worth = _cost(treasuries.fighters_of(scope, retinue))
    league = _with(league, retinue.id, entry.leaving(retinue, worth))
    scope.record(Topic.FIGHTER, event("league.left", league=league.number), league)
    return league, retinue


def show(scope: Scope, number: int | None) -> LeagueView:
    """A league by its number, or else the latest. Anyone may look."""
    leagues = {each.number: each for each in scope.all(League)}
    if not leagues:
        raise NotFound("There has been no league here. A GM begins one from /play.")
    if number and number not in leagues:
        raise NotFound(f"There is no League {number}. The latest is League {max(leagues)}.")
    return view(scope, leagues[number or max(leagues)])


def by_id(scope: Scope, league_id: int) -> LeagueView:
    """The league behind a button."""
    return view(scope, scope.need(League, league_id))


def view(scope: Scope, league: League) -> LeagueView:
    """The standings, best first, with the results and who owes a post-game."""
    league, played = _refreshed(scope, league), matches_of(scope, league)
    return LeagueView(
        league=league,
        placings=standings(league.entries, played),
        matches=played,
        owing=[e for e in league.entries if not league.over and unfinished(scope, e.retinue_id)],
        leagues=len(scope.all(League)),
    )


def need(scope: Scope) -> League:
    """The running league. Refuses if there is none."""
    league = running(scope)
    if league is None:
        raise NotFound("No league is running here. A GM begins one from /play.")
    return league


def need_member(scope: Scope, user_id: int) -> Retinue:
    """A player's retinue in the running league. Refuses if they have none."""
    retinue = matches.member(scope, user_id)
    if retinue is None:
        who = "You have" if user_id == scope.user_id else "That player has"
        raise NotFound(f"{who} no retinue in this league. Enter one from /play.")
    return retinue


def _cost(fighters: list[Fighter]) -> int:
    return min(limits.CROWNS, purchases.worth(*fighters))


def _with(league: League, in_place_of: int, entry: Entry) -> League:
    entries = {each.retinue_id: each for each in league.entries} | {in_place_of: entry}
    return replace(league, entries=tuple(entries.values()))


def _refreshed(scope: Scope, league: League) -> League:
    """With today's names. A retinue that was deleted or erased has left."""

    def now(entry: Entry) -> Entry:
        retinue = scope.get(Retinue, entry.retinue_id)
        return replace(entry, name=retinue.name) if retinue else replace(entry, left=True)

    return league if league.over else replace(league, entries=tuple(map(now, league.entries)))
