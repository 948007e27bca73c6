"""Typed ratings and modifiers: `Reflexes 1, firearms +2` and `moving +2, aim -1`."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from bot.errors import UserError
from bot.formats.gloria.activities import ACTIVITIES
from bot.formats.names import LONGEST_NAME, Names, fold
from bot.formats.text import (
    at_most,
    in_range,
    plain_signs,
    quote,
    read_int,
    read_name,
    split_list,
    within,
)
from bot.models import limits
from bot.models.gloria.character import Character, Stat
from bot.rules.gloria.skills import Prism, Skill
from bot.rules.gloria.target import Modifier

SKILLS = Names("skill", ((skill.value, skill) for skill in Skill), ACTIVITIES)
PRISMS = Names("PRISM", ((prism.value, prism) for prism in Prism))

_PRISM_ALIASES = [(f"{prism} PRISM", prism.value) for prism in Prism]
_NUMBER = r"(?:[+-] ?)?\d{1,9}(?:\.0)?"
_NUMBER_LAST = re.compile(rf"(?P<name>.*?[^\d ])[ :=]*?(?<![\d.])(?P<number>{_NUMBER})")
_NUMBER_FIRST = re.compile(rf"(?P<number>{_NUMBER})(?:[ :=]+(?P<name>.+))?")
_NUMBER_APART = re.compile(rf"(?P<name>.*?[^ :=+-])[ :=]+(?P<number>{_NUMBER})")
_AFTER_A_MODIFIER = re.compile(r"([^\s,;] ?[+\-−–]\d+) (?=\w)")
_RUN_ON = re.compile(r"(?<=\d) (?=[^\W\d])")


@lru_cache(maxsize=64)
def stat_names(*attributes: str) -> Names[Stat]:
    """The skills, the PRISMs, and one sheet's attributes."""
    stats: list[Stat] = [*Skill, *Prism, *attributes]
    named = ((str(stat), stat) for stat in stats)
    return Names("skill, PRISM or attribute", named, [*ACTIVITIES, *_PRISM_ALIASES])


def find_stat(character: Character, typed: str) -> Stat:
    return stat_names(*character.attributes).find(typed)


def read_pair(item: str) -> tuple[str, int]:
    """A name and a number, in either order. The name is empty if there is only a number."""
    signed = plain_signs(within(item, LONGEST_NAME, "A name with its number"))
    for pattern in (_NUMBER_APART, _NUMBER_FIRST, _NUMBER_LAST):
        if found := pattern.fullmatch(signed):
            name = item[slice(*found.span("name"))] if found["name"] else ""
            if not name.endswith(("+", "-")):
                return name.strip(" :="), read_int(found["number"])
    raise UserError(f"{quote(item)} needs a name and a whole number, such as Firearms +2.")


def read_ratings(text: str, names: Names[Stat]) -> dict[Stat, int]:
    ratings: dict[Stat, int] = {}
    for item in split_list(text):
        # "Reflexes 1 Firearms 2" is two ratings, though "+2 Firearms" is one.
        for part in _RUN_ON.split(item) if item[0].isalpha() else [item]:
            name, value = read_pair(part)
            if not name:
                raise UserError(f"{quote(part)} needs a name before it, such as Firearms +2.")
            stat = names.find(name)
            if ratings.setdefault(stat, value) != value:
                raise UserError(f"{stat} is given twice, as {ratings[stat]} and {value}.")
    return ratings


def read_modifiers(text: str | None) -> tuple[Modifier, ...]:
    items = split_list(_AFTER_A_MODIFIER.sub(r"\1,", text)) if text else []
    pairs = [read_pair(item) for item in items]
    at_most(len(pairs), limits.MODIFIERS, "modifiers")
    return tuple(make_modifier(name or "modifier", amount) for name, amount in pairs)


def make_modifier(name: str, amount: int) -> Modifier:
    size = limits.MODIFIER_SIZE
    return Modifier(read_name(name), in_range(amount, -size, size, f"The modifier {quote(name)}"))


def read_attribute_name(text: str) -> str:
    name = read_name(text)
    if clash := stat_names().exact(name):
        raise UserError(f"{clash} is a skill or PRISM, so an attribute cannot take that name.")
    if len(split_list(name)) != 1 or name != split_list(name)[0]:
        raise UserError(f"An attribute's name cannot hold a comma or semicolon: {quote(name)}.")
    return name


def read_attributes(text: str) -> dict[str, int]:
    attributes: dict[str, int] = {}
    for name, value in map(read_pair, split_list(text)):
        if fold(name) in map(fold, attributes):
            raise UserError(f"The attribute {quote(name)} is given twice.")
        attributes[read_attribute_name(name)] = value
    return attributes


def read_languages(text: str) -> tuple[str, ...]:
    languages: dict[str, str] = {}
    for name in split_list(text):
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
