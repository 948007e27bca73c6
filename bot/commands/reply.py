"""Sending a card or a form, and buying time when the answer is slow."""

import asyncio
import io
import logging
from contextlib import suppress
from typing import Any

import discord

from bot.cards.card import CONTENT_LIMIT, Card, Form, Input
from bot.cards.chart import draw
from bot.cards.text import clip

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 2.0
_TOO_LATE = Card("That took too long for Discord to open a form. Try it again.", private=True)


class Reply:
    """Discord allows 3 seconds for a first response, so one is made at 2 if none is ready."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._deferral: asyncio.Task[Any] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)

    def cancel(self) -> None:
        self._timer.cancel()

    async def send(self, answer: Card | Form) -> None:
        if isinstance(answer, Form):
            if self._deferral is None:
                self.cancel()
                await self._interaction.response.send_modal(_modal(answer))
                return
            answer = _TOO_LATE
        message = await _message(answer)
        self.cancel()
        if self._deferral:
            await self._deferral
            await self._send_late(answer, message)
        elif self._interaction.response.is_done():
            await self._interaction.followup.send(**message, ephemeral=answer.private)
        elif answer.in_place:
            await self._interaction.response.edit_message(**_as_edit(message))
        else:
            await self._interaction.response.send_message(**message, ephemeral=answer.private)
        for card in answer.followers:
            await self._follow(card)

    def _defer(self) -> None:
        # Private, because it cannot be changed later and the answer may be a secret or an error.
        self._deferral = asyncio.create_task(self._interaction.response.defer(ephemeral=True))

    async def _send_late(self, card: Card, message: dict[str, Any]) -> None:
        interaction = self._interaction
        has_placeholder = interaction.type is discord.InteractionType.application_command
        if card.in_place or (has_placeholder and card.private):
            await interaction.edit_original_response(**_as_edit(message))
            return
        if has_placeholder:  # fill it, or the public answer would land in the private placeholder
            await interaction.edit_original_response(content="Done.")
        await interaction.followup.send(**message, ephemeral=card.private)
        if has_placeholder:
            with suppress(discord.HTTPException):
                await interaction.delete_original_response()

    async def _follow(self, card: Card) -> None:
        message = await _message(card)
        if card.at is None:
            await self._interaction.followup.send(**message, ephemeral=card.private)
            return
        channel = self._interaction.client.get_partial_messageable(card.at[0])
        try:
            await channel.get_partial_message(card.at[1]).edit(**_as_edit(message))
        except discord.HTTPException as error:  # deleted or out of reach; a click redraws it
            log.info("Could not refresh message %d: %s", card.at[1], error)


async def _message(card: Card) -> dict[str, Any]:
    message: dict[str, Any] = {"content": clip(card.text, CONTENT_LIMIT)}
    if card.embed is not None:
        message["embed"] = card.embed
    if rows := [row for row in card.rows if row]:
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(rows):
            for component in row:
                component.row = number
                view.add_item(component)
        view.stop()  # so that discord.py keeps nothing; the router handles every click
        message["view"] = view
    files = [discord.File(io.BytesIO(data), name) for name, data in card.files]
    for number, chart in enumerate(card.charts, start=1):
        png = io.BytesIO(await asyncio.to_thread(draw, chart))
        files.append(discord.File(png, f"chart-{number}.png", description=chart.title))
    if files:
        message["files"] = files
    if card.pings:
        users = [discord.Object(user_id) for user_id in card.pings]
        message["allowed_mentions"] = discord.AllowedMentions(users=users)
    return message


def _as_edit(message: dict[str, Any]) -> dict[str, Any]:
    """An edit keeps whatever it does not mention, so mention everything."""
    edit = {"embed": None, "view": None} | message
    edit["attachments"] = edit.pop("files", [])
    return edit


def _modal(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=clip(form.title, 45), custom_id=form.action)
    for each in form.inputs:
        modal.add_item(discord.ui.Label(text=clip(each.label, 45), component=_input(each)))
    modal.stop()  # as with views: the router handles the submit, even after a restart
    return modal


def _input(each: Input) -> discord.ui.Item[discord.ui.Modal]:
    if each.choices:
        return discord.ui.Select(
            custom_id=each.key,
            options=list(each.choices),
            min_values=int(each.required),
            max_values=min(each.limit, len(each.choices)),
            required=each.required,
        )
    return discord.ui.TextInput(
        custom_id=each.key,
        style=discord.TextStyle.paragraph if each.limit > 500 else discord.TextStyle.short,
        default=each.value or None,
        placeholder=each.hint or None,
        max_length=each.limit,
        required=each.required,
    )
