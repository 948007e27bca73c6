"""Answers that are private, unless they change a league's fighter or a treasury."""

from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec, TypeVar

from bot.cards.card import Card
from bot.cards.noctvale.retinue import news_lines
from bot.cards.text import lines
from bot.dispatch.request import Request
from bot.models.change import Account
from bot.services.noctvale.roster import announcements
from bot.services.scope import Scope

P = ParamSpec("P")
T = TypeVar("T")


async def announced(
    request: Request,
    draw: Callable[[T], Card],
    use_case: Callable[Concatenate[Scope, P], T],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> Card:
    """Run a use case and draw its result: in public, with what changed, if that is news."""

    def run(scope: Scope) -> tuple[T, list[Account]]:
        return use_case(scope, *args, **kwargs), announcements.so_far(scope)

    result, told = await request.run(run)
    card = draw(result)
    if not told:
        return card
    if card.in_place:
        return card.then(Card(news_lines(told)))
    return replace(card, text=lines(card.text, news_lines(told)), private=False)
