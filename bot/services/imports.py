"""Importing sheets: a preview, a GM's approval where it needs one, and then all or nothing."""

import asyncio
import zlib
from collections.abc import Sequence
from dataclasses import replace

from bot.errors import NotAllowed, Stale
from bot.formats.differences import account, differences
from bot.formats.text import at_most, quote
from bot.models import limits
from bot.models.change import Account, Edit, Topic
from bot.models.page import Page
from bot.models.record import Person, Sheet
from bot.models.traits import Standing
from bot.models.transfer import Approval, Arrival, Parcel, PendingSheets, Preview, Sheets
from bot.rules.events import Event, Named, event
from bot.services import guard, import_plan, pending, pictures, sheets
from bot.services.import_plan import Step
from bot.services.scope import Scope

_WARNINGS_KEPT = 200
_NAMED = 5
_SEARCHED = 100
_CHANGES_TOLD = 100
_ANSWERED = "That request was already approved, declined or withdrawn."


async def preview(scope: Scope, read: Sheets) -> Preview:
    """Hold a file's sheets for Confirm, and say what they would do."""
    pending_id = scope.new_id()
    steps, shown = await _plan(scope, pending_id, read.parcels, 0)
    lacking = (
        f"{each.name} of {each.group} is not in the file, and stays as stored."
        for each in import_plan.absent(scope, steps)
    )
    every = tuple(dict.fromkeys((*lacking, *read.warnings)))
    warnings = every[:_WARNINGS_KEPT]
    if more := len(every) - len(warnings):
        warnings += (f"…and {more} more. nocturne check lists more.",)
    waiting = PendingSheets(
        id=pending_id,
        owner_id=scope.user_id,
        parcels=read.parcels,
        warnings=warnings,
        basis=shown.basis,
        tabs=read.tabs,
    )
    await pending.hold(scope, waiting)
    return _noted(shown, waiting)


async def take_offer(scope: Scope, pending_id: int) -> Preview:
    """A new preview, in which the unknown labels that hold ratings are attributes."""
    waiting = await pending.load(scope, PendingSheets, pending_id)
    taken = {quote(name) for parcel in waiting.parcels for name in parcel.offered}
    warnings = (w for w in waiting.warnings if not any(label in w for label in taken))
    parcels = tuple(parcel.with_offer() for parcel in waiting.parcels)
    return await preview(scope, Sheets(parcels, tuple(warnings), waiting.tabs))


async def turn_page(scope: Scope, pending_id: int, page: int) -> Preview:
    """Another page of a preview."""
    return (await _replan(scope, pending_id, page))[2]


async def confirm(scope: Scope, pending_id: int, replacing: bool = False) -> Preview:
    """Store what was previewed, or pass it to the GMs if it needs one of them."""
    waiting, steps, _ = await _replan(scope, pending_id, 0)
    scope.delete(waiting)
    if not _objections(scope, steps, replacing):
        return await _store(scope, scope, steps, replacing, waiting.parcels)
    others = await scope.unit.fetch_all(scope.campaign_id, "approval")
    mine = sum(each.owner_id == scope.user_id for each in others)
    at_most(mine + 1, limits.APPROVALS, "of your imports waiting for a GM")
    asked = Approval(
        id=scope.new_id(),
        owner_id=scope.user_id,
        owner_name=scope.actor.name,
        parcels=waiting.parcels,
        replacing=replacing,
    )
    return await request(scope, scope.put(asked).id, 0)


async def request(scope: Scope, approval_id: int, page: int) -> Preview:
    """A page of what a player asks the GMs for, against the sheets as they are now."""
    return (await _asked(scope, approval_id, page))[2]


async def tools(scope: Scope, approval_id: int) -> Preview:
    scope.require_gm()
    return await request(scope, approval_id, 0)


async def posted_at(scope: Scope, approval_id: int) -> tuple[int, int] | None:
    asked = await scope.fetch(Approval, approval_id)
    return asked.card if asked else None


