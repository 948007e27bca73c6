"""Characters, from a file's cells and into a document."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from bot.errors import UserError
from bot.formats.cells import MAX_WARNINGS, Cell, Entry, Report, key_of
from bot.formats.gloria import bio, entries, stats
from bot.formats.names import fold
from bot.formats.text import at_most, quote, read_name
from bot.models import limits
from bot.models.gloria.character import Character
from bot.models.transfer import Parcel
from bot.rules.gloria.character import Stat
from bot.rules.gloria.skills import Prism, Skill, allowed_range

_STATS: dict[str, Stat] = {key_of(skill): skill for skill in Skill} | {
    key_of(name): prism
    for prism in Prism
    for short in (prism.value, prism.name)
    for name in (short, f"{short} PRISM", f"PRISM {short}")
}
_FIELDS = {
    name: name for name in ("name", "npc", "languages", "xp", "trauma", "items", "blueprints")
}
_FIELDS |= {"character": "name", "charactername": "name", "language": "languages"}
_FIELDS |= {"counters": "counters", "retired": "retired"}
_FIELDS |= {"experience": "xp", "experiencepoints": "xp"}
_BIO = ("backstory", "notes", "portrait")
"""Read, but not known: such words head all sorts of things, so they say nothing of a layout."""
_ATTRIBUTE = re.compile(r"attribute(?:\s*:\s*|[\s_.]+)(.+)", re.IGNORECASE)


def knows(label: str) -> bool:
    key = key_of(label)
    return key in _STATS or key in _FIELDS or bool(_ATTRIBUTE.fullmatch(label))


def is_rating(label: str) -> bool:
    return key_of(label) in _STATS


def takes_number(label: str) -> bool:
    return knows(label) and _FIELDS.get(key_of(label), "xp") == "xp"


def read_character(entry: Entry, report: Report) -> Parcel:
    fields: dict[str, Any] = {}
    ratings: dict[Stat, int] = {}
    offered: dict[str, int] = {}
    seen: dict[Any, Cell] = {}
    details: list[str] = []
    for cell in entry.cells:
        key = key_of(cell.label)
        if key in _BIO:
            fields |= _read_bio(key, cell, fields.get(key, ""), report)
        elif not knows(cell.label):
            offered |= _unknown(cell, report)
        elif not cell.is_blank:
            with report.at(cell.where):
                if key in _FIELDS:
                    report.claim(seen, _FIELDS[key], cell)
                    fields[_FIELDS[key]] = _read_field(_FIELDS[key], cell)
                    details += entries.stated_quantities(cell) if key == "items" else []
                elif not cell.is_dash:
                    stat = _STATS.get(key) or _attribute(cell.label)
                    report.claim(seen, fold(stat), cell)
                    skill = isinstance(stat, Skill)
                    ratings[stat] = cell.number(*allowed_range(skill=skill, gm=True))
                    low, high = allowed_range(skill=skill, gm=False)
                    if not low <= ratings[stat] <= high:
                        report.warn(cell.where, "A rating is beyond what a player may give.")
    if "name" not in seen:
        raise UserError("This character has no name. Add one under Name.")
    own = {fold(s): s for s in ratings if not isinstance(s, Skill | Prism)}
    at_most(len(own), limits.ATTRIBUTES, "attributes on a sheet")
    attributes = {name: ratings[name] for name in own.values()}
    blank = Character(id=0, name="?", attributes=attributes)
    parts: dict[type, str] = {Skill: "skills", Prism: "prisms", str: "attributes"}
    details += (f"counters.{name}" for name in fields.get("counters", ()))
    given = (*fields, *details, *(f"{parts[type(stat)]}.{stat}" for stat in ratings))
    extra = [(name, value) for name, value in offered.items() if fold(name) not in own]
    sheet = stats.with_ratings(replace(blank, **fields), ratings)
    return Parcel(sheet, given, offered=dict(extra[: limits.ATTRIBUTES - len(own)]))


def character_document(character: Character) -> dict[str, Any]:
    return {
        "name": character.name,
        "npc": character.npc,
        "prisms": {prism.value: character.prisms.get(prism, 0) for prism in Prism},
        "skills": {skill.value: character.skills.get(skill, 0) for skill in Skill},
        "attributes": dict(sorted(character.attributes.items())),
        "languages": list(character.languages),
        "xp": character.xp,
        "trauma": list(map(entries.trauma_document, character.trauma)),
        "items": list(map(entries.item_document, character.items)),
        "blueprints": [{"name": name} for name in character.blueprints],
        "counters": [
            {"name": name, "value": count.value, "max": count.max}
            for name, count in character.counters.items()
        ],
        "retired": character.retired,
        **{name: getattr(character, name) for name in _BIO},
    }


def _read_bio(key: str, cell: Cell, earlier: str, report: Report) -> dict[str, str]:
    """A second cell adds to a story. One that will not do is skipped, and stops no import."""
    if cell.is_blank:
        return {}
    try:
        if key == "portrait":
            return {key: bio.read_portrait(cell.text)}
        text = (
            cell.value if isinstance(cell.value, str) else "\n".join(p.text for p in cell.parts())
        )
        return {key: bio.read_story(earlier if text == earlier else f"{earlier}\n{text}", key)}
    except UserError as error:
        report.warn(cell.where, f"{error} It was skipped.")
        return {}


def _unknown(cell: Cell, report: Report) -> dict[str, int]:
    """Warns of it. Gives the attribute that it could be, if it holds a rating."""
    if len(report.warnings) > MAX_WARNINGS:
        return {}
    offer = {}
    with suppress(UserError):
        value = cell.number(*allowed_range(skill=False, gm=True))
        offer[stats.read_attribute_name(cell.label)] = value
    hint = f" Did you mean {near[0]}?" if (near := _near(cell.label[: limits.NAME])) else ""
    report.warn(cell.where, f"{quote(cell.label)} is unknown, and was skipped.{hint}")
    return offer


@lru_cache(maxsize=256)
def _near(label: str) -> list[str]:
    return stats.stat_names().suggest(label) if len(label) > 2 else []


def _attribute(label: str) -> str:
    return stats.read_attribute_name(_ATTRIBUTE.sub(r"\1", label, count=1))


def _read_field(name: str, cell: Cell) -> object:
    match name:
        case "name":
            return read_name(cell.text)
        case "npc" | "retired":
            return cell.flag()
        case "xp":
            return 0 if cell.is_dash else cell.number(0, limits.XP)
        case "languages":
            return stats.read_languages("\n".join(cell.names()))
        case "trauma":
            return entries.read_trauma(cell)
        case "items":
            return entries.read_items(cell)
        case "counters":
            return entries.read_counters(cell)
        case _:
            at_most(len(cell.parts()), limits.ITEMS, "blueprints on a sheet")
            return tuple(read_name(each["name"].text) for each in cell.records("name"))
