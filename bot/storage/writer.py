"""The one writer. Units that are waiting share a commit, and so share its trip to the disk."""

import asyncio
import logging
from dataclasses import dataclass

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError, OperationalError

from bot.errors import NotSaved
from bot.storage.database import BUSY_TIMEOUT_SECONDS, Database, went_stale
from bot.storage.writes import AT_ONCE, Conflict, Writes, insert_rolls_at_once

log = logging.getLogger(__name__)

CANNOT_WRITE = "The database cannot be written to, so nothing was saved. Try again in a minute."
CONFLICT = "Someone else changed that at the same moment, so nothing was saved. Try again."
UNSURE = "The database went away while saving. Check /log before you try that again."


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

    async def _run(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._commit(batch)

    async def _commit(self, batch: list[_Waiting], *, retry: bool = True) -> None:
        units = [waiting.writes for waiting in batch]
        plain = [row for unit in units if not unit.changes_state for row in unit.rolls]
        stateful = [unit for unit in units if unit.changes_state]
        began = committing = False
        at_once = 0 < len(plain) <= AT_ONCE and not stateful

        def write(connection: Connection) -> None:
            nonlocal began, committing
            began, committing = True, at_once
            if at_once:
                insert_rolls_at_once(connection, plain)
            else:
                # A server's lock lets it have only one of these at a time, after its rolls.
                for part in (Writes(rolls=plain), Writes.together(stateful)):
                    part.apply(connection)
            committing = True

        try:
            await self._database.run(write, transaction=not at_once)
        except Exception as error:
            log.warning("A commit of %d failed: %r", len(batch), getattr(error, "orig", error))
            lost = went_stale(error) or isinstance(error, OSError)
            saved = await self._ask_whether_committed(units) if lost and committing else False
            if saved is not False:
                _finish(batch, None if saved else UNSURE)
            elif lost and began and retry:
                await self._commit(batch, retry=False)
            elif began and len(batch) > 1 and not isinstance(error, OperationalError):
                for waiting in batch:  # one bad unit must not cost the others their writes
                    await self._commit([waiting], retry=False)
            else:
                clash = isinstance(error, Conflict | IntegrityError)
                _finish(batch, CONFLICT if clash else CANNOT_WRITE)
        else:
            _finish(batch, None)

    async def _ask_whether_committed(self, units: list[Writes]) -> bool | None:
        """A connection lost during COMMIT leaves the result unknown until the server is back."""
        trace = next((query for unit in units if (query := unit.trace()) is not None), None)
        if trace is None:
            return None
        for _ in range(BUSY_TIMEOUT_SECONDS):
            await asyncio.sleep(1)
            try:
                return bool(await self._database.read(trace))
            except NotSaved:
                continue
        return None


def _finish(batch: list[_Waiting], problem: str | None) -> None:
    for waiting in batch:
        if waiting.done.done():
            continue
        if problem:
            waiting.done.set_exception(NotSaved(problem))
        else:
            waiting.done.set_result(None)
