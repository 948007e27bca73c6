"""One test: an exploding d12 and a bonus against a Target Number."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from bot.rules.dice import Dice, explode
from bot.rules.gloria.target import is_automatic

SIDES = 12


class Verdict(StrEnum):
    SUCCESS = "Success"
    FAILURE = "Failure"
    EPIC_FAIL = "Epic Fail"
    AUTOMATIC = "Automatic"


@dataclass(frozen=True, slots=True)
class Outcome:
    """The faces of a test, and all that follows from them. No faces means Automatic."""

    faces: tuple[int, ...]
    bonus: int
    tn: int | None

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus

    @property
    def margin(self) -> int | None:
        return None if self.tn is None or not self.faces else self.total - self.tn

    @property
    def verdict(self) -> Verdict | None:
        """None when there is no TN to judge the total by."""
        if not self.faces:
            return Verdict.AUTOMATIC
        if self.faces[0] == 1:
            return Verdict.EPIC_FAIL
        if self.tn is None:
            return None
        return Verdict.SUCCESS if self.total >= self.tn else Verdict.FAILURE

    @property
    def succeeded(self) -> bool:
        return self.verdict in (Verdict.SUCCESS, Verdict.AUTOMATIC)

    @property
    def failed(self) -> bool:
        """With no TN, a test may have neither failed nor succeeded."""
        return self.verdict in (Verdict.FAILURE, Verdict.EPIC_FAIL)

    @property
    def divine(self) -> bool:
        return self.faces[:2] == (SIDES,) * 2

    @property
    def heals_trauma(self) -> bool:
        return self.faces[:3] == (SIDES,) * 3


def roll_test(dice: Dice, bonus: int, tn: int | None, *, always_roll: bool = False) -> Outcome:
    """Make a test. `always_roll` is for a hidden TN, which skipping the die would give away."""
    return judge_test(dice, (), bonus, tn, always_roll=always_roll)


def judge_test(
    dice: Dice, faces: tuple[int, ...], bonus: int, tn: int | None, *, always_roll: bool = False
) -> Outcome:
    """A test whose `faces` have fallen. If none have, and the TN needs a die, it is rolled now."""
    if tn is not None and is_automatic(tn) and not always_roll:
        return Outcome((), bonus, tn)
    return Outcome(faces or explode(dice, SIDES), bonus, tn)


def verdict_against(faces: tuple[int, ...], bonus: int, tn: int) -> Verdict | None:
    """What an open TN would make of these faces. None if it needs a die, and none has fallen."""
    if is_automatic(tn):
        return Verdict.AUTOMATIC
    return Outcome(faces, bonus, tn).verdict if faces else None


@lru_cache(maxsize=1024)
def chance(bonus: int, tn: int) -> Fraction:
    """The exact chance that a test succeeds."""
    if is_automatic(tn):
        return Fraction(1)
    needed = max(tn - bonus, 2)  # a first 1 fails whatever the total
    twelves, rest = divmod(needed - 1, SIDES)
    return Fraction(SIDES - rest, SIDES ** (twelves + 1))
