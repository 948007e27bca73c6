"""The Barber Surgeon, who tries to cure one Doom injury."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.errors import UserError
from bot.rules.dice import Dice
from bot.rules.events import Event, event
from bot.rules.noctvale import after
from bot.rules.noctvale.attributes import SIDES
from bot.rules.noctvale.career import Injury
from bot.rules.noctvale.fighter import Fighter
from bot.rules.noctvale.health import State
from bot.rules.noctvale.league import SURGEON, SURGEON_FEE, Outcome
from bot.rules.noctvale.retinue import Retinue
from bot.rules.noctvale.rows import On

BARBER = "Barber Surgeon"
F = TypeVar("F", bound=Fighter)
R = TypeVar("R", bound=Retinue)


@dataclass(frozen=True, slots=True)
class Surgery(Generic[F, R]):
    """A visit, with everyone as they left it. If the patient is Slain, it is yet to be buried."""

    patient: F
    escort: F
    retinue: R
    injury: Injury
    outcome: Outcome
    roll: Event


def treatable(fighter: Fighter) -> bool:
    return not fighter.captor and any(injury.doom for injury in fighter.injuries)


def require_patient(patient: Fighter) -> None:
    if patient.captor:
        raise UserError(f"{patient.name} is a captive, and sees no surgeon until it is free.")
    if not treatable(patient):
        raise UserError(f"The {BARBER} treats only a Doom injury, and {patient.name} has none.")


def escorts(fellows: Iterable[F], *, in_league: bool) -> list[F]:
    free = (each for each in fellows if not (each.handler or each.captor))
    return [f for f in free if (f.may_escort if in_league else f.state is State.ACTIVE)]


def escort(patient: F, fellows: Iterable[F], named: F | None, *, in_league: bool) -> F:
    """The one named, or else the first who can go. Refuses a visit that the rules do not allow."""
    if in_league and not patient.may_see_surgeon:
        raise UserError(
            f"A fighter sees the {BARBER} once after each league battle, so {patient.name} must "
            "wait for the next post-game."
        )
    if able := [each for each in escorts(fellows, in_league=in_league) if named in (None, each)]:
        return able[0]
    lack = f"{named.name} is not one" if named else f"{patient.retinue} has none"
    raise UserError(
        f"The {BARBER} needs an escort: another Active fighter, who did not scavenge and "
        f"escorts nobody else. {lack}."
    )


def visit(patient: F, injury: Injury, friend: F, retinue: R, dice: Dice) -> Surgery[F, R]:
    """The fee is paid whatever comes of it."""
    if retinue.crowns < SURGEON_FEE:
        raise UserError(
            f"The {BARBER} takes {SURGEON_FEE} Crowns, and {retinue.name} has {retinue.crowns}."
        )
    faces = dice.roll(SIDES), dice.roll(SIDES)
    first, rows = faces, after.snapshot(patient).sets(On.TWO_DICE, "again", *after.of_faces(faces))
    if rows:
        faces = dice.roll(SIDES), dice.roll(SIDES)
    outcome = SURGEON[sum(faces)]
    name = event("postgame.rerolled", name=outcome.name, by=rows, first=first)
    xp = dice.roll(outcome.xp_die) if outcome.xp_die else 0
    new = (patient.cured(injury) if outcome.cured else patient).after(outcome).earning(xp)
    about = event("career.injury", name=injury.name, of=injury.attribute or "", by=injury.amount)
    return Surgery(
        replace(new, may_see_surgeon=False),
        replace(friend, may_escort=False),
        retinue.paying(event("surgeon.fee", who=patient.name), SURGEON_FEE),
        injury,
        outcome,
        event(
            "surgeon.roll",
            who=patient,
            faces=faces,
            injury=about,
            name=name if rows else outcome.name,
            xp=xp,
        ),
    )
