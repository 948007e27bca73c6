"""The names that Noctvale players type."""

import re

from bot.errors import UserError
from bot.formats.lists import find_all, read_names
from bot.formats.names import Names, plain_names
from bot.formats.text import clean, in_range, plain_signs, quote, read_name
from bot.rules.noctvale import creatures
from bot.rules.noctvale.advances import PRICES, Advancement, title
from bot.rules.noctvale.attributes import PEOPLES, Ancestry, Attribute
from bot.rules.noctvale.gear import (
    RENAMED,
    SPELLS,
    WEAPONS,
    Armor,
    Domain,
    Keyword,
    Kind,
    Shield,
    Spell,
    Strike,
)
from bot.rules.noctvale.rows import ROWS, Group

ATTRIBUTES = Names(
    "attribute",
    ((attribute.full_name, attribute) for attribute in Attribute),
    [*((a.value, a.full_name) for a in Attribute), ("Defence", "Defense")],
)
ADVANCEMENTS: Names[Advancement] = Names(
    "advancement",
    ((title(each), each) for each in PRICES),
    [*((a.value, a.full_name) for a in Attribute), ("Defence", "Defense")],
)
ANCESTRIES = Names(
    "ancestry",
    ((ancestry.value, ancestry) for ancestry in Ancestry),
    [(people, ancestry.value) for ancestry, peoples in PEOPLES.items() for people in peoples],
)
CREATURES = Names("creature", creatures.BY_CLASS.items())
WEAPON_TABLE = Names("weapon", ((weapon.name, weapon) for weapon in WEAPONS), RENAMED.items())
SPELL_TABLE = Names("spell", ((spell.name, spell) for spell in SPELLS))
ARMOR_SPELLINGS = [(armor.replace("Armor", "Armour"), armor.value) for armor in Armor]
ARMORS = Names("armor", ((armor.value, armor) for armor in Armor), ARMOR_SPELLINGS)
SHIELDS = Names("shield", ((shield.value, shield) for shield in Shield))
DOMAINS = Names("domain", ((domain.value, domain) for domain in Domain))
KINDS = Names("kind of weapon", ((kind.value, kind) for kind in Kind))
KEYWORDS = Names(
    "keyword", ((word.value, word) for word in Keyword), [("one-handed", Keyword.ONE_HAND.value)]
)
FEATS = plain_names("feat", (name for name, row in ROWS.items() if row.group is Group.FEATS))
FIGHTER_KEYWORDS = plain_names(
    "keyword",
    (
        name
        for group in (Group.KEYWORDS, Group.TRADITIONS, Group.ARCHETYPES)
        for row in ROWS.values()
        if row.group is group
        for name in row.name.split(", ")
    ),
)

MAX_STRIKE = 15
MAX_DIFFICULTY = 30
_STRIKE = re.compile(r"(\+?) ?(\d{1,3})")


def read_strike(text: str) -> Strike:
    """One colour of a profile: `+1`, `4` or a dash."""
    plain = plain_signs(clean(text))
    if plain and not plain.strip("-"):
        return Strike()
    found = _STRIKE.fullmatch(plain)
    if not found:
        raise UserError(
            f"{quote(text)} is not a number of dice. Write +1 to add to the attribute, "
            "4 for a fixed number, or - for the attribute alone."
        )
    return Strike(in_range(int(found[2]), 0, MAX_STRIKE, "A profile's dice"), fixed=not found[1])


def write_strike(strike: Strike) -> str:
    return str(strike)


def read_kind(text: str | None, primer: int | None) -> Kind:
    kind = KINDS.find(text) if text else Kind.FIREARM if primer else Kind.MELEE
    if (kind is Kind.FIREARM and not primer) or (primer and not kind.shoots):
        raise UserError("A firearm needs a primer number, and no melee weapon has one.")
    return kind


def read_keywords(text: str | None) -> tuple[Keyword, ...]:
    found: list[Keyword] = []
    for item in read_names(text or "", KEYWORDS):
        shortened = all(map(KEYWORDS.matches, item.split()))
        found += find_all(item.replace(" ", ",") if shortened else item, KEYWORDS)
    return tuple(keyword for keyword in Keyword if keyword in found)


def read_spell(
    name: str, domain: str, difficulty: int, might: str | None, skill: str | None
) -> Spell:
    """Dice of either colour make it an attack, and the other colour is then a dash."""
    profile = (read_strike(might or "-"), read_strike(skill or "-")) if might or skill else None
    in_range(difficulty, 2, MAX_DIFFICULTY, "A spell's difficulty")
    return Spell(read_name(name), DOMAINS.find(domain), difficulty, profile)
