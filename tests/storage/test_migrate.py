import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from bot.errors import SetupError
from bot.storage import facts
from bot.storage.database import Database
from bot.storage.migrate import SCRIPTS, migrate, revisions
from bot.storage.tables import metadata


@pytest.fixture
async def database(database_url):
    async with Database(database_url) as opened:
        assert await migrate(opened)
        await facts.remember(opened, "kept", "yes")
        yield opened


@pytest.fixture
async def next_release(database, tmp_path):
    """Builds the migrations of a later release, whose last step runs the given statements."""
    ((head,),) = await database.read(text("SELECT version_num FROM alembic_version"))

    def build(*statements):
        scripts = shutil.copytree(SCRIPTS, tmp_path / "scripts")
        steps = "".join(f"    op.execute({statement!r})\n" for statement in statements)
        (scripts / "versions" / "9999.py").write_text(
            f"from alembic import op\nrevision = '9999'\ndown_revision = {head!r}\n"
            f"def upgrade():\n{steps}"
        )
        return scripts

    return build


async def test_the_migrations_build_the_schema_that_the_code_expects(database):
    async with database.write() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
        )
    assert differences == []
    assert not await migrate(database)


def test_file_names_give_the_same_order_as_alembic():
    chain = ScriptDirectory(SCRIPTS).walk_revisions()
    assert revisions(SCRIPTS) == [script.revision for script in chain][::-1]


async def test_a_failed_migration_leaves_the_old_database_whole(database, next_release):
    with pytest.raises(SetupError, match="left as it was"):
        await migrate(database, next_release("DELETE FROM facts", "DROP TABLE facts", "NONSENSE"))
    assert await facts.recall(database, "kept") == "yes"
    assert not await migrate(database)


async def test_sqlite_is_backed_up_first(database, next_release, tmp_path):
    assert await migrate(database, next_release("DELETE FROM facts"))
    backups = list(tmp_path.glob("*.bak"))
    assert len(backups) == bool(database.file)
    for backup in backups:
        with closing(sqlite3.connect(backup)) as old:
            assert old.execute("SELECT * FROM facts").fetchall() == [("kept", "yes")]


async def test_a_database_from_a_newer_release_is_refused(database, next_release):
    await migrate(database, next_release("SELECT 1"))
    with pytest.raises(SetupError, match="newer release"):
        await migrate(database)
