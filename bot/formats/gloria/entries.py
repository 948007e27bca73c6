"""What a character's sheet lists (Trauma, items and counters), from a file and into one."""

from typing import Any

from bot.errors import UserError
from bot.formats.cells import DETAILS, Cell
from bot.formats.gloria import stats
from bot.formats.names import Names, fold
from bot.formats.text import at_most, quote, read_name, read_note
from bot.models import limits
from bot.rules.gloria.character import Bearing, Count, Item, Trauma, TraumaKind
from bot.rules.gloria.crafting import Quality
from bot.rules.gloria.skills import Prism, Skill

_KINDS = Names("kind of Trauma", ((kind.value, kind) for kind in TraumaKind))
_QUALITIES = Names("quality", ((quality.value, quality) for quality in Quality))


def read_trauma(cell: Cell) -> tuple[Trauma, ...]:
    at_most(len(cell.parts()), limits.TRAUMA, "Trauma on a sheet")
    records = cell.records("description", "kind", "permanent", details=("modifier", "tests"))
    return tuple(map(_trauma, records))


def read_items(cell: Cell) -> tuple[Item, ...]:
    return tuple(map(_item, _item_records(cell)))


def stated_quantities(cell: Cell) -> list[str]:
    """For `Parcel.given`, since a quantity of 1 and none at all are read alike."""
    stated = (each for each in _item_records(cell) if not each["quantity"].is_blank)
    return [f"quantity.{read_name(each['name'].text)}" for each in stated]


def read_counters(cell: Cell) -> dict[str, Count]:
    at_most(len(cell.parts()), limits.COUNTERS, "counters on a sheet")
    counters: dict[str, Count] = {}
    for record in cell.records("name", "value", "max"):
        name = read_name(record["name"].text)
        if record["value"].is_blank:
            raise UserError("Write each counter with its value and any maximum: Shot | 3 | 6")
        if fold(name) in map(fold, counters):
            raise UserError(f"The counter {quote(name)} is given twice.")
        most = None if record["max"].is_blank else record["max"].number(1, limits.QUANTITY)
        counters[name] = Count(record["value"].number(0, most or limits.QUANTITY), most)
    return counters


def trauma_document(trauma: Trauma) -> dict[str, Any]:
    return {
        "description": trauma.description,
        "kind": trauma.kind.value,
        "permanent": trauma.permanent,
        **_bearing_document(trauma.bearing),
    }


def item_document(item: Item) -> dict[str, Any]:
    return {
        "name": item.name,
        "quality": item.quality.value,
        "properties": list(item.properties),
        "quantity": item.quantity,
        **({"note": item.note} if item.note else {}),
        **_bearing_document(item.bearing),
    }


def _bearing_document(bearing: Bearing | None) -> dict[str, Any]:
    if bearing is None:
        return {}
    tests = {"tests": [test.value for test in bearing.tests]} if bearing.tests else {}
    return {"modifier": bearing.amount, **tests}


def _item_records(cell: Cell) -> list[dict[str, Cell]]:
    at_most(len(cell.parts()), limits.ITEMS, "items on a sheet")
    return cell.records("name", "quality", "properties", rest=True, details=DETAILS)


def _trauma(record: dict[str, Cell]) -> Trauma:
    if record["kind"].is_blank or record["description"].is_blank:
        raise UserError("Write each Trauma with its kind, as in: A limp | physical")
    kind, description = _KINDS.find(record["kind"].text), read_note(record["description"].text)
    return Trauma(kind, description, record["permanent"].flag(), _bearing(record))


def _item(record: dict[str, Cell]) -> Item:
    properties = tuple(read_name(part.text) for part in record["properties"].parts())
    at_most(len(properties), limits.PROPERTIES, "properties on an item")
    return Item(
        read_name(record["name"].text),
        _QUALITIES.find(record["quality"].text or Quality.FUNCTIONAL),
        properties,
        1 if record["quantity"].is_blank else record["quantity"].number(1, limits.QUANTITY),
        read_note(record["note"].text),
        _bearing(record),
    )


def _bearing(record: dict[str, Cell]) -> Bearing | None:
    if record["modifier"].is_blank:
        if not record["tests"].is_blank:
            raise UserError("Tests need a modifier, as in: modifier: +1 | tests: Firearms")
        return None
    found = dict.fromkeys(map(stats.stat_names().find, record["tests"].names()))
    tests = tuple(each for each in found if isinstance(each, Skill | Prism))
    return Bearing(record["modifier"].number(-limits.MODIFIER_SIZE, limits.MODIFIER_SIZE), tests)
