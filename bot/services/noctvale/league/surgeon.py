"""The Barber Surgeon, who tries to cure one Doom injury."""

from dataclasses import replace

from bot.errors import UserError
from bot.formats.names import Names, either
from bot.models.change import Topic
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.postgame import Job, unfinished
from bot.models.noctvale.surgery import Surgery
from bot.models.noctvale.throw import Throw
from bot.rules.noctvale.attributes import SIDES
from bot.rules.noctvale.career import Injury
from bot.rules.noctvale.health import State
from bot.rules.noctvale.league import SURGEON, SURGEON_FEE
from bot.services import sheets
from bot.services.noctvale.battle import field
from bot.services.noctvale.roster import fighters, treasuries
from bot.services.scope import Scope

BARBER = "Barber Surgeon"


def visit(scope: Scope, who: str | None, injury: str | None, escort: str | None) -> Surgery:
    """Takes the fee from the treasury, and rolls. Nothing of it can be undone."""
    old = fighters.acting(scope, who, whole=True)
    field.require_out_of_battle(scope, old)
    retinue = treasuries.of(scope, old.owner_id, old.retinue)
    if old.captor:
        raise UserError(f"{old.name} is a captive, and sees no surgeon until it is free.")
    treated = _injury(old, injury)
    postgame = unfinished(scope, retinue.id)
    if postgame and any(task.job is Job.ECONOMY for task in postgame.tasks):
        raise UserError(
            f"The {BARBER} comes after the Survival roll. Go on with /postgame, and keep an "
            "escort back from scavenging."
        )
    if treasuries.in_league(scope, old) and not old.may_see_surgeon:
        raise UserError(
            f"A fighter sees the {BARBER} once after each league battle, so {old.name} must wait "
            "for the next post-game."
        )
    friend = _escort(scope, old, escort)
    if retinue.crowns < SURGEON_FEE:
        raise UserError(
            f"The {BARBER} takes {SURGEON_FEE} Crowns, and {retinue.name} has {retinue.crowns}."
        )

    faces = scope.dice.roll(SIDES), scope.dice.roll(SIDES)
    outcome = SURGEON[sum(faces)]
    xp = scope.dice.roll(outcome.xp_die) if outcome.xp_die else 0
    result = outcome.name + f", +{xp} XP" * bool(xp)
    scope.log(old, BARBER, Throw(faces, str(treated), result))

    new = (old.cured(treated) if outcome.cured else old).after(outcome).earning(xp)
    new = replace(new, may_see_surgeon=False)
    retinue = retinue.gaining(f"{BARBER} for {old.name}", -SURGEON_FEE)
    summary = f"{old.name} saw the {BARBER} about {treated}, for {SURGEON_FEE} Crowns: {result}"
    scope.record(Topic.FIGHTER, summary, new, replace(friend, may_escort=False), retinue)
    if outcome.slain:
        treasuries.slay(scope, new, f"The {BARBER}")
    return Surgery(new, friend.name, treated, faces, outcome, xp, retinue.crowns)


def suggest_injuries(scope: Scope, typed: str, who: str | None) -> list[str]:
    """The acting fighter's Doom injuries."""
    return _curable(fighters.acting(scope, who)).suggest(typed)


def suggest_escorts(scope: Scope, typed: str, who: str | None) -> list[str]:
    """Those who may take the acting fighter there."""
    return sheets.names_of(_escorts(scope, fighters.acting(scope, who)), "escort").suggest(typed)


def _curable(fighter: Fighter) -> Names[Injury]:
    injuries = {str(injury): injury for injury in fighter.injuries if injury.doom}
    return Names(f"Doom injury of {fighter.name}", injuries.items())


def _injury(fighter: Fighter, typed: str | None) -> Injury:
    curable = _curable(fighter)
    names = list(curable)
    if not names:
        raise UserError(f"The {BARBER} treats only a Doom injury, and {fighter.name} has none.")
    if not typed and names[1:]:
        raise UserError(f"The {BARBER} tries one injury. Which: {either(names[:8])}?")
    return curable.find(typed) if typed else curable[names[0]]


def _escorts(scope: Scope, patient: Fighter) -> list[Fighter]:
    free = [f for f in fighters.fellows(scope, patient) if not (f.handler or f.captor)]
    if treasuries.in_league(scope, patient):
        return [each for each in free if each.may_escort]
    return [each for each in free if each.state is State.ACTIVE]


def _escort(scope: Scope, patient: Fighter, typed: str | None) -> Fighter:
    able = _escorts(scope, patient)
    if typed:
        retinue = [patient, *fighters.fellows(scope, patient)]
        named = sheets.names_of(retinue, f"fighter of {patient.retinue}").find(typed)
        if named in able:
            return named
        lack = f"{named.name} is not one"
    elif able:
        return able[0]
    else:
        lack = f"{patient.retinue} has none"
    raise UserError(
        f"The {BARBER} needs an escort: another Active fighter, who did not scavenge and "
        f"escorts nobody else. {lack}."
    )
