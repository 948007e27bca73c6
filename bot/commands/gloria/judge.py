"""`/tn judge`, and the card behind a roll's GM button."""

from dataclasses import replace
from typing import Annotated

from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.cards.gloria.roll import healed_card, posted_card
from bot.cards.gloria.ruling import for_the_table, ruling_card
from bot.cards.rolls import roll_choices
from bot.commands.gloria.options import ModifierList, Tn
from bot.commands.gloria.tn import tn
from bot.dispatch.options import Lookup
from bot.dispatch.request import Request
from bot.dispatch.router import click, picked_number, ticks
from bot.dispatch.slash import slash
from bot.models.gloria.ruling import Ruling
from bot.services.gloria import rolling, rulings
from bot.services.scope import Scope


async def _suggest(scope: Scope, typed: str) -> list[tuple[str, str]]:
    return roll_choices(await rulings.recent(scope), scope.now, typed)


@slash("judge", tn)
async def judge(
    request: Request,
    value: Tn,
    modifiers: ModifierList | None = None,
    roll: Annotated[str, Lookup(_suggest)] | None = None,
    hidden: bool | None = None,
) -> Card:
    """GM: set or change the TN of a test already rolled; its dice stand

    Args:
        value: The TN before modifiers
        roll: Which test; the latest here if left out
        hidden: Keep the number from the players; as it was if left out
    """
    ruling = await request.run(rulings.judge, value, modifiers, roll, hidden)
    told = for_the_table(ruling)
    # Anyone can read the options of a public reply.
    if told and ruling.shown and not ruling.shown.tn_hidden:
        return told[0].then(*told[1:])
    return ruling_card(ruling).then(*told)


@click(Verb.ROLL_TOOLS)
async def open_tools(request: Request, roll_id: int) -> Card:
    ruling = await request.run(rulings.show, roll_id)
    return ruling_card(ruling).then(_redrawn(request, ruling))


@click(Verb.JUDGE)
async def pick_tn(request: Request, roll_id: int, page: int) -> Card:
    return _ruled(await request.run(rulings.set_tn, roll_id, picked_number(request), page))


@click(Verb.JUDGE_TICK)
async def tick(request: Request, roll_id: int, page: int) -> Card:
    was, now = ticks(request, Verb.JUDGE_TICK)
    return _ruled(await request.run(rulings.tick, roll_id, was, now, page))


@click(Verb.JUDGE_PAGE)
async def turn_page(request: Request, roll_id: int, page: int) -> Card:
    return _ruled(await request.run(rulings.show, roll_id, page))


@click(Verb.JUDGE_BY_SCENE)
async def use_scene(request: Request, roll_id: int) -> Card:
    return _ruled(await request.run(rulings.use_scene, roll_id))


@click(Verb.UNJUDGE)
async def restore(request: Request, roll_id: int) -> Card:
    return _ruled(await request.run(rulings.restore, roll_id))


@click(Verb.CONFIRM_HEALING)
async def confirm_healing(request: Request, roll_id: int) -> Card:
    healed = await request.run(rolling.confirm_healing, roll_id)
    card = healed_card(healed.name, healed.wounds, private=healed.secret)
    return card.then(_redrawn(request, await request.run(rulings.show, roll_id)))


def _ruled(ruling: Ruling) -> Card:
    return ruling_card(ruling).replacing().then(*for_the_table(ruling))


def _redrawn(request: Request, ruling: Ruling) -> Card | None:
    """The roll's public card as it now is. A press tells where that is, even after a restart."""
    if ruling.shown is None:
        return None
    return replace(posted_card(ruling.shown), at=request.pressed_card, amends=True)
