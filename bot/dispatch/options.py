"""The kinds of option that commands share."""

import logging
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Annotated, Any

import discord
from discord import app_commands

from bot.dispatch import wire
from bot.dispatch.edge import edge_of
from bot.dispatch.outages import describe, is_outage
from bot.dispatch.request import Request
from bot.errors import UserError
from bot.formats.names import MAX_CHOICES, Names
from bot.formats.text import clean, plain_emoji
from bot.models import limits
from bot.models.visibility import Visibility

log = logging.getLogger(__name__)


class Text(app_commands.Transformer):
    """Text of limited length, cleaned before anything else sees it."""

    def __init__(self, limit: int) -> None:
        self._limit = limit

    @property
    def max_value(self) -> int:
        return self._limit

    async def transform(self, interaction: discord.Interaction, value: str) -> str:
        return plain_emoji(clean(value))


class Lookup(Text):
    """Text with autocomplete, from a use case or from fixed names.

    The use case gets what has been typed, then the options named in `others`. It returns names,
    or pairs of label and value.
    """

    def __init__(
        self, source: Callable[..., Any] | Names[Any], *others: str, limit: int = 100
    ) -> None:
        super().__init__(limit)
        self._source = source
        self._others = others

    async def autocomplete(
        self, interaction: discord.Interaction, value: int | float | str
    ) -> list[app_commands.Choice[int | float | str]]:
        request = Request(interaction, edge_of(interaction).runner)
        pairs = await self.suggest(request, clean(str(value)), vars(interaction.namespace))
        choices = [{"name": name[:100], "value": text[:100]} for name, text in pairs]
        try:
            await wire.suggest(interaction, choices)
        except Exception as error:
            if not is_outage(error):
                raise
            log.warning("Suggestions did not reach Discord: %s", describe(error))
        return []

    async def suggest(
        self, request: Request, typed: str, filled: Mapping[str, object]
    ) -> list[tuple[str, str]]:
        """Labels and values. `filled` holds the command's other options."""
        if isinstance(self._source, Names):
            found: list[Any] = self._source.suggest(typed)
        else:
            others = [filled.get(name) for name in self._others]
            others = [clean(other) if isinstance(other, str) else other for other in others]
            try:
                found = await request.run(self._source, typed, *others)
            except UserError:  # a list cannot show an error; the command itself will
                return []
        return [(each, each) if isinstance(each, str) else each for each in found[:MAX_CHOICES]]


class OneOf(app_commands.Transformer):
    """A fixed list, shown as the enum's values."""

    def __init__(self, choices: type[StrEnum]) -> None:
        self._enum = choices

    @property
    def choices(self) -> list[app_commands.Choice[int | float | str]]:
        return [app_commands.Choice(name=each.value, value=each.value) for each in self._enum]

    async def transform(self, interaction: discord.Interaction, value: str) -> StrEnum:
        return self._enum(value)


def between(low: int, high: int) -> object:
    return app_commands.Range[int, low, high]


Name = Annotated[str, Text(limits.NAME)]
Note = Annotated[str, Text(limits.NOTE)]
LongText = Annotated[str, Text(2000)]
Shift = Annotated[int, between(-limits.MODIFIER_SIZE, limits.MODIFIER_SIZE)]
Seen = Annotated[Visibility, OneOf(Visibility)]
