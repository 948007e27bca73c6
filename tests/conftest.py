import gc
import logging
import os

import pytest
from hypothesis import HealthCheck, settings

from bot.settings import Settings
from tests.support import haste, openapi
from tests.support.databases import POSTGRES, fresh_postgres
from tests.support.table import open_table
from tests.support.wording import every_event_worded

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

haste.install()

# A developer's own token and database must never reach a test.
for name in Settings.model_fields:
    os.environ.pop(name.upper(), None)


def pytest_collection_modifyitems(items):
    """The long games go first, and then the tests that mostly wait, so the workers end together.

    Each worker is dealt two tests to begin with, so a short one follows each long one.
    """
    long = [item for item in items if item.get_closest_marker("long")]
    rest = sorted((i for i in items if i not in long), key=lambda i: i.path.parent.name != "host")
    pairs = [each for item in long for each in (item, *(rest and [rest.pop()]))]
    items[:] = pairs + rest


def pytest_collection_finish():
    gc.freeze()  # the tests and all that they import live as long as the run


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
async def database_url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'nocturne.db'}"
    else:
        async with fresh_postgres() as url:
            yield url


@pytest.fixture
async def table(database_url, caplog):
    with every_event_worded():
        async with open_table(database_url) as opened:
            yield opened
    logged = [*caplog.get_records("setup"), *caplog.get_records("call")]
    crashes = [record.getMessage() for record in logged if record.levelno >= logging.ERROR]
    assert not crashes


@pytest.fixture
def gm(table):
    return table.gm


@pytest.fixture
def ann(table):
    return table.ann


@pytest.fixture
def bob(table):
    return table.bob


@pytest.fixture
def cat(table):
    return table.cat


@pytest.fixture
async def marcus(ann):
    """Ann, playing Marcus."""
    await ann("sheet create", name="Marcus", stats="Reflexes +1, Firearms +2")
    return ann


@pytest.fixture
async def north(table, gm):
    """A channel in a category that is bound to a second campaign."""
    category = table.guild.create_category("north")
    await gm("campaign create", name="The North")
    await gm("campaign bind", name="the n", channel=category)
    return table.guild.create_text_channel("north-scene", category=category)


def pytest_sessionfinish(session):
    if hasattr(session.config, "workeroutput"):
        session.config.workeroutput["checked"] = dict(openapi.tally)


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    openapi.tally.update(getattr(node, "workeroutput", {}).get("checked", {}))


def pytest_terminal_summary(terminalreporter):
    if openapi.SPEC:
        count = openapi.tally["requests"]
        terminalreporter.write_line(f"{count} requests checked against Discord's OpenAPI spec")
