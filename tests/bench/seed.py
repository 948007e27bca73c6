"""Fills a database with servers that each have ten players, a TN and a hundred rolls."""

from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy import insert, text

from bot.models.campaign import Campaign, Choice
from bot.models.gloria.character import Character
from bot.models.gloria.scene import StandingTn, Target
from bot.models.gloria.test import Ask, Test
from bot.models.roll import Roll
from bot.rules.gloria.skills import Prism, Skill
from bot.rules.gloria.test import Outcome
from bot.storage import rows, tables
from bot.storage.database import Database
from bot.storage.ids import Ids
from bot.storage.migrate import migrate
from tests.support.loopback import guild_id

PLAYERS, ROLLS = 10, 100
BUSY_EVERY = 20
MARCUS = Character(
    id=0,
    name="Marcus",
    owner_name="A player",
    prisms=dict.fromkeys(Prism, 1),
    skills=dict.fromkeys([Skill.FIREARMS, *list(Skill)[::4]], 2),
    languages=("English",),
)


_IDS = Ids()


def new_id():
    return _IDS.next(datetime.now(UTC))


def user_id(server, player):
    return 10**17 + server * PLAYERS + player % PLAYERS


def _server(number):
    guild, made = guild_id(number), new_id()
    target = Target(9, set_by=user_id(number, 0), setter="GM", by_gm=True)
    sheets = [replace(MARCUS, id=new_id(), owner_id=user_id(number, n)) for n in range(PLAYERS)]
    records = [Campaign(), StandingTn(id=made, channel_id=guild + 1, target=target), *sheets]
    records += [
        Choice(id=new_id(), owner_id=s.owner_id, sheet_kind=s.kind, place_id=0, sheet_ids=(s.id,))
        for s in sheets
    ]
    parts = MARCUS.parts(Skill.FIREARMS, Campaign())
    test = Test(outcome=Outcome((6,), 3, 9), parts=parts, target=target, ask=Ask("Firearms"))
    rolls = [
        Roll(
            id=new_id(),
            at=datetime.now(UTC),
            user_id=sheet.owner_id,
            by="A player",
            channel_id=guild + 1,
            sheet_id=sheet.id,
            owner_id=sheet.owner_id,
            name=sheet.name,
            label="Firearms",
            detail=test,
        )
        for sheet in sheets * (ROLLS // PLAYERS)
    ]
    return [rows.record_row(guild, 0, r) for r in records], [
        rows.roll_row(guild, 0, r) for r in rolls
    ]


async def seed(url, servers, year=None):
    """`year` holds rows for every twentieth server. Returns the database's size in bytes."""
    async with Database(url) as database:
        await migrate(database)
        for start in range(0, servers, 250):
            records, rolls = zip(
                *map(_server, range(start, min(start + 250, servers))), strict=True
            )
            async with database.write() as connection:
                await connection.execute(
                    insert(tables.records), [r for each in records for r in each]
                )
                # One roll from each server in turn, as servers really mingle in the table.
                mingled = [row for turn in zip(*rolls, strict=True) for row in turn]
                await connection.execute(insert(tables.rolls), mingled)
        for number in range(0, servers, BUSY_EVERY) if year else ():
            async with database.write() as connection:
                for table, played in year.items():
                    here = [row | {"guild_id": guild_id(number)} for row in played]
                    await connection.execute(insert(table), here)
        if not database.file:
            async with database.write() as connection:
                await connection.execute(text("ANALYZE"))
            return (await database.read(text("SELECT pg_database_size(current_database())")))[0][0]
    return database.file.stat().st_size
