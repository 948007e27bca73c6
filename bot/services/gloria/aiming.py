"""The foe that a test is aimed at. Only those in sight and still standing can be named."""

from bot.errors import NotFound, Stale
from bot.formats.names import Names, numbered
from bot.models.gloria.fight import Combatant, fight_in
from bot.services.scope import Scope


def find(scope: Scope, typed: str | None) -> Combatant | None:
    if typed and not _here(scope):
        raise NotFound("There is no foe to aim at here. Roll with no target.")
    return _names(scope).find(typed) if typed else None


def by_id(scope: Scope, foe_id: int) -> Combatant:
    for foe in _here(scope):
        if foe.id == foe_id:
            return foe
    raise Stale("That foe is no longer a target. Pick another on the fight's card.")


def suggest(scope: Scope, typed: str) -> list[str]:
    return _names(scope).suggest(typed)


def _names(scope: Scope) -> Names[Combatant]:
    return Names("foe in the fight", numbered((each.name, each) for each in _here(scope)))


def _here(scope: Scope) -> list[Combatant]:
    fight = fight_in(scope, scope.actor.channel_id)
    return fight.targets(scope) if fight else []