async def approve(scope: Scope, approval_id: int, basis: int) -> Preview:
    """`basis` tells what the GM's card showed. If that is outdated, the request comes back."""
    scope.require_gm()
    asked, steps, shown = await _asked(scope, approval_id, 0)
    if shown.basis != basis:
        return shown
    scope.delete(asked)
    return await _store(scope, _as_asker(scope, asked), steps, asked.replacing, asked.parcels)


async def decline(scope: Scope, approval_id: int) -> Person:
    """A GM declines a request, or its sender withdraws it."""
    asked = await scope.fetch(Approval, approval_id)
    if not (asked and asked.owner_id == scope.user_id):
        scope.require_gm()
    if asked is None:
        raise Stale(_ANSWERED)
    scope.delete(asked)
    return Person(asked.owner_id, asked.owner_name)


async def awaits_approval(scope: Scope) -> bool:
    """Whether a GM has yet to answer something that the caller sent."""
    return any(each.owner_id == scope.user_id for each in await scope.latest(Approval, _SEARCHED))


def _as_asker(scope: Scope, asked: Approval) -> Scope:
    return scope.on_behalf_of(Person(asked.owner_id, asked.owner_name))


async def _asked(scope: Scope, approval_id: int, page: int) -> tuple[Approval, list[Step], Preview]:
    asked = await scope.fetch(Approval, approval_id)
    if asked is None:
        raise Stale(_ANSWERED)
    steps, shown = await _plan(
        _as_asker(scope, asked), asked.id, asked.parcels, page, asked.replacing
    )
    return asked, steps, replace(shown, asker=Person(asked.owner_id, asked.owner_name))


async def _replan(
    scope: Scope, pending_id: int, page: int
) -> tuple[PendingSheets, list[Step], Preview]:
    waiting = await pending.load(scope, PendingSheets, pending_id)
    steps, shown = await _plan(scope, waiting.id, waiting.parcels, page)
    if waiting.basis not in (None, shown.basis):
        raise Stale(
            "A sheet that this would replace has changed since the preview. Import it again."
        )
    return waiting, steps, _noted(shown, waiting)


def _noted(shown: Preview, waiting: PendingSheets) -> Preview:
    offered = {name: None for parcel in waiting.parcels for name in parcel.offered}
    return replace(shown, warnings=waiting.warnings, tabs=waiting.tabs, offered=tuple(offered))


async def _plan(
    scope: Scope,
    pending_id: int,
    parcels: Sequence[Parcel],
    page: int,
    replacing: bool | None = None,
) -> tuple[list[Step], Preview]:
    """`replacing` is None until the choice is made."""
    departed = await sheets.departed(scope)
    deleted = await import_plan.deletions(scope, parcels, departed)

    def work() -> tuple[list[Step], Preview]:
        steps = import_plan.plan(scope, parcels, departed, deleted)
        if replacing is not None:
            steps = [step.chosen(replacing) for step in steps]
        objections = _objections(scope, steps, False)
        guard.require_sound(scope, import_plan.to_store(steps, False))
        shown = _preview(pending_id, steps, page)
        further = import_plan.objections(scope, steps, True) if shown.can_replace else []
        return steps, replace(
            shown,
            objections=objections,
            objections_to_replacing=tuple(
                {d.reason: None for d in further if d.reason not in objections}
            ),
        )

    # A file may hold thousands. The unit's lock keeps the records still meanwhile.
    return await asyncio.to_thread(work)


def _objections(scope: Scope, steps: list[Step], replacing: bool) -> tuple[str, ...]:
    """What needs a GM's approval. What no GM could approve is refused."""
    found = import_plan.objections(scope, steps, replacing)
    if found and found[0].standing is not Standing.GM:
        raise NotAllowed(found[0].reason)
    return tuple(dict.fromkeys(demand.reason for demand in found))


