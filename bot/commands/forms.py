"""The button on a refused form."""

from bot.cards.actions import Verb
from bot.cards.card import Form
from bot.dispatch.forms import reopened
from bot.dispatch.request import Request
from bot.dispatch.router import click


@click(Verb.REOPEN_FORM)
async def reopen(request: Request, form_id: int) -> Form:
    return await reopened(request, form_id)
