"""Which of a fighter's names the edition knows, and which are only labels."""

from collections.abc import Iterable

from bot.rules.noctvale import rows
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.gear import RENAMED, Armor, Domain, Shield
from bot.rules.noctvale.rows import ROWS, Group, Row

EQUIPMENT = {
    row.name: row
    for row in ROWS.values()
    if row.group is Group.GEAR and row.data.keys() & {"cost", "ties"}
}
"""The gear that is carried, and is no weapon, armor or shield."""

_PLAIN = {*map(rows.key, (*Armor, *Shield, *Domain, "Mortal", "Dual wielding", "Tether"))}
"""The builder prints these, and they need no row."""


def of_gear(name: str) -> str:
    """The edition's name for a thing, however an older edition or the builder spells it."""
    row = rows.borne(name)
    return row.name if row and row.name in EQUIPMENT else RENAMED.get(name, name)


def known(fighter: Fighter) -> list[tuple[str, Row]]:
    """Each name that has a row, as its sheet spells it; and then the rows that those grant."""
    found = {name: row for name in _borne(fighter) if (row := rows.borne(name))}
    found |= {s.name: row for s in fighter.spells if (row := rows.of_spell(s.name))}
    granted = [row for row in fighter.bearing.rows if row not in found.values()]
    for row in (each for each in granted if each.group is not Group.CONDITIONS):
        found |= {name: row for name in row.data.get("names", [row.name]) if fighter.has(name)}
    return list(found.items())


def tradition(retinue: Iterable[Fighter]) -> tuple[str, ...]:
    """The keyword that a recruit takes from the others, if they have one."""
    words = (word for each in retinue for word in each.keywords)
    found = (row for word in words if (row := rows.borne(word)) and row.group is Group.TRADITIONS)
    return tuple(row.name for row in found)[:1]


def labels(fighter: Fighter) -> list[str]:
    """The names that do nothing. An attack spell needs no row, as its dice are all that it does."""
    strange = (name for name in _borne(fighter) if not rows.borne(name))
    spells = (s.name for s in fighter.spells if not (s.profile or rows.of_spell(s.name)))
    return [*(n for n in strange if rows.key(n).rstrip("0123456789") not in _PLAIN), *spells]


def _borne(fighter: Fighter) -> list[str]:
    return list(dict.fromkeys(fighter.keywords + fighter.feats + fighter.equipment))
