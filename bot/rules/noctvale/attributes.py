"""The nine attributes, the four ancestries, and the check."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from bot.errors import UserError
from bot.rules.dice import Dice
from bot.rules.noctvale.edition import BOOK

SIDES = 6
PASS_MARK = 8
MODIFIER_CAP = 3
CAMPAIGN_CEILING = 6


class Attribute(StrEnum):
    MOVEMENT = "M"
    CLOSE_COMBAT = "CC"
    RANGED_COMBAT = "RC"
    MIGHT = "Mt"
    SKILL = "Sk"
    DEFENSE = "Df"
    WILL = "Wi"
    SANITY = "Sa"
    WOUNDS = "W"

    @property
    def full_name(self) -> str:
        return self.name.replace("_", " ").title()


class Ancestry(StrEnum):
    STEADY = "Steady"
    KEEN = "Keen"
    STOUT = "Stout"
    STUNTY = "Stunty"


PEOPLES = {each: tuple(BOOK["ancestries"][each]["peoples"]) for each in Ancestry}


def starting_attributes(ancestry: Ancestry) -> dict[Attribute, int]:
    return dict(zip(Attribute, BOOK["ancestries"][ancestry]["profile"], strict=True))


def effective(attribute: Attribute, base: int, modifiers: Iterable[int]) -> int:
    """An attribute after its modifiers: their net sum is capped, and the result is at least 1."""
    net = sum(modifiers)
    if attribute is not Attribute.WOUNDS:
        net = max(-MODIFIER_CAP, min(MODIFIER_CAP, net))
    return max(1, base + net)


def may_become(old: int, new: int, *, campaign_play: bool) -> bool:
    """Whether a permanent value may change so. One that starts above the ceiling may only fall."""
    return not campaign_play or new <= max(old, CAMPAIGN_CEILING)


def passes(face: int, bonus: int) -> bool:
    """A 6 always passes and a 1 always fails; otherwise the sum decides."""
    return face == SIDES or (face != 1 and face + bonus >= PASS_MARK)


def passing_faces(bonus: int) -> int:
    return sum(passes(face, bonus) for face in range(1, SIDES + 1))


def check_chance(bonus: int) -> Fraction:
    return Fraction(passing_faces(bonus), SIDES)


@dataclass(frozen=True, slots=True)
class Die:
    """One d6 rolled as a check. `first` is the face that a reroll replaced."""

    face: int
    bonus: int
    first: int | None = None
    turned: bool = False
    """An effect made a hit of it, which is never critical."""

    @property
    def passed(self) -> bool:
        return self.turned or passes(self.face, self.bonus)

    def reroll(self, dice: Dice) -> "Die":
        if self.first is not None:
            raise UserError("That die was already rerolled, and the second result stands.")
        return replace(self, face=dice.roll(SIDES), first=self.face, turned=False)


def roll_check(dice: Dice, bonus: int) -> Die:
    return Die(dice.roll(SIDES), bonus)
