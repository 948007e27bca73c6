"""A fighter's tags and ties, from a file's cells and into a document."""

from typing import Any

from bot.formats.cells import Cell
from bot.formats.names import Names
from bot.formats.text import at_most, read_name, read_note
from bot.models import limits
from bot.rules.noctvale.effects import MOST_COUNTED, MOST_TAGS, Tag, Tie, Until
from bot.rules.noctvale.fighter import Fighter

_UNTIL = Names("duration", ((each.value, each) for each in Until))


def read_tags(cell: Cell) -> tuple[Tag, ...]:
    at_most(len(cell.parts()), MOST_TAGS, "effects on a fighter")
    return tuple(map(_tag, cell.records("name", "label", "until", "left", "count")))


def read_ties(cell: Cell) -> tuple[Tie, ...]:
    at_most(len(cell.parts()), limits.FEATS, "ties on a fighter")
    return tuple(
        Tie(read_name(r["name"].text), read_name(r["weapon"].text), read_note(r["option"].text))
        for r in cell.records("name", "weapon", "option")
    )


def effects_document(fighter: Fighter) -> dict[str, Any]:
    """Who laid a tag is left out, as an id means nothing elsewhere. A stored fighter keeps it."""
    return {
        "in_effect": [
            {"name": t.name, "label": t.label, "until": t.until, "left": t.left, "count": t.count}
            for t in fighter.tags
        ],
        "weapon_ties": [
            {"name": t.name, "weapon": t.weapon, "option": t.option or None} for t in fighter.ties
        ],
    }


def _tag(record: dict[str, Cell]) -> Tag:
    left, count = (
        1 if record[part].is_blank else record[part].number(1, MOST_COUNTED)
        for part in ("left", "count")
    )
    name, label = read_name(record["name"].text), read_note(record["label"].text)
    return Tag(name, label, _UNTIL.find(record["until"].text or Until.BATTLE), 0, left, count)
