"""Reading one campaign's roll log and change log. An entry that cannot be read is passed over."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, Table, func, select, true

from bot.models.change import Change, Topic
from bot.models.roll import Roll
from bot.models.visibility import Visibility
from bot.storage import rows
from bot.storage.database import Database
from bot.storage.pacing import paced
from bot.storage.tables import changes, edits, records, rolls

BATCH = 200
"""Rows read or rewritten at once by work that goes through a whole log."""

Query = Select[*tuple[Any, ...]]
Found = Sequence[Row[*tuple[Any, ...]]]


@dataclass(frozen=True, slots=True)
class Stored:
    """An entry as it is stored, for work that need not read most of them."""

    id: int
    format: int
    text: str

    @property
    def roll(self) -> Roll | None:
        return rows.read_roll(self.id, self.format, self.text)

    @property
    def change(self) -> Change | None:
        return rows.read_change(self.id, self.format, self.text)


@dataclass(frozen=True, slots=True)
class History:
    """Lists are newest first. A filter left at 0 or None lets everything through."""

    database: Database
    guild_id: int
    campaign_id: int

    async def roll(self, roll_id: int) -> Roll | None:
        found = await self.database.read(self._entries(rolls).filter_by(id=roll_id))
        return rows.read_roll(*found[0]) if found else None

    async def rolls(
        self,
        *,
        seen_by: int = 0,
        public: bool = False,
        user_id: int = 0,
        sheet_id: int = 0,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Roll]:
        """`seen_by` keeps only public rolls and that user's private ones."""
        query = self._entries(rolls).where(_seen_by(seen_by)).limit(limit).offset(offset)
        if public:
            query = query.filter_by(visibility=Visibility.PUBLIC.value)
        if user_id:
            query = query.filter_by(user_id=user_id)
        if sheet_id:
            query = query.filter_by(sheet_id=sheet_id)
        found = paced(await self.database.read(query))
        return [roll async for row in found if (roll := rows.read_roll(*row))]

    async def count_rolls(self, seen_by: int) -> int:
        query = self._here(rolls, func.count(rolls.c.id)).where(_seen_by(seen_by))
        return int((await self.database.read(query))[0][0])

    async def change(self, change_id: int) -> Change | None:
        """One change, with its edits."""
        found = await self.database.read(self._entries(changes).filter_by(id=change_id))
        return (await self._whole(found))[0].change if found else None

    async def changes(
        self,
        *,
        secrets: bool,
        user_id: int = 0,
        record_id: int = 0,
        topic: Topic | None = None,
        undoable: bool = False,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Change]:
        """Changes without their edits."""
        query = self._entries(changes).limit(limit).offset(offset)
        if not secrets:
            query = query.filter_by(secret=False)
        if user_id:
            query = query.filter_by(user_id=user_id)
        if record_id:
            touching = self._here(edits, edits.c.id).where(edits.c.record_id == record_id)
            query = query.where(changes.c.id.in_(touching))
        if topic:
            query = query.filter_by(topic=topic.value)
        if undoable:
            query = query.filter_by(undoable=True)
        found = paced(await self.database.read(query))
        return [change async for row in found if (change := rows.read_change(*row))]

    async def deletions(self, kinds: Collection[str], limit: int) -> list[Change]:
        """The latest changes that deleted these kinds of record, with only those edits."""
        query = self._here(edits, edits.c.id, changes.c.format, changes.c.body, edits.c.body).where(
            edits.c.removes.in_(kinds),
            *(changes.c[name] == edits.c[name] for name in ("guild_id", "campaign_id", "id")),
        )
        bodies = defaultdict(list)
        for *head, edit in await self.database.read(query.order_by(edits.c.id.desc()).limit(limit)):
            bodies[tuple(head)].append(edit)
        whole = (
            Stored(key[0], key[1], rows.with_edits(key[2], each)) for key, each in bodies.items()
        )
        return [change async for entry in paced(whole) if (change := entry.change)]

    async def every_roll(self) -> AsyncIterator[list[Stored]]:
        """The whole log in batches, oldest first."""
        async for batch in self._batches(rolls):
            yield [Stored(*row) for row in batch]

    async def every_change(self) -> AsyncIterator[list[Stored]]:
        """The whole log in batches, oldest first, with the edits."""
        async for batch in self._batches(changes):
            yield await self._whole(batch)

    async def every_record(
        self, kinds: Collection[str], also: Collection[int] = ()
    ) -> AsyncIterator[list[Stored]]:
        """The records of these kinds, and `also` those with these ids, in batches, oldest first."""
        wanted = records.c.kind.in_(kinds) | records.c.id.in_(also)
        async for batch in self._batches(records, wanted):
            yield [Stored(*row) for row in batch]

    async def _batches(self, table: Table, *only: ColumnElement[bool]) -> AsyncIterator[Found]:
        query = self._entries(table).where(*only).order_by(None).order_by(table.c.id).limit(BATCH)
        last = -1
        while batch := await self.database.read(query.where(table.c.id > last)):
            yield batch
            last = batch[-1].id

    async def _whole(self, found: Found) -> list[Stored]:
        query = self._here(edits, edits.c.id, edits.c.body).order_by(edits.c.id, edits.c.position)
        bodies = defaultdict(list)
        for change_id, body in await self.database.read(
            query.where(edits.c.id.between(found[0].id, found[-1].id))
        ):
            bodies[change_id].append(body)
        return [Stored(id, form, rows.with_edits(body, bodies[id])) for id, form, body in found]

    def _entries(self, table: Table) -> Query:
        return self._here(table, *table.c["id", "format", "body"]).order_by(table.c.id.desc())

    def _here(self, table: Table, *columns: ColumnElement[Any]) -> Query:
        here = table.c.guild_id == self.guild_id, table.c.campaign_id == self.campaign_id
        return select(*columns).where(*here)


def _seen_by(user_id: int) -> ColumnElement[bool]:
    own = (rolls.c.visibility == Visibility.PRIVATE.value) & (rolls.c.user_id == user_id)
    return (rolls.c.visibility == Visibility.PUBLIC.value) | own if user_id else true()
