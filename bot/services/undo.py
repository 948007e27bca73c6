"""Taking a change back, and taking that back."""

import asyncio
from dataclasses import replace
from datetime import timedelta
from typing import Protocol, runtime_checkable

from bot.errors import InTheWay, NotAllowed, NotFound, Stale
from bot.formats.references import read_reference
from bot.models.change import Change, Edit, Undoing
from bot.models.record import Group, Sheet
from bot.models.traits import Demand, Standing
from bot.rules.events import Event, event
from bot.services import groups, guard, sheets
from bot.services.rewind import BuiltOn, builds_on, rewind, same
from bot.services.scope import Scope

_SEARCHED = 200
_FRESH_FOR = timedelta(hours=1)
_MANY = 100
_BLAMED = 20
_NONE = "There is no such change to undo. /log changes lists them."


@runtime_checkable
class Member(Protocol):
    """A sheet that bears its group's name."""

    def regrouped(self, name: str) -> Sheet: ...


async def undo(scope: Scope, typed: str | None) -> Undoing:
    """Undo the change named, or the caller's last; or return a doubt for them to settle first."""
    change = await _undoable(
        scope, read_reference(typed, "change") if typed else await _last(scope)
    )
    edits = await _reversal(scope, change, "undone")
    if doubt := _doubt(scope, change, edits, named=bool(typed)):
        return Undoing(change, doubt=doubt)
    return await _undo(scope, change, edits)


async def confirm(scope: Scope, change_id: int) -> Undoing:
    """Undo a change that the caller was asked about."""
    change = await _undoable(scope, change_id)
    return await _undo(scope, change, await _reversal(scope, change, "undone"))


async def redo(scope: Scope, undo_id: int) -> Change:
    """Take back an undo. Returns the change that stands again."""
    undoing = await _readable(scope, undo_id)
    change = await _readable(scope, undoing.undoes)
    if undoing.undone or not change.undone:
        raise Stale("That was already redone.")
    _require_standing(scope, undoing)
    edits = await _reversal(scope, undoing, "redone")
    summary = event("change.redid", what=change.summary)
    await _store(scope, change, summary, edits, undo_by=Standing.NOBODY)
    scope.unit.rewrite_change(scope.campaign_id, replace(undoing, undone=True))
    scope.unit.rewrite_change(scope.campaign_id, replace(change, undone=False))
    scope.work.change_id = change.id
    return change


async def undoable(scope: Scope) -> list[Change]:
    """The latest changes that the caller could undo."""
    gm = scope.is_gm
    return await scope.history.changes(
        secrets=gm, user_id=0 if gm else scope.user_id, undoable=True, limit=_SEARCHED
    )


async def _last(scope: Scope) -> int:
    own = await scope.history.changes(
        secrets=scope.is_gm, user_id=scope.user_id, undoable=True, limit=1
    )
    if not own:
        raise NotFound(_NONE)
    return own[0].id


async def _readable(scope: Scope, change_id: int) -> Change:
    change = await scope.history.change(change_id)
    if change is None or (change.secret and not scope.is_gm):
        raise NotFound(_NONE)
    return change


async def _undoable(scope: Scope, change_id: int) -> Change:
    change = await _readable(scope, change_id)
    if change.undone:
        raise Stale("That change was already undone.")
    if change.undo_by is Standing.NOBODY or change.undoes:
        raise NotAllowed("That cannot be undone. What a roll did by itself never is.")
    _require_standing(scope, change)
    return change


def _require_standing(scope: Scope, change: Change) -> None:
    if change.undo_by is Standing.MANAGER:
        scope.require_manager()
    elif change.undo_by is Standing.GM or change.user_id != scope.user_id:
        scope.require_gm()


async def _reversal(scope: Scope, change: Change, verb: str) -> list[Edit]:
    """The edits that take a change back, once the guard has passed them."""
    for edit in change.edits:
        await scope.fetch(type(edit.record), edit.id)
    try:
        if len(change.edits) > _MANY:  # an import can hold thousands of sheets
            return await asyncio.to_thread(_reverse, scope, change)
        return _reverse(scope, change)
    except BuiltOn as conflict:
        raise await _refusal(scope, change, conflict.edit, verb) from None


