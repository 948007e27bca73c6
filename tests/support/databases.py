"""A fresh database for each test: SQLite, or PostgreSQL where TEST_POSTGRES_URL names a server."""

import os
import uuid
from contextlib import asynccontextmanager

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@asynccontextmanager
async def fresh_postgres(server=POSTGRES):
    import asyncpg

    name = f"nocturne_{uuid.uuid4().hex}"

    async def administer(statement):
        connection = await asyncpg.connect(server)
        await connection.execute(statement)
        await connection.close()

    await administer(f"CREATE DATABASE {name}")
    try:
        yield f"{server.rpartition('/')[0]}/{name}"
    finally:
        await administer(f"DROP DATABASE {name} WITH (FORCE)")
