"""`/pending` and `/notify`."""

from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.cards.imports import request_card
from bot.cards.waiting import pending_card, pings_card
from bot.dispatch import live
from bot.dispatch.request import Request
from bot.dispatch.router import click, picked_number
from bot.dispatch.slash import slash
from bot.errors import UserError
from bot.models.transfer import Approval
from bot.services import imports, waiting


@slash("pending")
async def pending(request: Request) -> Card:
    """List everything that waits for you, with links to it"""
    return pending_card(request.guild_id, await request.run(waiting.pending, 0))


@click(Verb.PENDING_PAGE)
async def turn_page(request: Request, page: int) -> Card:
    return pending_card(request.guild_id, await request.run(waiting.pending, page)).replacing()


@click(Verb.POST_AGAIN)
async def post_again(request: Request) -> Card:
    record = await request.run(waiting.awaiting, picked_number(request))
    channel_id, guild = record.card[0] if record.card else 0, request.interaction.guild
    still_there = guild and guild.get_channel_or_thread(channel_id)
    if still_there and channel_id != request.interaction.channel_id:  # it may have fewer readers
        raise UserError("That card belongs in another channel. Open it, and run /pending there.")
    if isinstance(record, Approval):  # its card takes a reading of the log, so it has no drawer
        return request_card(await request.run(imports.request, record.id, 0))
    if card := await request.run(live.present, record):
        return card
    raise UserError("That is secret, so it has no card to post.")


@slash("notify")
async def notify(request: Request, pings: bool) -> Card:
    """Turn your pings in this campaign on or off

    Args:
        pings: Whether to ping you when play waits for you
    """
    await request.run(waiting.set_pings, pings)
    return pings_card(pings)
