"""`/tn`: the Target Number of a scene."""

from typing import Annotated

from bot.cards.card import Card
from bot.cards.gloria.call import drift_card
from bot.cards.gloria.tn import cleared_card, tn_card
from bot.commands.gloria.options import ModifierList, Tn, Who
from bot.dispatch.options import Lookup, Note, Shift
from bot.dispatch.request import Request
from bot.dispatch.slash import group, slash
from bot.models import limits
from bot.services.gloria import call_tns, drift, scenes
from bot.services.gloria import modifiers as saved

tn = group("tn", "The Target Number in this channel or thread")

ModifierName = Annotated[str, Lookup(scenes.suggest_modifiers, "character")]
SavedName = Annotated[str, Lookup(saved.suggest, limit=limits.NAME)]


@slash("set", tn)
async def set_tn(
    request: Request,
    value: Tn | None = None,
    modifiers: ModifierList | None = None,
    reason: Note | None = None,
    character: Who | None = None,
    hidden: bool | None = None,
    once: bool = False,
) -> Card:
    """GM: set the TN here, until it is cleared

    Args:
        value: The TN before modifiers; 4 if left out
        reason: What the TN is for
        character: For this character only
        hidden: Keep the number from the players
        once: For the next roll only
    """
    view = await request.run(
        scenes.set_tn, value, modifiers, reason, character, hidden=hidden, once=once
    )
    return await _told(request, tn_card(view), view.character)


@slash("modify", tn)
async def modify(
    request: Request,
    reason: SavedName,
    amount: Shift | None = None,
    character: Who | None = None,
    hidden: bool = False,
) -> Card:
    """GM: stack a named modifier on the TN

    Args:
        reason: The modifier's name, such as rain
        amount: Positive is Disadvantage, negative is Advantage; a saved modifier needs none
        character: On this character, whatever the TN, until it is removed or cleared
        hidden: Keep it from the players, and so the TN that it moves
    """
    view = await request.run(scenes.modify, amount, reason, character, hidden)
    return await _told(request, tn_card(view), view.character)


@slash("remove", tn)
async def remove(request: Request, reason: ModifierName, character: Who | None = None) -> Card:
    """GM: take a modifier off the TN

    Args:
        reason: The modifier's name
        character: From this character's own TN
    """
    view = await request.run(scenes.remove, reason, character)
    return await _told(request, tn_card(view), view.character)


@slash("hide", tn)
async def hide(request: Request, character: Who | None = None) -> Card:
    """GM: keep the TN from the players, as it is built

    Args:
        character: This character's own TN
    """
    view = await request.run(scenes.set_hidden, character, hidden=True)
    return await _told(request, tn_card(view), view.character)


@slash("reveal", tn)
async def reveal(request: Request, character: Who | None = None) -> Card:
    """GM: show a hidden TN to the table

    Args:
        character: This character's own TN
    """
    view = await request.run(scenes.set_hidden, character, hidden=False)
    if character:
        await request.run(call_tns.show_own, character)
    return await _told(request, tn_card(view), view.character, revealed=True)


@slash("clear", tn)
async def clear(request: Request, character: Who | None = None) -> Card:
    """GM: clear every TN here

    Args:
        character: Only this character's own TN
    """
    views = await request.run(scenes.clear, character)
    return await _told(request, cleared_card(views), character)


async def _told(
    request: Request, card: Card, character: str | None, *, revealed: bool = False
) -> Card:
    """The card, and a word to the GM about each open call that the scene has left behind."""
    drifts = [] if character else await request.run(drift.find, revealed=revealed)
    return card.then(*map(drift_card, drifts))
