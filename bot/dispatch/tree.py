"""The command tree, and keeping Discord's copy of it current."""

import hashlib
import importlib
import logging
import pkgutil
from collections.abc import Mapping, Sequence
from copy import copy
from functools import cache
from typing import Any

import discord
from discord import app_commands
from pydantic_core import to_json

from bot.cards.card import Card
from bot.cards.mentions import Ids
from bot.dispatch.edge import edge_of
from bot.dispatch.request import Request
from bot.dispatch.slash import TOP_LEVEL, Command, game_of
from bot.errors import Stale
from bot.models.game import Game
from bot.services.runner import Runner

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree[discord.Client]):
    """Holds every command declared in a package, so a new file needs no registering."""

    def __init__(
        self, client: discord.Client, package: str = "bot.commands", *, games: Game = Game.BOTH
    ) -> None:
        super().__init__(
            client,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._ids: dict[int | None, Ids] = {}
        _import_all(package)
        for command in sorted(TOP_LEVEL, key=lambda command: command.name):
            if games.meets(game_of(command.name)):
                self.add_command(_only(games, command))

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Handlers report their own errors, so this is a command that Discord has out of date."""
        log.warning("A command did not match its definition: %s", error)

        async def explain(request: Request) -> Card:
            raise Stale(
                "That command has changed. Reload Discord, and pick it from the list again."
            )

        if interaction.type is discord.InteractionType.application_command:
            await edge_of(interaction).serve(interaction, "unknown", explain)

    async def sync_if_changed(self, runner: Runner, guild_id: int | None) -> None:
        commands = self._definitions(guild_id)
        digest = hashlib.sha256(to_json(commands)).hexdigest()
        key = f"commands:{self.client.application_id}:{guild_id or 'global'}"
        if await runner.recall(key) == digest:
            # The database may be a restored copy, so make sure that Discord has them too.
            _, differing = await self.compare(guild_id)
            if not differing:
                return
        # Not `sync`, which would build the definitions again and parse Discord's echo of them.
        http, application = self.client.http, self.client.application_id or 0
        payload: Any = commands
        held = await (
            http.bulk_upsert_guild_commands(application, guild_id, payload)
            if guild_id
            else http.bulk_upsert_global_commands(application, payload)
        )
        self._note_ids(held, guild_id)
        await runner.remember(key, digest)
        log.info("Synced %d commands", len(commands))

    async def compare(self, guild_id: int | None) -> tuple[int, list[str]]:
        """How many commands Discord holds, and the names of those that differ from ours."""
        held = await self.fetch_held(guild_id)
        theirs = {each["name"]: _outline(each) for each in held}
        ours = {each["name"]: _outline(each) for each in self._definitions(guild_id)}
        return len(held), sorted(n for n in ours | theirs if ours.get(n) != theirs.get(n))

    async def fetch_held(self, guild_id: int | None) -> Sequence[Mapping[str, Any]]:
        """Discord's copy of the commands, whose ids are kept for mentions."""
        http, application = self.client.http, self.client.application_id or 0
        held = await (
            http.get_guild_commands(application, guild_id)
            if guild_id
            else http.get_global_commands(application)
        )
        self._note_ids(held, guild_id)
        return held

    def ids_in(self, guild_id: int | None) -> Ids:
        """The ids of a development server's commands mean nothing on another server."""
        return self._ids.get(guild_id) or self._ids.get(None, {})

    def lacks_ids(self, guild_id: int | None) -> bool:
        return len(self.ids_in(guild_id)) < len(self._names())

    def _names(self) -> list[str]:
        return [
            c.qualified_name for c in self.walk_commands() if isinstance(c, app_commands.Command)
        ]

    def _note_ids(self, held: Sequence[Mapping[str, Any]], guild_id: int | None) -> None:
        """A subcommand has its group's id."""
        tops = {each["name"]: int(each["id"]) for each in held}
        self._ids[guild_id] = {n: tops[top] for n in self._names() if (top := n.split()[0]) in tops}

    def _definitions(self, guild_id: int | None) -> list[dict[str, Any]]:
        guild = discord.Object(guild_id) if guild_id else None
        if guild:
            self.copy_global_to(guild=guild)
        return [command.to_dict(self) for command in self.get_commands(guild=guild)]


def _only(games: Game, command: Command | app_commands.Group) -> Command | app_commands.Group:
    """A group without the other game's commands. It is a copy, since every bot shares the first."""
    if not isinstance(command, app_commands.Group):
        return command
    kept = app_commands.Group(name=command.name, description=command.description)
    for each in command.commands:
        if games.meets(game_of(each.qualified_name)):
            kept.add_command(copy(each))
    return kept


@cache
def _import_all(package: str) -> None:
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        importlib.import_module(module.name)


def _outline(part: Mapping[str, Any]) -> list[object]:
    """What a user sees of a command. Discord adds fields of its own, and drops empty ones."""
    return [
        *(part.get(key) for key in ("name", "description", "value", "min_value", "max_value")),
        *(part.get(key) or None for key in ("required", "autocomplete", "max_length")),
        part.get("type", 1),
        *(_outline(each) for key in ("options", "choices") for each in part.get(key) or ()),
    ]
