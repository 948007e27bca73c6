"""A unit of work: reads one server's records, and stages writes that commit together or not."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import TypeVar, cast

from sqlalchemy import ColumnElement, Table, delete, select, update

from bot.errors import UserError
from bot.models.campaign import SETTINGS_ID
from bot.models.change import Change
from bot.models.kinds import KINDS
from bot.models.record import Record
from bot.models.roll import Roll
from bot.models.versions import VERSION
from bot.storage import packing, rows
from bot.storage.cache import Key, Server
from bot.storage.database import Database
from bot.storage.history import BATCH, History
from bot.storage.ids import Ids
from bot.storage.pacing import paced
from bot.storage.steps import Steps
from bot.storage.tables import changes, edits, records, removals, rolls
from bot.storage.writes import Writes

R = TypeVar("R", bound=Record)


class Unit:
    """Reads see what the unit itself has staged."""

    def __init__(
        self, database: Database, steps: Steps, ids: Ids, guild_id: int, server: Server
    ) -> None:
        self.database = database
        self._steps = steps
        self._ids = ids
        self.guild_id = guild_id
        self.writes = Writes()
        self.erased = False
        """Set by an erasure, after which no copy may linger in the database's files."""
        self._server = server
        self._moved: set[Key] = set()
        self._fetched: dict[Key, tuple[Record, int]] = {}
        self._staged: dict[Key, tuple[type[Record], Record | None]] = {}
        self._staged_kinds: set[type[Record]] = set()

    def new_id(self, now: datetime) -> int:
        """Above all that the server has stored, even if the clock has stepped back since."""
        self._server.last_id = max(self._server.last_id + 1, self._ids.next(now))
        return self._server.last_id

    @property
    def resident(self) -> int:
        """How many records the server has in the cache, as last committed."""
        return self._server.size

    def campaign_ids(self) -> set[int]:
        return self._server.campaign_ids()

    def history(self, campaign_id: int) -> History:
        return History(self.database, self.guild_id, campaign_id)

    def all(self, campaign_id: int, kind: type[R]) -> list[R]:
        """Every record of a resident kind."""
        if kind not in self._staged_kinds:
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

    def find(self, campaign_id: int, record_id: int) -> Record | None:
        """A resident record of any kind."""
        found = (self.get(campaign_id, kind, record_id) for kind in KINDS if kind.resident)
        return next(filter(None, found), None)

    async def fetch(self, campaign_id: int, kind: type[R], record_id: int) -> R | None:
        """A record of any kind. One that is not resident must be fetched before it is changed."""
        if not kind.resident and (campaign_id, record_id) not in self._fetched:
            await self._load(campaign_id, records.c.id == record_id)
        return self.get(campaign_id, kind, record_id)

    async def fetch_all(self, campaign_id: int, *kinds: str) -> list[Record]:
        """Every stored record of the named kinds; of every kind, if none is named."""
        return await self._load(campaign_id, *([records.c.kind.in_(kinds)] if kinds else []))

    async def fetch_latest(self, campaign_id: int, kind: str, limit: int) -> list[Record]:
        here = {"guild_id": self.guild_id, "campaign_id": campaign_id, "kind": kind}
        newest = select(records.c.id).filter_by(**here).order_by(records.c.id.desc()).limit(limit)
        return await self._load(campaign_id, records.c.id.in_(newest.correlate(None)))

    async def fetch_these(self, campaign_id: int, ids: Collection[int]) -> list[Record]:
        return await self._load(campaign_id, records.c.id.in_(ids))

    def put(self, campaign_id: int, record: Record) -> None:
        self._staged[campaign_id, record.id] = type(record), record
        self._staged_kinds.add(type(record))

    def delete(self, campaign_id: int, record: Record) -> None:
        self._staged[campaign_id, record.id] = type(record), None
        self._staged_kinds.add(type(record))

    def add_roll(self, campaign_id: int, roll: Roll) -> None:
        self.writes.rolls.append(rows.roll_row(self.guild_id, campaign_id, roll))

    def add_change(self, campaign_id: int, change: Change) -> None:
        self.writes.changes.append(rows.change_row(self.guild_id, campaign_id, change))
        self.writes.edits += rows.edit_rows(self.guild_id, campaign_id, change)

    def rewrite_change(self, campaign_id: int, change: Change) -> None:
        self.erase_change(campaign_id, change.id)
        self.add_change(campaign_id, change)

    def erase_change(self, campaign_id: int, change_id: int) -> None:
        self._drop(campaign_id, change_id, changes, edits)

    def erase_roll(self, campaign_id: int, roll_id: int) -> None:
        self._drop(campaign_id, roll_id, rolls)

    def erase_set_aside(self, campaign_id: int, user_id: int) -> None:
        """Whose an unreadable record is cannot be asked, so any that holds the user's id goes."""
        for campaign, row_id in self._server.set_aside:
            if campaign == campaign_id and row_id != SETTINGS_ID:
                row = delete(records).filter_by(guild_id=self.guild_id, campaign_id=campaign)
                named = records.c.body.contains(str(user_id))
                self.writes.erasures.append(row.where(records.c.id == row_id, named))

    async def erase_campaign(self, campaign_id: int, reusing: Collection[int] = ()) -> None:
        """From here on, the unit sees no records in the campaign, and can fill it again.

        Call it before anything else is staged for the logs. `reusing` has the ids that will be put.
        """
        await self.await_rolls()
        here = {"guild_id": self.guild_id, "campaign_id": campaign_id}
        piling = records.c.kind.in_(packing.piling_kinds())
        for tables in ((rolls,), (changes, edits), (records,)):
            row_id, last = tables[0].c.id, -(2**63)
            batch = select(row_id).filter_by(**here).order_by(row_id).limit(BATCH)
            if tables[0] is records:
                batch = batch.where(piling)
            while found := await self.database.read(batch.where(row_id > last)):
                for (last,) in found:
                    if tables[0] is records and last in reusing:
                        self._erase(records, campaign_id=campaign_id, id=last)
                    else:
                        self._drop(campaign_id, last, *tables)
                await self.end_batch()
        self._erase(records, ~piling, campaign_id=campaign_id)
        self.erased = True
        self._server = self._server.without(campaign_id)
        self._fetched = {k: v for k, v in self._fetched.items() if k[0] != campaign_id}
        self._staged = {k: v for k, v in self._staged.items() if k[0] != campaign_id}

    async def erase_server(self) -> None:
        known = self.campaign_ids()
        for campaign_id in known:
            await self.erase_campaign(campaign_id)
        for table in (records, changes, edits, rolls):
            self._erase(table, table.c.campaign_id.not_in(known))
        self._erase(removals)
        self._server = Server()

    def keep_ids_above(self, used: int) -> None:
        self._server.last_id = max(self._server.last_id, used)

    async def add_logs(self, campaign_id: int, batches: Iterable[bytes]) -> None:
        """Fill an erased campaign with all that piles up, once its other records are put."""
        here = {"guild_id": self.guild_id, "campaign_id": campaign_id}
        for batch in batches:
            for table, row in packing.unpack(batch):
                # A step that could never be carried out would stop the server for good.
                if table == "records" and (campaign_id, row["id"]) in self._staged:
                    raise UserError("That file gives a record an id that is in use here.")
                getattr(self.writes, "created" if table == "records" else table).append(row | here)
            await self.end_batch()

    async def await_rolls(self) -> None:
        """Earlier units let go of the lock before their rolls are committed."""
        await self._steps.commit(Writes())

    async def end_batch(self) -> None:
        """Make a step of what is staged for the logs, so that other servers write in between.

        It takes effect only if the unit commits, and the unit's own reads do not see it.
        """
        batch, self.writes = self.writes, Writes(erasures=self.writes.erasures)
        batch.erasures = []
        await self._steps.add(batch)

    async def seal(self) -> Writes:
        """Turn the staged records into rows, each guarded by the version that was read."""
        self._steps.decide(self.writes)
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
            elif before is None or self._make_way(key):
                self.writes.created.append(rows.record_row(self.guild_id, key[0], record))
            else:
                new = {"version": version + 1, "format": VERSION, "body": rows.record_body(record)}
                self.writes.updated.append(guard | new)
        return self.writes

    def update_cache(self) -> Server:
        """Call once the writes are committed, and not before."""
        for key, (kind, record) in self._staged.items():
            before, version = self._stored(key, kind)
            if not kind.resident or record == before:
                continue
            if record is not None:
                self._server.put(key[0], record, 1 if key in self._moved else version + 1)
            elif before is not None:
                self._server.remove(key[0], before)
        return self._server

    def _stored(self, key: Key, kind: type[Record]) -> tuple[Record | None, int]:
        if kind.resident:
            return self._server.shelf(key[0], kind).get(key[1]), self._server.version(*key)
        return self._fetched.get(key, (None, 0))

    def _make_way(self, key: Key) -> bool:
        """Move a row that was set aside to a new id, rather than write over it."""
        if key not in self._server.set_aside:
            return False
        self._server.last_id += 1
        row = update(records).filter_by(guild_id=self.guild_id, campaign_id=key[0], id=key[1])
        self.writes.erasures.append(row.values(id=self._server.last_id))
        self._server.set_aside ^= {key, (key[0], self._server.last_id)}
        self._moved.add(key)
        return True

    async def _load(self, campaign_id: int, *conditions: ColumnElement[bool]) -> list[Record]:
        query = select(*records.c["id", "version", "format", "body"]).where(
            records.c.guild_id == self.guild_id, records.c.campaign_id == campaign_id, *conditions
        )
        loaded = []
        found = await self.database.read(query.order_by(records.c.id))
        async for row_id, version, form, body in paced(found):
            if record := rows.read_record(row_id, form, body):
                self._fetched[campaign_id, row_id] = record, version
                loaded.append(record)
            else:
                self._server.set_aside.add((campaign_id, row_id))
        return loaded

    def _drop(self, campaign_id: int, row_id: int, *tables: Table) -> None:
        key = {"at_guild": self.guild_id, "at_campaign": campaign_id, "at_id": row_id}
        for table in tables:
            self.writes.dropped.setdefault(table, []).append(key)

    def _erase(self, table: Table, *only: ColumnElement[bool], **key: int) -> None:
        doomed = delete(table).filter_by(guild_id=self.guild_id, **key).where(*only)
        self.writes.erasures.append(doomed)
