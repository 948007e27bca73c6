"""`/sheet`, and the buttons and forms that edit one."""

from typing import Annotated

import discord

from bot.cards.actions import Verb, encode
from bot.cards.card import Card, Form
from bot.cards.gloria import sheet as cards
from bot.cards.gloria import sheet_forms as forms
from bot.cards.imports import offer_card
from bot.cards.text import dotted, escape
from bot.commands.gloria.building import CREATED, create_and_build
from bot.commands.gloria.options import StatName, Who
from bot.dispatch.options import LongText, Lookup, Name, Shift, between
from bot.dispatch.request import Request, person
from bot.dispatch.resume import resume
from bot.dispatch.router import click, nth
from bot.dispatch.slash import group, slash
from bot.errors import NotAllowed, UserError
from bot.models.gloria.character import COPIES, Character, Part, SheetView
from bot.models.gloria.permissions import LOCKED
from bot.services import imports, sheets
from bot.services.gloria import characters

sheet = group("sheet", "Gloria Nocturna character sheets")

AttributeName = Annotated[str, Lookup(characters.suggest_attributes, "character")]


@slash("create", sheet)
async def create(
    request: Request,
    name: Name,
    stats: LongText | None = None,
    npc: bool = False,
    count: Annotated[int, between(1, COPIES)] = 1,
) -> Card | Form:
    """Make a character, and play as them

    Args:
        name: The character's name
        stats: PRISMs and skills: Reflexes 1, firearms +2; leave it out to build by menus
        npc: For GMs: a sheet that all GMs share and no player sees
        count: For GMs: make this many numbered NPCs
    """
    if count > 1:
        made = await request.run(characters.create_numbered, name, stats, count)
    elif not stats:
        return await create_and_build(request, name, npc)
    elif npc:
        made = [await request.run(characters.create, name, stats, npc)]
    else:
        return await _create(request, name, stats, 0)
    return _created_card(made) if stats else forms.first_stats_form(made)


@slash("show", sheet)
async def show(request: Request, character: Who | None = None, public: bool = False) -> Card:
    """Show a sheet, with menus to roll from it and buttons to edit it

    Args:
        public: Post it for the table instead, without its backstory and notes
    """
    view = await request.run(characters.show, character)
    return cards.table_card(characters.for_the_table(view)) if public else cards.sheet_card(view)


@slash("set", sheet)
async def set_stat(
    request: Request, stat: StatName, value: Shift, character: Who | None = None
) -> Card:
    """Set one skill, PRISM or attribute

    Args:
        stat: What to set
        value: Skills run from 0 to 4, and the rest from -3 to 4
    """
    view = await request.run(characters.set_stat, character, stat, value)
    return cards.sheet_card(view, news="saved")


@slash("attribute", sheet)
async def attribute(
    request: Request, name: AttributeName, value: Shift | None = None, character: Who | None = None
) -> Card:
    """Add, change or remove an attribute

    Args:
        name: Your table's name for it, such as Agility
        value: From -3 to 4; leave it out to remove the attribute
    """
    view = await request.run(characters.set_attribute, character, name, value)
    return cards.sheet_card(view, news="saved")


@slash("languages", sheet)
async def languages(request: Request, names: LongText, character: Who | None = None) -> Card:
    """Set the languages that a character knows

    Args:
        names: All of them, with commas between; or none
    """
    view = await request.run(characters.set_languages, character, names)
    return cards.sheet_card(view, news="saved")


@slash("use", sheet)
async def use(request: Request, character: Who, here: bool = False) -> Card:
    """Choose the character that you play

    Args:
        character: Whom to play
    """
    chosen = await request.run(sheets.use, Character, character, here)
    where = "here" if here else "in this campaign"
    return Card(f"You now play {escape(chosen.name)} {where}.", private=True)


@slash("list", sheet)
async def list_sheets(request: Request) -> Card:
    """List your characters, or as a GM the whole party"""
    return cards.roster_card(await request.run(characters.roster, 0))


