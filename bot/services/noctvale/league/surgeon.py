"""The Barber Surgeon, who tries to cure one Doom injury."""

from bot.errors import UserError
from bot.formats.names import Names, either
from bot.models.change import Topic
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.postgame import unfinished
from bot.models.noctvale.retinue import Retinue
from bot.rules.events import event
from bot.rules.noctvale import surgeon as rules
from bot.rules.noctvale.career import Injury
from bot.rules.noctvale.league import SURGEON_FEE
from bot.rules.noctvale.postgame.state import Job, Task
from bot.rules.noctvale.surgeon import BARBER, Surgery
from bot.services import sheets
from bot.services.noctvale import throws
from bot.services.noctvale.battle import field
from bot.services.noctvale.roster import fighters, treasuries
from bot.services.scope import Scope


def visit(
    scope: Scope, who: str | None, injury: str | None, escort: str | None
) -> Surgery[Fighter, Retinue]:
    """Takes the fee from the treasury, and rolls. Nothing of it can be undone."""
    old = fighters.acting(scope, who, whole=True)
    field.require_out_of_battle(scope, old)
    rules.require_patient(old)
    retinue, treated = treasuries.of(scope, old.owner_id, old.retinue), _injury(old, injury)
    postgame = unfinished(scope, retinue.id)
    if postgame and Task(Job.ECONOMY) in postgame.tasks:
        raise UserError(
            f"The {BARBER} comes after the Survival roll. Go on with /postgame, and keep an "
            "escort back from scavenging."
        )
    fellows = fighters.fellows(scope, old)
    names = sheets.names_of([old, *fellows], f"fighter of {old.retinue}")
    named, in_league = names.find(escort) if escort else None, treasuries.in_league(scope, old)
    friend = rules.escort(old, fellows, named, in_league=in_league)
    done = rules.visit(old, treated, friend, retinue, scope.dice)
    throws.log(scope, done.roll)
    summary = event("surgeon.visited", fee=SURGEON_FEE, **done.roll.values)
    scope.record(Topic.FIGHTER, summary, done.patient, done.escort, done.retinue)
    if done.outcome.slain:
        treasuries.slay(scope, done.patient, event("surgeon.killed"))
    return done


def suggest_injuries(scope: Scope, typed: str, who: str | None) -> list[str]:
    """The acting fighter's Doom injuries."""
    return _curable(fighters.acting(scope, who)).suggest(typed)


def suggest_escorts(scope: Scope, typed: str, who: str | None) -> list[str]:
    """Those who may take the acting fighter there."""
    patient = fighters.acting(scope, who)
    fellows, in_league = fighters.fellows(scope, patient), treasuries.in_league(scope, patient)
    return sheets.names_of(rules.escorts(fellows, in_league=in_league), "escort").suggest(typed)


def _curable(fighter: Fighter) -> Names[Injury]:
    injuries = {str(injury): injury for injury in fighter.injuries if injury.doom}
    return Names(f"Doom injury of {fighter.name}", injuries.items())


def _injury(fighter: Fighter, typed: str | None) -> Injury:
    curable = _curable(fighter)
    names = list(curable)
    if not typed and names[1:]:
        raise UserError(f"The {BARBER} tries one injury. Which: {either(names[:8])}?")
    return curable.find(typed) if typed else curable[names[0]]
