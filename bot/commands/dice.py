"""`/dice`."""

from typing import Annotated

from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.cards.gloria.macro import result_card
from bot.cards.rolls import dice_card
from bot.dispatch.options import Lookup, Note, Seen
from bot.dispatch.request import Request
from bot.dispatch.router import click
from bot.dispatch.slash import slash
from bot.models import limits
from bot.services import dice
from bot.services.gloria import macros


@slash("dice")
async def roll_dice(
    request: Request,
    expression: Annotated[str, Lookup(macros.suggest_for_dice, limit=limits.NOTE)],
    note: Note | None = None,
    visibility: Seen | None = None,
) -> Card:
    """Roll any dice

    Args:
        expression: Such as 2d6+3, 4d6kh3, 6d6>=5 or d12!, or a macro. See /help dice
    """
    return result_card(await request.run(macros.roll_dice, expression, note, visibility))


@click(Verb.DICE_AGAIN)
async def roll_dice_again(request: Request, roll_id: int) -> Card:
    return dice_card(await request.run(dice.again, roll_id))
