"""Alembic's entry point. The bot passes a connection; Alembic's own CLI uses DATABASE_URL."""

import asyncio

from alembic import context
from sqlalchemy import Connection

from bot.settings import load_settings
from bot.storage.database import Database
from bot.storage.tables import metadata


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    context.run_migrations()


async def connect_and_run() -> None:
    async with Database(load_settings().database_url) as database, database.write() as connection:
        await connection.run_sync(run)


if given := context.config.attributes.get("connection"):
    run(given)
else:
    asyncio.run(connect_and_run())
