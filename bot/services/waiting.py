"""Whoever must act is told: pings, and the list of what waits."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from bot.errors import Stale
from bot.models.campaign import Quiet
from bot.models.change import Topic
from bot.models.kinds import KINDS
from bot.models.page import Page
from bot.models.pressed import Pressed
from bot.models.record import Live, Record
from bot.models.roll import Roll
from bot.models.traits import Standing
from bot.models.visibility import Visibility
from bot.models.waiting import GMS, Errand, Ping, Reminder, Wait
from bot.rules.events import Event, event
from bot.services.scope import Scope, blind_result
from bot.storage.ids import id_at

_SEARCHED = 500
"""How many of the latest calls, attacks and the like `/pending` looks through."""
_BLIND_FOR = timedelta(days=2)


def kinds() -> list[type[Live]]:
    """Every kind of record that can wait for someone."""
    return [each for each in KINDS if issubclass(each, Live) and each.waits is not Record.waits]


async def candidates(scope: Scope) -> list[Live]:
    """The campaign's records that could be waiting for someone."""
    return [record for kind in kinds() for record in await scope.latest(kind, _SEARCHED)]


async def pending(scope: Scope, page: int) -> Page[Errand]:
    """All that waits for the caller, newest first."""
    found = [errand(r, what) for r in await candidates(scope) for what in _of_the_caller(scope, r)]
    if scope.is_gm:
        unread = await _unread(scope, await scope.history.rolls(limit=_SEARCHED))
        found += [Errand(blind_result(r).what, r.id) for r in unread if r.user_id != scope.user_id]
    return Page.of(sorted(found, key=lambda each: -each.record_id), page)


async def note_read(scope: Scope, rolls: Iterable[Roll]) -> None:
    """A GM is being shown these rolls, so the blind ones among them wait no longer."""
    for roll in await _unread(scope, rolls) if scope.is_gm else ():
        pressed = scope.get(Pressed, roll.id) or Pressed(id=roll.id)
        scope.unit.put(scope.campaign_id, replace(pressed, read=True))  # looking is no deed


async def _unread(scope: Scope, rolls: Iterable[Roll]) -> list[Roll]:
    blind = [r for r in rolls if r.visibility is Visibility.BLIND and scope.now - r.at < _BLIND_FOR]
    if blind:
        await scope.unit.fetch_these(scope.campaign_id, [roll.id for roll in blind])
    return [roll for roll in blind if not ((seen := scope.get(Pressed, roll.id)) and seen.read)]


async def awaiting(scope: Scope, record_id: int) -> Live:
    """A record of any kind, if it still waits for the caller."""
    for record in await scope.unit.fetch_these(scope.campaign_id, [record_id]):
        if isinstance(record, Live) and _of_the_caller(scope, record):
            return record
    raise Stale("That no longer waits for you. Run /pending again.")


def _of_the_caller(scope: Scope, record: Live) -> list[Event | str]:
    mine = {scope.user_id, *[GMS] * scope.is_gm}
    return list(dict.fromkeys(wait.what for wait in record.waits(scope) if wait.user_id in mine))


def is_pinged(scope: Scope) -> bool:
    """Whether the caller's pings are on in this campaign."""
    return all(each.owner_id != scope.user_id for each in scope.all(Quiet))


def set_pings(scope: Scope, on: bool) -> None:
    """Turn the caller's pings in this campaign on or off."""
    quiet = [each for each in scope.all(Quiet) if each.owner_id == scope.user_id]
    if on:
        scope.change(Topic.CAMPAIGN, event("pings.on"), delete=quiet)
    else:
        record = quiet[0] if quiet else Quiet(id=scope.new_id(), owner_id=scope.user_id)
        scope.change(Topic.CAMPAIGN, event("pings.off"), record)


async def pings(scope: Scope) -> list[Ping]:
    """Those whom this unit of work has newly left waited for. Nobody pings themselves."""
    work = scope.work
    new: list[tuple[Record | None, Wait]] = [(None, wait) for wait in work.alerts]
    for record in work.touched.values():
        before = work.before[record.id]
        if waits := [wait for wait in record.waits(scope) if wait.ping]:
            old = set(before.waits(scope) if before else ())
            new += [(record, wait) for wait in waits if wait not in old]
            if old.isdisjoint(waits):
                _start_the_clock(scope, record)
    whom = defaultdict(list)
    for about, wait in new:
        if not (wait.user_id == GMS and scope.is_gm):
            told = errand(about, wait.what) if about else Errand(wait.what, card=wait.card)
            whom[told].append(wait.user_id)
    return [await ping(scope, each, user_ids) for each, user_ids in whom.items()]


def _start_the_clock(scope: Scope, record: Record) -> None:
    """A wholly new wait, such as the next turn, earns a reminder of its own."""
    if isinstance(record, Live) and scope.campaign.remind:
        sent = dict(record.reminded)
        sent.pop(Reminder.OVERDUE, None)
        timed = replace(record, reminded=sent, waiting_since=id_at(scope.now))
        scope.unit.put(scope.campaign_id, timed)  # no deed of the caller's


async def ping(scope: Scope, errand: Errand, user_ids: list[int]) -> Ping:
    """Whom to ping for these users, one of which may be `GMS`."""
    campaign, for_gms = scope.campaign, GMS in user_ids
    unnamed = for_gms and (campaign.gm_roles or not campaign.names_gms)
    acting = await _acting_gms(scope) if unnamed else ()
    gms = (campaign.gm_users if campaign.names_gms else acting[:1]) if for_gms else ()
    spared = {0, GMS, scope.user_id, *(each.owner_id for each in scope.all(Quiet))}
    users = tuple(each for each in dict.fromkeys((*user_ids, *gms)) if each not in spared)
    # The role that everyone has shares the server's id.
    roles = tuple(each for each in campaign.gm_roles if for_gms and each != scope.actor.guild_id)
    managers = for_gms and not (gms or campaign.names_gms)
    return Ping(errand, users, roles, managers, acting, frozenset(spared))


async def _acting_gms(scope: Scope) -> tuple[int, ...]:
    changes = await scope.history.changes(secrets=True, limit=100)
    return tuple(
        dict.fromkeys(c.user_id for c in changes if c.user_id and c.undo_by is Standing.GM)
    )


def errand(record: Record | None, what: Event | str) -> Errand:
    """A wait, with what is known of its card."""
    if not isinstance(record, Live):
        return Errand(what)
    expiring = Reminder.EXPIRY in record.reminded
    return Errand(what, record.id, record.card, postable=True, expiring=expiring)
