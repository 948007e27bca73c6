"""The Shadow Market: what its roll offers, and what that allows a retinue to buy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.errors import UserError
from bot.rules.events import Event, event
from bot.rules.noctvale import after, rows
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.retinue import Market, Retinue
from bot.rules.noctvale.rows import ROWS, On

R = TypeVar("R", bound=Retinue)

NAME = "Shadow Market"
_DATA = ROWS[NAME].data


@dataclass(frozen=True, slots=True)
class Offer:
    """A row of its table. `loses` and `dearer` are Crowns for each pip of one more d6."""

    items: int | None = None
    """None for any number."""
    loses: int = 0
    dearer: int = 0


OFFERS = {n: Offer(**row) for span, row in _DATA["offers"].items() for n in rows.totals(span)}


def sort_of(item: str) -> str:
    """What kind of ware it is, if only the market sells it."""
    row = rows.borne(item)
    return next((sort for sort, names in _DATA["sells"].items() if row and row.name in names), "")


def visited(retinue: R, total: int, face: int) -> tuple[R, Event]:
    """With what this roll offers. Nobody is robbed of more than it has."""
    offer = OFFERS[total]
    lost = min(offer.loses * face, max(0, retinue.crowns))
    if lost:
        retinue = retinue.gaining(event("market.robbed"), -lost)
    market = Market(offer.items, offer.dearer * face)
    items = -1 if offer.items is None else offer.items
    told = event("market.offers", items=items, dearer=market.dearer, lost=lost)
    return replace(retinue, market=market), told


def buying(retinue: R, buyer: Fighter, items: Iterable[str]) -> tuple[R, int]:
    """With the market's wares among these taken from its offer, and what it adds to the price."""
    its, market = after.snapshot(buyer), retinue.market
    wares = [i for i in items if sort_of(i) and not its.sets(On.MARKET, "free", sort_of(i))]
    if not wares:
        return retinue, 0
    if market is None or (market.items is not None and len(wares) > market.items):
        raise UserError(_refusal(retinue, wares))
    left = None if market.items is None else market.items - len(wares)
    return replace(retinue, market=replace(market, items=left)), market.dearer * len(wares)


def _refusal(retinue: Retinue, wares: Sequence[str]) -> str:
    rule = f"In a league only the {NAME} sells {', '.join(dict.fromkeys(wares))}"
    if retinue.market is None:
        return f"{rule}. Roll for it after a battle: /postgame with market set to True."
    left = f"only {retinue.market.items}" if retinue.market.items else "nothing"
    return f"{rule}, and it has {left} more for {retinue.name} until after the next battle."
