"""`/fighter`: making, choosing and removing fighters."""

from functools import partial
from typing import Annotated

from bot.cards.actions import Verb, encode
from bot.cards.card import Card, Form
from bot.cards.noctvale.fighter import counted, created_card, fighter_card, new_fighter_form
from bot.cards.text import escape
from bot.commands.noctvale.announcing import announced
from bot.commands.noctvale.options import DomainName, Who
from bot.dispatch.options import Lookup, Name, between
from bot.dispatch.request import Request
from bot.dispatch.resume import resume
from bot.dispatch.router import click
from bot.dispatch.slash import group, slash
from bot.formats.noctvale import words
from bot.models import limits
from bot.models.noctvale.fighter import Fighter
from bot.services import sheets
from bot.services.noctvale.roster import fighters, retinues

fighter_group = group("fighter", "Noctvale fighters")

RetinueName = Annotated[str, Lookup(retinues.suggest_own)]
Price = Annotated[int, between(0, limits.CROWNS)]
saved_card = partial(fighter_card, news="saved")


@slash("create", fighter_group)
async def create(
    request: Request,
    name: Name,
    ancestry: Annotated[str, Lookup(fighters.suggest_ancestries)],
    retinue: RetinueName | None = None,
    weapon: Annotated[str, Lookup(fighters.suggest_weapons)] | None = None,
    armor: Annotated[str, Lookup(words.ARMORS)] | None = None,
    shield: Annotated[str, Lookup(words.SHIELDS)] | None = None,
    domain: DomainName | None = None,
    count: Annotated[int, between(1, limits.BATTLE_SIDE)] = 1,
    price: Price | None = None,
    handler: Who | None = None,
) -> Card:
    """Make a fighter

    Args:
        name: The fighter's name
        ancestry: Steady, Keen, Stout or Stunty; a people such as dwarf; or a creature such as Hound
        retinue: The retinue to join; that of your active fighter if left out
        weapon: A weapon to start with, or several with commas between
        armor: Light, Medium or Heavy
        shield: Buckler, Shield or Tower Shield
        domain: The fighter's domain of magic
        count: Make this many numbered copies
        price: Crowns from the treasury for each, with gear. A league needs it
        handler: Makes it a companion of this fighter, who needs Animal Handling
    """
    return await announced(
        request,
        created_card,
        fighters.create,
        name,
        ancestry,
        retinue=retinue,
        weapon=weapon,
        armor=armor,
        shield=shield,
        domain=domain,
        count=count,
        price=price,
        handler=handler,
    )


@slash("show", fighter_group)
async def show(
    request: Request, fighter: Annotated[str, Lookup(fighters.suggest_any)] | None = None
) -> Card:
    """Show a fighter's base and effective attributes, and their gear"""
    return fighter_card(await request.run(fighters.as_it_fights, fighter))


@slash("use", fighter_group)
async def use(request: Request, fighter: Who, here: bool = False) -> Card:
    """Choose your active fighter

    Args:
        fighter: Whom to act with
    """
    chosen = await request.run(sheets.use, Fighter, fighter, here)
    where = "here" if here else "in this campaign"
    return Card(f"{escape(chosen.name)} is now your active fighter {where}.", private=True)


@slash("rename", fighter_group)
async def rename(
    request: Request,
    name: Name | None = None,
    fighter: Who | None = None,
    retinue: RetinueName | None = None,
) -> Card:
    """Rename a fighter, or move them to another retinue

    Args:
        name: The new name
        retinue: The retinue to move to
    """
    return await announced(request, saved_card, fighters.rename, fighter, name, retinue)


@slash("details", fighter_group)
async def details(
    request: Request,
    keywords: Annotated[str, Lookup(fighters.suggest_keywords, limit=limits.NOTE)] | None = None,
    cost: Annotated[int, between(0, limits.CROWNS)] | None = None,
    role: Name | None = None,
    feats: Annotated[str, Lookup(fighters.suggest_feats, limit=limits.NOTE)] | None = None,
    handler: Who | None = None,
    fighter: Who | None = None,
) -> Card:
    """Set a fighter's keywords, cost, class, feats or handler

    Args:
        keywords: All of them, with commas between, such as Leader, Caster; or none
        cost: In crowns, with gear
        role: The fighter's class, such as Squire; or none
        feats: All of them, with commas between; or none
        handler: Makes this fighter a companion of that one; or none
    """
    return await announced(
        request,
        saved_card,
        fighters.describe,
        fighter,
        role=role,
        keywords=keywords,
        feats=feats,
        cost=cost,
        handler=handler,
    )


@slash("delete", fighter_group)
async def delete(request: Request, fighter: Who) -> Card:
    """Delete a fighter

    Args:
        fighter: Whom to delete
    """
    return await announced(request, _deleted_card, fighters.delete, fighter)


def _deleted_card(deleted: list[Fighter]) -> Card:
    gone, *companions = deleted
    along = f", with {counted(each.name for each in companions)}" if companions else ""
    return Card(f"{escape(gone.name)} is deleted{along}. `/undo` brings them back.", private=True)


@click(Verb.NEW_FIGHTER)
async def open_new(request: Request, wanted_id: int) -> Form:
    return new_fighter_form(encode(Verb.CREATE_FIGHTER, wanted_id))


@click(Verb.CREATE_FIGHTER)
async def submit_new(request: Request, wanted_id: int) -> Card:
    name, ancestry = (request.form.get(key, "") for key in ("name", "ancestry"))
    weapon = ", ".join(filter(None, map(request.form.get, ("weapon", "ranged"))))
    made = await request.run(fighters.create, name, ancestry, weapon=weapon)
    return await resume(request, wanted_id, created_card(made))


@click(Verb.FIGHTER_PAGE)
async def turn_page(request: Request, fighter_id: int, page: int) -> Card:
    return fighter_card(await request.run(fighters.by_id, fighter_id), page=page).replacing()
