"""`/import` and `/export`. Files are read and written in a thread, away from everyone's rolls."""

from asyncio import to_thread
from typing import Annotated

import aiohttp
import discord

from bot.cards import transfer as cards
from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.commands.options import OneOf
from bot.commands.request import Request
from bot.commands.router import click
from bot.commands.slash import slash
from bot.errors import UserError
from bot.formats.files import sheets as files
from bot.models import limits
from bot.models.transfer import Contents, FileFormat, Sheets
from bot.services import imports, pending


async def download(file: discord.Attachment, limit: int) -> bytes:
    files.require_size(file.size, limit)
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise UserError("Discord did not hand that file over. Attach it again.") from None


@slash("import")
async def import_sheets(request: Request, file: discord.Attachment) -> Card:
    """Bring in characters or a retinue from a file, after a preview

    Args:
        file: JSON, CSV, TSV, .xlsx, Name: value text, or the retinue builder's text
    """
    read = await to_thread(files.read_sheets, await download(file, limits.UPLOAD_BYTES))
    return cards.preview_card(await request.run(imports.preview, read))


@slash("export")
async def export_sheets(
    request: Request,
    what: Annotated[Contents, OneOf(Contents)] | None = None,
    format: Annotated[FileFormat, OneOf(FileFormat)] = FileFormat.JSON,
) -> Card:
    """Download your sheets, or a blank template

    Args:
        what: Both if left out. A GM gets everyone's characters
        format: json, csv, or a blank csv template
    """
    sheets = Sheets() if format is FileFormat.TEMPLATE else await request.run(imports.export, what)
    written = await to_thread(files.write_files, sheets, what, format)
    text = "`/import` reads this back, as it is or edited."
    return await to_thread(cards.download_card, text, written, request.interaction.filesize_limit)


@click(Verb.IMPORT_PAGE)
async def turn_page(request: Request, pending_id: int, page: int) -> Card:
    return cards.preview_card(await request.run(imports.turn_page, pending_id, page)).replacing()


@click(Verb.CONFIRM_IMPORT)
async def confirm(request: Request, pending_id: int) -> Card:
    return cards.imported_card(await request.run(imports.confirm, pending_id)).replacing()


@click(Verb.CANCEL)
async def cancel(request: Request, pending_id: int) -> Card:
    await request.run(pending.cancel, pending_id)
    return Card("Cancelled. Nothing was changed.", private=True).replacing()