async def _store(
    scope: Scope, importer: Scope, steps: list[Step], replacing: bool, parcels: Sequence[Parcel]
) -> Preview:
    """`scope` is whoever pressed, and `importer` whoever brought the file."""
    steps = [step.chosen(replacing) for step in steps]
    edits = import_plan.to_store(steps, False)
    changed = [s for s in steps if s.revived or any(e.before != e.after for e in s.keeping)]
    lines = [_line(step) for step in changed[:_NAMED]]
    named = [line["who"] for line in lines]
    what = event("import.sheets", who=named, more=len(changed) - len(named), lines=lines)
    if importer is scope:
        summary = event("import.stored", what=what)
    else:
        summary = event(
            "import.approved", asker=Named(importer.user_id, importer.actor.name), what=what
        )
    active = {kind: sheets.chosen(importer, kind, importer.user_id) for kind in sheets.kinds()}

    def work() -> None:
        judged = [edit for step in changed for edit in step.keeping if edit.before != edit.after]
        standing = guard.require(scope, guard.demands(scope, judged))
        scope.apply(
            Topic.SHEET,
            summary,
            edits,
            secret=any(edit.record.secret for edit in edits if not edit.by_rule),
            undo_by=standing if importer is scope else Standing.GM,
        )

    await asyncio.to_thread(work)
    await pictures.keep(
        importer, (s.keeping[0].record for s in steps), (p.picture for p in parcels)
    )
    _keep_active(importer, active, edits)
    public = [s for s in changed if not s.keeping[0].record.secret and s.keeping[0].record.owner_id]
    news = tuple(map(_line, public[: limits.CHARACTERS_PER_PLAYER]))
    return replace(_preview(0, steps, 0), news=news, changed=bool(edits))


def _keep_active(scope: Scope, active: dict[type[Sheet], Sheet | None], edits: list[Edit]) -> None:
    """An import gives an active sheet to someone who had none, and changes nobody's."""
    for kind, before in active.items():
        own = [
            e.after
            for e in edits
            if isinstance(e.after, kind) and e.after.owner_id == scope.user_id
        ]
        if own and sheets.chosen(scope, kind, scope.user_id) is None:
            sheets.choose(scope, before or own[0])


def _account(edits: list[Edit], revived: bool) -> Account:
    sheet, *belongings = edits
    told = account(sheet.before, sheet.after)
    told.differences.extend([event("import.revived")] * revived)
    for edit in belongings:
        what = {"kind": edit.record.kind, "name": edit.record.title}
        if edit.before and edit.after:
            told.differences.extend(
                event("import.changes", change=each, **what)
                for each in differences(edit.before, edit.after)
            )
        else:
            told.differences.append(event("import.adds" if edit.after else "import.drops", **what))
    return told


def _line(step: Step) -> Event:
    told = _account(step.keeping, step.revived)
    return event(
        "import.line",
        who=Named(step.keeping[0].id, told.title),
        owner=told.owner if told.owner and told.owner.name else "",
        changes=told.differences[:_CHANGES_TOLD],
    )


def _preview(pending_id: int, steps: list[Step], page: int) -> Preview:
    def arrival(step: Step) -> Arrival:
        sheet = step.keeping[0]
        told = _account(step.keeping, False)
        further = (
            _account(step.replacing, False).differences if step.replacing != step.keeping else []
        )
        group = sheet.after.group if isinstance(sheet.after, Sheet) else ""
        state = "deleted" if step.revived else "stored" if sheet.before else "new"
        return Arrival(told, group, state, [d for d in further if d not in told.differences])

    stored = [step for step in steps if step.keeping[0].before and not step.revived]
    others = [step for step in steps if step.revived or not step.keeping[0].before]
    found = Page.of(stored + others, page)
    would_do = [(arrival(step), step.keeping[0].id) for step in stored]
    sheets_in = [step.keeping[0].record for step in others]
    return Preview(
        pending_id=pending_id,
        basis=zlib.crc32(
            repr([(a.account.differences, a.left_out, n) for a, n in would_do]).encode()
        ),
        page=Page([arrival(step) for step in found.items], found.number, found.more),
        added=sum(isinstance(each, Sheet) for each in sheets_in),
        replaced=sum(isinstance(step.keeping[0].record, Sheet) for step in stored),
        bills=tuple(step.bill for step in steps if step.bill),
        can_replace=any(each.left_out for each, _ in would_do),
        unclaimed=any(isinstance(each, Sheet) and each.unclaimed for each in sheets_in),
    )
