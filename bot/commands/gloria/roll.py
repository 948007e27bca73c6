"""`/roll` and the buttons on its card."""

from typing import Annotated

from bot.cards.actions import Verb
from bot.cards.card import Card
from bot.cards.gloria.building import skill_of
from bot.cards.gloria.macro import result_card
from bot.cards.gloria.roll import rolled_card
from bot.commands.gloria.options import Edge, ModifierList, Tn, Who
from bot.dispatch.options import Lookup, Note, Seen, Shift
from bot.dispatch.request import Request
from bot.dispatch.router import click, nth
from bot.dispatch.slash import slash
from bot.models.gloria.test import Typed
from bot.services.gloria import aiming, macros, rolling


@slash("roll")
async def roll(
    request: Request,
    test: Annotated[str, Lookup(macros.suggest_with_stats, "character")],
    tn: Tn | None = None,
    modifiers: ModifierList | None = None,
    advantage: Edge = 0,
    disadvantage: Edge = 0,
    bonus: Shift = 0,
    character: Who | None = None,
    note: Note | None = None,
    visibility: Seen | None = None,
    target: Annotated[str, Lookup(aiming.suggest)] | None = None,
) -> Card:
    """Roll a Gloria Nocturna test from your sheet

    Args:
        target: A foe in the fight here
    """
    typed = Typed(test, tn, modifiers, advantage, disadvantage, bonus, note, visibility, target)
    return result_card(await request.run(macros.roll, character, typed))


@click(Verb.ROLL_FROM_SHEET)
async def roll_from_sheet(request: Request, character_id: int, _row: int) -> Card:
    test = nth(request.picked, 0)
    return rolled_card(await request.run(rolling.roll_from_sheet, character_id, test))


@click(Verb.QUICK_ROLL)
async def roll_at_once(request: Request, character_id: int, skill: int) -> Card:
    return rolled_card(await request.run(rolling.roll_from_sheet, character_id, skill_of(skill)))


@click(Verb.QUICK_MACRO)
async def roll_macro_at_once(request: Request, character_id: int, macro_id: int) -> Card:
    return result_card(await request.run(macros.roll_by_id, macro_id, character_id))


@click(Verb.ROLL_AGAIN)
async def roll_again(request: Request, roll_id: int) -> Card:
    return rolled_card(await request.run(rolling.again, roll_id))
