"""A creature's sheet, from its row."""

from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import SPELLS, Domain
from bot.rules.noctvale.health import Health
from bot.rules.noctvale.rows import Row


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
        role=row.data.get("names", [row.name])[0],
        base=base,
        health=Health(base[Attribute.WOUNDS]),
        domain=Domain(row.data["domain"]) if "domain" in row.data else None,
        spells=tuple(each for each in SPELLS if each.name in row.data.get("spells", ())),
        cost=row.data.get("cost", 0),
    )
