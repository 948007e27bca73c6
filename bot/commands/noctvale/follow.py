"""Keeping a battle's card within reach."""

from dataclasses import replace

from bot.cards.card import Card
from bot.cards.noctvale.battle import battle_card
from bot.cards.noctvale.condition import done_card
from bot.cards.noctvale.deed import deed_card
from bot.dispatch.request import Request
from bot.models.noctvale.attack import Attack, Done
from bot.models.noctvale.battle import NO_PICKS, Battle, BattleView, Picks
from bot.services.noctvale.battle import battles


async def with_battle(request: Request, card: Card) -> Card:
    """An answer, and under it the battle's card if that now holds the next move."""
    attack_id = card.of[1] if card.of and card.of[0] is Attack else 0
    view = None if card.private else await request.run(battles.due, attack_id)
    return card.then(brought_down(view) if view else None)


async def posted(request: Request, done: Done, *, in_place: bool = False) -> Card:
    """As `with_battle`, for a move that was typed, or pressed on an attack's card."""
    card = done_card(done) if in_place else deed_card(done)
    assert card
    return await with_battle(request, replace(card, in_place=in_place))


def brought_down(view: BattleView, picks: Picks = NO_PICKS) -> Card:
    """The card that takes the place of the last one, even if the battle has just ended."""
    return replace(battle_card(view, picks), of=(Battle, view.battle.id))
