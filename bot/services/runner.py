"""Runs each use case in a unit of work of its own."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date, datetime
from inspect import iscoroutine
from typing import Any

from bot.errors import NotSaved
from bot.models.actor import Actor
from bot.models.record import NOBODY
from bot.rules.dice import Dice
from bot.services import places
from bot.services.scope import Scope
from bot.storage import facts, retention
from bot.storage.migrate import migrate
from bot.storage.store import Store

Clock = Callable[[], datetime]

_REMEMBERED = 10_000


class Runner:
    """The door from the commands to everything below them."""

    def __init__(self, store: Store, dice: Dice, clock: Clock) -> None:
        self.store = store
        self.dice = dice
        self.clock = clock
        self.last_used: dict[int, date] = {}
        """For each server that has the commands but no bot user. Housekeeping empties it."""
        self._fresh: dict[tuple[int, int], int] = {}

    async def run(
        self,
        actor: Actor,
        use_case: Callable[[Scope], Any],
        then: Callable[[Scope], Awaitable[None]] | None = None,
    ) -> Any:  # noqa: ANN401
        """Return the use case's result, once all that it wrote is durable.

        If it stored a record or has news, `then` gets its scope, in the same unit of work.
        """
        who, now = (actor.guild_id, actor.user_id), self.clock()
        if actor.commands_only:
            await self._note_use(actor.guild_id, now)
        async with self.store.unit(actor.guild_id) as unit:
            if actor.commands_only:
                places.note_category(unit, actor, now)
            scope = Scope(unit, actor, self.dice, now)
            scope.fresh_change_id = self._fresh.get(who, NOBODY)
            result = use_case(scope)
            result = await result if iscoroutine(result) else result
            if then and (scope.work.before or scope.work.alerts):
                await then(scope)
            if scope.work.acted:
                self._note_change(who, scope.work.change_id)
        if unit.erased:
            await self.store.database.wipe_journal()
        return result

    async def open(self) -> None:
        await migrate(self.store.database)

    async def close(self) -> None:
        await self.store.close()

    async def recall(self, key: str) -> str | None:
        return await facts.recall(self.store.database, key)

    async def remember(self, key: str, value: str) -> None:
        await facts.remember(self.store.database, key, value)

    def _note_change(self, who: tuple[int, int], change_id: int) -> None:
        """Forgetting is safe, in a restart or here: `/undo` then asks first."""
        self._fresh.pop(who, None)
        if change_id:
            self._fresh[who] = change_id
        if len(self._fresh) > _REMEMBERED:
            del self._fresh[next(iter(self._fresh))]

    async def _note_use(self, guild_id: int, now: datetime) -> None:
        """Such a server sends no other sign of life, so each day's first use restarts its grace."""
        if self.last_used.get(guild_id) != now.date():
            with suppress(NotSaved):  # the command itself will say so, if it needs to write
                await retention.mark_removed(self.store.database, [guild_id], now)
                self.last_used[guild_id] = now.date()
