"""An attack, from the Strike Pool to the hits that get through."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from bot.errors import UserError
from bot.rules.dice import Dice
from bot.rules.noctvale.attributes import SIDES, Die, roll_check
from bot.rules.noctvale.gear import Strike

POOL_CAP = 15
NO_CRITICALS = SIDES + 1


@dataclass(frozen=True, slots=True)
class Pool:
    """Might dice are red, and Skill dice are blue."""

    red: int
    blue: int

    def plus(self, red: int, blue: int) -> "Pool":
        return Pool(max(0, self.red + red), max(0, self.blue + blue))

    @property
    def splits(self) -> list["Pool"]:
        """Every way to bring the pool within the cap. One that fits already has just one."""
        size = min(self.red + self.blue, POOL_CAP)
        reds = range(max(0, size - self.blue), min(self.red, size) + 1)
        return [Pool(red, size - red) for red in reds]


@dataclass(frozen=True, slots=True)
class Handful:
    """Dice on the table. They are numbered from the first red to the last blue."""

    red: tuple[Die, ...]
    blue: tuple[Die, ...]

    @property
    def all(self) -> tuple[Die, ...]:
        return self.red + self.blue

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.all]

    @property
    def passed(self) -> int:
        return sum(die.passed for die in self.all)

    def reroll(self, dice: Dice, which: Collection[int]) -> "Handful":
        if not which or not set(which) <= set(range(len(self.all))):
            raise UserError("Pick at least one of the dice on the card.")
        new = tuple(die.reroll(dice) if i in which else die for i, die in enumerate(self.all))
        return Handful(new[: len(self.red)], new[len(self.red) :])


@dataclass(frozen=True, slots=True)
class Hits:
    """`red` and `blue` leave out the criticals, which cannot be blocked."""

    red: int
    blue: int
    criticals: int

    @property
    def total(self) -> int:
        return self.red + self.blue + self.criticals


@dataclass(frozen=True, slots=True)
class Clash:
    """One colour's hits against the same colour's defence successes."""

    hits: int
    successes: int

    @property
    def through(self) -> int:
        tie = self.hits == self.successes > 0
        return 1 if tie else max(0, self.hits - self.successes)

    @property
    def spare(self) -> int:
        return max(0, self.successes - self.hits)

    @property
    def stops(self) -> int:
        """How many hits of the other colour the spare successes could stop."""
        return self.spare // 2


@dataclass(frozen=True, slots=True)
class Blocking:
    red: Clash
    blue: Clash
    criticals: int
    dodge: bool = True
    shove: bool = True

    @property
    def dodged(self) -> int:
        """Red hits stopped, each by two spare blue successes."""
        return min(self.red.through, self.blue.stops) if self.dodge else 0

    @property
    def shoved(self) -> int:
        """Blue hits stopped, each by two spare red successes."""
        return min(self.blue.through, self.red.stops) if self.shove else 0

    @property
    def stopped_by_spares(self) -> int:
        return self.dodged + self.shoved

    @property
    def unblocked(self) -> int:
        return self.criticals + self.red.through + self.blue.through - self.stopped_by_spares


class Passage(StrEnum):
    """How a primer or a casting roll went."""

    WORKS = "works"
    FALLS_SHORT = "falls short"
    DOUBLE_ONES = "double ones"


@dataclass(frozen=True, slots=True)
class Gate:
    """The 2d6 that a firearm or a spell must pass first."""

    bonus: int
    needed: int
    faces: tuple[int, ...] = ()
    rerolled: bool = False

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus

    @property
    def passage(self) -> Passage:
        if self.faces == (1, 1):
            return Passage.DOUBLE_ONES
        return Passage.WORKS if self.total >= self.needed else Passage.FALLS_SHORT

    @property
    def chance(self) -> Fraction:
        faces = range(1, SIDES + 1)
        throws = [replace(self, faces=(one, two)) for one in faces for two in faces]
        return Fraction(sum(throw.passage is Passage.WORKS for throw in throws), len(throws))

    def roll(self, dice: Dice) -> "Gate":
        return replace(self, faces=(dice.roll(SIDES), dice.roll(SIDES)))


def aim_die(might: Strike, skill: Strike) -> tuple[int, int]:
    """Aim adds a die of the colour with the larger printed number, and blue on a tie."""
    return (1, 0) if might.amount > skill.amount else (0, 1)


def critical_from(*, aimed: bool, other_source: bool) -> int:
    """The lowest face that is critical, if it also hits."""
    return NO_CRITICALS - aimed - other_source


def roll_handful(dice: Dice, red: Iterable[int], blue: Iterable[int]) -> Handful:
    """One check for each bonus given, red first."""
    return Handful(
        tuple(roll_check(dice, bonus) for bonus in red),
        tuple(roll_check(dice, bonus) for bonus in blue),
    )


def is_critical(die: Die, lowest: int) -> bool:
    return die.passed and die.face >= lowest and not die.turned


def count_hits(attack: Handful, lowest_critical: int) -> Hits:
    def plain(dice: tuple[Die, ...]) -> int:
        return sum(die.passed and not is_critical(die, lowest_critical) for die in dice)

    criticals = sum(is_critical(die, lowest_critical) for die in attack.all)
    return Hits(plain(attack.red), plain(attack.blue), criticals)


def parry(dice: Dice, defence: Handful) -> Handful:
    """Reroll one failed blue die: the one with the best Defense."""
    failed = {
        i: die
        for i, die in enumerate(defence.all)
        if i >= len(defence.red) and not (die.passed or die.first)
    }
    return defence.reroll(dice, [max(failed, key=lambda i: failed[i].bonus)]) if failed else defence


def block(hits: Hits, defence: Handful, *, dodge: bool = True, shove: bool = True) -> Blocking:
    """Only an Active fighter can Dodge, and it can Shove only in melee."""
    red, blue = (sum(die.passed for die in dice) for dice in (defence.red, defence.blue))
    return Blocking(Clash(hits.red, red), Clash(hits.blue, blue), hits.criticals, dodge, shove)
