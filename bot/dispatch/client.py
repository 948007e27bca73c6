"""The Discord client: starting up, passing interactions on, and shutting down."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import discord
from discord.ext import tasks

from bot.dispatch.edge import Edge
from bot.dispatch.reminders import remind, remind_of_overdue
from bot.dispatch.router import route
from bot.dispatch.tree import Tree
from bot.models.game import Game
from bot.models.waiting import Reminder
from bot.services import housekeeping, reminders
from bot.services.runner import Runner
from bot.settings import Settings

log = logging.getLogger(__name__)
invite_log = logging.getLogger("bot.invite")

# Replies need no permission at all. A live card is edited later as an ordinary message, so the
# bot asks for what it would take to post that card in a channel or a thread.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True
)
DRAIN_SECONDS = 20

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


@contextmanager
def _survived(what: str) -> Iterator[None]:
    """An exception would end a loop for good, and keep other servers from their turn."""
    try:
        yield
    except Exception as error:
        log.warning("%s failed: %r", what, error)


class Nocturne(discord.AutoShardedClient):
    def __init__(self, settings: Settings, runner: Runner) -> None:
        shards: dict[str, Any] = {"shard_count": settings.shard_count}
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
            **shards,
        )
        self.settings = settings
        self.runner = runner
        self.edge = Edge(runner)
        self.tree = Tree(self, games=Game(settings.games))

    async def setup_hook(self) -> None:
        # First, since what follows can fail.
        invite_log.info("Invite the bot with %s", invite_link(self))
        await self.runner.open()
        if 0 in (self.settings.shard_ids or [0]):  # one process syncs for all of them
            await self.tree.sync_if_changed(self.runner, self.settings.dev_guild_id)
        else:
            await self._learn_ids()

    async def _learn_ids(self) -> None:
        """Tried again with the reminders, since the process that syncs may start after this one."""
        if self.tree.lacks_ids(self.settings.dev_guild_id):
            with _survived("Fetching the commands' ids"):
                await self.tree.fetch_held(self.settings.dev_guild_id)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:  # noqa: ANN401
        # The tree has slash commands in hand, so spare each a task that would do nothing.
        if event != "interaction" or args[0].type in _ROUTED:
            super().dispatch(event, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await route(interaction)

    async def on_ready(self) -> None:
        log.info("Connected to %d servers", len(self.guilds))
        if not self.tidy.is_running():
            self.tidy.start()
            self.send_reminders.start()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await housekeeping.note_return(self.runner, guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage fires `on_guild_unavailable` instead, and that is ignored."""
        await housekeeping.note_removal(self.runner, guild.id)

    @tasks.loop(hours=6)
    async def tidy(self) -> None:
        count = self.shard_count or 1
        try:
            await housekeeping.tidy(
                self.runner,
                lambda id: self.get_guild(id) is not None,
                count,
                self.shard_ids or range(count),
            )
            shards = self.shard_ids or range(count)
            async for guild_id, keys in reminders.expiring(self.runner, count, shards):
                await remind(self, self.runner, guild_id, keys, Reminder.EXPIRY)
        except Exception as error:  # an exception would end the loop for good
            log.warning("Housekeeping failed, and will be tried again: %r", error)

    @tasks.loop(minutes=15)
    async def send_reminders(self) -> None:
        await self._learn_ids()
        count, campaigns = self.shard_count or 1, []
        with _survived("Looking for reminders"):
            campaigns = await reminders.reminding(
                self.runner, count, self.shard_ids or range(count)
            )
        for guild_id, campaign_id in campaigns:
            with _survived(f"A reminder on server {guild_id}"):
                await remind_of_overdue(self, self.runner, guild_id, campaign_id)

    async def close(self) -> None:
        self.tidy.cancel()
        self.send_reminders.cancel()
        await self.edge.drain(DRAIN_SECONDS)
        try:
            # Hang up before the HTTP session closes, so that the last refusals can be sent too.
            for shard in self.shards.values():
                await shard.disconnect()
            await self.edge.drain(1)
            await super().close()
        finally:
            await self.runner.close()
