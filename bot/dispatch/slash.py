"""Declaring a slash command: a function from a request and options to a card."""

import functools
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.dispatch import resume
from bot.dispatch.descriptions import SHARED
from bot.dispatch.edge import Answer, edge_of
from bot.models.game import Game

Handler = Callable[..., Awaitable[Answer]]
Command = app_commands.Command[Any, ..., None]
H = TypeVar("H", bound=Handler)

TOP_LEVEL: list[Command | app_commands.Group] = []
BY_NAME: dict[str, Command] = {}
_GAMES: dict[str, Game] = {}


def game_of(name: str) -> Game:
    """Whose a command or a group is, such as "odds test". One that both games use is `BOTH`."""
    return _GAMES.get(name.removeprefix("/"), Game.BOTH)


def group(name: str, description: str) -> app_commands.Group:
    made = app_commands.Group(name=name, description=description)
    TOP_LEVEL.append(made)
    return made


def slash(
    name: str, parent: app_commands.Group | None = None, *, game: Game | None = None
) -> Callable[[H], H]:
    """Make a command of a handler. Its docstring gives the description and its `Args`.

    Unless `game` says otherwise, it belongs to the game whose package holds it.
    """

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
        package = (each for each in Game if each in handler.__module__.split("."))
        whose = _GAMES[full_name] = game or next(package, Game.BOTH)
        if parent:
            parent.add_command(command)
            if _GAMES.setdefault(parent.name, whose) is not whose:
                _GAMES[parent.name] = Game.BOTH
        else:
            TOP_LEVEL.append(command)
        return handler

    return declare
