"""A fighter's own copies of weapons and spells, beside the catalogue's and a file's."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.rules.noctvale.gear import RENAMED, SPELLS, WEAPONS, Spell, Weapon

G = TypeVar("G", Weapon, Spell)

_CATALOGUE: dict[tuple[type, str], Weapon | Spell] = {
    (type(each), each.name.casefold()): each for table in (WEAPONS, SPELLS) for each in table
}
_CATALOGUE |= {
    (kind, old.casefold()): each
    for old, new in RENAMED.items()
    for (kind, _), each in _CATALOGUE.items()
    if each.name == new
}


def listed(gear: G) -> G | None:
    """The catalogue's entry of that name."""
    found = _CATALOGUE.get((type(gear), gear.name.casefold()))
    return found if isinstance(found, type(gear)) else None


def current(gear: G) -> G:
    """The gear with the catalogue's numbers, if it is listed. A staff keeps its focus."""
    entry = listed(gear) or gear
    if isinstance(gear, Weapon):
        return replace(entry, focus=gear.focus)
    # A range is only wording, so alone it makes no difference.
    return gear if replace(entry, range=gear.range) == gear else entry


def weapons_kept(
    stored: Sequence[Weapon], new: Sequence[Weapon], given: Collection[str]
) -> tuple[Weapon, ...]:
    """A file's weapons, with what it cannot say: a focus, and the kind of an unlisted one."""
    earlier = {weapon.name.casefold(): weapon for weapon in stored}

    def kept(weapon: Weapon) -> Weapon:
        old = earlier.get(weapon.name.casefold())
        if old is None or f"weapons.{weapon.name}" in given:
            return weapon
        if listed(weapon):
            return replace(weapon, focus=weapon.focus or old.focus)
        return replace(old, might=weapon.might, skill=weapon.skill)

    return (*map(kept, new), *_own(stored, new))


def spells_kept(
    stored: Sequence[Spell], new: Sequence[Spell], given: Collection[str]
) -> tuple[Spell, ...]:
    """A file's spells. One that it only names keeps the numbers that it had."""
    earlier = {spell.name.casefold(): spell for spell in stored if spell.difficulty}
    kept = (s if f"spells.{s.name}" in given else earlier.get(s.name.casefold(), s) for s in new)
    return (*kept, *_own(stored, new))


def _own(stored: Sequence[G], new: Sequence[G]) -> list[G]:
    named = {each.name.casefold() for each in new}
    return [each for each in stored if not listed(each) and each.name.casefold() not in named]
