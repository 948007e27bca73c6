"""What the bot remembers about itself between runs."""

from sqlalchemy import delete, insert, select

from bot.storage.database import Database
from bot.storage.tables import facts


async def recall(database: Database, key: str) -> str | None:
    found = await database.read(select(facts.c.value).filter_by(key=key))
    return found[0].value if found else None


async def remember(database: Database, key: str, value: str) -> None:
    async with database.write() as connection:
        await connection.execute(delete(facts).filter_by(key=key))
        await connection.execute(insert(facts).values(key=key, value=value))
