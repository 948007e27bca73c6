"""One router for every button, menu and form, which needs nothing but the custom id."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar, cast

import discord

from bot.cards.actions import OUTDATED, Verb, decode, read_number
from bot.dispatch.edge import Answer, edge_of
from bot.dispatch.request import Request
from bot.dispatch.slash import H, Handler
from bot.errors import Stale

T = TypeVar("T")

HANDLERS: dict[Verb, Handler] = {}


def click(verb: Verb) -> Callable[[H], H]:
    """Make a handler answer a verb. It is called with the numbers from the custom id."""

    def declare(handler: H) -> H:
        HANDLERS[verb] = handler
        return handler

    return declare


def nth(items: Sequence[T], index: int) -> T:
    """The item that a number in a custom id stands for."""
    if not 0 <= index < len(items):
        raise Stale(OUTDATED)
    return items[index]


def picked_number(request: Request) -> int:
    return read_number(nth(request.picked, 0))


def ticks(request: Request, verb: Verb) -> tuple[list[int], list[int]]:
    """What a menu showed as ticked, and what is now. Only the difference is the user's wish."""
    return list(map(read_number, request.shown_picked(verb))), list(
        map(read_number, request.picked)
    )


@cache
def _numbers_taken(verb: Verb) -> int:
    return len(inspect.signature(HANDLERS[verb]).parameters) - 1


async def route(interaction: discord.Interaction) -> None:
    custom_id = cast("dict[str, Any]", interaction.data)["custom_id"]

    async def work(request: Request) -> Answer:
        verb, numbers = decode(custom_id)
        if len(numbers) != _numbers_taken(verb):
            raise Stale(OUTDATED)
        request.subject_id = numbers[0] if numbers else 0
        return await HANDLERS[verb](request, *numbers)

    verb = custom_id.partition(":")[0]
    await edge_of(interaction).serve(interaction, verb if verb in HANDLERS else "unknown", work)
