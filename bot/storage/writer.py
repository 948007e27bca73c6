"""The one writer. Units that are waiting share a commit, and so share its trip to the disk."""

import asyncio
import logging
from dataclasses import dataclass

from sqlalchemy.exc import IntegrityError, OperationalError

from bot.errors import NotSaved
from bot.storage.database import BUSY_TIMEOUT_SECONDS, Database, went_stale
from bot.storage.writes import Conflict, Writes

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
        began = applied = False
        try:
            async with self._database.write() as connection:
                began = True
                plain = [row for unit in units if not unit.changes_state for row in unit.rolls]
                for unit in (Writes(rolls=plain), *(u for u in units if u.changes_state)):
                    await unit.apply(connection)
                applied = True
        except Exception as error:
            log.warning("A commit of %d failed: %r", len(batch), getattr(error, "orig", error))
            if applied and not self._database.file:
                _finish(batch, await self._ask_whether_committed(units))
            elif retry and went_stale(error):
                await self._commit(batch, retry=False)
            elif began and len(batch) > 1 and not isinstance(error, OperationalError):
                for waiting in batch:  # one bad unit must not cost the others their writes
                    await self._commit([waiting])
            else:
                clash = isinstance(error, Conflict | IntegrityError)
                _finish(batch, CONFLICT if clash else CANNOT_WRITE)
        else:
            _finish(batch, None)

    async def _ask_whether_committed(self, units: list[Writes]) -> str | None:
        """A connection lost during COMMIT leaves the result unknown until the server is back."""
        trace = next((query for unit in units if (query := unit.trace()) is not None), None)
        if trace is None:
            return UNSURE
        for _ in range(BUSY_TIMEOUT_SECONDS):
            await asyncio.sleep(1)
            try:
                return None if await self._database.read(trace) else CANNOT_WRITE
            except NotSaved:
                continue
        return UNSURE


def _finish(batch: list[_Waiting], problem: str | None) -> None:
    for waiting in batch:
        if waiting.done.done():
            continue
        if problem:
            waiting.done.set_exception(NotSaved(problem))
        else:
            waiting.done.set_result(None)
