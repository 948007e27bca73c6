"""A kind of record that is declared in one place comes under every guarantee."""

import json
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Literal

import pytest

from bot.dispatch.worker import WORKER
from bot.errors import NotAllowed, UserError
from bot.models.actor import Actor
from bot.models.change import Topic
from bot.models.gloria.character import Character
from bot.models.kinds import KINDS
from bot.models.record import Id, Name, Note, Record, adapter, stored
from bot.models.traits import AtMost, Export, Traits, name_of, owner_or_gm
from bot.rules.events import event


@pytest.fixture
def pet(monkeypatch):
    # The worker knows the kinds that are declared in `bot.models`, and this one is not.
    monkeypatch.setattr(WORKER, "call", lambda what, seconds, job, *arguments: job(*arguments))

    @stored(
        Traits(
            owners=(),
            needs=("character_id",),
            secret=False,
            export=Export.WITH_SHEET,
            expires=timedelta(days=7),
            guard=owner_or_gm,
            holds=(AtMost(2, "pets", per="character_id"),),
        )
    )
    @dataclass(frozen=True, slots=True, kw_only=True)
    class Pet(Record):
        kind: Literal["pet"] = "pet"
        character_id: Id
        name: Name
        friend_id: Id = 0
        friend: Note = field(default="", metadata=name_of("friend_id"))

    async def adopt(person, name="Rex", **more):
        def use_case(scope):
            (marcus,) = scope.all(Character)
            made = Pet(id=scope.new_id(), character_id=marcus.id, name=name, **more)
            scope.change(Topic.SHEET, event("sheet.created", who=[made]), made)

        actor = Actor(person.table.guild.id, person.id, person.member.name, (person.channel.id,))
        await person.table.bot.runner.run(actor, use_case)

    yield adopt
    del KINDS[Pet]
    adapter.cache_clear()


async def pets(table):
    return [json.loads(row[-1]) for row in await table.rows("records") if row[3] == "pet"]


async def test_it_is_guarded_and_bounded(pet, marcus, bob):
    with pytest.raises(NotAllowed):
        await pet(bob)
    await pet(marcus)
    await pet(marcus)
    with pytest.raises(UserError, match="2 pets"):
        await pet(marcus)


async def test_it_is_undone_and_redone(table, pet, marcus):
    await pet(marcus)
    await table.restart()
    before, undone = await pets(table), await marcus.undo()
    assert undone.text == "Undone: Created Rex" and not await pets(table)
    await marcus.press(undone, "Redo")
    assert await pets(table) == before


async def test_it_goes_and_comes_back_with_its_sheet(table, pet, marcus):
    await pet(marcus)
    before, (file,) = await pets(table), (await marcus("export")).files.items()
    await marcus("sheet delete", character="Marcus")
    assert not await pets(table)
    await marcus.undo()
    assert await pets(table) == before
    await table.elsewhere(table.cat).confirm("import", file=file)
    assert [each["name"] for each in await pets(table)] == ["Rex", "Rex"]


async def test_it_is_exported_with_the_campaign_and_with_ones_data(table, pet, gm, marcus):
    await pet(marcus)
    before, (file,) = await pets(table), (await gm("campaign export")).files.items()
    (held,) = json.loads((await marcus("mydata export")).files["mydata.json"])["campaigns"]
    assert held["pets"] == before
    await gm.confirm("campaign erase")
    assert not await pets(table)
    await gm.confirm("campaign import", file=file)
    assert await pets(table) == before


async def test_it_is_erased_with_its_owner_and_forgets_anybody_else(table, pet, marcus, bob):
    await pet(marcus, friend_id=bob.id, friend="Bob")
    await bob.confirm("mydata erase")
    stored = str(await table.rows())
    assert await pets(table) and "Bob" not in stored and str(bob.id) not in stored
    await marcus.confirm("mydata erase")
    assert "Rex" not in str(await table.rows())


async def test_it_expires(table, pet, marcus):
    await pet(marcus)
    await table.wait(days=6)
    assert await pets(table)
    await table.wait(days=2)
    assert not await pets(table)


@pytest.mark.parametrize("kind", KINDS, ids=KINDS.values())
def test_what_each_kind_declares_makes_sense(kind):
    traits = kind.traits
    assert "traits" in vars(kind), "it must not inherit another kind's answers"
    named = [*traits.owners, *traits.needs, *[traits.secret] * isinstance(traits.secret, str)]
    assert all(hasattr(kind, name.partition(".")[0]) for name in named)
    bounded = any(isinstance(rule, AtMost) for rule in traits.holds)
    assert bounded or traits.expires or KINDS[kind] == "campaign", "it could grow for ever"
    assert traits.export is not Export.WITH_SHEET or traits.needs
