"""Erasing a person: all that is theirs goes, and their name comes off everything else."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

from bot.models.change import Change, Edit
from bot.models.pending import Pending
from bot.models.record import NOBODY, Record, Sheet
from bot.models.traits import Standing
from bot.rules.events import Event, Named, event
from bot.services.rewind import BuiltOn, rewind
from bot.services.scope import Scope
from bot.services.scrubbing import without
from bot.storage.pacing import paced

_LISTED = 10


async def erase_caller(scope: Scope) -> None:
    """The logs go in batches, which stand or fall with the one commit of the records."""
    await scope.unit.await_rolls()
    erasers = [_Eraser(each) for each in scope.everywhere()]
    for eraser in erasers:
        await eraser.survey()
        await eraser.erase_logs()
    for eraser in erasers:
        await eraser.erase_the_rest()
    scope.unit.erased = True


class _Eraser:
    """One campaign's part."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._me = scope.user_id
        self._records: list[Record] = []
        self._gone: set[int] = set()
        """The ids of their sheets, and of what they began on a released one."""
        self._nameless: set[int] = set()
        """The ids of all the records that go with them, or that were theirs when deleted."""
        self._released: dict[int, list[Edit]] = {}
        """Each sheet that somebody else made and they held, with their own edits to it."""
        self._last: list[Change] = []

    async def survey(self) -> None:
        """Work out whose each sheet is. A deleted one belongs to whoever had it last."""
        scope, me = self._scope, self._me
        self._records = await scope.unit.fetch_all(scope.campaign_id)
        present = {record.id: record for record in self._records}
        holders: dict[int, int] = {}
        ties: dict[int, tuple[int, ...]] = {}
        made_by_them: dict[int, bool] = {}
        own_edits = defaultdict(list)
        async for batch in scope.history.every_change():
            for change in filter(None, (entry.change for entry in batch)):
                for edit in change.edits:
                    record = edit.record
                    if isinstance(record, Sheet):
                        holders[edit.id] = record.owner_id
                    else:
                        ties[edit.id] = (*record.owners, *record.depends_on)
                    if edit.before is None:
                        made_by_them.setdefault(edit.id, me in (change.user_id, record.owner_id))
                    elif change.user_id == me == edit.before.owner_id == record.owner_id:
                        own_edits[edit.id].append(edit)
        holders |= {r.id: r.owner_id for r in self._records if isinstance(r, Sheet)}
        for sheet_id in (each for each, holder in holders.items() if holder == me):
            if sheet_id in present and not made_by_them.get(sheet_id, True):
                self._released[sheet_id] = own_edits[sheet_id]
            else:
                self._gone.add(sheet_id)
        for record in self._records:
            if made_by_them.get(record.id) and self._released.keys() & {*record.depends_on}:
                self._gone.add(record.id)
        theirs = {me, *self._gone}
        deleted = (i for i in ties.keys() - present.keys() if not theirs.isdisjoint(ties[i]))
        self._nameless = {
            *self._gone,
            *deleted,
            *(i for i in present if self._is_theirs(present[i])),
        }

    async def erase_logs(self) -> None:
        scope, unit, me = self._scope, self._scope.unit, self._me
        async for batch in scope.history.every_roll():
            for entry in (each for each in batch if self._names_them(each.text)):
                unit.erase_roll(scope.campaign_id, entry.id)
                if (roll := entry.roll) and roll.belongs_to != me:
                    unit.add_roll(scope.campaign_id, without(me, self._nameless, roll))
            await unit.end_batch()
        async for batch in scope.history.every_change():
            for entry in batch:
                change, named = entry.change, self._names_them(entry.text)
                if change is None:
                    if named:
                        unit.erase_change(scope.campaign_id, entry.id)
                elif any(map(self._tells_whose, change.edits)):
                    self._last.append(change)
                elif named or any(map(self._is_their_edit, change.edits)):
                    self._rewrite(change)
            await unit.end_batch()

    async def erase_the_rest(self) -> None:
        scope = self._scope
        async for change in paced(self._last):
            self._rewrite(change)
        async for record in paced(self._records):
            rest = self._release(record) if record.id in self._released else record
            rest = without(self._me, self._nameless, rest)
            if self._is_theirs(record) or (isinstance(record, Pending) and rest != record):
                scope.delete(record)
            elif rest != record:
                scope.unit.put(scope.campaign_id, rest)
        scope.unit.erase_set_aside(scope.campaign_id, self._me)

    def _names_them(self, stored: str) -> bool:
        ids = set(map(int, re.findall(r"\d{1,19}", stored)))
        return self._me in ids or not ids.isdisjoint(self._nameless)

    def _is_theirs(self, record: Record) -> bool:
        if isinstance(record, Sheet):
            return record.id in self._gone
        return self._me in record.owners or not self._gone.isdisjoint(
            (record.id, *record.depends_on)
        )

    def _is_their_edit(self, edit: Edit) -> bool:
        versions = [each for each in (edit.before, edit.after) if each]
        while_held = edit.id in self._released and any(r.owner_id == self._me for r in versions)
        return while_held or any(map(self._is_theirs, versions))

    def _tells_whose(self, edit: Edit) -> bool:
        begins_or_ends = not (edit.before and edit.after)
        return edit.id in self._released or (edit.id in self._gone and begins_or_ends)

    def _release(self, sheet: Record) -> Record:
        """Unclaimed again, and without what they wrote on it. What GMs gave it stays."""
        for edit in reversed(self._released[sheet.id]):
            with suppress(BuiltOn):
                sheet = rewind(sheet, edit) or sheet
        assert isinstance(sheet, Sheet)
        return replace(sheet, owner_id=NOBODY, owner_name="")

    def _rewrite(self, change: Change) -> None:
        scope, me = self._scope, self._me
        theirs = [edit for edit in change.edits if self._is_their_edit(edit)]
        kept = tuple(edit for edit in change.edits if not self._is_their_edit(edit))
        by_a_former_owner = change.user_id not in (me, NOBODY) and any(
            change.user_id in record.owners
            for e in theirs
            for record in (e.before, e.after)
            if record
        )
        scope.unit.erase_change(scope.campaign_id, change.id)
        if theirs and not kept and not by_a_former_owner:
            return
        rest = replace(change, edits=kept)
        if theirs or any(person.user_id == me for person in change.people):
            rest = replace(rest, summary=_without_sentence(change.summary, kept))
        # What the rules did as a result cannot be taken back without its cause, nor the reverse.
        if theirs and (not kept or any(edit.by_rule for edit in change.edits)):
            rest = replace(rest, undo_by=Standing.NOBODY)
        scope.unit.add_change(scope.campaign_id, without(me, self._nameless, rest))


def _without_sentence(summary: Event | str, kept: tuple[Edit, ...]) -> Event:
    """A name could be anywhere in an older release's sentence, so the edits speak in its place."""
    if isinstance(summary, str):
        # What needs another record may be a secret for that one's sake.
        plain = (e.record for e in kept if not (e.record.secret or e.record.depends_on))
        return event("change.erased", left=[Named(r.id, r.title) for r in plain][:_LISTED])
    if summary.code in ("change.undid", "change.redid") and isinstance(
        summary.values.get("what"), str
    ):
        return Event(summary.code, {"what": _without_sentence(summary["what"], kept)})
    return summary
