"""Keeping a battle's card within reach."""

from dataclasses import replace

from bot.cards.card import Card
from bot.cards.noctvale.condition import done_card
from bot.cards.noctvale.deed import deed_card
from bot.dispatch.request import Request
from bot.models.noctvale.attack import Done


async def with_battle(request: Request, card: Card) -> Card:
    """An answer, and under it the battle's card if that now holds the next move."""
    return card


async def posted(request: Request, done: Done, *, in_place: bool = False) -> Card:
    """As `with_battle`, for a move that was typed, or pressed on an attack's card."""
    card = done_card(done) if in_place else deed_card(done)
    assert card
    return await with_battle(request, replace(card, in_place=in_place))
