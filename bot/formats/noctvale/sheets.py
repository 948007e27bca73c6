"""Fighters, from a file's cells and into a document."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.errors import UserError
from bot.formats.cells import Cell, Entry, Report, key_of
from bot.formats.names import Names, fold
from bot.formats.noctvale import career, effects, gear, words
from bot.formats.text import at_most, in_range, quote, read_name, read_note
from bot.models import limits
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.merging import WHOLE_ROSTER, token
from bot.models.transfer import Parcel
from bot.rules.noctvale.attributes import Ancestry, Attribute, starting_attributes
from bot.rules.noctvale.career import MOST_MISSED, reshaped
from bot.rules.noctvale.effects import Condition, Effect, Lasts
from bot.rules.noctvale.fighter import MOST_WOUNDS
from bot.rules.noctvale.health import Health, State
from bot.rules.noctvale.names import labels

ALL_GEAR = Cell(WHOLE_ROSTER, None, "")
"""Marks a fighter of the builder's, who has no gear but what its text lists."""
_ATTRIBUTES = {key_of(name): each for each in Attribute for name in (each.value, each.full_name)}
_ATTRIBUTES["defence"] = Attribute.DEFENSE
_FIELDS = {
    name: name
    for name in ("name", "retinue", "ancestry", "domain", "armor", "shield", "weapons", "spells")
}
_FIELDS |= {"fighter": "name", "armour": "armor", "weapon": "weapons", "modifiers": "effects"}
_FIELDS |= {
    "state": "state",
    "woundsleft": "left",
    "affliction": "affliction",
    "inhand": "last_weapon",
}
# Other sheets have such columns too, so these do not help to tell a fighter from a character.
_FURTHER = {name: name for name in ("keywords", "cost", "feats", "equipment", "handler", "spent")}
_FURTHER |= {"class": "role", "conditions": "conditions", "woundsowed": "owed"}
_FURTHER |= {"ineffect": "tags", "weaponties": "ties"}
_FURTHER |= {name: name for name in ("xp", "injuries", "advances", "misses", "captor")}
_CONDITIONS = Names("condition", ((each.value, each) for each in Condition))
_STATES = Names("state", ((state.value, state) for state in State))
_LASTS = Names("span", ((span.value, span) for span in Lasts))
_INCHES = re.compile(r"\s*(?:[\"“”″]+|['’′]{2}|in\.?|inches)$", re.IGNORECASE)


def knows(label: str) -> bool:
    key = key_of(label).removeprefix("attribute")
    return key in _ATTRIBUTES or key in _FIELDS


def takes_number(label: str) -> bool:
    key = key_of(label).removeprefix("attribute")
    return key in _ATTRIBUTES or _FIELDS.get(key) in ("left", "affliction")


def read_fighter(entry: Entry, report: Report) -> Parcel:
    """An attribute that the file leaves out is the ancestry's, and one printed as a dash is 1."""
    fields: dict[str, Any] = {}
    given: dict[Attribute, int] = {}
    seen: dict[Any, Cell] = {}
    for cell in (each for each in entry.cells if each is not ALL_GEAR):
        key = key_of(cell.label).removeprefix("attribute")
        name = _FIELDS.get(key) or _FURTHER.get(key)
        if not name and key not in _ATTRIBUTES:
            report.warn(cell.where, f"{quote(cell.label)} is unknown, and was skipped.")
        elif not cell.is_blank:
            with report.at(cell.where):
                report.claim(seen, name or _ATTRIBUTES[key], cell)
                if name:
                    fields[name] = _read_field(name, cell)
                else:
                    bare = replace(cell, value=_INCHES.sub("", cell.text[: limits.NAME]))
                    given[_ATTRIBUTES[key]] = (
                        1 if cell.is_dash else bare.number(1, limits.FIGHTER_VALUE)
                    )
    for needed in ("name", "ancestry"):
        if needed not in seen:
            raise UserError(f"This fighter has no {needed}. Add one under {needed.title()}.")
    filled = ["health" if name in ("state", "left") else name for name in fields]
    filled += [WHOLE_ROSTER] * (ALL_GEAR in entry.cells)
    filled += [f"base.{attribute}" for attribute in given]
    for name in fields.keys() & {"weapons", "spells"}:
        filled += gear.spelled_out(name, seen[name])
    fewest = 0 if "state" in fields else 1  # Iron Discipline keeps a fighter Active with none
    state, left = fields.pop("state", State.ACTIVE), fields.pop("left", None)
    fields = {"name": "?", "ancestry": Ancestry.STEADY} | fields  # in place of any that was refused
    marks = (*fields.get("injuries", ()), *fields.get("advances", ()))
    filled += map(token, marks)
    base = reshaped(starting_attributes(fields["ancestry"]), (), marks) | given
    fighter = Fighter(id=0, base=base, health=Health(0, state), **fields)
    for name in () if report.version else labels(fighter):
        report.warn(entry.where, f"{quote(name)} is not in this edition, so it is only a label.")
    if state is State.ACTIVE:
        full = fighter.value(Attribute.WOUNDS)
        wounds = in_range(
            full if left is None else left, fewest, full, "An Active fighter's Wounds left"
        )
        return Parcel(replace(fighter, health=Health(wounds)), tuple(filled))
    in_range(left or 0, 0, 0, f"A {state} fighter's Wounds left")
    return Parcel(fighter, tuple(filled))


