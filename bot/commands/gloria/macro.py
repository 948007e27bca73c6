"""`/macro`: each person's saved tests and dice."""

from typing import Annotated

from bot.cards.actions import Verb, read_number
from bot.cards.card import Card
from bot.cards.gloria.macro import deleted_card, macros_card, result_card, saved_card
from bot.commands.gloria.options import ModifierList, Who
from bot.dispatch.options import Lookup, Name, Shift
from bot.dispatch.request import Request
from bot.dispatch.router import click, nth
from bot.dispatch.slash import group, slash
from bot.services.gloria import characters, macros

macro = group("macro", "Your own names for the tests and dice that you roll often")


@slash("save", macro)
async def save(
    request: Request,
    name: Name,
    roll: Annotated[str, Lookup(characters.suggest_stats, "character")],
    modifiers: ModifierList | None = None,
    bonus: Shift = 0,
    character: Who | None = None,
) -> Card:
    """Save a test or dice, to roll by name with /roll or /dice

    Args:
        name: Such as snipe
        roll: A test, such as firearms, or dice, such as 2d6+3
        character: Always roll for this one; whoever you are playing if left out
    """
    return saved_card(await request.run(macros.save, name, roll, modifiers, bonus, character))


@slash("list", macro)
async def list_saved(request: Request) -> Card:
    """List your macros, with a menu to roll one"""
    return macros_card(await request.run(macros.page, 0))


@slash("delete", macro)
async def delete(request: Request, name: Annotated[str, Lookup(macros.suggest)]) -> Card:
    """Delete a macro of yours

    Args:
        name: The macro's name
    """
    return deleted_card(await request.run(macros.delete, name))


@click(Verb.MACROS_PAGE)
async def turn_page(request: Request, page: int) -> Card:
    return macros_card(await request.run(macros.page, page)).replacing()


@click(Verb.ROLL_MACRO)
async def roll_picked(request: Request) -> Card:
    return result_card(await request.run(macros.roll_by_id, read_number(nth(request.picked, 0))))
