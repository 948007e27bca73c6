"""The five PRISMs and the 24 skills under them."""

from collections.abc import Sequence
from enum import StrEnum


class Prism(StrEnum):
    PHYSICAL = "Physical Performance"
    REFLEXES = "Reflexes"
    INFLUENCE = "Influence & Allure"
    SPIRITUALITY = "Spirituality"
    MENTAL = "Mental Performance"


class Skill(StrEnum):
    ARMED_COMBAT = "Armed Combat"
    UNARMED_COMBAT = "Unarmed Combat"
    INFANTRY_ATHLETICS = "Infantry Athletics"
    SWIMMING = "Swimming"
    MAN_SKILLS = "Man Skills"
    FIREARMS = "Firearms"
    ARCHERY = "Archery"
    THROWING_WEAPONS = "Throwing Weapons"
    WHIPS_AND_NUNCHAKU = "Whips & Nunchaku"
    CLOAK_AND_DAGGER = "Cloak & Dagger"
    MOUNTS = "Mounts"
    DRIVER = "Driver"
    SEAMANSHIP = "Seamanship"
    AIR_MASTERY = "Air Mastery"
    GADGET_MANIPULATION = "Gadget Manipulation"
    SOCIAL_SKILLS = "Social Skills"
    UNDERWORLD = "Underworld"
    SPIRITUAL_PRACTICES = "Spiritual Practices"
    HIGHER_EDUCATION = "Higher Education"
    MEDICINE = "Medicine"
    SURVIVAL = "Survival"
    TECHNOLOGY = "Technology"
    EXPLOSIVES_AND_CHEMISTRY = "Explosives & Chemistry"
    INTEL_AND_INVESTIGATION = "Intel & Investigation"


SKILLS_UNDER = {
    Prism.PHYSICAL: (
        Skill.ARMED_COMBAT,
        Skill.UNARMED_COMBAT,
        Skill.INFANTRY_ATHLETICS,
        Skill.SWIMMING,
        Skill.MAN_SKILLS,
    ),
    Prism.REFLEXES: (
        Skill.FIREARMS,
        Skill.ARCHERY,
        Skill.THROWING_WEAPONS,
        Skill.WHIPS_AND_NUNCHAKU,
        Skill.CLOAK_AND_DAGGER,
        Skill.MOUNTS,
        Skill.DRIVER,
        Skill.SEAMANSHIP,
        Skill.AIR_MASTERY,
        Skill.GADGET_MANIPULATION,
    ),
    Prism.INFLUENCE: (Skill.SOCIAL_SKILLS, Skill.UNDERWORLD),
    Prism.SPIRITUALITY: (Skill.SPIRITUAL_PRACTICES,),
    Prism.MENTAL: (
        Skill.HIGHER_EDUCATION,
        Skill.MEDICINE,
        Skill.SURVIVAL,
        Skill.TECHNOLOGY,
        Skill.EXPLOSIVES_AND_CHEMISTRY,
        Skill.INTEL_AND_INVESTIGATION,
    ),
}
PRISM_OF = {skill: prism for prism, skills in SKILLS_UNDER.items() for skill in skills}


class Rounding(StrEnum):
    NEAREST = "nearest"
    DOWN = "down"


def average(values: Sequence[int], rounding: Rounding) -> int:
    """A PRISM from its attributes. To the nearest, halves go up: 1.5 is 2 and −1.5 is −1."""
    if rounding is Rounding.DOWN:
        return sum(values) // len(values)
    return (2 * sum(values) + len(values)) // (2 * len(values))


def allowed_range(*, skill: bool, gm: bool) -> tuple[int, int]:
    """The lowest and highest rating that a player, or a GM, may give."""
    if gm:
        return (0 if skill else -10), 10
    return (0 if skill else -3), 4
