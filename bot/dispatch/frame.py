"""Keeps a message's illustration true to its words, which never wait for it."""

import logging
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from bot.cards.card import Card
from bot.dispatch import live, wire
from bot.dispatch.outages import describe

log = logging.getLogger(__name__)

Edit = Callable[[wire.Body], Awaitable[None]]
_UNKNOWN = object()


@dataclass(slots=True)
class Frame:
    """An edit of the words takes the picture down, unless it keeps it. `fill` puts one up."""

    card: Card | None = None
    holds: object = None
    busy: bool = False
    _uploaded: float = 0
    """When the last upload ended, in the order of states."""

    def keeps(self, card: Card, body: wire.Body) -> bool:
        """Leave the picture out of an edit if it is still true, so that the card does not jump."""
        kept = card.illustration is not None and card.illustration == self.holds
        if kept:
            del body.data["attachments"]
        return kept

    def shows(self, card: Card, *, kept: bool = False) -> None:
        """The message now has these words."""
        self.card = card
        if self._uploaded > card.drawn:  # the two edits crossed, and either may have come last
            self.holds = _UNKNOWN
        elif not kept:
            self.holds = None

    async def fill(self, edit: Edit) -> None:
        """Whoever is at it goes on until the picture is that of the newest words."""
        if self.busy:
            return
        self.busy = True
        try:
            while (card := self.card) and not card.deletes and card.illustration != self.holds:
                try:
                    await self._put_up(card, edit)
                except Exception as error:
                    log.warning("A card goes without its picture: %s", describe(error))
                    if self.card is card:  # what is left to do is to take down a stale one
                        self.card = replace(card, illustration=None) if card.illustration else None
        finally:
            self.busy = False

    async def _put_up(self, card: Card, edit: Edit) -> None:
        body = await wire.illustration_body(card)
        if self.card is not card:
            return
        self._uploaded = math.inf
        try:
            await edit(body)
        finally:
            self._uploaded = live.tick()
        if self.card is card:
            self.holds = card.illustration
