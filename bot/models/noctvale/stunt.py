"""The results of what is no attack: a Hurl, and a spell's effect."""

from dataclasses import dataclass

from bot.models.noctvale.attack import Attack
from bot.models.noctvale.check import Check
from bot.rules.noctvale.attributes import Attribute
from bot.rules.noctvale.result import Loot


@dataclass(frozen=True, slots=True)
class Hurl:
    attacker: str
    target: str
    attribute: Attribute
    rolls: tuple[tuple[int, int], ...]
    """Each side's die and attribute, the attacker's first. A Stunned target needs no roll."""
    won: bool


@dataclass(frozen=True, slots=True)
class Aftereffect:
    """What a player made of a spell on their fighter."""

    spell: str
    check: Check | None
    news: list[str]


@dataclass(frozen=True, slots=True)
class Search:
    """A roll to Loot."""

    name: str
    faces: tuple[int, int]
    helped: bool
    found: Loot
    trap: Attack | None
