"""Typed ratings and modifiers: `Reflexes 1, firearms +2` and `moving +2, aim -1`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from bot.errors import UserError
from bot.formats.gloria.activities import ACTIVITIES
from bot.formats.lists import read_names, read_pairs
from bot.formats.names import Names, fold, plain_names
from bot.formats.text import (
    at_most,
    in_range,
    plain_signs,
    quote,
    read_name,
    split_list,
)
from bot.models import limits
from bot.models.gloria.character import Character
from bot.rules.gloria.character import Stat
from bot.rules.gloria.skills import Prism, Skill
from bot.rules.gloria.target import Modifier

SKILLS = Names("skill", ((skill.value, skill) for skill in Skill), ACTIVITIES)
PRISMS = Names("PRISM", ((prism.value, prism) for prism in Prism))

_PRISM_ALIASES = [(f"{prism} PRISM", prism.value) for prism in Prism]
# These words say which way the TN moves, whatever sign comes with them.
_DIRECTIONS = {"advantage": -1, "adv": -1, "disadvantage": 1, "disadv": 1, "dis": 1}


@lru_cache(maxsize=64)
def stat_names(*attributes: str) -> Names[Stat]:
    """The skills, the PRISMs, and one sheet's attributes."""
    stats: list[Stat] = [*Skill, *Prism, *attributes]
    named = ((str(stat), stat) for stat in stats)
    return Names("skill, PRISM or attribute", named, [*ACTIVITIES, *_PRISM_ALIASES])


def find_stat(character: Character, typed: str) -> Stat:
    return stat_names(*character.attributes).find(typed)


def read_ratings(text: str, names: Names[Stat]) -> dict[Stat, int]:
    ratings: dict[Stat, int] = {}
    for name, value in read_pairs(text, names):
        if not name:
            raise UserError(f"{value:+} needs a name before it, such as Firearms +2.")
        stat = names.find(name)
        if ratings.setdefault(stat, value) != value:
            raise UserError(f"{stat} is given twice, as {ratings[stat]} and {value}.")
    return ratings


def read_modifiers(text: str | None, known: Iterable[str] = ()) -> tuple[Modifier, ...]:
    pairs = read_pairs(text or "", known, largest=limits.MODIFIER_SIZE)
    at_most(len(pairs), limits.MODIFIERS, "modifiers")
    return tuple(make_modifier(name or "modifier", amount) for name, amount in pairs)


def make_modifier(name: str, amount: int) -> Modifier:
    if direction := _DIRECTIONS.get(fold(name)):
        amount = direction * abs(amount)
    size = limits.MODIFIER_SIZE
    return Modifier(read_name(name), in_range(amount, -size, size, f"The modifier {quote(name)}"))


def read_attribute_name(text: str) -> str:
    name = read_name(text)
    if clash := stat_names().exact(name):
        raise UserError(f"{clash} is a skill or PRISM, so an attribute cannot take that name.")
    if len(split_list(name)) != 1 or name != split_list(name)[0]:
        raise UserError(f"An attribute's name cannot hold a comma or semicolon: {quote(name)}.")
    return name


def read_attributes(text: str, known: Iterable[str] = ()) -> dict[str, int]:
    attributes: dict[str, int] = {}
    for name, value in read_pairs(text, known):
        if fold(name) in map(fold, attributes):
            raise UserError(f"The attribute {quote(name)} is given twice.")
        attributes[read_attribute_name(name)] = value
    return attributes


def read_languages(text: str, known: Iterable[str] | None = None) -> tuple[str, ...]:
    """A typed list comes with the sheet's own as `known`. A file's names stay as they are."""
    listed = split_list(text) if known is None else read_names(text, plain_names("language", known))
    languages: dict[str, str] = {}
    for name in listed:
        if plain_signs(name) != "-" and fold(name) != "none":
            languages.setdefault(fold(name), read_name(name))
    at_most(len(languages), limits.LANGUAGES, "languages")
    return tuple(languages.values())


def with_ratings(character: Character, ratings: Mapping[Stat, int]) -> Character:
    """A copy with these ratings written in, in the sheet's own order."""
    return replace(
        character,
        prisms={p: v for p in Prism if (v := ratings.get(p, character.prisms.get(p, 0)))},
        skills={s: v for s in Skill if (v := ratings.get(s, character.skills.get(s, 0)))},
        attributes={name: ratings.get(name, old) for name, old in character.attributes.items()},
    )
