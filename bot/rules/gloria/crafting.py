"""Crafting: how long a project takes, and how good its result is."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction

from bot.rules.gloria.target import Modifier, is_automatic
from bot.rules.gloria.test import Outcome, Verdict, chance

BLUEPRINT_TN = -1
MASTERWORK_UPGRADE_TN = 1
MAX_SUCCESSES = 3
MAX_HELPERS = 3
BAD_MISS = 3
MASTERWORK_MARGIN = 3


class Complexity(StrEnum):
    SIMPLE = "simple"
    MODERATE = "moderate"
    HARD = "hard"
    VERY_HARD = "very hard"
    LEGENDARY = "legendary"


class Time(StrEnum):
    SCENE = "a scene"
    DAY = "a day"
    DAYS = "several days"
    WEEKS = "weeks"
    ARC = "a story arc"


class Resources(StrEnum):
    COMMON = "common"
    RARE = "rare"
    EXOTIC = "exotic"


class Quality(StrEnum):
    FUNCTIONAL = "functional"
    SUPERIOR = "superior"
    MASTERWORK = "Masterwork"


class Cost(StrEnum):
    """What a failure costs. Only a bad one lets the GM escalate."""

    TIME = "time"
    MATERIALS = "materials"
    MISHAP = "mishap"
    ESCALATION = "escalation"


class Study(StrEnum):
    """What reverse engineering looks for."""

    PURPOSE = "purpose"
    FEATURES = "features"
    BLUEPRINT = "blueprint"


SUCCESSES_NEEDED = dict(zip(Complexity, (1, 1, 2, 3, 3), strict=True))
STUDY_TN = {Study.PURPOSE: 7, Study.FEATURES: 8, Study.BLUEPRINT: 9}


def time_needed(complexity: Complexity, *, blueprint: bool) -> Time:
    step = list(Complexity).index(complexity)
    return list(Time)[max(0, step - 1) if blueprint else step]


def helpers_modifier(helpers: int) -> Modifier:
    return Modifier("Helpers", -min(helpers, MAX_HELPERS))


def quality(margins: Sequence[int]) -> Quality:
    mean = sum(margins) // len(margins)
    if mean >= MASTERWORK_MARGIN:
        return Quality.MASTERWORK
    return Quality.SUPERIOR if mean == 2 else Quality.FUNCTIONAL


def margin_of(outcome: Outcome) -> int:
    """What a success adds to a project's quality. An Automatic task adds nothing."""
    return 0 if is_automatic(outcome.tn or 0) else max(outcome.margin or 0, 0)


def is_bad_failure(outcome: Outcome) -> bool:
    return outcome.verdict is Verdict.EPIC_FAIL or (outcome.margin or 0) <= -BAD_MISS


def masterwork_chance(bonus: int, tn: int, successes: int) -> Fraction:
    """The exact chance that a project ends as a Masterwork. Failures only delay it."""
    if is_automatic(tn):  # no die is rolled, so there is no margin
        return Fraction(0)

    def at_least(margin: int) -> Fraction:
        return chance(bonus, tn + margin) / chance(bonus, tn)

    def reaching(total: int, rolls: int) -> Fraction:
        if rolls == 1:
            return at_least(total)
        short = (
            (at_least(margin) - at_least(margin + 1)) * reaching(total - margin, rolls - 1)
            for margin in range(total)
        )
        return sum(short, at_least(total))

    return reaching(MASTERWORK_MARGIN * successes, successes)
