"""`/check` and its reroll."""

from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.cards.noctvale.check import check_card
from bot.commands.noctvale.options import AttributeName, Who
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
) -> Card:
    """Roll a Noctvale attribute check"""
    return check_card(await request.run(checks.check, fighter, attribute, modifier, note))


@click(Verb.REROLL_CHECK)
async def reroll(request: Request, check_id: int) -> Card:
    return check_card(await request.run(checks.reroll, check_id)).replacing()
