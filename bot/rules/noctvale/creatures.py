"""A creature's sheet, from its row, and what ties a companion to its handler."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from bot.errors import UserError
from bot.rules.noctvale import rows
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import SPELLS, Domain
from bot.rules.noctvale.health import Health
from bot.rules.noctvale.rows import ROWS, Row

F = TypeVar("F", bound=Fighter)

_HANDLING = ROWS["Animal Handling"]
_TAMED = (Attribute.MOVEMENT, Attribute.WILL, Attribute.SANITY)


def class_of(row: Row) -> str:
    return str(row.data.get("names", [row.name])[0])


BY_CLASS = {class_of(row): row for row in ROWS.values() if "profile" in row.data}


def is_companion(row: Row | None) -> bool:
    """Only companions are for sale."""
    return row is not None and "cost" in row.data


def made(row: Row, master: Fighter, new_id: int, name: str) -> Fighter:
    """In its handler's or its summoner's retinue. Its class names the row, which gives the rest."""
    profile = zip(Attribute, row.data["profile"], strict=True)
    base = {attribute: value or master.base[attribute] for attribute, value in profile}
    return Fighter(
        id=new_id,
        owner_id=master.owner_id,
        name=name,
        retinue=master.retinue,
        ancestry=master.ancestry,
        role=class_of(row),
        base=base,
        health=Health(base[Attribute.WOUNDS]),
        domain=Domain(row.data["domain"]) if "domain" in row.data else None,
        spells=tuple(each for each in SPELLS if each.name in row.data.get("spells", ())),
        cost=row.data.get("cost", 0),
    )


def is_as_printed(companion: Fighter, others: Iterable[Fighter]) -> bool:
    """Whether it has just the attributes that its row and its handler give it."""
    row, handler = rows.creature(companion.role), next(filter(companion.follows, others), None)
    if not (row and handler and is_companion(row)):
        return False
    return companion.base == made(row, handler, companion.id, companion.name).base


def classed(fighter: F) -> F:
    """A companion that only its name identifies gets its class, which outlasts a new name."""
    row = rows.creature(fighter.breed)
    return (
        replace(fighter, role=class_of(row)) if row and fighter.breed != fighter.role else fighter
    )


def tamed(fighter: F, others: Iterable[Fighter]) -> F:
    """A companion as it plays: with the M, Wi and Sa that its handler has now."""
    handler = next(filter(fighter.follows, others), None) if fighter.has("Tamed") else None
    if handler is None:
        return fighter
    return replace(fighter, base=fighter.base | {a: max(1, handler.value(a)) for a in _TAMED})


def picks(handler: Fighter) -> int:
    """Of Animal Handling. A sheet lists a feat once, so two are written `Animal Handling ×2`."""
    feats = (each for each in handler.feats if rows.borne(each) is _HANDLING)
    return sum(int(found[0]) if (found := re.search(r"\d", each)) else 1 for each in feats)


def require_room(handler: Fighter, companions: int) -> None:
    if companions > picks(handler):
        raise UserError(
            f"Each companion takes a pick of Animal Handling, and {handler.name} has "
            f"{picks(handler) or 'none'}. /fighter details sets feats: write a second pick as "
            "Animal Handling ×2."
        )
