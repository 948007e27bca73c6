"""The one writer. Units that are waiting share a commit, and so share its trip to the disk."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import Connection, text
from sqlalchemy.exc import IntegrityError, OperationalError

from bot.errors import NotSaved
from bot.storage.database import BUSY_TIMEOUT_SECONDS, TRANSACTION, Database, went_stale
from bot.storage.fence import Fenced
from bot.storage.writes import AT_ONCE, Conflict, Writes, insert_rolls_at_once

log = logging.getLogger(__name__)

CANNOT_WRITE = "The database cannot be written to, so nothing was saved. Try again in a minute."
CONFLICT = "Someone else changed that at the same moment, so nothing was saved. Try again."
UNSURE = (
    "The database went away while saving, so it is not known whether that was saved. "
    "Check /log before you try it again."
)

_Transaction = tuple[int, int]

_PAUSE_SECONDS = 1
_FENCED_TRIES = 3
"""The shards are usually taken again within a second or two."""
_END = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
    "WHERE pid = :pid AND backend_xid::text = (CAST(:number AS bigint) % 4294967296)::text"
)
_STATUS = text("SELECT txid_status(:number)")


@dataclass(frozen=True, slots=True)
class _Waiting:
    writes: Writes
    done: asyncio.Future[None]


class Writer:
    """Runs only while there is something to write, so an idle bot has no task to stop."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Waiting] = []
        self._task: asyncio.Task[None] | None = None
        self._in_doubt: set[_Transaction] = set()
        """Transactions that may yet commit."""

    def submit(self, writes: Writes) -> asyncio.Future[None]:
        """Queue a unit's writes. The future ends once they are durable, or with `NotSaved`."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(writes, done))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run(), name="writer")
        return done

    async def drain(self) -> None:
        if self._task:
            await asyncio.shield(self._task)

    async def require_certainty(self) -> None:
        """What is read while a commit may still arrive cannot be built on."""
        for number in tuple(self._in_doubt):
            if await self._status(number) == "in progress":
                raise NotSaved(CANNOT_WRITE)
            self._in_doubt.discard(number)

    async def _run(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._commit(batch)

    async def _commit(
        self, batch: list[_Waiting], *, retry: bool = True, doubted: bool = False, tries: int = 0
    ) -> None:
        """`doubted` is for rolls sent before with no answer. Their ids let only one copy in."""
        units = [waiting.writes for waiting in batch]
        plain = [row for unit in units if not unit.changes_state for row in unit.rolls]
        stateful = [unit for unit in units if unit.changes_state]
        began = committing = False
        number: _Transaction | None = None
        at_once = 0 < len(plain) <= AT_ONCE and not stateful

        def write(connection: Connection) -> None:
            nonlocal began, committing, number
            began, committing = True, at_once
            if at_once:
                insert_rolls_at_once(connection, plain, self._database.fence)
            else:
                number = connection.info.get(TRANSACTION)
                # A server's lock lets it have only one of these at a time, after its rolls.
                for part in (Writes(rolls=plain), Writes.together(stateful)):
                    part.apply(connection)
            committing = True

        try:
            await self._database.run(write, transaction=not at_once)
        except Exception as error:
            log.warning("A commit of %d failed: %r", len(batch), getattr(error, "orig", error))
            fenced = isinstance(error, Fenced)
            lost = not fenced and (went_stale(error) or isinstance(error, OSError))
            saved: bool | None = False
            if committing and number:
                saved = await self._ask_about(number)
                # After a crash, the server may have given that number to another transaction.
                saved = saved and await self._look_for(units)
            elif doubted or (committing and lost):
                saved = await self._look_for(units)
            if saved is not False:
                _finish(batch, None if saved else UNSURE)
            elif fenced and tries < _FENCED_TRIES:
                await asyncio.sleep(_PAUSE_SECONDS)
                await self._commit(batch, retry=retry, doubted=doubted, tries=tries + 1)
            elif doubted or (at_once and committing and lost and not retry):
                _finish(batch, UNSURE)
            elif lost and retry and (began or went_stale(error)):
                await self._commit(batch, retry=False, doubted=at_once and committing)
            elif began and len(batch) > 1 and not isinstance(error, OperationalError | Fenced):
                for waiting in batch:  # one bad unit must not cost the others their writes
                    await self._commit([waiting], retry=False)
            else:
                clash = isinstance(error, Conflict | IntegrityError)
                _finish(batch, CONFLICT if clash else CANNOT_WRITE)
        else:
            _finish(batch, None)

    async def _ask_about(self, number: _Transaction) -> bool | None:
        """Whether a transaction committed, though its COMMIT failed here. None if unknown."""
        for _ in range(BUSY_TIMEOUT_SECONDS):
            with suppress(NotSaved):
                if (status := await self._status(number)) in ("committed", "aborted"):
                    return status == "committed"
            await asyncio.sleep(_PAUSE_SECONDS)
        self._in_doubt.add(number)
        return None

    async def _status(self, transaction: _Transaction) -> str | None:
        """Its session is ended first, since the COMMIT could be on its way for ever."""
        number, pid = transaction
        try:
            await self._database.read(_END, {"number": number, "pid": pid})
            status: str | None = (await self._database.read(_STATUS, {"number": number}))[0][0]
        except NotSaved as error:
            # After a crash or a failover, the server may never have heard of it.
            if getattr(getattr(error.__cause__, "orig", None), "sqlstate", "") != "22023":
                raise
            return "aborted"
        return status

    async def _look_for(self, units: list[Writes]) -> bool | None:
        """False if a row that they add is missing. None if the database does not come back."""
        query = next((query for unit in units if (query := unit.trace()) is not None), None)
        if query is None:
            return True
        for _ in range(BUSY_TIMEOUT_SECONDS):
            with suppress(NotSaved):
                return bool(await self._database.read(query))
            await asyncio.sleep(_PAUSE_SECONDS)
        return None


def _finish(batch: list[_Waiting], problem: str | None) -> None:
    for waiting in batch:
        if waiting.done.done():
            continue
        if problem:
            waiting.done.set_exception(NotSaved(problem))
        else:
            waiting.done.set_result(None)
