"""Bring a database to the current schema, or leave it as it was."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from bot.errors import SetupError
from bot.storage.backup import copy_sqlite
from bot.storage.database import Database

log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).parent.parent
_IN_WHEEL = _PACKAGE / "_migrations"
SCRIPTS = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent / "migrations"
_LOCK_KEY = int.from_bytes(b"nocturne")


async def migrate(database: Database, scripts: Path = SCRIPTS) -> bool:
    """Run the pending migrations in one transaction. Returns whether there were any."""
    with explained(f"Could not open and migrate {database.name}"):
        if database.file:
            database.file.parent.mkdir(parents=True, exist_ok=True)
        return await _migrate(database, _config(scripts))


async def require_current(database: Database) -> None:
    database.require_existing()
    with explained(f"Could not open {database.name}"):
        async with database.snapshot() as connection:
            current = await connection.run_sync(_revision)
    if current != ScriptDirectory.from_config(_config(SCRIPTS)).get_current_head():
        raise SetupError(
            f"{database.name} is not at this release's schema. "
            "Run nocturne migrate with DATABASE_URL set to it, and try again."
        )


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Whatever a driver raises becomes one line for the host."""
    try:
        yield
    except SetupError:
        raise
    except Exception as error:
        cause = getattr(error, "orig", error)
        raise SetupError(
            f"{failure}: {cause}. The data was left as it was. "
            "Check the address, and that the database is up and can be written to."
        ) from error


def _config(scripts: Path) -> Config:
    config = Config()
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    return config


async def _migrate(database: Database, config: Config) -> bool:
    directory = ScriptDirectory.from_config(config)
    async with database.write() as connection:
        if not database.file:
            # Processes that start together queue here, and all but the first find nothing to do.
            await connection.execute(select(func.pg_advisory_xact_lock(_LOCK_KEY)))
        current = await connection.run_sync(_revision)
        if current == directory.get_current_head():
            return False
        if current and current not in {script.revision for script in directory.walk_revisions()}:
            raise SetupError(
                f"The database was written by a newer release of Nocturne (schema {current}). "
                "Upgrade Nocturne, or restore a backup made by this release."
            )
        if current and database.file:
            spare = database.file.with_name(f"{database.file.name}.schema-{current}.bak")
            await asyncio.to_thread(copy_sqlite, database.file, spare)
            log.info("Backed up the database to %s", spare)
        await connection.run_sync(_upgrade, config)
    log.info("Migrated the database to schema %s", directory.get_current_head())
    return True


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _upgrade(connection: Connection, config: Config) -> None:
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
