"""The Loot action, and its trap."""

from dataclasses import replace

from bot.models.noctvale.attack import Attack, Guard
from bot.models.noctvale.battle import Battle
from bot.models.noctvale.fighter import Fighter
from bot.models.noctvale.stunt import Search
from bot.models.noctvale.throw import Throw
from bot.rules.noctvale import league
from bot.rules.noctvale.attributes import SIDES
from bot.rules.noctvale.combat import Hits
from bot.rules.noctvale.result import Loot
from bot.services.noctvale.battle import actions, defences, flow, stages
from bot.services.scope import Scope


def search(scope: Scope, fighter: Fighter, helped: bool) -> Search:
    """Spends an action of a fighter in a battle. Its side keeps what it finds."""
    actions.spend(scope, fighter)
    battle = scope.need(Battle, stages.battle_id(scope, fighter))
    faces = scope.dice.roll(SIDES), scope.dice.roll(SIDES)
    row = league.loot(faces, helped=helped)
    found = Loot.of(row)
    told = row.name if row.trap else str(found) or "Nothing"
    scope.log(fighter, "Loot", Throw(faces, "+1 for a friend" if helped else "", told))
    if row.trap:
        return Search(fighter.name, faces, helped, found, _spring(scope, battle, fighter))
    index = battle.side_of(fighter.id)
    side = battle.sides[index]
    flow.store(scope, battle.with_side(index, replace(side, loot=side.loot + found)))
    actions.done(scope, fighter)
    return Search(fighter.name, faces, helped, found, None)


def _spring(scope: Scope, battle: Battle, fighter: Fighter) -> Attack:
    trap = Attack(
        id=scope.new_id(),
        battle_id=battle.id,
        target_id=fighter.id,
        target=fighter.name,
        target_battle_id=battle.id,
        hits_on_the_table=Hits(*league.TRAP_HITS, 0),
    )
    trap = defences.defend_at_once(scope, trap, fighter, Guard())
    stages.tell_battle(scope, trap)
    return trap
