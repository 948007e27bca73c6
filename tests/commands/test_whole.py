"""An import, erasure or purge cut short at any commit leaves the old state or the new."""

import json
from contextlib import suppress
from datetime import timedelta
from functools import partial
from itertools import count

import pytest
from sqlalchemy import delete, insert, update
from sqlalchemy.exc import OperationalError

from bot.errors import NotSaved
from bot.formats.files.archive import read_upload
from bot.services import archives, housekeeping, mydata
from bot.storage import history, packing, unit
from bot.storage.store import Store
from bot.storage.tables import metadata, removals

TABLES = ("records", "changes", "edits", "rolls", "steps")


@pytest.fixture
async def played(table, gm, marcus, bob, monkeypatch):
    """A campaign whose logs take several batches, and an earlier export of it."""
    for module, name in ((history, "BATCH"), (unit, "BATCH"), (packing, "_ROWS")):
        monkeypatch.setattr(module, name, 2)
    await marcus("roll", 5, test="firearms")
    await bob("sheet create", name="Livia")
    (file,) = (await gm("campaign export")).files.items()
    for player in (marcus, bob, marcus):
        await player("roll", 5, test="archery")
    return file


async def cut_at_every_commit(table, act, restart):
    """`act` returns whether the user was told of success, or None if nobody is told."""
    runner = table.bot.runner
    database, run = runner.store.database, runner.store.database.run
    kept = {name: await table.rows(name) for name in (*TABLES, "removals")}
    old, outcomes = await table.rows(*TABLES), []

    async def failing(work, *, transaction=False):
        nonlocal left
        left -= transaction
        if transaction and left < 0:
            raise OperationalError("COMMIT", None, Exception("disk I/O error"))
        return await run(work, transaction=transaction)

    for allowed in count():
        left, database.run = allowed, failing
        told = await act()
        database.run = run
        if restart:
            runner.store = Store(database)
        if left >= 0:
            break
        async with runner.store.unit(table.guild.id):
            outcomes.append((told, await table.rows(*TABLES)))
        async with database.write() as connection:
            for name, rows in kept.items():
                await connection.execute(delete(metadata.tables[name]))
                if rows:
                    await connection.execute(insert(metadata.tables[name]).values(rows))
        runner.store.cache.clear()
    new = await table.rows(*TABLES)
    assert new != old and told is not False and not await table.rows("steps")
    for told, state in outcomes:
        assert state in {True: [new], False: [old], None: [old, new]}[told]
    states = [state for _, state in outcomes]
    assert states.count(old) > 2 and states.count(new) > 2


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("command", ["campaign import", "campaign erase", "mydata erase"])
async def test_a_command_is_whole_and_says_what_happened(
    table, played, command, restart, monkeypatch
):
    who = table.ann if command == "mydata erase" else table.gm
    options = {"file": played} if command == "campaign import" else {}
    runner, actors = table.bot.runner, []
    run = runner.run
    monkeypatch.setattr(
        runner, "run", lambda actor, *a, **k: actors.append(actor) or run(actor, *a, **k)
    )
    await who(command, **options)
    (waiting,) = (row for row in await table.rows("records") if row[3] in (command, "erasure"))
    confirm = {"campaign erase": archives.confirm_erase, "mydata erase": mydata.erase}.get(command)
    if not confirm:
        archive = read_upload(json.loads(waiting[-1])["packed"])
        confirm = partial(archives.confirm_import, archive=archive)

    async def act():
        try:
            await run(actors[-1], lambda scope: confirm(scope, waiting[2]))
        except NotSaved as error:
            assert "nothing was saved" in str(error)
            return False
        return True

    await cut_at_every_commit(table, act, restart)


@pytest.mark.parametrize("restart", [False, True])
async def test_a_purge_is_whole(table, played, restart):
    runner = table.bot.runner
    await housekeeping.note_removal(runner, table.guild.id)
    async with runner.store.database.write() as connection:
        await connection.execute(update(removals).values(days=30))
    table.now += timedelta(days=30)

    async def act():
        with suppress(NotSaved):
            await housekeeping.tidy(runner, lambda guild_id: False, 1, [0])

    await cut_at_every_commit(table, act, restart)
    assert not await table.rows(*TABLES, "removals")
