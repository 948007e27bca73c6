"""`/counter`, and the − and + on a sheet."""

from typing import Annotated

from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.cards.gloria import counter as cards
from bot.cards.gloria.sheet import sheet_card
from bot.commands.gloria.options import Who
from bot.dispatch.options import Lookup, between
from bot.dispatch.request import Request, person
from bot.dispatch.router import click, nth, picked_number
from bot.dispatch.slash import group, slash
from bot.models import limits
from bot.models.gloria.counter import Counted, Shared
from bot.services.gloria import characters, counters

counter = group("counter", "Action Points, Gloom, shot, coin: whatever the table counts")

CounterName = Annotated[str, Lookup(counters.suggest, "character", "party")]
Quantity = Annotated[int, between(0, limits.QUANTITY)]


@slash("set", counter)
async def set_counter(
    request: Request,
    name: CounterName,
    value: Quantity,
    max: Quantity | None = None,
    character: Who | None = None,
    party: bool = False,
    hidden: bool | None = None,
) -> Card:
    """Start a counter, or set its value

    Args:
        name: What it counts, such as Action Points
        value: Its value now
        max: The most it can hold; 0 for no maximum
        party: Shared by the party, and on no sheet
        hidden: For a GM, a hidden clock; False shows it to the party
    """
    counted = await request.run(counters.set_to, name, value, max, character, party, hidden)
    return _announcement(request, counted)


@slash("add", counter)
async def add(
    request: Request,
    name: CounterName,
    amount: Annotated[int, between(-limits.QUANTITY, limits.QUANTITY)],
    character: Who | None = None,
    party: bool = False,
) -> Card:
    """Add to a counter, or spend from it

    Args:
        name: Which counter
        amount: Negative to spend
        party: The party's shared counter of that name
    """
    return _announcement(request, await request.run(counters.add, name, amount, character, party))


@slash("give", counter)
async def give(
    request: Request,
    name: CounterName,
    amount: Annotated[int, between(1, limits.QUANTITY)],
    to: Annotated[str, Lookup(counters.suggest_receivers)],
    character: Who | None = None,
    party: bool = False,
) -> Card:
    """Hand some of a counter to another character, or to the party

    Args:
        name: Which counter
        amount: How much
        to: Who gets it
        character: The giver, if not your active character
        party: Give from the party's shared counter of that name
    """
    loss, gain = await request.run(counters.give, name, amount, to, character, party)
    return cards.given_card(loss, gain, person(request.interaction.user).name)


@slash("remove", counter)
async def remove(
    request: Request, name: CounterName, character: Who | None = None, party: bool = False
) -> Card:
    """Remove a counter

    Args:
        name: Which counter
        party: The party's shared counter of that name
    """
    return _announcement(request, await request.run(counters.remove, name, character, party))


@slash("list", counter)
async def list_counters(request: Request) -> Card:
    """Show the shared counters and your own, or as a GM the whole party's"""
    return cards.counters_card(await request.run(counters.overview))


@slash("refill", counter)
async def refill(
    request: Request, name: Annotated[str, Lookup(counters.suggest_refills)] | None = None
) -> Card:
    """GM: fill one counter, or all, to the maximum for the whole party

    Args:
        name: Which counter; all of them if left out
    """
    return cards.refilled_card(await request.run(counters.refill, name))


@click(Verb.PICK_COUNTER)
async def pick(request: Request, holder_id: int, page: int) -> Card:
    """With nothing picked, it turns a page of the list."""
    return await _redrawn(request, holder_id, page, picked_number(request) if request.picked else 0)


@click(Verb.STEP_COUNTER)
async def step(request: Request, holder_id: int, page: int, key: int, seen: int, up: int) -> Card:
    counted = await request.run(counters.step, holder_id, key, seen, nth((-1, 1), up))
    if counted is None:
        news = "that counter had changed, so this press did nothing"
        return await _redrawn(request, holder_id, page, key, news)
    told = _announcement(request, counted)
    return (await _redrawn(request, holder_id, page, key)).then(None if told.private else told)


@click(Verb.REFILL_COUNTER)
async def refill_picked(request: Request) -> Card:
    filled = await request.run(counters.refill_picked, request.picked)
    return (await _redrawn(request, Shared.PARTY, 0, 0)).then(cards.refilled_card(filled))


def _announcement(request: Request, counted: Counted) -> Card:
    return cards.counted_card(counted, person(request.interaction.user).name)


async def _redrawn(request: Request, holder_id: int, page: int, key: int, news: str = "") -> Card:
    if holder_id in tuple(Shared):
        card = cards.counters_card(await request.run(counters.overview), page, key, news)
    else:
        card = sheet_card(await request.run(characters.by_id, holder_id), page, news, key)
    return card.replacing()
