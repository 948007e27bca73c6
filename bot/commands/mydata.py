"""`/mydata`: what this server holds about you."""

from dataclasses import replace

from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.cards.events import told
from bot.cards.transfer import download_card, mydata_erase_card
from bot.dispatch import files
from bot.dispatch.request import Request
from bot.dispatch.router import click
from bot.dispatch.slash import group, slash
from bot.formats.files import downloads
from bot.services import mydata as held

mydata = group("mydata", "What Nocturne holds about you on this server")


@slash("export", mydata)
async def export(request: Request) -> Card:
    """Download everything that is held about you on this server"""
    limit = request.interaction.filesize_limit
    async with files.turn(request) as turns:
        found = await request.run(held.export)
        for campaign in found["campaigns"]:  # it is for a person to read
            campaign["changes"] = [replace(c, summary=told(c.summary)) for c in campaign["changes"]]
        made = await turns.work("Your data", limit, downloads.of_mydata, found, limit)
    text = "All that this server holds about you, but for other people's secrets."
    return download_card(text, made)


@slash("erase", mydata)
async def erase(request: Request) -> Card:
    """Erase your sheets, rolls and history on this server, for good"""
    return mydata_erase_card(*await request.run(held.preview_erase))


@click(Verb.CONFIRM_MYDATA_ERASE)
async def confirm_erase(request: Request, pending_id: int) -> Card:
    await request.run(held.erase, pending_id)
    return Card("Your data on this server is erased.", private=True).replacing()