@slash("rename", sheet)
async def rename(request: Request, name: Name, character: Who | None = None) -> Card:
    """Rename a character

    Args:
        name: The new name
    """
    return cards.sheet_card(await request.run(characters.rename, character, name), news="renamed")


@slash("give", sheet)
async def give(request: Request, player: discord.User, character: Who | None = None) -> Card:
    """Hand a character to another player

    Args:
        player: The new owner
    """
    if player.bot:
        raise UserError("A bot cannot play a character. Pick a person.")
    return cards.owner_card(await request.run(characters.give, character, person(player)))


@slash("delete", sheet)
async def delete(request: Request, character: Who) -> Card:
    """Delete a character

    Args:
        character: Whom to delete
    """
    gone = await request.run(characters.delete, character)
    return Card(f"{escape(gone.name)} is deleted. `/undo` brings them back.", private=True)


@click(Verb.NEW_CHARACTER)
async def open_new(request: Request, wanted_id: int) -> Form:
    return forms.new_character_form(encode(Verb.CREATE_CHARACTER, wanted_id))


@click(Verb.CREATE_CHARACTER)
async def submit_new(request: Request, wanted_id: int) -> Card:
    return await _create(request, *characters.read_form(request.form), wanted_id)


@click(Verb.SAVE_FIRST_STATS)
async def submit_first_stats(request: Request, first_id: int, last_id: int) -> Card:
    _, stats = characters.read_form(request.form)
    try:
        card = _created_card(await request.run(characters.rate_new, first_id, last_id, stats))
        return card.replacing() if request.interaction.message else card  # or a command opened it
    except NotAllowed as error:
        blank = (await request.run(characters.by_id, first_id)).character
        return await _offer(request, error, blank.name, stats)


@click(Verb.EDIT_SHEET)
async def open_part(request: Request, character_id: int, part: int) -> Form:
    view = await request.run(characters.by_id, character_id)
    return forms.edit_form(view, nth(list(Part), part))


@click(Verb.SAVE_SHEET)
async def save_part(request: Request, character_id: int, part: int, fingerprint: int) -> Card:
    text = "\n".join(request.form.values())
    view = await request.run(
        characters.edit, character_id, nth(list(Part), part), fingerprint, text
    )
    return cards.sheet_card(view, news="saved").replacing()


@click(Verb.SHEET_PAGE)
async def turn_sheet(request: Request, character_id: int, page: int) -> Card:
    return cards.sheet_card(await request.run(characters.by_id, character_id), page).replacing()


@click(Verb.SHOW_SHEET)
async def show_the_table(request: Request, character_id: int) -> Card:
    view = await request.run(characters.by_id, character_id)
    return cards.table_card(characters.for_the_table(view))


@click(Verb.ROSTER_PAGE)
async def turn_roster(request: Request, page: int) -> Card:
    return cards.roster_card(await request.run(characters.roster, page)).replacing()


@click(Verb.CLAIM)
async def claim(request: Request, character_id: int) -> Card:
    return cards.owner_card(*await request.run(characters.claim, character_id))


@click(Verb.CLAIM_AND_RESUME)
async def claim_and_resume(request: Request, character_id: int, wanted_id: int) -> Card:
    return await resume(request, wanted_id, await claim(request, character_id))


async def _create(request: Request, name: str, stats: str | None, wanted_id: int) -> Card:
    try:
        view = await request.run(characters.create, name, stats)
    except NotAllowed as error:
        return await _offer(request, error, name, stats)
    return await resume(request, wanted_id, _created_card([view]))


async def _offer(request: Request, error: NotAllowed, name: str, stats: str | None) -> Card:
    """Where sheets are locked, a rated one is refused with an offer to send it to the GMs."""
    if str(error) != LOCKED:
        raise error
    preview = await request.run(imports.preview, characters.proposal(name, stats))
    return offer_card(error, preview.pending_id)


def _created_card(made: list[SheetView]) -> Card:
    others = f"and {len(made) - 1} more alike, up to {escape(made[-1].character.name)}"
    return cards.sheet_card(made[0], news=dotted(CREATED, others if made[1:] else ""))
