"""A unit of work: reads one server's records, and stages writes that commit together or not."""

from collections.abc import Collection
from typing import TypeVar, cast

from sqlalchemy import ColumnElement, Table, delete, select

from bot.models.change import Change
from bot.models.record import Record
from bot.models.roll import Roll
from bot.storage import rows
from bot.storage.cache import Key, Server
from bot.storage.database import Database
from bot.storage.history import History
from bot.storage.pacing import paced
from bot.storage.tables import changes, records, removals, rolls
from bot.storage.writer import Writer
from bot.storage.writes import Writes

R = TypeVar("R", bound=Record)


class Unit:
    """Reads see what the unit itself has staged."""

    def __init__(self, database: Database, writer: Writer, guild_id: int, server: Server) -> None:
        self.database = database
        self._writer = writer
        self.guild_id = guild_id
        self.writes = Writes()
        self._server = server
        self._fetched: dict[Key, tuple[Record, int]] = {}
        self._staged: dict[Key, tuple[type[Record], Record | None]] = {}

    def campaign_ids(self) -> set[int]:
        return self._server.campaign_ids()

    def history(self, campaign_id: int) -> History:
        return History(self.database, self.guild_id, campaign_id)

    def all(self, campaign_id: int, kind: type[R]) -> list[R]:
        """Every record of a resident kind."""
        if not self._staged:
            return list(self._server.shelf(campaign_id, kind).values())
        found: dict[int, Record | None] = dict(self._server.shelf(campaign_id, kind))
        for (campaign, record_id), (staged_kind, record) in self._staged.items():
            if campaign == campaign_id and staged_kind is kind:
                found[record_id] = record
        return cast("list[R]", [record for record in found.values() if record is not None])

    def get(self, campaign_id: int, kind: type[R], record_id: int) -> R | None:
        """A record that is resident, or already fetched."""
        if kind.resident and not self._staged:
            return self._server.shelf(campaign_id, kind).get(record_id)
        key = campaign_id, record_id
        record = self._staged[key][1] if key in self._staged else self._stored(key, kind)[0]
        return record if isinstance(record, kind) else None

    async def fetch(self, campaign_id: int, kind: type[R], record_id: int) -> R | None:
        """A record of any kind. One that is not resident must be fetched before it is changed."""
        if not kind.resident and (campaign_id, record_id) not in self._fetched:
            await self._load(campaign_id, records.c.id == record_id)
        return self.get(campaign_id, kind, record_id)

    async def fetch_all(self, campaign_id: int, *kinds: str) -> list[Record]:
        """Every stored record of the named kinds; of every kind, if none is named."""
        return await self._load(campaign_id, *([records.c.kind.in_(kinds)] if kinds else []))

    def put(self, campaign_id: int, record: Record) -> None:
        self._staged[campaign_id, record.id] = type(record), record

    def delete(self, campaign_id: int, record: Record) -> None:
        self._staged[campaign_id, record.id] = type(record), None

    def add_roll(self, campaign_id: int, roll: Roll) -> None:
        self.writes.rolls.append(rows.roll_row(self.guild_id, campaign_id, roll))

    def add_change(self, campaign_id: int, change: Change) -> None:
        self.writes.changes.append(rows.change_row(self.guild_id, campaign_id, change))

    def erase_change(self, campaign_id: int, change_id: int) -> None:
        self._erase(changes, campaign_id=campaign_id, id=change_id)

    def erase_roll(self, campaign_id: int, roll_id: int) -> None:
        self._erase(rolls, campaign_id=campaign_id, id=roll_id)

    def erase_rolls(self, campaign_id: int, user_id: int, sheet_ids: Collection[int]) -> None:
        """Every roll that this user made, and every roll of these sheets."""
        theirs = (rolls.c.user_id == user_id) | rolls.c.sheet_id.in_(sheet_ids)
        here = delete(rolls).filter_by(guild_id=self.guild_id, campaign_id=campaign_id)
        self.writes.erasures.append(here.where(theirs))

    def erase_campaign(self, campaign_id: int) -> None:
        """From here on, the unit sees the campaign as empty and can fill it again."""
        for table in (records, changes, rolls):
            self._erase(table, campaign_id=campaign_id)
        self._server = self._server.without(campaign_id)
        self._fetched = {k: v for k, v in self._fetched.items() if k[0] != campaign_id}
        self._staged = {k: v for k, v in self._staged.items() if k[0] != campaign_id}

    def erase_server(self) -> None:
        for table in (records, changes, rolls, removals):
            self._erase(table)
        self._server = Server()

    async def catch_up(self) -> None:
        """Wait for earlier units' rolls, which may still be on their way to the database."""
        await self._writer.submit(Writes())

    async def seal(self) -> Writes:
        """Turn the staged records into rows, each guarded by the version that was read."""
        if not self._staged:
            return self.writes
        async for key, (kind, record) in paced(self._staged.items()):
            before, version = self._stored(key, kind)
            if record == before:
                continue
            guard = {
                "at_guild": self.guild_id,
                "at_campaign": key[0],
                "at_id": key[1],
                "at_version": version,
            }
            if record is None:
                self.writes.deleted.append(guard)
            elif before is None:
                self.writes.created.append(rows.record_row(self.guild_id, key[0], record))
            else:
                new = {"version": version + 1, "body": rows.record_body(record)}
                self.writes.updated.append(guard | new)
        return self.writes

    def update_cache(self) -> Server:
        """Call once the writes are committed, and not before."""
        for key, (kind, record) in self._staged.items():
            before, version = self._stored(key, kind)
            if not kind.resident or record == before:
                continue
            if record is not None:
                self._server.put(key[0], record, version + 1)
            elif before is not None:
                self._server.remove(key[0], before)
        return self._server

    def _stored(self, key: Key, kind: type[Record]) -> tuple[Record | None, int]:
        if kind.resident:
            return self._server.shelf(key[0], kind).get(key[1]), self._server.versions.get(key, 0)
        return self._fetched.get(key, (None, 0))

    async def _load(self, campaign_id: int, *conditions: ColumnElement[bool]) -> list[Record]:
        query = select(records.c.body, records.c.version).where(
            records.c.guild_id == self.guild_id, records.c.campaign_id == campaign_id, *conditions
        )
        loaded = []
        async for body, version in paced(await self.database.read(query.order_by(records.c.id))):
            record = rows.read_record(body)
            self._fetched[campaign_id, record.id] = record, version
            loaded.append(record)
        return loaded

    def _erase(self, table: Table, **key: int) -> None:
        self.writes.erasures.append(delete(table).filter_by(guild_id=self.guild_id, **key))
