"""Weapons, armor, shields and spells. Their numbers come from edition.toml."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.edition import BOOK


class Kind(StrEnum):
    SWORD = "sword"
    AXE = "axe"
    SPEAR = "spear"
    HAMMER = "hammer"
    MELEE = "melee"
    """A melee weapon outside the circle of advantage."""
    RANGED = "ranged"
    FIREARM = "firearm"

    @property
    def shoots(self) -> bool:
        return self in (Kind.RANGED, Kind.FIREARM)


class Keyword(StrEnum):
    IMPACT = "Impact"
    PARRY = "Parry"
    PIERCING = "Piercing"
    CLEAVE = "Cleave"
    HEAVY = "Heavy"
    REACH = "Reach"
    THROWN = "Thrown"
    VOLLEY = "Volley"
    SUNDER = "Sunder"
    BLAST = "Blast"
    SPREAD = "Spread"
    SINGLE_SHOT = "Single Shot"
    SPELL_FOCUS = "Spell focus"
    SMOKE = "Smoke"
    ONE_HAND = "One hand"


class Armor(StrEnum):
    LIGHT = "Light Armor"
    MEDIUM = "Medium Armor"
    HEAVY = "Heavy Armor"


class Shield(StrEnum):
    BUCKLER = "Buckler"
    SHIELD = "Shield"
    TOWER = "Tower Shield"


class Domain(StrEnum):
    LIGHT = "Light"
    ARCANE = "Arcane"
    NATURE = "Nature"
    INFERNAL = "Infernal"
    NECROMANCY = "Necromancy"
    BLOOD = "Blood"

    @property
    def attribute(self) -> Attribute:
        """What a spell of this domain is cast with."""
        return Attribute(BOOK["domains"][self]["casts_with"])


@dataclass(frozen=True, slots=True)
class Strike:
    """One colour of a profile: `+n` adds to the attribute, and a bare number is fixed."""

    amount: int = 0
    fixed: bool = False

    def __str__(self) -> str:
        if self.fixed:
            return str(self.amount)
        return f"+{self.amount}" if self.amount else "—"

    def dice(self, attribute: int) -> int:
        return self.amount if self.fixed else max(1, attribute + self.amount)


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    might: Strike
    skill: Strike
    kind: Kind = Kind.MELEE
    keywords: tuple[Keyword, ...] = ()
    primer: int | None = None
    focus: Attribute | None = None
    """Will or Sanity, once the owner of a Spell focus has picked one."""

    @property
    def several(self) -> bool:
        """Whether one Strike Pool may hit several fighters."""
        return Keyword.BLAST in self.keywords or Keyword.SPREAD in self.keywords

    def __str__(self) -> str:
        focus = [f"{self.focus.full_name} focus"] if self.focus else []
        primer = [f"primer {self.primer}"] if self.primer else []
        about = (f"{self.might} / {self.skill}", self.kind, *self.keywords, *primer, *focus)
        return f"{self.name} ({', '.join(about)})"


@dataclass(frozen=True, slots=True)
class Spell:
    """An attack spell has a profile. One outside the catalogue may lack its numbers until cast."""

    name: str
    domain: Domain | None = None
    difficulty: int | None = None
    profile: tuple[Strike, Strike] | None = None
    hits_with: Attribute = Attribute.RANGED_COMBAT
    several: bool = False
    """Whether one Strike Pool may hit several fighters."""
    range: str = ""

    def __str__(self) -> str:
        numbers = (self.domain, self.difficulty, " / ".join(map(str, self.profile or ())))
        about = ", ".join(str(each) for each in numbers if each)
        return f"{self.name} ({about})" if about else self.name


def _profile(row: Mapping[str, Any]) -> tuple[Strike, Strike]:
    might, skill = (Strike(int(text), fixed=not text.startswith("+")) for text in row["dice"])
    return might, skill


def weapon(name: str, row: Mapping[str, Any]) -> Weapon:
    kind, words = Kind(row["kind"]), {Keyword(word) for word in row.get("keywords", ())}
    if row["hands"] == 1 and not kind.shoots:
        words.add(Keyword.ONE_HAND)
    keywords = tuple(word for word in Keyword if word in words)
    return Weapon(name, *_profile(row), kind, keywords, row.get("primer"))


def _spell(name: str, domain: Domain, row: Mapping[str, Any]) -> Spell:
    profile = _profile(row) if "dice" in row else None
    hits_with = Attribute(row.get("hits_with", Attribute.RANGED_COMBAT))
    several = row.get("several", False)
    return Spell(name, domain, row["difficulty"], profile, hits_with, several, row["range"])


def _spells_that(flag: str) -> frozenset[str]:
    rows = (pair for domain in BOOK["spells"].values() for pair in domain.items())
    return frozenset(name.casefold() for name, row in rows if row.get(flag))


EDITION: str = BOOK["edition"]
RENAMED: dict[str, str] = BOOK["renamed"]
"""Names from earlier editions, and what they are now."""

UNARMED = Weapon("Unarmed", Strike(), Strike())
WEAPONS = tuple(weapon(name, row) for name, row in BOOK["weapons"].items())
SPELLS, WITHDRAWN_SPELLS = (
    tuple(
        _spell(name, Domain(domain), row)
        for domain, rows in BOOK[table].items()
        for name, row in rows.items()
    )
    for table in ("spells", "withdrawn_spells")
)

HEALING, STRAYING = _spells_that("heals"), _spells_that("strays")
"""Names, in lower case. They hold for any fighter's copy of the spell, whatever its numbers."""

ARMOR_DICE: dict[Armor, tuple[int, int]] = {
    Armor(name): (row["red"], row["blue"]) for name, row in BOOK["armor"].items()
}
"""Red and blue dice added to the defence pool."""

SHIELD_DEFENSE: dict[Shield, tuple[tuple[int, ...], tuple[int, ...]]] = {
    Shield(name): (tuple(row["red"]), tuple(row["blue"])) for name, row in BOOK["shields"].items()
}
"""Df added to the first red dice, and to the first blue dice."""

WEAPON_BEATS = {Kind(mine): Kind(theirs) for mine, theirs in BOOK["advantage"].items()}
DOMAIN_BEATS = {Domain(name): Domain(row["beats"]) for name, row in BOOK["domains"].items()}
