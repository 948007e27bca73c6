"""`/import` and `/export`."""

import dataclasses
from typing import Annotated

import discord

from bot.cards import transfer as cards
from bot.cards.actions import Verb
from bot.cards.card import INPUT_LIMIT, Card, Form
from bot.cards.errors import error_card
from bot.cards.imports import (
    approved_card,
    confirmed_card,
    declined_card,
    preview_card,
    request_card,
    request_tools,
)
from bot.dispatch import files
from bot.dispatch.options import Lookup, OneOf
from bot.dispatch.request import Request
from bot.dispatch.router import click
from bot.dispatch.slash import slash
from bot.errors import Stale
from bot.formats.files import downloads
from bot.formats.files.sheets import read_sheets, size_limit
from bot.models.transfer import Contents, FileFormat, Sheets
from bot.services import exports, imports, pending


@slash("import")
async def import_sheets(request: Request, file: discord.Attachment | None = None) -> Card | Form:
    """Bring in characters or a retinue from a file or pasted text, after a preview

    Args:
        file: A spreadsheet, CSV, JSON or text. Leave it out to paste text instead
    """
    if file is None:
        return cards.paste_form(await request.run(lambda scope: scope.game))
    async with files.turn(request) as turns:
        read = await files.read(turns, file, size_limit(file.filename), read_sheets)
        return preview_card(await request.run(imports.preview, read))


@click(Verb.IMPORT_PASTED)
async def import_pasted(request: Request) -> Card:
    # A full box was cut off wherever the limit fell, so the next one carries on its last line.
    parts = (part if len(part) == INPUT_LIMIT else f"{part}\n" for part in request.pasted if part)
    data = "".join(parts).encode(errors="replace")
    async with files.turn(request) as turns:
        read = await turns.work("That text", len(data), read_sheets, data)
        return preview_card(await request.run(imports.preview, read))


@slash("export")
async def export_sheets(
    request: Request,
    what: Annotated[Contents, OneOf(Contents)] | None = None,
    format: Annotated[FileFormat, OneOf(FileFormat)] = FileFormat.JSON,
    name: Annotated[str, Lookup(exports.suggest)] | None = None,
) -> Card:
    """Download your sheets, or a blank template

    Args:
        what: Those of the game played here if left out. A GM gets everyone's characters
        format: json, csv, or a blank csv template
        name: Only this character or retinue
    """
    limit, blank = request.interaction.filesize_limit, format is FileFormat.TEMPLATE
    if not what and (blank or not name):
        what = await request.run(exports.usual_contents)
    async with files.turn(request) as turns:
        sheets = Sheets() if blank else await request.run(exports.export, what, name)
        made = await turns.work(
            "That export", limit, downloads.of_sheets, sheets, what, format, limit
        )
    return cards.download_card("`/import` reads this back, as it is or edited.", made)


@click(Verb.IMPORT_ATTRIBUTES)
async def take_offer(request: Request, pending_id: int) -> Card:
    return preview_card(await request.run(imports.take_offer, pending_id)).replacing()


@click(Verb.IMPORT_PAGE)
async def turn_page(request: Request, pending_id: int, page: int) -> Card:
    return preview_card(await request.run(imports.turn_page, pending_id, page)).replacing()


@click(Verb.CONFIRM_IMPORT)
@click(Verb.SEND_FOR_APPROVAL)
async def confirm(request: Request, pending_id: int) -> Card:
    return confirmed_card(await request.run(imports.confirm, pending_id))


@click(Verb.REPLACE_IMPORT)
async def replace(request: Request, pending_id: int) -> Card:
    return confirmed_card(await request.run(imports.confirm, pending_id, replacing=True))


@click(Verb.APPROVAL_TOOLS)
async def open_tools(request: Request, approval_id: int) -> Card:
    return request_tools(await request.run(imports.tools, approval_id))


@click(Verb.APPROVAL_PAGE)
async def turn_request(request: Request, approval_id: int, page: int) -> Card:
    card = request_card if request.pressed_card else request_tools
    return card(await request.run(imports.request, approval_id, page)).replacing()


@click(Verb.APPROVE)
async def approve(request: Request, approval_id: int, basis: int) -> Card:
    at = await request.run(imports.posted_at, approval_id)
    result = await request.run(imports.approve, approval_id, basis)
    if result.asker is None:
        return _answered(request, Card("Approved.", private=True), approved_card(result), at)
    moved_on = Stale(
        "A sheet has changed since that card, which now shows what differs. Look again."
    )
    shown = _answered(request, request_tools(result), request_card(result), at)
    return shown.then(error_card(moved_on))


@click(Verb.DECLINE)
async def decline(request: Request, approval_id: int) -> Card:
    at = await request.run(imports.posted_at, approval_id)
    asker = await request.run(imports.decline, approval_id)
    told = declined_card(asker, by_asker=asker.user_id == request.interaction.user.id)
    return _answered(request, Card("Declined.", private=True), told, at)


def _answered(request: Request, tools: Card, public: Card, at: tuple[int, int] | None) -> Card:
    """What becomes of the request's public card, and of the GM's tools if those were pressed."""
    if request.pressed_card:
        return public.replacing()
    return tools.replacing().then(dataclasses.replace(public, at=at))


@click(Verb.CANCEL)
async def cancel(request: Request, pending_id: int) -> Card:
    await request.run(pending.cancel, pending_id)
    return Card("Cancelled. Nothing was changed.", private=True).replacing()
