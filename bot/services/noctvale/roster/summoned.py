"""The sheets of summoned creatures, which are on no roster and last only while they are needed."""

from collections.abc import Collection, Iterable
from dataclasses import fields, replace
from itertools import count

from bot.formats.names import fold
from bot.models.change import Topic
from bot.models.noctvale.battle import battle_of
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.postgame import unfinished
from bot.models.noctvale.retinue import Retinue
from bot.rules.events import event
from bot.rules.noctvale import fighter as rules
from bot.rules.noctvale.battle.state import Game
from bot.services import groups
from bot.services.scope import Scope


def of(scope: Scope, retinue: Retinue) -> list[Fighter]:
    """Those that its fighters have summoned, oldest first."""
    its = (f for f in scope.all(Fighter) if f.summoned and groups.key(f) == groups.key(retinue))
    return sorted(its, key=lambda each: each.id)


def spare(scope: Scope, retinue: Retinue) -> list[Fighter]:
    """Those that no post-game can still bind, and that are in no battle."""
    waits = retinue.id and unfinished(scope, retinue.id)
    return [] if waits else [f for f in of(scope, retinue) if not battle_of(scope, f.id)]


def dismiss(scope: Scope, retinue: Retinue) -> None:
    """Deletes a retinue's `spare` ones. A post-game must first be stored as finished."""
    _delete(scope, spare(scope, retinue))


def clear_for_battle(scope: Scope, player_ids: Collection[int]) -> None:
    """Dismisses whatever these players have left over, in any of their retinues."""
    stored = groups.by_key(scope)
    left = {groups.key(f): f for f in scope.all(Fighter) if f.owner_id in player_ids and f.summoned}
    for key, each in left.items():
        found = stored.get(key)
        blank = Retinue(id=0, owner_id=each.owner_id, name=each.retinue)
        dismiss(scope, found if isinstance(found, Retinue) else blank)


def store(scope: Scope, old: Game, game: Game) -> None:
    """Makes sheets of those that the engine made, and deletes any that a correction unmade."""
    for key, made in list(game.fighters.items()):
        if not isinstance(made, Fighter):
            game.fighters[key] = _sheet(scope, made)
    _delete(scope, (scope.need(Fighter, key) for key in old.fighters.keys() - game.fighters.keys()))


def _sheet(scope: Scope, made: rules.Fighter) -> Fighter:
    parts = {each.name: getattr(made, each.name) for each in fields(made)}
    if stored := scope.get(Fighter, made.id):  # its summoning was played again
        return replace(replace(stored, **parts), name=stored.name)
    new = Fighter(**parts)
    # The engine knows only those in the battle, and one who sits it out may bear that name.
    kin = [each for each in scope.all(Fighter) if groups.key(each) == groups.key(new)]
    taken = {fold(each.name) for each in kin}
    names = (f"{made.role} {n}" if n > 1 else made.name for n in count(1))
    name = next(each for each in names if fold(each) not in taken)
    new = replace(new, name=name, owner_name=next((each.owner_name for each in kin), ""))
    scope.record(Topic.FIGHTER, event("summons.came", who=new), new)
    return scope.need(Fighter, made.id)


def _delete(scope: Scope, fighters: Iterable[Fighter]) -> None:
    if gone := list(fighters):
        orphans = scope.dependants({each.id for each in gone})
        scope.record(Topic.FIGHTER, event("summons.dismissed", who=gone), delete=[*gone, *orphans])
