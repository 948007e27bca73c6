"""`/sheet bio`, `/sheet portrait` and `/sheet retire`."""

import discord

from bot.cards.actions import Verb
from bot.cards.card import Card, Form
from bot.cards.gloria.sheet import retired_card, sheet_card
from bot.cards.gloria.sheet_forms import bio_form
from bot.commands.gloria.options import Who
from bot.commands.gloria.sheet import sheet
from bot.dispatch import files
from bot.dispatch.request import Request
from bot.dispatch.router import click
from bot.dispatch.slash import slash
from bot.formats.files.pictures import shrink
from bot.models import limits
from bot.services.gloria import characters, lives


@slash("bio", sheet)
async def bio(request: Request, character: Who | None = None) -> Form:
    """Write a character's backstory and notes, and link a portrait"""
    return bio_form((await request.run(characters.show, character)).character)


@slash("portrait", sheet)
async def portrait(
    request: Request, picture: discord.Attachment, character: Who | None = None
) -> Card:
    """Upload a character's portrait, of which a small copy is kept

    Args:
        picture: A PNG, JPEG, GIF or WebP of up to 10 MB
    """
    whose = (await request.run(characters.show, character)).character
    async with files.turn(request) as turns:
        webp = await files.read(turns, picture, limits.PICTURE_UPLOAD_BYTES, shrink)
        return sheet_card(await request.run(lives.set_portrait, whose.id, webp), news="saved")


@slash("retire", sheet)
async def retire(request: Request, character: Who, undo: bool = False) -> Card:
    """Keep a sheet, but leave it out of the party's awards and calls

    Args:
        character: Who retires
        undo: Bring them back into play
    """
    return retired_card(await request.run(lives.retire, character, not undo))


@click(Verb.OPEN_BIO)
async def open_bio(request: Request, character_id: int) -> Form:
    return bio_form((await request.run(characters.by_id, character_id)).character)


@click(Verb.SAVE_BIO)
async def save_bio(request: Request, character_id: int, fingerprint: int) -> Card:
    view = await request.run(lives.save_bio, character_id, fingerprint, request.form)
    card = sheet_card(view, news="saved")
    return card.replacing() if request.interaction.message else card  # or a command opened it
