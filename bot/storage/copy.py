"""Copying one database into another, whole, backing up and restoring. Each checks its copy."""

import asyncio
import os
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, insert, inspect, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import SetupError
from bot.storage import backup
from bot.storage.database import Database
from bot.storage.locks import ShardLock, held_shards
from bot.storage.migrate import SCRIPTS, explained, migrate, require_current, revisions
from bot.storage.tables import metadata

_CHUNK = 2000


@dataclass(frozen=True, slots=True)
class Contents:
    """What a database was found to hold."""

    records: int
    servers: int


async def copy_database(source: Database, target: Database) -> int:
    """Copy one snapshot of `source`, in one transaction. Returns the number of rows."""
    source.require_existing()
    # Before migrating it: if the two were given the wrong way round, the target is a backup.
    if target.file and backup.holds_records(target.file):
        raise _occupied(target)
    with explained(f"Could not copy {source.name} to {target.name}"):
        async with _checked_and_current(source) as readable:
            await migrate(target)
            async with readable.snapshot() as reading, target.write() as writing:
                for table in metadata.sorted_tables:
                    if (await writing.execute(select(table).limit(1))).first():
                        raise _occupied(target)
                return await _pour(reading, writing)


async def back_up(database: Database, path: Path) -> Contents:
    """Write a SQLite file, whichever kind of database this is. It appears once it is verified."""
    if await asyncio.to_thread(path.exists):
        raise SetupError(
            f"{path} already exists, and a backup never overwrites. Pick another name."
        )
    database.require_existing()
    with explained(f"Could not back up {database.name} to {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            file = database.file or await _as_sqlite(database, Path(scratch, "poured.db"))
            copy = Path(scratch, "copy.db")
            contents = await asyncio.to_thread(
                copy_and_verify, backup.copy_sqlite, file, copy, database.name
            )
            os.replace(copy, path)
    return contents


async def restore(file: Path, database: Database) -> Path | None:
    """Put a backup in place. Returns the folder that now holds what was there, if anything was."""
    async with Database(_url(file)) as source:
        source.require_existing()
        if await held_shards(database):
            raise SetupError(f"The bot is running on {database.name}. Stop it, and then restore.")
        async with ShardLock(database, None, None):  # nor may one start meanwhile
            if not database.file:
                await copy_database(source, database)
                return None
            place = database.file.resolve()
            with explained(f"Could not restore {file}"):
                async with _checked_and_current(source, place.parent) as ready:
                    await ready.close()
                    assert ready.file
                    return _swap(ready.file, place)


def _swap(new: Path, place: Path) -> Path | None:
    # The logs go first: SQLite discards one that it finds without its database.
    names = (Path(f"{place}{ending}") for ending in ("-wal", "-shm", "-journal", ""))
    aside = None
    with ExitStack() as unless_done:
        if present := [each for each in names if each.exists()]:
            prefix = f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S}-"
            aside = Path(tempfile.mkdtemp(prefix=prefix, dir=place.parent))
            for each in present:
                unless_done.callback(each.rename(aside / each.name).rename, each)
        new.rename(place)
        unless_done.pop_all()
    return aside


@asynccontextmanager
async def _checked_and_current(
    source: Database, within: Path | None = None
) -> AsyncIterator[Database]:
    """The source's data at this release's schema. A file is only ever read, never migrated."""
    if not source.file:
        async with source.snapshot() as connection:
            await connection.run_sync(_survey, source.name)
        await require_current(source)
        yield source
        return
    with tempfile.TemporaryDirectory(dir=within) as scratch:
        copy = Path(scratch, "copy.db")
        await asyncio.to_thread(
            copy_and_verify, backup.copy_untouched, source.file, copy, source.name
        )
        async with Database(_url(copy)) as spare:
            await migrate(spare)
            yield spare


async def _as_sqlite(database: Database, file: Path) -> Path:
    async with Database(_url(file)) as copy:
        await copy_database(database, copy)
    return file


def copy_and_verify(
    copier: Callable[[Path, Path], None], file: Path, copy: Path, name: str
) -> Contents:
    with backup.naming_damage(name):
        copier(file, copy)
        backup.check_integrity(copy, name)
    with create_engine(_url(copy), poolclass=NullPool).connect() as connection:
        return _survey(connection, name)


def _survey(connection: Connection, name: str) -> Contents:
    """Count what a database holds. Refuses one that is empty, incomplete or not Nocturne's."""

    def refusal(problem: str, advice: str = "Check the path or DATABASE_URL.") -> SetupError:
        return SetupError(f"{name} {problem}. Nothing was copied. {advice}")

    columns = _columns(connection)
    if not columns:
        raise refusal("is empty")
    if not columns >= {"alembic_version.version_num", "records.guild_id"}:
        raise refusal("is not a Nocturne database")
    schema = connection.scalar(text("SELECT version_num FROM alembic_version"))
    known = revisions(SCRIPTS)
    if not schema:
        raise refusal("is damaged (it names no schema)", "Use an earlier backup.")
    if schema not in known:
        raise refusal(f"was written by a newer release (schema {schema})", "Upgrade Nocturne.")
    expected = {str(column) for table in metadata.sorted_tables for column in table.columns}
    if schema == known[-1] and (missing := expected - columns):
        raise refusal(f"is damaged (it lacks {min(missing)})", "Use an earlier backup.")
    counting = text("SELECT count(*), count(DISTINCT guild_id) FROM records")
    records, servers = connection.execute(counting).one()
    if not records:
        raise refusal("is empty: it holds no records")
    return Contents(records, servers)


def _columns(connection: Connection) -> set[str]:
    """Every column there is, as `table.column`."""
    tables = inspect(connection).get_multi_columns()
    return {f"{table}.{each['name']}" for (_, table), found in tables.items() for each in found}


async def _pour(reading: AsyncConnection, writing: AsyncConnection) -> int:
    count = 0
    for table in metadata.sorted_tables:
        rows = await reading.stream(select(table))
        async for chunk in rows.mappings().partitions(_CHUNK):
            await writing.execute(insert(table), [dict(row) for row in chunk])
            count += len(chunk)
    return count


def _occupied(target: Database) -> SetupError:
    return SetupError(f"{target.name} already holds data. Copy into an empty database.")


def _url(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()
