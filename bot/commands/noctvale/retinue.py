"""`/retinue`."""

from typing import Annotated

from bot.cards.actions import Verb
from bot.cards.card import Card, Form
from bot.cards.noctvale.retinue import entry_card, retinue_card, sale_form, treasury_card
from bot.cards.text import escape, plural
from bot.dispatch.options import Lookup, Name, Note, between
from bot.dispatch.request import Request
from bot.dispatch.router import click, picked_number
from bot.dispatch.slash import group, slash
from bot.models import limits
from bot.services.noctvale.roster import ledgers, retinues

retinue_group = group("retinue", "Noctvale retinues")

Which = Annotated[str, Lookup(retinues.suggest)]
Amount = Annotated[int, between(-limits.CROWNS, limits.CROWNS)]


@slash("show", retinue_group)
async def show(request: Request, name: Which | None = None) -> Card:
    """Show a retinue's roster, with Wounds and states

    Args:
        name: Which retinue; your active fighter's if left out
    """
    return retinue_card(await request.run(retinues.show, name))


@slash("reset", retinue_group)
async def reset(request: Request, name: Which | None = None) -> Card:
    """Restore Wounds, and clear conditions, Affliction and all but lasting modifiers

    Args:
        name: Which retinue; your active fighter's if left out
    """
    return retinue_card(await request.run(retinues.reset, name), news="reset")


@slash("rename", retinue_group)
async def rename(request: Request, name: Name, retinue: Which | None = None) -> Card:
    """Rename a retinue

    Args:
        name: The new name
        retinue: Which retinue; your active fighter's if left out
    """
    return retinue_card(await request.run(retinues.rename, retinue, name))


@slash("delete", retinue_group)
async def delete(request: Request, name: Which) -> Card:
    """Delete a retinue with its fighters and its treasury

    Args:
        name: Which retinue
    """
    gone, owed = await request.run(retinues.delete, name)
    what = (
        f"{escape(gone.retinue.name)} is deleted, with its {plural(len(gone.fighters), 'fighter')}"
    )
    what += ", treasury and history" * bool(gone.retinue.id)
    what += ". Its unfinished post-game is gone too, and no export holds that" * owed
    return Card(f"{what}. `/undo` brings it back.", private=True)


@slash("treasury", retinue_group)
async def treasury(
    request: Request,
    crowns: Amount = 0,
    relics: Amount = 0,
    reason: Note | None = None,
    retinue: Which | None = None,
) -> Card:
    """Show a retinue's treasury, stash, history and dead, or add to the treasury

    Args:
        crowns: Crowns to add; a negative number takes away
        relics: Relics to add; a negative number takes away
        reason: Why, for the history
        retinue: Which retinue; your active fighter's if left out
    """
    if not (crowns or relics):
        return treasury_card(await request.run(retinues.show, retinue))
    return entry_card(await request.run(ledgers.adjust, retinue, crowns, relics, reason))


@slash("sell", retinue_group)
async def sell(
    request: Request,
    relics: Annotated[int, between(1, limits.CROWNS)],
    retinue: Which | None = None,
) -> Card:
    """Sell Relics for Crowns: in a league, once after each battle

    Args:
        relics: How many to sell together, up to 8
        retinue: Which retinue; your active fighter's if left out
    """
    return entry_card(await request.run(ledgers.sell, retinue, relics))


@click(Verb.RETINUE_PAGE)
async def turn_page(request: Request, handle: int, page: int) -> Card:
    return retinue_card(await request.run(retinues.by_handle, handle), page).replacing()


@click(Verb.TREASURY_PAGE)
async def turn_treasury(request: Request, handle: int, page: int) -> Card:
    return treasury_card(await request.run(retinues.by_handle, handle), page).replacing()


@click(Verb.PICK_STASHED)
async def pick_stashed(request: Request, handle: int) -> Form:
    return sale_form(*await request.run(ledgers.stashed, handle, picked_number(request)))


@click(Verb.SELL_STASHED)
async def sell_stashed(request: Request, handle: int, key: int) -> Card:
    roster = await request.run(ledgers.sell_stashed, handle, key, request.form.get("price", ""))
    return treasury_card(roster).replacing().then(entry_card(roster))


@click(Verb.BRING_BACK)
async def bring_back(request: Request, handle: int) -> Card:
    roster = await request.run(ledgers.bring_back, handle, picked_number(request))
    return treasury_card(roster).replacing().then(entry_card(roster))
