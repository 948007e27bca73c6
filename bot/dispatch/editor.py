"""Edits of posted cards. Discord rations those of old messages, so only the newest state waits."""

import asyncio
import logging
from dataclasses import dataclass, field, replace
from struct import Struct

import discord

from bot.cards.card import Card
from bot.dispatch import wire
from bot.dispatch.frame import Frame
from bot.dispatch.live import Message
from bot.dispatch.outages import describe, is_deleted, is_rationed, is_refusal

log = logging.getLogger(__name__)

RETRY_SECONDS = 6.0
_RETRIES = 3
_REMEMBERED = 500
_ROLLS_REMEMBERED = 20_000
_IDS = Struct("2Q")


@dataclass(slots=True)
class _Posted:
    newest: Card
    shown: Card | None = None
    busy: bool = False
    """Someone is editing it, and goes on until it shows the newest state."""
    told: set[int] = field(default_factory=set)
    """Who has heard that it is stale, since it last was true."""
    frame: Frame = field(default_factory=Frame)


class Editor:
    def __init__(self) -> None:
        self._posted: dict[Message, _Posted] = {}
        self._rolls = bytearray()
        """Each roll, then its message, oldest first. As a dict they would take 8 MB."""

    def note_roll(self, roll: tuple[int, int], at: Message) -> None:
        """Kept in memory only: storing it would cost every roll a second write."""
        entry = _IDS.pack(*roll) + _IDS.pack(*at)
        self._rolls += entry
        del self._rolls[: -_ROLLS_REMEMBERED * len(entry)]

    def _message_of(self, roll: tuple[int, int]) -> Message | None:
        key, end = _IDS.pack(*roll), len(self._rolls)
        while (found := self._rolls.rfind(key, 0, end)) >= 0:
            if found % (2 * _IDS.size) == 0:  # elsewhere, it is part of another entry
                return _IDS.unpack_from(self._rolls, found + _IDS.size)
            end = found + _IDS.size - 1
        return None

    def placed(self, card: Card) -> Card:
        """A card that `amends` a roll's, with where that is."""
        if not (card.amends and card.roll):
            return card
        if card.at:
            self.note_roll(card.roll, card.at)
        return replace(card, at=self._message_of(card.roll))

    def has_amended(self, card: Card) -> bool:
        """Whether a roll's card has been redrawn since it was posted."""
        return card.roll is not None and self._message_of(card.roll) in self._posted

    def frame(self, at: Message) -> Frame:
        """An empty one, if nothing is known of the message."""
        return self._posted[at].frame if at in self._posted else Frame()

    def sent(self, at: Message, card: Card) -> None:
        """A new message. A press on it may be quicker than the word that it was sent."""
        if at not in self._posted:
            self._offer(at, card).frame.shows(card)

    def replaced(self, at: Message, card: Card, *, kept: bool = False) -> bool:
        """A press has redrawn the message. Returns whether a newer state was known."""
        posted = self._offer(at, card)
        posted.shown = card
        posted.frame.shows(card, kept=kept)
        posted.told.clear()
        return posted.newest is not card

    async def edit(self, interaction: discord.Interaction, at: Message, card: Card) -> bool:
        """Show this state or a newer one. Returns whether to tell the user that it is stale."""
        posted = self._offer(at, card)
        if posted.busy:
            return False
        posted.busy = True
        try:
            if await _catch_up(interaction, at, posted):
                return False
        finally:
            posted.busy = False
        news = interaction.user.id not in posted.told
        posted.told.add(interaction.user.id)
        return news

    def _offer(self, at: Message, card: Card) -> _Posted:
        posted = self._posted[at] = self._posted.pop(at, _Posted(card))
        if card.drawn > posted.newest.drawn:
            posted.newest = card
        if len(self._posted) > _REMEMBERED:
            idle = (k for k, v in self._posted.items() if not (v.busy or v.frame.busy))
            del self._posted[next(idle, at)]
        return posted


async def _catch_up(interaction: discord.Interaction, at: Message, posted: _Posted) -> bool:
    """False if the message is still there, and shows an older state."""
    client, retries = interaction.client, _RETRIES
    ids = wire.command_ids(client, interaction.guild_id)
    while posted.shown is not posted.newest:
        card, kept = posted.newest, False
        try:
            if card.deletes:
                await wire.delete_message(client, at)
            else:
                body = await wire.message_body(card, ids, edit=True, old=True)
                kept = posted.frame.keeps(card, body)
                await wire.edit_message(client, at, body)
        except Exception as error:
            if not is_refusal(error):
                raise
            log.info("Could not refresh message %d: %s", at[1], describe(error))
            if not (retries and is_rationed(error)):
                return is_deleted(error)
            retries -= 1
            await asyncio.sleep(RETRY_SECONDS)
        else:
            posted.shown = card
            posted.frame.shows(card, kept=kept)
            posted.told.clear()
    return True
