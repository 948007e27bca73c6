"""`/check` and its reroll."""

from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.cards.noctvale.check import check_card
from bot.commands.noctvale.options import AttributeName, Facts, Who
from bot.dispatch.options import Note, Shift
from bot.dispatch.request import Request
from bot.dispatch.router import click
from bot.dispatch.slash import slash
from bot.services.noctvale.battle import checks


@slash("check")
async def check(
    request: Request,
    attribute: AttributeName,
    fighter: Who | None = None,
    modifier: Shift = 0,
    note: Note | None = None,
    facts: Facts | None = None,
) -> Card:
    """Roll a Noctvale attribute check"""
    return check_card(await request.run(checks.check, fighter, attribute, modifier, note, facts))


@click(Verb.REROLL_CHECK)
async def reroll(request: Request, check_id: int) -> Card:
    return check_card(await request.run(checks.reroll, check_id)).replacing()


@click(Verb.SPEND_ON_CHECK)
async def spend_stones(request: Request, check_id: int) -> Card:
    return check_card(await request.run(checks.spend_stones, check_id)).replacing()
