"""Declaring a slash command: a function from a request and options to a card."""

import functools
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.dispatch import resume
from bot.dispatch.descriptions import SHARED
from bot.dispatch.edge import Answer, edge_of

Handler = Callable[..., Awaitable[Answer]]
Command = app_commands.Command[Any, ..., None]
H = TypeVar("H", bound=Handler)

TOP_LEVEL: list[Command | app_commands.Group] = []
BY_NAME: dict[str, Command] = {}


def group(name: str, description: str) -> app_commands.Group:
    made = app_commands.Group(name=name, description=description)
    TOP_LEVEL.append(made)
    return made


def slash(name: str, parent: app_commands.Group | None = None) -> Callable[[H], H]:
    """Make a command of a handler. Its docstring gives the description and its `Args`."""

    def declare(handler: H) -> H:
        full_name = f"{parent.name} {name}" if parent else name

        @functools.wraps(handler)
        async def callback(interaction: discord.Interaction, **options: Any) -> None:  # noqa: ANN401
            work = functools.partial(resume.handle, full_name, options)
            await edge_of(interaction).serve(interaction, f"/{full_name}", work)

        command: Command = app_commands.command(name=name)(callback)
        own = {option.name: option.description for option in command.parameters}
        described = {key: SHARED[key] if text == "…" else text for key, text in own.items()}
        app_commands.describe(**described)(command)
        resume.COMMANDS[full_name], BY_NAME[full_name] = handler, command
        if parent:
            parent.add_command(command)
        else:
            TOP_LEVEL.append(command)
        return handler

    return declare