async def _refusal(scope: Scope, change: Change, edit: Edit, verb: str) -> InTheWay:
    """Names the record, and the later change that built on it if the caller may read that."""
    record, now = edit.record, scope.get(type(edit.record), edit.id)
    plain = isinstance(record, Sheet) and not record.secret
    what = record.title if plain else guard.described(scope, record)
    since = "has changed since" if now else "is no longer there"
    message = f"Something later built on that change, so it cannot be {verb}: {what} {since}."
    touching = await scope.history.changes(secrets=scope.is_gm, record_id=edit.id, limit=_BLAMED)
    for later in touching:
        if later.id > change.id and not later.undone:
            edits = (await scope.history.change(later.id) or later).edits
            if any(each.id == edit.id and builds_on(each, edit) for each in edits):
                return InTheWay(message, later.summary)
    return InTheWay(message)


def _reverse(scope: Scope, change: Change) -> list[Edit]:
    edits, regained = list[Edit](), set[int]()
    for edit in change.edits:
        now = scope.get(type(edit.record), edit.id)
        if now is None and edit.after and edit.by_rule:  # it has expired, or was deleted
            continue
        edits.append(Edit(edit.id, now, rewind(now, edit), edit.by_rule))
        # A sheet that was given away is its giver's to take back only while it is untouched.
        if not now or same(now, edit.after) or now.owners in ((), (scope.user_id,)):
            regained.add(edit.id)
    edits += _newcomers(scope, edits)
    guard.require(scope, _demands(scope, edits, regained))
    guard.require_sound(scope, edits)
    return edits


def _demands(scope: Scope, edits: list[Edit], regained: set[int]) -> list[Demand]:
    """Of the change as a whole, less what only gives back a record in `regained`."""
    binding = [demand for demand in guard.demands(scope, edits) if not demand.regainable]
    excused = [replace(edit, by_rule=True) if edit.id in regained else edit for edit in edits]
    return binding + guard.demands(scope, excused)


def _newcomers(scope: Scope, edits: list[Edit]) -> list[Edit]:
    """Whoever joined a group since it was renamed takes its other name too."""
    renamed: dict[groups.Key | None, str] = {}
    for edit in edits:
        was, new = groups.key(edit.before), edit.after
        if was and was != groups.key(new):
            if isinstance(new, Group):
                renamed[was] = new.name
            elif isinstance(new, Sheet) and edit.by_rule:  # it follows a record that is going
                renamed[was] = new.group
    edited = {edit.id for edit in edits}
    everyone = (sheet for kind in sheets.kinds() for sheet in scope.all(kind)) if renamed else ()
    return [
        Edit(sheet.id, sheet, sheet.regrouped(renamed[key]), by_rule=True)
        for sheet in everyone
        if sheet.id not in edited
        and (key := groups.key(sheet)) in renamed
        and isinstance(sheet, Member)
    ]


def _doubt(scope: Scope, change: Change, edits: list[Edit], *, named: bool) -> str:
    if gone := [e.record.title for e in edits if isinstance(e.before, Sheet) and not e.after]:
        more = f" and {len(gone) - 5} more" * (len(gone) > 5)
        return f"That removes {', '.join(gone[:5])}{more}."
    if not timedelta() <= scope.now - change.at <= _FRESH_FOR:
        return "It is over an hour old."
    if not named and scope.fresh_change_id != change.id:
        return "It may not be the last thing that you did. Rolls and moves are never undone."
    return ""


async def _undo(scope: Scope, change: Change, edits: list[Edit]) -> Undoing:
    summary = event("change.undid", what=change.summary)
    undo_id = await _store(scope, change, summary, edits, undo_by=change.undo_by, undoes=change.id)
    scope.unit.rewrite_change(scope.campaign_id, replace(change, undone=True))
    return Undoing(change, undo_id)


async def _store(
    scope: Scope, change: Change, summary: Event, edits: list[Edit], **entry: object
) -> int:
    def store() -> int:
        return scope.apply(
            change.topic, summary, edits, secret=change.secret, people=change.people, **entry
        )

    return await asyncio.to_thread(store) if len(edits) > _MANY else store()
