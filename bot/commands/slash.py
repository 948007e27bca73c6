"""Declaring a slash command: a function from a request and options to a card."""

import functools
from collections.abc import Awaitable, Callable
from enum import Enum
from typing import Any, TypeVar, get_type_hints

import discord
from discord import app_commands
from pydantic import TypeAdapter

from bot.cards.card import Card
from bot.cards.errors import error_card, no_sheet_card
from bot.commands.edge import Answer, edge_of
from bot.commands.request import Request
from bot.errors import NoSheet, UserError
from bot.services import sheets

Handler = Callable[..., Awaitable[Answer]]
Command = app_commands.Command[Any, ..., None]
H = TypeVar("H", bound=Handler)

TOP_LEVEL: list[Command | app_commands.Group] = []
_HANDLERS: dict[str, Handler] = {}

# An option that a handler's docstring leaves out is described from here.
_SHARED = {
    "character": "Whose sheet; your active character if left out",
    "fighter": "Which fighter; your active one if left out",
    "note": "A few words to show on the card",
    "visibility": "public, private (you and the GMs) or blind (the GMs only)",
    "player": "Only this person's",
    "here": "Only in this channel or thread",
    "test": "A skill, a PRISM, an attribute, or an activity such as stealth",
    "tn": "The Target Number; the GM's if left out",
    "modifiers": "Named changes to the TN: moving +2, rain +1, aim -1",
    "advantage": "Lowers the TN by this much",
    "disadvantage": "Raises the TN by this much",
    "bonus": "Adds to the total",
    "project": "Which project; your only one if left out",
    "complexity": "How long it takes, and how many successes it needs; moderate if left out",
    "resources": "What it is made from; common if left out",
    "successes": "How many are needed, in place of the complexity's usual number",
    "attribute": "Might, Skill, Will, CC and so on",
    "modifier": "Adds to the roll, outside the ±3 cap",
    "target": "The fighter under attack",
    "weapon": "Which weapon; the one in hand if left out",
    "offhand": "A second one-handed melee weapon, which adds its dice",
    "thrown": "Throw the weapon, using Ranged Combat",
    "aim": "Aim: one more die, and criticals",
    "cover": "The target is in cover",
    "hit": "A modifier to CC or RC for this attack",
    "extra_might": "Red dice to add or take away",
    "extra_skill": "Blue dice to add or take away",
    "critical": "Another rule makes natural 6s critical",
}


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
            work = functools.partial(_handle, full_name, options)
            await edge_of(interaction).serve(interaction, f"/{full_name}", work)

        command: Command = app_commands.command(name=name)(callback)
        own = {option.name: option.description for option in command.parameters}
        described = {key: _SHARED[key] if text == "…" else text for key, text in own.items()}
        app_commands.describe(**described)(command)
        _HANDLERS[full_name] = handler
        if parent:
            parent.add_command(command)
        else:
            TOP_LEVEL.append(command)
        return handler

    return declare


async def resume(request: Request, wanted_id: int, sheet: Card) -> Card:
    """Once a sheet exists, run the command that had to wait for it."""
    wanted = await request.run(sheets.take_wanted, wanted_id)
    if wanted is None or wanted.command not in _HANDLERS:
        return sheet
    handler = _HANDLERS[wanted.command]
    hints = get_type_hints(handler)
    options = {k: TypeAdapter(hints[k]).validate_python(v) for k, v in wanted.options.items()}
    try:
        answer = await handler(request, **options)
    except UserError as error:
        return sheet.then(error_card(error))
    return answer.then(sheet) if isinstance(answer, Card) else sheet


async def _handle(name: str, options: dict[str, Any], request: Request) -> Answer:
    try:
        return await _HANDLERS[name](request, **options)
    except NoSheet as error:
        plain = {k: v.value if isinstance(v, Enum) else v for k, v in options.items()}
        if not all(isinstance(value, str | int | None) for value in plain.values()):
            raise
        return no_sheet_card(error, await request.run(sheets.remember_wanted, name, plain))
