"""The answer to one interaction, whether or not it had to be deferred."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.cards.card import Card, Form
from bot.cards.errors import BLOCKED
from bot.cards.waiting import stale_card
from bot.dispatch import live, wire
from bot.dispatch.editor import Editor
from bot.dispatch.frame import Edit
from bot.dispatch.outages import describe, is_blocked, is_refusal
from bot.dispatch.wire import Body, Callback
from bot.models.record import Live

log = logging.getLogger(__name__)

_TOO_LATE = Card("That took too long for Discord to open a form. Try it again.", private=True)
_MENU = discord.ComponentType.string_select.value


class Reply:
    def __init__(self, interaction: discord.Interaction, editor: Editor) -> None:
        self._interaction = interaction
        self._editor = editor
        self._ids = wire.command_ids(interaction.client, interaction.guild_id)
        self._edits: list[Card] = []
        self._own: dict[live.Message, Edit] = {}
        """The messages that this interaction's token can edit, which needs no permission."""
        self._portrayed: Card | None = None
        """A typed roll, which is posted at once and gains its uploaded portrait afterwards."""
        self._is_command = interaction.message is None  # or a form that a command opened
        self.pressed_id = interaction.message.id if interaction.message else 0
        self._is_pick = dict(interaction.data or {}).get("component_type") == _MENU
        self._deferral: asyncio.Task[int] | None = None
        self._sending = self._sent = self._blocked = False
        self.replaced = False
        """The message that was pressed now shows the answer."""
        self.posted: list[tuple[tuple[type[Live], int], tuple[int, int]]] = []
        """Each live card that was sent, with its channel and message."""

    def defer(self) -> None:
        """Buy time, privately: that cannot be changed later, and the answer may be a secret."""
        if self._sending or self._deferral:
            return
        kind = Callback.DEFER_MESSAGE if self._is_command else Callback.DEFER_UPDATE
        body = Body({"flags": wire.PRIVATE} if self._is_command else {})
        self._deferral = asyncio.create_task(wire.respond(self._interaction, kind, body))

    async def send(self, answer: Card | Form) -> None:
        """Edits of older messages are left for `edit_older`, so that no ping waits for one."""
        if isinstance(answer, Form):
            if self._deferral is None:
                await self._unless_blocked(self._open(answer))
                return
            answer = answer.instead or _TOO_LATE
        self.edit_later(*(card for card in map(self._editor.placed, answer.followers) if card.at))
        await self._unless_blocked(self._send(live.stamped(answer) if answer.in_place else answer))
        for card in answer.followers:
            if not (card.at or card.amends):
                await self._unless_blocked(self._follow(card))

    def edit_later(self, *cards: Card) -> None:
        self._edits += map(live.stamped, cards)

    @property
    def has_more(self) -> bool:
        """Whether `edit_older` or `illustrate` may have something to do."""
        return bool(self._edits or self._own or self._portrayed)

    async def edit_older(self) -> None:
        """Redraw the older messages, and say which live cards could not be."""
        interaction, edits = self._interaction, [(c.at, c) for c in self._edits if c.at]
        if not edits:
            return
        failed = await asyncio.gather(*(self._editor.edit(interaction, *each) for each in edits))
        stale = [at for (at, card), tell in zip(edits, failed, strict=True) if tell and card.of]
        if stale and self._sent:
            await self._follow(stale_card(interaction.guild_id or 0, stale))

    async def illustrate(self) -> None:
        """Add the pictures, once all the words are up."""
        client = self._interaction.client
        older = {c.at: partial(wire.edit_message, client, c.at) for c in self._edits if c.at}
        for at, edit in (older | self._own).items():
            await self._editor.frame(at).fill(edit)
        if (card := self._portrayed) and not self._editor.has_amended(card):
            body = await wire.message_body(card, self._ids, edit=True)
            try:
                await wire.edit_response(self._interaction, body)
            except Exception as error:
                log.warning("A roll goes without its portrait: %s", describe(error))

    async def _unless_blocked(self, sending: Awaitable[None]) -> None:
        try:
            await sending
        except discord.HTTPException as error:
            if not is_blocked(error):
                raise
            if not self._blocked:
                self._blocked = True
                if not self._sent:  # whether or not the blocked try used up the first response
                    self._sending = False
                    self.defer()
                await self._send(BLOCKED)

    async def _send(self, answer: Card) -> None:
        if answer.picture and answer.roll and self._is_command and not self._deferral:
            self._portrayed, answer = answer, replace(answer, picture=b"")
        if answer.files or answer.charts or answer.picture:
            self.defer()  # an upload would count toward the first response's 3 seconds
        body = await wire.message_body(answer, self._ids, edit=answer.in_place)
        channel_id = self._interaction.channel_id or 0
        pressed_at = channel_id, self.pressed_id
        kept = answer.in_place and self._editor.frame(pressed_at).keeps(answer, body)
        self._sending, first = True, False
        if self._sent:
            message_id = await wire.follow_up(self._interaction, body)
        elif self._deferral:
            await self._deferral
            message_id = await self._send_late(answer, body)
        elif self._is_pick and not answer.in_place:
            # Until its message is redrawn, a menu shows the pick and will not send it again.
            await wire.respond(self._interaction, Callback.UPDATE, wire.UNCHANGED)
            self._sent = True
            message_id = await wire.follow_up(self._interaction, body)
        else:
            kind = Callback.UPDATE if answer.in_place else Callback.MESSAGE
            wanted = bool(answer.of or answer.roll) and not answer.in_place
            message_id = await wire.respond(self._interaction, kind, body, want_id=wanted)
            first = True
        if answer.in_place and (pressed := self._interaction.message):
            self.replaced, message_id = True, 0 if pressed.flags.ephemeral else pressed.id
            at = (channel_id, message_id)
            if message_id and self._editor.replaced(at, answer, kept=kept):
                self.edit_later(replace(answer, at=at))
        self._sent = True
        self._note(answer, message_id, first=first or answer.in_place)

    async def _follow(self, card: Card) -> None:
        body = await wire.message_body(card, self._ids, edit=False)
        self._note(card, await wire.follow_up(self._interaction, body))

    async def _open(self, form: Form) -> None:
        """A form uses up the response, so only a public menu can be reset: through its channel."""
        self._sending = True
        interaction, pressed = self._interaction, self._interaction.message
        await wire.respond(interaction, Callback.FORM, wire.form_body(form))
        if self._is_pick and pressed and not pressed.flags.ephemeral:
            at = (interaction.channel_id or 0, pressed.id)
            await _refresh(pressed.id, wire.edit_message(interaction.client, at, wire.UNCHANGED))

    async def _send_late(self, card: Card, body: Body) -> int:
        """Returns the id of a new public message."""
        interaction = self._interaction
        if card.in_place or (self._is_command and card.private):
            body.data.pop("flags", None)
            await wire.edit_response(interaction, body)
            return 0
        if self._is_pick:
            await _refresh(self.pressed_id, wire.edit_response(interaction, wire.UNCHANGED))
        if not self._is_command:
            return await wire.follow_up(interaction, body)
        # Fill the private placeholder, or the public answer would land in it.
        await wire.edit_response(interaction, Body({"content": "Done."}))
        message_id = await wire.follow_up(interaction, body)
        with suppress(discord.HTTPException):
            await interaction.delete_original_response()
        return message_id

    def _note(self, card: Card, message_id: int, *, first: bool = False) -> None:
        if not message_id or card.private:
            return
        at = self._interaction.channel_id or 0, message_id
        if card.illustration:
            self._editor.sent(at, card)
        if card.illustration or card.in_place:
            which = 0 if first else message_id
            self._own[at] = partial(wire.edit_response, self._interaction, follow_up=which)
        if card.of:
            self.posted.append((card.of, at))
        if card.roll:
            self._editor.note_roll(card.roll, at)


async def _refresh(message_id: int, edit: Awaitable[None]) -> None:
    """The message may be deleted or out of reach, which must not stop the rest of the answer."""
    try:
        await edit
    except Exception as error:
        if not is_refusal(error):
            raise
        log.info("Could not refresh message %d: %s", message_id, describe(error))
