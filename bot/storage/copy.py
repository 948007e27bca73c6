"""Copying one database into another, whole, and backing one up."""

import asyncio
import tempfile
from pathlib import Path

from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import SetupError
from bot.storage.backup import copy_sqlite
from bot.storage.database import Database
from bot.storage.migrate import explained, migrate, require_current
from bot.storage.tables import metadata

_CHUNK = 2000


async def copy_database(source: Database, target: Database) -> int:
    """Copy one snapshot of `source`, in one transaction. Returns the number of rows."""
    await require_current(source)
    await migrate(target)
    with explained(f"Could not copy {source.name} to {target.name}"):
        async with source.snapshot() as reading, target.write() as writing:
            for table in metadata.sorted_tables:
                if (await writing.execute(select(table).limit(1))).first():
                    raise SetupError(
                        f"{target.name} already holds data. Copy into an empty database."
                    )
            return await _pour(reading, writing)


async def back_up(database: Database, path: Path) -> None:
    """Write a SQLite file, whichever kind of database this is."""
    if await asyncio.to_thread(path.exists):
        raise SetupError(
            f"{path} already exists, and a backup never overwrites. Pick another name."
        )
    database.require_existing()
    with explained(f"Could not back up {database.name} to {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        if database.file:
            await asyncio.to_thread(copy_sqlite, database.file, path)
            return
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            async with Database(f"sqlite:///{scratch}/copy.db") as copy:
                await copy_database(database, copy)
            await asyncio.to_thread(copy_sqlite, Path(scratch, "copy.db"), path)


async def _pour(reading: AsyncConnection, writing: AsyncConnection) -> int:
    count = 0
    for table in metadata.sorted_tables:
        rows = await reading.stream(select(table))
        async for chunk in rows.mappings().partitions(_CHUNK):
            await writing.execute(insert(table), [dict(row) for row in chunk])
            count += len(chunk)
    return count
