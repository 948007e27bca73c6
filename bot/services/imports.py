"""Importing sheets: a preview, and then all or nothing. Exporting them is the way back."""

import asyncio
import zlib
from collections.abc import Sequence
from dataclasses import replace

from bot.errors import NotAllowed, NotFound, Stale, UserError
from bot.formats.names import fold
from bot.formats.text import quote
from bot.models.change import Topic, UndoBy
from bot.models.gloria.character import Character
from bot.models.noctvale.fighter import Fighter
from bot.models.page import Page
from bot.models.record import NOBODY, Sheet
from bot.models.transfer import Contents, PendingSheets, Preview, Sheets
from bot.rules.noctvale.attributes import starting_attributes
from bot.services import pending, sheets
from bot.services.gloria import ratings
from bot.services.noctvale import condition, field
from bot.services.scope import Scope

Plan = list[tuple[Sheet, Sheet | None]]

_WARNINGS_KEPT = 200


async def preview(scope: Scope, read: Sheets) -> Preview:
    plan = await asyncio.to_thread(_plan, scope, read)
    warnings = read.warnings[:_WARNINGS_KEPT]
    if more := len(read.warnings) - len(warnings):
        warnings += (f"…and {more} more. nocturne check lists them all.",)
    waiting = PendingSheets(
        id=scope.new_id(),
        owner_id=scope.user_id,
        characters=read.characters,
        fighters=read.fighters,
        warnings=warnings,
        basis=_basis(plan),
    )
    return _preview(await pending.hold(scope, waiting), plan, 0)


async def turn_page(scope: Scope, pending_id: int, page: int) -> Preview:
    return _preview(*await _replan(scope, pending_id), page)


async def confirm(scope: Scope, pending_id: int) -> Preview:
    waiting, plan = await _replan(scope, pending_id)
    scope.delete(waiting)
    names = ", ".join(new.name for new, _ in plan[:5]) + (
        f" and {len(plan) - 5} more" * (len(plan) > 5)
    )
    mine = all(new.owner_id == scope.user_id for new, _ in plan)
    await asyncio.to_thread(
        scope.change,
        Topic.SHEET,
        f"Imported {names}",
        *(new for new, _ in plan),
        undo_by=UndoBy.PLAYER if mine else UndoBy.GM,
    )
    for kind in (Character, Fighter):
        own = [new for new, _ in plan if isinstance(new, kind) and new.owner_id == scope.user_id]
        if own:
            sheets.choose(scope, own[0])
    return _preview(waiting, plan, 0)


def export(scope: Scope, contents: Contents | None) -> Sheets:
    """The characters that the caller controls, and their own fighters."""
    found = Sheets(
        () if contents is Contents.RETINUES else _in_order(sheets.controlled(scope, Character)),
        () if contents is Contents.CHARACTERS else _in_order(sheets.owned(scope, Fighter)),
    )
    if not found.characters and not found.fighters:
        raise NotFound(f"You have no {contents or 'sheets'} here. The template format needs none.")
    return found


def _in_order(found: list[sheets.S]) -> tuple[sheets.S, ...]:
    return tuple(sorted(found, key=lambda sheet: sheet.id))


async def _replan(scope: Scope, pending_id: int) -> tuple[PendingSheets, Plan]:
    waiting = await pending.load(scope, PendingSheets, pending_id)
    plan = await asyncio.to_thread(_plan, scope, Sheets(waiting.characters, waiting.fighters))
    if _basis(plan) != waiting.basis:
        raise Stale(
            "A sheet that this would replace has changed since the preview. Import it again."
        )
    return waiting, plan


def _plan(scope: Scope, read: Sheets) -> Plan:
    """Runs in a thread, as a file may hold thousands. The unit's lock keeps the records still."""
    characters, fighters = _plan_characters(scope, read), _plan_fighters(scope, read.fighters)
    for part in (characters, fighters):
        sheets.admit(scope, [new for new, _ in part])
    return characters + fighters


def _plan_characters(scope: Scope, read: Sheets) -> Plan:
    """A player imports their own. A GM's replace any of that name, or else wait to be claimed."""
    present: dict[tuple[bool, str], list[Character]] = {}
    for each in sheets.controlled(scope, Character):
        present.setdefault((each.npc, fold(each.name)), []).append(each)
    plan: Plan = []
    for character in read.characters:
        if character.npc and not scope.is_gm:
            raise NotAllowed(f"{character.name} is marked as an NPC, and only a GM can import one.")
        namesakes = present.get((character.npc, fold(character.name)), [])
        old = namesakes[0] if namesakes else None
        if len(namesakes) > 1:
            raise UserError(f"Several characters are called {quote(character.name)}. Rename one.")
        owner_id = old.owner_id if old else NOBODY if scope.is_gm else scope.user_id
        new = replace(character, id=old.id if old else scope.new_id(), owner_id=owner_id)
        ratings.check(scope, old, new, read.beyond)
        plan.append((new, old))
    return plan


def _plan_fighters(scope: Scope, fighters: Sequence[Fighter]) -> Plan:
    present = {sheets.identity(each): each for each in sheets.owned(scope, Fighter)}
    plan: Plan = []
    for fighter in fighters:
        new = replace(fighter, id=scope.new_id(), owner_id=scope.user_id)
        if old := present.get(sheets.identity(new)):
            field.require_out_of_battle(scope, old)
            new = replace(new, id=old.id)
        if new.base != (old.base if old else starting_attributes(new.ancestry)):
            condition.require_unlocked(scope)
        plan.append((new, old))
    return plan


def _basis(plan: Plan) -> int:
    return zlib.crc32(repr([(old, new.owner_id) for new, old in plan]).encode())


def _preview(waiting: PendingSheets, plan: Plan, page: int) -> Preview:
    replaced = sum(old is not None for _, old in plan)
    replacing_first = sorted(plan, key=lambda pair: pair[1] is None)
    return Preview(
        waiting.id, Page.of(replacing_first, page), len(plan) - replaced, replaced, waiting.warnings
    )