def read_list(names: Sequence[str], what: str) -> tuple[str, ...]:
    """Keywords, feats or equipment. Only equipment can be had twice."""
    if what == "equipment":
        names = [name for name, count in map(gear.copies, names[:100]) for _ in range(count)]
    else:
        names = list({fold(name): name for name in names}.values())
    at_most(len(names), limits.FEATS, f"entries under a fighter's {what}")
    return tuple(map(read_name, names))


def fighter_document(fighter: Fighter) -> dict[str, Any]:
    return {
        "name": fighter.name,
        "retinue": fighter.retinue,
        "ancestry": fighter.ancestry.value,
        "domain": fighter.domain,
        "profile": {attribute.value: fighter.base[attribute] for attribute in Attribute},
        "weapons": list(map(gear.weapon_document, fighter.weapons)),
        "armor": fighter.armor,
        "shield": fighter.shield,
        "spells": list(map(gear.spell_document, fighter.spells)),
        "class": fighter.role or None,
        "keywords": list(fighter.keywords),
        "cost": fighter.cost,
        "feats": list(fighter.feats),
        "equipment": list(fighter.equipment),
        "handler": fighter.handler or None,
        "modifiers": [
            {"source": e.source, "attribute": e.attribute, "amount": e.amount, "lasts": e.lasts}
            for e in fighter.effects
        ],
        "state": fighter.state.value,
        "wounds_left": fighter.health.wounds,
        "affliction": fighter.affliction,
        "in_hand": fighter.last_weapon or None,
        "conditions": list(fighter.conditions),
        "spent": [{"name": name} for name in fighter.spent],
        "wounds_owed": fighter.owed,
        **career.career_document(fighter),
        **effects.effects_document(fighter),
    }


def _read_field(name: str, cell: Cell) -> object:
    optional: dict[str, Names[Any]] = {
        "domain": words.DOMAINS,
        "armor": words.ARMORS,
        "shield": words.SHIELDS,
    }
    match name:
        case "domain" | "armor" | "shield":
            absent = cell.is_dash or key_of(cell.text) in ("none", "no")
            return None if absent else optional[name].find(cell.text)
        case "ancestry":
            return words.ANCESTRIES.find(cell.text)
        case "state":
            return _STATES.find(cell.text)
        case "left":
            return cell.number(0, MOST_WOUNDS)
        case "affliction":
            return cell.number(0, 3)
        case "weapons":
            return gear.read_weapons(cell)
        case "spells":
            return gear.read_spells(cell)
        case "cost":
            return replace(cell, value=cell.text.removesuffix("c")).number(0, limits.CROWNS)
        case "owed":
            return cell.number(0, MOST_WOUNDS)
        case "xp":
            return cell.number(-limits.XP, limits.XP)
        case "injuries":
            return career.read_injuries(cell)
        case "advances":
            return career.read_advances(cell)
        case "tags":
            return effects.read_tags(cell)
        case "ties":
            return effects.read_ties(cell)
        case "misses":
            return cell.number(0, MOST_MISSED)
        case "captor":
            return read_note(cell.text)
        case "conditions":
            return tuple(dict.fromkeys(map(_CONDITIONS.find, cell.names())))
        case "keywords" | "feats" | "equipment":
            return read_list(cell.names(), name)
        case "spent":
            at_most(len(cell.parts()), limits.FEATS, "spent weapons on a fighter")
            return tuple(read_name(each["name"].text) for each in cell.records("name"))
        case "effects":
            at_most(len(cell.parts()), limits.MODIFIERS, "modifiers on a fighter")
            return tuple(map(_effect, cell.records("source", "attribute", "amount", "lasts")))
        case _:
            return read_name(cell.text)


def _effect(record: dict[str, Cell]) -> Effect:
    return Effect(
        words.ATTRIBUTES.find(record["attribute"].text),
        record["amount"].number(-limits.MODIFIER_SIZE, limits.MODIFIER_SIZE),
        read_name(record["source"].text),
        _LASTS.find(record["lasts"].text or Lasts.ALWAYS),
    )
