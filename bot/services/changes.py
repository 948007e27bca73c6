"""Reading the change log, and undoing a change."""

import asyncio
from dataclasses import replace

from bot.errors import NotAllowed, NotFound, Stale
from bot.formats.references import choices, read_reference
from bot.models.change import Change, Edit, Topic, UndoBy
from bot.models.gloria.character import Character
from bot.models.gloria.project import Project
from bot.models.gloria.scene import StandingTn
from bot.models.log import Filter
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Fighter
from bot.models.page import PAGE_SIZE, Page
from bot.models.record import Record, Sheet
from bot.services import sheets
from bot.services.gloria import ratings
from bot.services.noctvale import condition, field
from bot.services.scope import Scope

_SEARCHED = 200
_BUILT_ON = "Something later built on that change, so it cannot be undone: {}."


async def page(
    scope: Scope, whose: Filter, number: int, topic: Topic | None = None
) -> Page[Change]:
    found = await scope.history.changes(
        secrets=scope.is_gm,
        user_id=whose.user_id,
        record_id=whose.sheet_id,
        topic=topic,
        limit=PAGE_SIZE + 1,
        offset=number * PAGE_SIZE,
    )
    return Page.starting(found, number)


async def undo(scope: Scope, typed: str | None) -> Change:
    """Put every record of a change back as it was, or none of them."""
    change = await _find(scope, typed)
    _require_standing(scope, change)
    await asyncio.to_thread(_revert, scope, change)  # an import can hold thousands of sheets
    return change


async def suggest(scope: Scope, typed: str) -> list[tuple[str, str]]:
    gm = scope.is_gm
    found = await scope.history.changes(
        secrets=gm, user_id=0 if gm else scope.user_id, undoable=True, limit=_SEARCHED
    )
    return choices(((change.summary, change.id) for change in found), typed)


async def _find(scope: Scope, typed: str | None) -> Change:
    if typed:
        change = await scope.history.change(read_reference(typed, "change"))
    else:
        own = await scope.history.changes(
            secrets=scope.is_gm, user_id=scope.user_id, undoable=True, with_edits=True, limit=1
        )
        change = own[0] if own else None
    if change is None or (change.secret and not scope.is_gm):
        raise NotFound("There is no such change to undo. /log changes lists them.")
    return change


def _require_standing(scope: Scope, change: Change) -> None:
    if change.undone:
        raise Stale("That change was already undone.")
    if change.undo_by is UndoBy.NOBODY:
        raise NotAllowed("That cannot be undone. What a roll did by itself never is.")
    if change.undo_by is UndoBy.MANAGER:
        scope.require_manager()
    elif change.undo_by is UndoBy.GM or change.user_id != scope.user_id:
        scope.require_gm()


def _revert(scope: Scope, change: Change) -> None:
    for edit in change.edits:
        record = edit.after or edit.before
        if record and scope.get(type(record), edit.id) != edit.after:
            name = record.name if isinstance(record, Sheet) else f"its {record.kind}"
            raise Stale(_BUILT_ON.format(f"{name} has changed since"))
        _require_still_allowed(scope, change, edit)
    restored: list[Record] = [edit.before for edit in change.edits if edit.before]
    removed: list[Record] = [e.after for e in change.edits if e.after and not e.before]
    for kind in (Character, Fighter):
        leaving = [record for record in removed if isinstance(record, kind)]
        sheets.admit(scope, [record for record in restored if isinstance(record, kind)], leaving)
    scope.change(
        change.topic,
        f"Undid: {change.summary}",
        *restored,
        delete=removed,
        secret=change.secret,
        undo_by=UndoBy.NOBODY,
    )
    _require_consistent(scope, restored, removed)
    scope.unit.erase_change(scope.campaign_id, change.id)
    scope.unit.add_change(scope.campaign_id, replace(change, undone=True))


def _require_still_allowed(scope: Scope, change: Change, edit: Edit) -> None:
    before, after = edit.before, edit.after
    if scope.is_gm:
        if isinstance(after, Fighter):
            field.require_command(scope, after)
        return
    # The end of a battle touches both sides' fighters, and goes back with the blow that caused it.
    ended_battle = any(isinstance(each.after, Battle) for each in change.edits)
    record = after or before
    crafter = scope.get(Character, record.character_id) if isinstance(record, Project) else None
    held = [each for each in (before, after, crafter) if isinstance(each, Sheet)]
    if held and not ended_battle and all(each.owner_id != scope.user_id for each in held):
        raise NotAllowed("That sheet is no longer yours, so only a GM can undo the change.")
    if (
        isinstance(before, Character)
        and isinstance(after, Character)
        and change.topic is not Topic.XP
    ):
        ratings.require_unlocked_for(scope, after, before)
    if isinstance(before, Fighter) and isinstance(after, Fighter) and before.base != after.base:
        condition.require_unlocked(scope)


def _require_consistent(scope: Scope, restored: list[Record], removed: list[Record]) -> None:
    """Checked on the staged result: an error here still leaves everything as it was."""
    for dependant in scope.dependants({record.id for record in removed}):
        raise Stale(_BUILT_ON.format(f"a {dependant.kind} needs it"))
    for record in restored:
        if not all(
            scope.get(Character, each) or scope.get(Fighter, each) for each in record.depends_on
        ):
            raise Stale(_BUILT_ON.format("its sheet is gone"))
        if isinstance(record, StandingTn):
            place = record.channel_id, record.character_id
            if sum((tn.channel_id, tn.character_id) == place for tn in scope.all(StandingTn)) > 1:
                raise Stale(_BUILT_ON.format("another TN has been set there"))
        if isinstance(record, Battle):
            others = [each for each in scope.all(Battle) if each.live and each.id != record.id]
            if any(field.plays_in(each, side.user_id) for each in others for side in record.sides):
                raise Stale(_BUILT_ON.format("a new battle has begun"))
