"""Each row of the book, for `/rules`."""

from collections.abc import Iterator

from bot.cards.noctvale.fighter_effects import GRADES
from bot.cards.text import dotted, lines
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.edition import BOOK
from bot.rules.noctvale.rows import ROWS, USES, Group, Row

_SORTS = {Group.FEATS: "Feat", Group.TRADITIONS: "Tradition", Group.ARCHETYPES: "Archetype"}


def terms() -> Iterator[tuple[str, list[str], str]]:
    """Each row's title, the words that lead to it, and its meaning."""
    for name, row in ROWS.items():
        parts = [name] if row.group is Group.FEATS else name.split(", ")
        actions = (key for key, rule in USES.items() if rule.name == name and key != name)
        yield name, [*parts, *row.data.get("names", ()), *actions], _meaning(row)


def _meaning(row: Row) -> str:
    cost = f"{row.data['cost']} Crowns" if "cost" in row.data else ""
    about = dotted(_SORTS.get(row.group, ""), cost, GRADES[row.grade])
    return lines(row.says, _profile(row), _ranges() if row.name == "Ranges" else "", f"-# {about}")


def _profile(row: Row) -> str:
    """A creature's. A companion has no M, Wi or Sa but its handler's."""
    values = zip(Attribute, row.data.get("profile", ()), strict=False)
    return dotted(*(f"{attribute} {value}" for attribute, value in values if value))


def _ranges() -> str:
    return lines(*(f"{n}: {row['range']}" for n, row in BOOK["weapons"].items() if "range" in row))
