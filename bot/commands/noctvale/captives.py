"""`/captive`, and its card's controls, which `postgame.py` hands on."""

from dataclasses import replace
from typing import Annotated

from bot.cards.card import Card, Form
from bot.cards.noctvale.captive import captive_card, freed_card, ransom_form
from bot.cards.noctvale.postgame import postgame_card
from bot.dispatch import live
from bot.dispatch.options import Lookup, between
from bot.dispatch.request import Request
from bot.dispatch.slash import slash
from bot.models import limits
from bot.models.noctvale.captive import Captivity
from bot.services.noctvale.league import captives

live.drawn_by(Captivity, captives.view, captive_card)


@slash("captive")
async def captive(
    request: Request,
    fighter: Annotated[str, Lookup(captives.suggest)] | None = None,
    ransom: Annotated[int, between(0, limits.CROWNS)] | None = None,
) -> Card:
    """Agree a ransom, an exchange or a release for a Noctvale captive

    Args:
        fighter: Which captive; the first that you hold or have lost if left out
        ransom: Propose this many Crowns; 0 is a release
    """
    return captive_card(await request.run(captives.show, fighter, ransom))


async def open_ransom(request: Request, captivity_id: int, offer_id: int) -> Form:
    return ransom_form(await request.run(captives.at, captivity_id, offer_id))


async def offer(
    request: Request, captivity_id: int, offer_id: int, crowns: int = 0, exchange_id: int = 0
) -> Card:
    seen = await request.run(captives.offer, captivity_id, offer_id, crowns, exchange_id)
    return captive_card(seen).replacing()


async def accept(request: Request, captivity_id: int, offer_id: int) -> Card:
    freed = await request.run(captives.accept, captivity_id, offer_id)
    others = (replace(freed_card(s), at=s.captivity.card) for s, _ in freed[1:] if s.captivity.card)
    rolls = (postgame_card(asked) for _, asked in freed)
    return freed_card(freed[0][0]).replacing().then(*others, *rolls)
