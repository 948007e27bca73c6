"""Reading one campaign's roll log and change log, newest first."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, Table, func, select, true

from bot.models.change import Change, Topic
from bot.models.roll import Roll
from bot.models.visibility import Visibility
from bot.storage import rows
from bot.storage.database import Database
from bot.storage.pacing import paced
from bot.storage.tables import changes, rolls


@dataclass(frozen=True, slots=True)
class History:
    """A filter left at 0 or None lets everything through."""

    database: Database
    guild_id: int
    campaign_id: int

    async def roll(self, roll_id: int) -> Roll | None:
        found = await self.database.read(self._select(rolls, "body").filter_by(id=roll_id))
        return rows.read_roll(found[0].body) if found else None

    async def rolls(
        self,
        *,
        seen_by: int = 0,
        user_id: int = 0,
        sheet_id: int = 0,
        mentioning: int = 0,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Roll]:
        """`seen_by` keeps only public rolls and that user's private ones."""
        query = self._select(rolls, "body").where(_seen_by(seen_by)).limit(limit).offset(offset)
        if mentioning:
            query = query.where(rolls.c.body.contains(str(mentioning)))
        if user_id:
            query = query.filter_by(user_id=user_id)
        if sheet_id:
            query = query.filter_by(sheet_id=sheet_id)
        return [rows.read_roll(body) async for (body,) in paced(await self.database.read(query))]

    async def count_rolls(self, seen_by: int) -> int:
        query = self._select(rolls, "id").where(_seen_by(seen_by)).order_by(None)
        ((count,),) = await self.database.read(query.with_only_columns(func.count(rolls.c.id)))
        return int(count)

    async def change(self, change_id: int) -> Change | None:
        query = self._select(changes, "body", "edits").filter_by(id=change_id)
        found = await self.database.read(query)
        return rows.read_change(*found[0]) if found else None

    async def changes(
        self,
        *,
        secrets: bool,
        user_id: int = 0,
        record_id: int = 0,
        topic: Topic | None = None,
        undoable: bool = False,
        with_edits: bool = False,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Change]:
        columns = ("body", "edits") if with_edits else ("body",)
        query = self._select(changes, *columns).limit(limit).offset(offset)
        if not secrets:
            query = query.filter_by(secret=False)
        if user_id:
            query = query.filter_by(user_id=user_id)
        if record_id:
            query = query.where(changes.c.edits.contains(f'"id":{record_id},'))
        if topic:
            query = query.filter_by(topic=topic.value)
        if undoable:
            query = query.filter_by(undoable=True)
        return [rows.read_change(*row) async for row in paced(await self.database.read(query))]

    def _select(self, table: Table, *columns: str) -> Select[*tuple[Any, ...]]:
        query = select(*(table.c[name] for name in columns)).order_by(table.c.id.desc())
        return query.filter_by(guild_id=self.guild_id, campaign_id=self.campaign_id)


def _seen_by(user_id: int) -> ColumnElement[bool]:
    own = (rolls.c.visibility == Visibility.PRIVATE.value) & (rolls.c.user_id == user_id)
    return (rolls.c.visibility == Visibility.PUBLIC.value) | own if user_id else true()
