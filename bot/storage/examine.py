"""Looking a database over without creating, migrating or changing it."""

import asyncio
import os
import tempfile
from pathlib import Path

from sqlalchemy import inspect, text

from bot.errors import SetupError
from bot.storage import backup, migrate
from bot.storage.database import Database
from bot.storage.tables import metadata

_READ_ONLY = text("SELECT current_setting('transaction_read_only')::boolean")
_MAY_CREATE = text("SELECT has_schema_privilege(current_schema(), 'CREATE')")
_MAY_WRITE = text("""
    SELECT bool_and(has_table_privilege(to_regclass(:name), privilege))
    FROM unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) AS privilege
""")


def nearest_existing(path: Path) -> Path:
    """The path itself, or the folder in which it would be made."""
    path = path.resolve()
    return next(each for each in (path, *path.parents) if os.path.exists(each))


async def schema_of(database: Database) -> str | None:
    """The revision, or None before the first start. Raises if it is out of reach or damaged."""
    with migrate.explained(f"Could not open {database.name}"):
        if not database.file:
            return await _whole_schema(database)
        if not database.file.exists():
            return None
        # Opening the file itself would switch its journal on, and make files beside it.
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch, "copy.db")
            try:
                with backup.naming_damage(database.name):
                    await asyncio.to_thread(backup.copy_untouched, database.file, copy)
                    await asyncio.to_thread(backup.check_integrity, copy, database.name)
            except backup.Damaged as damage:
                raise _damaged(damage.cause) from None
            async with Database(f"sqlite:///{copy}") as readable:
                return await _whole_schema(readable)


async def obstacle_to_writing(database: Database, *, migrating: bool) -> str | None:
    """What would stop the bot from writing, judged by rights and not by trying."""
    if database.file:
        return file_obstacle(database.file)
    with migrate.explained(f"Could not open {database.name}"):
        async with database.single() as connection:
            if await connection.scalar(_READ_ONLY):
                return "The database is read-only"
            if migrating and not await connection.scalar(_MAY_CREATE):
                return "This user may not create tables"
            for name in metadata.tables:
                if await connection.scalar(_MAY_WRITE, {"name": name}) is False:
                    return f"This user may not write to the table {name}"
    return None


def file_obstacle(file: Path) -> str | None:
    file = file.resolve()
    if not (folder := nearest_existing(file.parent)).is_dir():
        return f"{folder} is not a folder"
    beside = [Path(f"{file}{ending}") for ending in ("", "-wal", "-shm", ".locks")]
    for path in (folder, *beside, *beside[-1].glob("*")):
        if os.path.exists(path) and not os.access(path, os.W_OK):
            return f"This user may not write to {path}"
    return None


async def has_records(database: Database) -> bool:
    return bool(await database.read(text("SELECT 1 FROM records LIMIT 1")))


async def _whole_schema(database: Database) -> str | None:
    schema = await migrate.revision_of(database)
    if schema == migrate.revisions(migrate.SCRIPTS)[-1]:
        async with database.snapshot() as connection:
            tables = await connection.run_sync(lambda sync: inspect(sync).get_table_names())
        if missing := sorted(metadata.tables.keys() - tables):
            raise _damaged(f"it has no table {missing[0]}")
    return schema


def _damaged(cause: str) -> SetupError:
    return SetupError(f"The database is damaged ({cause}). {migrate.RESTORE}")
