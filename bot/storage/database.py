"""Connections to SQLite or PostgreSQL, set up so that a commit is durable."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Executable,
    Row,
    create_engine,
    event,
    make_url,
    text,
)
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import NotSaved, SetupError
from bot.settings import DEFAULT_CONNECTIONS, with_driver
from bot.storage import postgres
from bot.storage.fence import Fence, Fenced
from bot.storage.postgres_url import read_address

T = TypeVar("T")

BUSY_TIMEOUT_SECONDS = 15
CANNOT_READ = "The database is not answering, so nothing was saved. Try again in a minute."
TRANSACTION = "transaction"
"""Where a connection's `info` has PostgreSQL's numbers for the open `write()` and its session."""

_BEGIN_WRITING = "BEGIN IMMEDIATE"
"""Takes the write lock at once: asking for it after a read fails without waiting."""
_CONNECTIONS = 3
"""To SQLite. Each has a page cache of its own."""
_THREADS = ThreadPoolExecutor(_CONNECTIONS, "sqlite")
"""Not the loop's own, where a chart or an import could keep a commit waiting."""


class Database:
    """Reads are single statements outside any transaction. Transactions take `write()`."""

    def __init__(self, url: str, connections: int = DEFAULT_CONNECTIONS) -> None:
        """`connections` is the whole process's share of a PostgreSQL server."""
        try:
            parsed = _parse(url)
            address = None if parsed.get_backend_name() == "sqlite" else read_address(parsed)
        except ValueError as error:
            raise SetupError(f"The database URL is wrong: {error}.") from None
        self.name = parsed.set(query={}).render_as_string(hide_password=True)
        self.file = None if address else Path(parsed.database or "")
        self.fence: Fence | None = None
        """Given one, nothing is written to PostgreSQL while the process lacks its shards."""
        self._in_thread: Engine | None = None
        if address:
            self.engine, self._single = postgres.engines(address, connections)
        else:
            self.engine, self._in_thread = _sqlite(parsed)
            self._single = self.engine

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        for engine in {self.engine, self._single}:
            await engine.dispose()
        if self._in_thread:
            await asyncio.to_thread(self._in_thread.dispose)

    def single(self) -> AsyncConnection:
        """A connection on which each statement commits by itself."""
        return self._single.connect()

    async def run(self, work: Callable[[Connection], T], *, transaction: bool = False) -> T:
        """Run some statements. On SQLite they cross to a thread together, and not call by call.

        Each crossing waits for a turn of the event loop, which is long when the bot is busy.
        """
        if self._in_thread:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(_THREADS, _run, self._in_thread, work, transaction)
        async with self.write() if transaction else self.single() as connection:
            return await connection.run_sync(work)

    async def read(
        self, statement: Executable, values: dict[str, Any] | None = None, *, retry: bool = True
    ) -> Sequence[Row[*tuple[Any, ...]]]:
        try:
            return await self.run(lambda connection: connection.execute(statement, values).all())
        except Exception as error:  # drivers raise their own types while connecting
            if retry and went_stale(error):
                return await self.read(statement, values, retry=False)
            raise NotSaved(CANNOT_READ) from error

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """One transaction, committed when the block ends well."""
        async with self.engine.begin() as connection:
            if self.file:
                await connection.exec_driver_sql(_BEGIN_WRITING)
            else:
                allowed = self.fence.holds if self.fence else "true"
                asking = text(f"SELECT txid_current(), pg_backend_pid() WHERE {allowed}")
                if not (found := (await connection.execute(asking)).first()):
                    raise Fenced("this process does not hold its shards")
                connection.info[TRANSACTION] = tuple(found)
            yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """Reads that all see one moment, and hold up no writer."""
        async with self.engine.connect() as connection:
            if self.file:
                await connection.exec_driver_sql("BEGIN")
            else:
                await connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    async def wipe_journal(self) -> None:
        """Empty SQLite's write-ahead file, where the old copies of erased rows would linger.

        Writers wait for this, so it gives up soon if a long reader, such as a backup, is in the
        way. Housekeeping tries again.
        """
        if self.file:
            await asyncio.to_thread(_wipe_journal, self.file)

    def require_existing(self) -> None:
        """Connecting would create a missing file, and a copy of that would look like success."""
        if self.file and not self.file.is_file():
            raise SetupError(
                f"There is no database at {self.file}. Check the path or DATABASE_URL."
            )


def went_stale(error: Exception) -> bool:
    """Whether a pooled connection had died. The pool then drops them all, so try once more.

    Pinging before each use would do the same, at twice the round trips for every commit.
    """
    return isinstance(error, DBAPIError) and error.connection_invalidated


def _parse(url: str) -> URL:
    url = with_driver(url)
    try:
        return make_url(url)
    except ValueError:  # its message quotes the port, which may be a misplaced password
        raise ValueError("the port after the host's name is not a number") from None


def _wipe_journal(file: Path) -> None:
    with suppress(sqlite3.Error), closing(sqlite3.connect(file, timeout=0.1)) as connection:
        for _ in range(10):
            if not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                return
            time.sleep(0.05)


def _run(engine: Engine, work: Callable[[Connection], T], transaction: bool) -> T:
    with engine.begin() as connection:
        if transaction:
            connection.exec_driver_sql(_BEGIN_WRITING)
        return work(connection)


def _sqlite(url: URL) -> tuple[AsyncEngine, Engine]:
    options: dict[str, Any] = {
        "connect_args": {"isolation_level": None, "timeout": BUSY_TIMEOUT_SECONDS},
        "hide_parameters": True,
        "pool_use_lifo": True,
        "pool_size": _CONNECTIONS,
        "max_overflow": 0,
    }
    awaited = create_async_engine(url, **options)
    plain = create_engine(url.set(drivername="sqlite"), **options)
    for engine in (awaited.sync_engine, plain):
        event.listen(engine, "connect", _configure)
    return awaited, plain


def _configure(connection: Any, _record: object) -> None:  # noqa: ANN401
    cursor = connection.cursor()
    # The system's file cache serves as well as a large page cache for each connection.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", "cache_size=-512"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
