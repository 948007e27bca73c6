"""Bring a database to the current schema, or leave it as it was."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, func, inspect, select, text

from bot.errors import SetupError
from bot.storage.backup import copy_sqlite, is_damage
from bot.storage.database import Database

log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).parent.parent
_IN_WHEEL = _PACKAGE / "_migrations"
SCRIPTS = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent / "migrations"
_LOCK_KEY = int.from_bytes(b"nocturne")

CHECK_DATABASE = "Check the address, and that the database is up and can be written to."
RESTORE = "Check the address, or restore a backup with nocturne restore (see docs/hosting.md)."


async def migrate(database: Database, scripts: Path = SCRIPTS) -> bool:
    """Run the pending migrations in one transaction. Returns whether there were any."""
    with explained(f"Could not open and migrate {database.name}"):
        if database.file:
            database.file.parent.mkdir(parents=True, exist_ok=True)
        return not await _is_current(database, scripts) and await _migrate(database, scripts)


async def require_current(database: Database) -> None:
    database.require_existing()
    with explained(f"Could not open {database.name}"):
        current = await _is_current(database, SCRIPTS)
    if not current:
        raise SetupError(
            f"{database.name} is not at this release's schema. "
            "Run nocturne migrate with DATABASE_URL set to it, and try again."
        )


def require_known(schema: str | None, scripts: Path = SCRIPTS) -> None:
    if schema and schema not in revisions(scripts):
        raise SetupError(
            f"The database was written by a newer release of Nocturne (schema {schema}). "
            "Upgrade Nocturne, or restore a backup made by this release."
        )


async def revision_of(database: Database) -> str | None:
    async with database.snapshot() as connection:
        return await connection.run_sync(revision)


def revision(connection: Connection) -> str | None:
    known = inspect(connection).has_table("alembic_version")
    return connection.scalar(text("SELECT version_num FROM alembic_version")) if known else None


def revisions(scripts: Path) -> list[str]:
    """Oldest first. Each migration's file name begins with its four-digit revision."""
    return sorted(path.name[:4] for path in scripts.glob("versions/[0-9]*.py"))


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Whatever a driver raises becomes one line for the host."""
    try:
        yield
    except SetupError:
        raise
    except Exception as error:
        cause = getattr(error, "orig", error)
        fix = RESTORE if is_damage(cause) else CHECK_DATABASE
        raise SetupError(f"{failure}: {cause}. The data was left as it was. {fix}") from error


async def _is_current(database: Database, scripts: Path) -> bool:
    return await revision_of(database) == revisions(scripts)[-1]


async def _migrate(database: Database, scripts: Path) -> bool:
    from bot.storage import alembic_runner  # it takes 10 MB, and most starts do not need it

    known = revisions(scripts)
    async with database.write() as connection:
        if not database.file:
            # Processes that start together queue here, and all but the first find nothing to do.
            await connection.execute(select(func.pg_advisory_xact_lock(_LOCK_KEY)))
        current = await connection.run_sync(revision)
        if current == known[-1]:
            return False
        require_known(current, scripts)
        if current and database.file:
            spare = database.file.with_name(f"{database.file.name}.schema-{current}.bak")
            await asyncio.to_thread(copy_sqlite, database.file, spare)
            log.info("Backed up the database to %s", spare)
        await connection.run_sync(alembic_runner.upgrade, scripts)
    log.info("Migrated the database to schema %s", known[-1])
    return True
