"""One process to a shard, by locks that end with the process, however it ends."""

import asyncio
import logging
import math
import os
import random
import re
import time
import uuid
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, ExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple, Self

from filelock import ReadWriteLock, Timeout
from sqlalchemy import func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import SetupError
from bot.storage.database import BUSY_TIMEOUT_SECONDS, Database
from bot.storage.fence import END_STRAY_WRITES, Fence
from bot.storage.migrate import explained

log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 2  # for a predecessor that is still dying
_WATCH_SECONDS = 1


class Shard(NamedTuple):
    """The servers whose number leaves `id` when it is divided by `total`."""

    total: int
    id: int

    def overlaps(self, other: "Shard") -> bool:
        """Whether some server belongs to both, even if their totals differ."""
        return (self.id - other.id) % math.gcd(self.total, other.total) == 0

    def __str__(self) -> str:
        return "every shard" if self.total == 1 else f"shard {self.id} of {self.total}"


async def held_shards(database: Database) -> set[Shard]:
    """The shards that any process, this one included, is serving now. Asking takes none."""
    with explained(f"Could not read the locks of {database.name}"):
        return await _locks_of(database).held()


class ShardLock:
    """Holds a process's shards for the length of an `async with`, or raises `SetupError`."""

    def __init__(self, database: Database, count: int | None, ids: Sequence[int] | None) -> None:
        self._name = database.name
        self._locks = _locks_of(database)
        self._shards = {Shard(count, id) for id in ids} if count and ids else {Shard(1, 0)}
        self.fence = Fence()
        """For the database that this process writes to."""

    async def __aenter__(self) -> Self:
        with explained(f"Could not open and lock {self._name}"):
            rival = await self._take()
        if rival:
            raise SetupError(
                f"Another Nocturne process already serves {rival} from {self._name}. "
                "Stop it first, or give both one SHARD_COUNT and each its own SHARD_IDS."
            )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._locks.release()

    async def keep(self) -> None:
        """Take the shards again whenever the database drops them. Ends only by raising."""
        while True:
            await self._locks.lost()
            log.warning("Lost the lock on this process's shards, and will take it again")
            if rival := await self._take_when_database_answers():
                raise SetupError(
                    f"Another Nocturne process took {rival} while this one was cut off from "
                    f"{self._name}, so this one has stopped."
                )
            log.info("Took the lock again")

    async def _take_when_database_answers(self) -> Shard | None:
        while True:
            try:
                return await self._take()
            except Exception as error:  # drivers raise their own types while connecting
                log.debug("Could not take the lock yet: %r", error)
                await asyncio.sleep(_WATCH_SECONDS)

    async def _take(self) -> Shard | None:
        """Take every shard, or take none and return the one that is in the way."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while rival := await self._try_once():
            if time.monotonic() > deadline:
                break
            # Two that start together may both step back. Uneven pauses let one of them through.
            await asyncio.sleep(random.uniform(0.05, 0.3))
        return rival

    async def _try_once(self) -> Shard | None:
        async with AsyncExitStack() as unless_taken:
            unless_taken.push_async_callback(self._locks.release)
            for shard in sorted(self._shards):
                if not await self._locks.take(shard):
                    return shard
            # Look only after taking, so that two with different totals cannot miss each other.
            for other in sorted(await self._locks.held() - self._shards):
                if any(other.overlaps(shard) for shard in self._shards):
                    return other
            if isinstance(self._locks, _AdvisoryLocks):
                await self._locks.put_up(self.fence)
            unless_taken.pop_all()
        return None


def _locks_of(database: Database) -> "_FileLocks | _AdvisoryLocks":
    return _FileLocks(database.file) if database.file else _AdvisoryLocks(database)


class _FileLocks:
    """An empty file for each shard. Serving takes its write lock, and asking only a read lock.

    The files are never deleted: two processes could then lock two files of one name.
    """

    def __init__(self, database_file: Path) -> None:
        self._folder = Path(f"{database_file.resolve()}.locks")
        self._open = ExitStack()

    async def take(self, shard: Shard) -> bool:
        self._folder.mkdir(parents=True, exist_ok=True)
        path = self._folder / f"{shard.id}-of-{shard.total}"
        if path.exists() and not os.access(path, os.W_OK):  # it would silently lock nothing
            raise PermissionError(f"this user may not write to {path}")
        lock = self._open.enter_context(closing(ReadWriteLock(path, is_singleton=False)))
        return _granted(lock.acquire_write)

    async def held(self) -> set[Shard]:
        found = set()
        for path in self._folder.glob("*"):
            if name := re.fullmatch(r"(\d+)-of-(\d+)", path.name):
                with closing(ReadWriteLock(path, is_singleton=False)) as lock:
                    if not _granted(lock.acquire_read):
                        found.add(Shard(total=int(name[2]), id=int(name[1])))
        return found

    async def lost(self) -> None:
        await asyncio.Event().wait()  # nothing takes a file lock from a living process

    async def release(self) -> None:
        self._open.close()


def _granted(acquire: Callable[..., object]) -> bool:
    try:
        acquire(blocking=False)
    except Timeout:
        return False
    return True


# An advisory lock has two keys: ours are this mark plus the total, and the shard's id.
_MARK = ord("N") << 24
_HELD = text(f"""
    SELECT classid::bigint - {_MARK}, objid::bigint FROM pg_locks
    WHERE locktype = 'advisory' AND objsubid = 2 AND granted
      AND classid::bigint >> 24 = {_MARK >> 24}
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
""")
_SET_LOCAL_IF_KNOWN = text(
    "SELECT set_config(name, :value, true) FROM pg_settings WHERE name = :name"
)
_END_SESSION = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = :name"
)
_SETTINGS = {
    "idle_in_transaction_session_timeout": "0",
    "transaction_timeout": "0",
    # A host that dies without hanging up lets go after half a minute.
    "tcp_keepalives_idle": "15",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "30000",
}


class _AdvisoryLocks:
    """Locks of one open transaction, which a pooler such as PgBouncer keeps on one session."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._session_name = f"nocturne lock {uuid.uuid4().hex}"
        self._connection: AsyncConnection | None = None
        self._driver: Any = None

    async def take(self, shard: Shard) -> bool:
        connection = self._connection or await self._begin()
        attempt = select(func.pg_try_advisory_xact_lock(_MARK + shard.total, shard.id))
        return bool(await connection.scalar(attempt))

    async def put_up(self, fence: Fence) -> None:
        """Let this process write, once no write of the shards' last holder can still commit."""
        assert self._connection
        while (await self._connection.execute(END_STRAY_WRITES)).all():  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        fence.term += 1
        await self._connection.execute(fence.claim)

    async def held(self) -> set[Shard]:
        if self._connection:
            return {Shard(*row) for row in await self._connection.execute(_HELD)}
        return {Shard(*row) for row in await self._database.read(_HELD)}

    async def lost(self) -> None:
        try:
            while True:
                # Straight to the driver, since SQLAlchemy would wait for a silent server's goodbye.
                await self._driver.execute("SELECT 1", timeout=BUSY_TIMEOUT_SECONDS)
                await asyncio.sleep(_WATCH_SECONDS)
        except Exception:
            await self.release()

    async def release(self) -> None:
        """Hang up, which ends the transaction and needs no answer."""
        connection, self._connection = self._connection, None
        if connection:
            self._driver.terminate()
            await connection.invalidate()
            await connection.close()

    async def _begin(self) -> AsyncConnection:
        connection = await self._database.engine.connect()
        self._driver = (await connection.get_raw_connection()).driver_connection
        self._connection = connection
        # A stricter level would keep one snapshot for ever, and so hold up VACUUM.
        await connection.execution_options(isolation_level="READ COMMITTED")
        # After a network fault the server may still have our last session, which is no rival.
        await connection.execute(_END_SESSION, {"name": self._session_name})
        for name, value in (_SETTINGS | {"application_name": self._session_name}).items():
            await connection.execute(_SET_LOCAL_IF_KNOWN, {"name": name, "value": value})
        return connection
