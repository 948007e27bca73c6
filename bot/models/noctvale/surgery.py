"""A visit to the Barber Surgeon."""

from dataclasses import dataclass

from bot.models.noctvale.fighter import Fighter
from bot.rules.noctvale.career import Injury
from bot.rules.noctvale.league import Outcome


@dataclass(frozen=True, slots=True)
class Surgery:
    patient: Fighter
    """As it left the table."""
    escort: str
    injury: Injury
    faces: tuple[int, ...]
    outcome: Outcome
    xp: int
    crowns_left: int
