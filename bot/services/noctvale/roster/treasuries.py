"""A retinue's record: its treasury, its stash and its dead."""

from bot.formats.names import fold
from bot.models.change import Topic
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.league import league_of
from bot.models.noctvale.retinue import Retinue
from bot.rules.events import Event, event
from bot.rules.noctvale.postgame import keepsakes
from bot.services import groups
from bot.services.scope import Scope


def of(scope: Scope, owner_id: int, name: str) -> Retinue:
    """The stored record, or else a blank one that is not stored yet."""
    theirs = (each for each in scope.all(Retinue) if each.owner_id == owner_id)
    found = next((each for each in theirs if fold(each.name) == fold(name)), None)
    return found or Retinue(id=scope.new_id(), owner_id=owner_id, name=name)


def fighters_of(scope: Scope, retinue: Retinue) -> list[Fighter]:
    """Its living fighters and companions, oldest first. `summoned.of` has its summons."""
    theirs = (f for f in scope.all(Fighter) if f.owner_id == retinue.owner_id and not f.summoned)
    return sorted((f for f in theirs if fold(f.retinue) == fold(retinue.name)), key=lambda f: f.id)


def in_league(scope: Scope, fighter: Fighter) -> bool:
    """Whether the fighter's retinue is in the running league."""
    retinue = groups.by_key(scope).get(groups.key(fighter))
    return bool(retinue and league_of(scope, retinue.id))


def latest(retinue: Retinue) -> Event:
    """The last entry of its ledger, for the change log."""
    last = retinue.history[-1]
    return event(
        "treasury.entry", retinue=retinue, what=last.what, crowns=last.crowns, relics=last.relics
    )


def slay(scope: Scope, fighter: Fighter, cause: Event) -> Retinue:
    """Moves a fighter to the roll of the dead. Its companions go too, but not an heirloom."""
    retinue = of(scope, fighter.owner_id, fighter.retinue)
    along = [each for each in fighters_of(scope, retinue) if each.follows(fighter)]
    retinue = retinue.burying(fighter, along, cause)
    gone = [fighter, *along]
    orphans = scope.dependants({each.id for each in gone})
    summary = event("dead.slain-by", who=fighter, cause=cause)
    scope.record(Topic.FIGHTER, summary, retinue, delete=[*gone, *orphans])
    if passed := keepsakes.passing_on(fighter, fighters_of(scope, retinue)):
        heir, told = passed
        scope.record(Topic.FIGHTER, told, heir)
    return retinue
