"""A fighter's weapons and spells, from a file's cells and into a document."""

import re
from dataclasses import replace
from typing import Any

from bot.errors import UserError
from bot.formats.cells import Cell, key_of
from bot.formats.noctvale import words
from bot.formats.text import at_most, quote, read_name, within
from bot.models import limits
from bot.rules.noctvale import bearing
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.gear import RENAMED, WEAPONS, Keyword, Spell, Weapon

TABLE_WEAPONS = {key_of(weapon.name): weapon for weapon in WEAPONS}
TABLE_WEAPONS |= {
    key_of(old): replace(weapon, name=old)
    for old, new in RENAMED.items()
    if (weapon := TABLE_WEAPONS.get(key_of(new)))
}
TABLE_WEAPONS |= {key_of(w.name): w for w in bearing.of(("Wolf mark",), "", (), False).weapons}

_WEAPON = ("name", "might", "skill", "kind", "keywords", "primer", "focus")
_SPELL = ("name", "domain", "difficulty", "might", "skill", "hit", "several", "range")
_COPIES = re.compile(r"(.+?)(?: ?×| [x*]) ?(\d{1,3})", re.IGNORECASE)


def copies(text: str) -> tuple[str, int]:
    """`Dagger ×2` is two of them."""
    found = _COPIES.fullmatch(text[: limits.NOTE])
    return (found[1], int(found[2])) if found else (text, 1)


def read_weapons(cell: Cell) -> tuple[Weapon, ...]:
    at_most(len(cell.parts()), limits.WEAPONS, "weapons on a fighter")
    weapons = tuple(weapon for record in cell.records(*_WEAPON) for weapon in _weapons(record))
    at_most(len(weapons), limits.WEAPONS, "weapons on a fighter")
    return weapons


def read_spells(cell: Cell) -> tuple[Spell, ...]:
    at_most(len(cell.parts()), limits.SPELLS, "spells on a fighter")
    return tuple(map(_spell, cell.records(*_SPELL)))


def spelled_out(field: str, cell: Cell) -> list[str]:
    """The weapons or spells that the file describes in full, as `spells.Heal`."""
    parts, telling = (_WEAPON, "kind") if field == "weapons" else (_SPELL, "difficulty")
    return [f"{field}.{r['name'].text}" for r in cell.records(*parts) if not r[telling].is_blank]


def read_focus(text: str) -> Attribute:
    return _one_of(text, Attribute.WILL, Attribute.SANITY, what="A focus")


def weapon_document(weapon: Weapon) -> dict[str, Any]:
    return {
        "name": weapon.name,
        "might": words.write_strike(weapon.might),
        "skill": words.write_strike(weapon.skill),
        "kind": weapon.kind.value,
        "keywords": ", ".join(weapon.keywords),
        "primer": weapon.primer,
        "focus": weapon.focus,
    }


def spell_document(spell: Spell) -> dict[str, Any]:
    return {
        "name": spell.name,
        "domain": spell.domain,
        "difficulty": spell.difficulty,
        "might": words.write_strike(spell.profile[0]) if spell.profile else None,
        "skill": words.write_strike(spell.profile[1]) if spell.profile else None,
        "hit": spell.hits_with if spell.profile else None,
        "several": spell.several,
        "range": spell.range or None,
    }


def _weapons(record: dict[str, Cell]) -> list[Weapon]:
    """Names from the table, or one weapon whose own numbers win over the table's."""
    if all(cell.is_blank for name, cell in record.items() if name != "name"):
        names = record["name"].names()
        at_most(len(names), limits.WEAPONS, "weapons on a fighter")
        return [
            TABLE_WEAPONS.get(key_of(name)) or words.WEAPON_TABLE.find(name)
            for name, count in map(copies, names)
            for _ in range(count)
        ]
    name = read_name(record["name"].text)
    known = TABLE_WEAPONS.get(key_of(name)) if record["kind"].is_blank else None
    might, skill = (words.read_strike(record[colour].text) for colour in ("might", "skill"))
    primer = None if record["primer"].is_blank else record["primer"].number(2, words.MAX_DIFFICULTY)
    keywords = words.read_keywords(",".join(record["keywords"].names()))
    focus = None if record["focus"].is_blank else read_focus(record["focus"].text)
    if known:
        both = tuple(word for word in Keyword if word in (*known.keywords, *keywords))
        primer = primer or known.primer
        return [Weapon(known.name, might, skill, known.kind, both, primer, focus)]
    kind = words.read_kind(record["kind"].text, primer)
    return [Weapon(name, might, skill, kind, keywords, primer, focus)]


def _spell(record: dict[str, Cell]) -> Spell:
    """A bare name takes the catalogue's numbers."""
    name, domain, might, skill = (record[key].text for key in ("name", "domain", "might", "skill"))
    if record["difficulty"].is_blank:
        if might or skill:
            raise UserError(f"{quote(name)} has dice, so it needs a difficulty too.")
        if domain:
            return Spell(read_name(name), words.DOMAINS.find(domain))
        return words.SPELL_TABLE.exact(name) or Spell(read_name(name))
    difficulty = record["difficulty"].number(2, words.MAX_DIFFICULTY)
    hit = record["hit"].text or Attribute.RANGED_COMBAT
    return replace(
        words.read_spell(name, domain, difficulty, might, skill),
        hits_with=_one_of(
            hit, Attribute.CLOSE_COMBAT, Attribute.RANGED_COMBAT, what="A spell's hit"
        ),
        several=record["several"].flag(),
        range=within(record["range"].text, limits.NAME, "A range"),
    )


def _one_of(text: str, first: Attribute, second: Attribute, *, what: str) -> Attribute:
    found = words.ATTRIBUTES.find(text)
    if found not in (first, second):
        raise UserError(f"{what} is {first.full_name} or {second.full_name}, not {quote(text)}.")
    return found
