"""Runs each use case in a unit of work of its own."""

from collections.abc import Callable
from datetime import datetime
from inspect import iscoroutine
from typing import Any

from bot.models.actor import Actor
from bot.rules.dice import Dice
from bot.services.scope import Scope
from bot.storage import facts
from bot.storage.migrate import migrate
from bot.storage.store import Store

Clock = Callable[[], datetime]


class Runner:
    """The door from the commands to everything below them."""

    def __init__(self, store: Store, dice: Dice, clock: Clock) -> None:
        self.store = store
        self.dice = dice
        self.clock = clock

    async def run(self, actor: Actor, use_case: Callable[[Scope], Any]) -> Any:  # noqa: ANN401
        """Return the use case's result, once all that it wrote is durable."""
        async with self.store.unit(actor.guild_id) as unit:
            result = use_case(Scope(unit, actor, self.dice, self.clock()))
            return await result if iscoroutine(result) else result

    async def open(self) -> None:
        await migrate(self.store.database)

    async def close(self) -> None:
        await self.store.close()

    async def recall(self, key: str) -> str | None:
        return await facts.recall(self.store.database, key)

    async def remember(self, key: str, value: str) -> None:
        await facts.remember(self.store.database, key, value)
