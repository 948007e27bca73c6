"""A fighter's injuries and advances, from a file's cells and into a document."""

from typing import Any

from bot.errors import UserError
from bot.formats.cells import Cell
from bot.formats.noctvale import words
from bot.formats.text import at_most, quote, read_name
from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale.advances import PRICES, Training
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.career import MOST_MARKS, MOST_PRICE, Advance, Injury


def read_injuries(cell: Cell) -> tuple[Injury, ...]:
    at_most(len(cell.parts()), MOST_MARKS, "injuries on a fighter")
    return tuple(map(_injury, cell.records("name", "attribute", "amount", "doom", "fear")))


def read_advances(cell: Cell) -> tuple[Advance, ...]:
    at_most(len(cell.parts()), MOST_MARKS, "advances on a fighter")
    return tuple(map(_advance, cell.records("advancement", "price", "choice", "lowered")))


def career_document(fighter: Fighter) -> dict[str, Any]:
    return {
        "xp": fighter.xp,
        "injuries": [
            {
                "name": each.name,
                "attribute": each.attribute,
                "amount": each.amount,
                "doom": each.doom,
                "fear": each.fear,
            }
            for each in fighter.injuries
        ],
        "advances": [
            {
                "advancement": each.advancement,
                "price": each.price,
                "choice": each.choice or None,
                "lowered": each.lowered,
            }
            for each in fighter.advances
        ],
        "misses": fighter.misses,
        "captor": fighter.captor or None,
    }


def _injury(record: dict[str, Cell]) -> Injury:
    """With an attribute and no amount, it took one point."""
    name, attribute = read_name(record["name"].text), _attribute(record["attribute"])
    amount = -bool(attribute) if record["amount"].is_blank else record["amount"].number(-1, 1)
    if amount and not attribute:
        raise UserError(f"{quote(name)} has an amount, so it needs an attribute too.")
    return Injury(name, attribute, amount, record["doom"].flag(), record["fear"].flag())


def _advance(record: dict[str, Cell]) -> Advance:
    bought = words.ADVANCEMENTS.find(record["advancement"].text)
    price = PRICES[bought] if record["price"].is_blank else record["price"].number(0, MOST_PRICE)
    if isinstance(bought, Training):
        return Advance(bought, price, record["choice"].text and read_name(record["choice"].text))
    return Advance(bought, price, lowered=_attribute(record["lowered"]))


def _attribute(cell: Cell) -> Attribute | None:
    return None if cell.is_blank else words.ATTRIBUTES.find(cell.text)
